package sidebet

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// A Payout is what a line wins for each so much staked, such as 7 to 2. A push wins nothing.
type Payout struct {
	Win, Stake int64
	// Meter is the share of a progressive's meter that is paid in place of odds. The wager is not returned, so Win is -1.
	Meter paigow.Rate
}

// MaxMeter is the most that a progressive's meter may hold.
const MaxMeter = 1000 * paigow.MaxWager

// Drop stands in place of a payout, for a shipped line that a house leaves out.
const Drop = "drop"

// maxStake is the most that a payout may be "to".
const maxStake = 100

var (
	payoutForm = regexp.MustCompile(`^(\d{1,9})(?:(\.\d{1,2})|\s*(?:to|-to-|:|/)\s*(\d{1,9}))?$`)
	push       = Payout{Stake: 1}
	meterForm  = regexp.MustCompile(`^(.{1,20}?)\s*of\s+(?:the\s+)?meter$`)
)

// ParsePayout reads "3", "7 to 2" (or 7:2, 7/2 or 3.5), "push" or "10% of meter".
func ParsePayout(text string) (Payout, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "push" {
		return push, nil
	}
	if parts := meterForm.FindStringSubmatch(text); parts != nil {
		return parseShare(parts[1])
	}
	parts := payoutForm.FindStringSubmatch(text)
	if parts == nil {
		return Payout{}, fmt.Errorf("expected a whole number such as 25, odds such as 7 to 2, or push here, not `%.40s`", text)
	}
	// The form has let through only digits that fit.
	win, _ := strconv.ParseInt(parts[1]+strings.TrimPrefix(parts[2], "."), 10, 64)
	stake := []int64{1, 0, 10, 100}[len(parts[2])]
	if parts[3] != "" {
		stake, _ = strconv.ParseInt(parts[3], 10, 64)
	}
	if win < 1 || stake < 1 || stake > maxStake || win > paigow.MaxPays*stake {
		return Payout{}, fmt.Errorf("a line pays more than nothing and at most %d to 1, on a stake of 1 to %d, or is a "+
			"push; `%.40s` is not",
			paigow.MaxPays, maxStake, text)
	}
	lowest := big.NewRat(win, stake)
	return Payout{Win: lowest.Num().Int64(), Stake: lowest.Denom().Int64()}, nil
}

func parseShare(text string) (Payout, error) {
	share, err := paigow.ParseRate(text)
	if err != nil || share == (paigow.Rate{}) {
		return Payout{}, fmt.Errorf("a share of the meter is above 0%% and at most 100%%, such as 10%% of meter; `%s` is not", text)
	}
	return Payout{Win: -1, Stake: 1, Meter: share}, nil
}

// FromMeter reports whether the line pays a share of a meter.
func (p Payout) FromMeter() bool { return p.Meter != paigow.Rate{} }

// OfMeter is what is paid from a meter, beside [Payout.On], rounded down to the cent.
func (p Payout) OfMeter(meter paigow.Cents) paigow.Cents {
	numerator, denominator := p.Meter.Fraction()
	return Payout{Win: numerator, Stake: denominator}.On(meter)
}

// Gain is the win on a wager of one, with a meter that holds so many wagers.
func (p Payout) Gain(meter float64) float64 { return p.Float64() + p.Meter.Float64()*meter }

// On is the win on a wager, rounded down to the cent.
func (p Payout) On(wager paigow.Cents) paigow.Cents {
	win, stake := paigow.Cents(p.Win), paigow.Cents(p.Stake)
	return wager/stake*win + wager%stake*win/stake
}

// Float64 is the win on a wager of one, apart from any meter.
func (p Payout) Float64() float64 { return float64(p.Win) / float64(p.Stake) }

// String writes the payout as ParsePayout reads it: "7 to 2", "push" or "10% of meter".
func (p Payout) String() string {
	if p.FromMeter() {
		return p.Meter.String() + " of meter"
	}
	if p == push {
		return "push"
	}
	return fmt.Sprintf("%d to %d", p.Win, p.Stake)
}
