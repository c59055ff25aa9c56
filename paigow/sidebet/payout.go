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
type Payout struct{ Win, Stake int64 }

// Drop stands in place of a payout, for a shipped line that a house leaves out.
const Drop = "drop"

// maxStake is the most that a payout may be "to".
const maxStake = 100

var (
	payoutForm = regexp.MustCompile(`^(\d{1,9})(?:(\.\d{1,2})|\s*(?:to|-to-|:|/)\s*(\d{1,9}))?$`)
	push       = Payout{0, 1}
)

// ParsePayout reads "3", "7 to 2" (or 7:2, 7/2 or 3.5) or "push".
func ParsePayout(text string) (Payout, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "push" {
		return push, nil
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
	return Payout{lowest.Num().Int64(), lowest.Denom().Int64()}, nil
}

// On is the win on a wager, rounded down to the cent.
func (p Payout) On(wager paigow.Cents) paigow.Cents {
	win, stake := paigow.Cents(p.Win), paigow.Cents(p.Stake)
	return wager/stake*win + wager%stake*win/stake
}

// Float64 is the win on a wager of one.
func (p Payout) Float64() float64 { return float64(p.Win) / float64(p.Stake) }

// String writes the payout as ParsePayout reads it: "7 to 2" or "push".
func (p Payout) String() string {
	if p == push {
		return "push"
	}
	return fmt.Sprintf("%d to %d", p.Win, p.Stake)
}
