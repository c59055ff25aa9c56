package paigow

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Ranking is the rule for a lone Gee Joon tile when points are equal.
type Ranking uint8

const (
	// GeeLast ranks both Gee Joon tiles below all others. It is the usual rule.
	GeeLast Ranking = iota
	// GeeByFace ranks 2-4 between the mixed sevens and the fives, and 1-2 last.
	GeeByFace
)

// Banking is who may bank, and how their stake meets the bets.
type Banking uint8

const (
	// HouseBanks offers the bank to nobody.
	HouseBanks Banking = iota
	// FullCover lets a player bank, and takes no bet that their stake cannot cover.
	FullCover
	// ShortBank lets a player bank, and settles bets in turn while their stake lasts.
	ShortBank
)

var bankingNames = []string{"house", "full-cover", "short"}

// String is the value that the banking option takes.
func (b Banking) String() string { return bankingNames[b] }

// Rules are what differs from one house to the next.
type Rules struct {
	Commission Commission
	// Fee is charged for each hand, with the bet, in place of commission.
	Fee     Cents
	Banking Banking
	// CoBank lets a player who banks ask the house to take half.
	CoBank  bool
	Ranking Ranking
}

// DefaultRules has the house bank every round and take 5%, rounded up to the cent.
func DefaultRules() Rules {
	return Rules{Commission: Commission{Rate: Rate{1, 20}, Step: 1}}
}

var presets = map[string]map[string]string{
	"default":       {},
	"atlantic-city": {"banking": "full-cover", "co-bank": "true", "commission-step": "0.25"},
	"california":    {"banking": "short", "fee": "1.00", "gee-by-face": "true"},
}

// ParseRules reads rules from options by their keys: see [Rules.Set].
// A preset applies first, so that the other options override it.
func ParseRules(options map[string]string) (Rules, error) {
	rules := DefaultRules()
	if preset, ok := options["preset"]; ok {
		if err := rules.Set("preset", preset); err != nil {
			return Rules{}, err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(options)) {
		if key == "preset" {
			continue
		}
		if err := rules.Set(key, options[key]); err != nil {
			return Rules{}, err
		}
	}
	if rate, _ := ParseRate(options["commission"]); rate != (Rate{}) && rules.Fee > 0 {
		return Rules{}, errors.New("a table takes a commission or a flat fee, not both")
	}
	return rules, nil
}

// Set changes one option: commission, commission-step, commission-rounding,
// fee, banking, co-bank or gee-by-face. A fee replaces a commission, and a
// commission a fee. The key preset replaces all of them by default,
// atlantic-city or california.
func (r *Rules) Set(key, value string) error {
	changed := *r
	if err := changed.set(key, value); err != nil {
		return fmt.Errorf("option %s: %w", key, err)
	}
	*r = changed
	return nil
}

func (r *Rules) set(key, value string) (err error) {
	var choice int
	switch key {
	case "preset":
		preset, ok := presets[value]
		if !ok {
			return notOneOf(value, slices.Sorted(maps.Keys(presets)))
		}
		*r, err = ParseRules(preset)
	case "commission":
		if r.Commission.Rate, err = ParseRate(value); r.Commission.Rate != (Rate{}) {
			r.Fee = 0
		}
	case "commission-step":
		r.Commission.Step, err = parseCharge(value, 1)
	case "commission-rounding":
		choice, err = parseChoice(value, []string{"up", "down"})
		r.Commission.RoundDown = choice == 1
	case "fee":
		if r.Fee, err = parseCharge(value, 0); r.Fee > 0 {
			r.Commission.Rate = Rate{}
		}
	case "banking":
		choice, err = parseChoice(value, bankingNames)
		r.Banking = Banking(choice)
	case "co-bank":
		choice, err = parseChoice(value, []string{"false", "true"})
		r.CoBank = choice == 1
	case "gee-by-face":
		choice, err = parseChoice(value, []string{"false", "true"})
		r.Ranking = Ranking(choice)
	default:
		keys := slices.Sorted(maps.Keys(r.Options()))
		err = fmt.Errorf("there is no such option; use preset, %s", strings.Join(keys, ", "))
	}
	return err
}

// Options spells out every option, so that [ParseRules] gives these rules
// again whatever becomes of the defaults and presets.
func (r Rules) Options() map[string]string {
	rounding := "up"
	if r.Commission.RoundDown {
		rounding = "down"
	}
	return map[string]string{
		"commission":          r.Commission.Rate.String(),
		"commission-step":     max(r.Commission.Step, 1).String(),
		"commission-rounding": rounding,
		"fee":                 r.Fee.String(),
		"banking":             r.Banking.String(),
		"co-bank":             strconv.FormatBool(r.CoBank),
		"gee-by-face":         strconv.FormatBool(r.Ranking == GeeByFace),
	}
}

func parseCharge(text string, least Cents) (Cents, error) {
	amount, err := ParseCents(text)
	if err == nil && (amount < least || amount > MaxWager) {
		err = fmt.Errorf("%s is not between %s and %s", amount, least, MaxWager)
	}
	return amount, err
}

func parseChoice(value string, choices []string) (int, error) {
	if i := slices.Index(choices, strings.ToLower(value)); i >= 0 {
		return i, nil
	}
	return 0, notOneOf(value, choices)
}

func notOneOf(value string, choices []string) error {
	return fmt.Errorf("%q is not one of %s", value, strings.Join(choices, ", "))
}
