package paigow

import (
	"errors"
	"fmt"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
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
	CoBank bool
	// ShortCoBank lets bets pass what a co-bank covers too, where the banking is short.
	ShortCoBank bool
	// WholeAmounts keeps every amount a whole number, as a currency with no decimals needs.
	WholeAmounts bool
	Ranking      Ranking
}

// Unit is the smallest amount that changes hands: 0.01, or with WholeAmounts 1.00.
func (r Rules) Unit() Cents {
	if r.WholeAmounts {
		return wholeUnit
	}
	return 1
}

// DefaultRules has the house bank every round and take 5%, rounded up to the cent.
func DefaultRules() Rules {
	return Rules{Commission: Commission{Rate: Rate{1, 20}, Step: 1}}
}

// ParseRules reads rules from a table's options, such as commission, fee, banking and gee-by-face.
// A preset applies first, so that the other options override it. docs/manager/tables.md lists them.
func ParseRules(options map[string]string) (Rules, error) {
	rules := DefaultRules()
	if err := rules.Sheet().Read(options); err != nil {
		return Rules{}, err
	}
	return rules, nil
}

// Options spells out every option, so that [ParseRules] gives these rules
// again whatever becomes of the defaults and presets.
func (r Rules) Options() map[string]string {
	r.Commission.Step = max(r.Commission.Step, 1)
	return r.Sheet().Options.Values()
}

// Sheet binds the options of the tile game to these rules.
func (r *Rules) Sheet() option.Sheet {
	sheet, byFace := r.MoneySheet(), r.Ranking == GeeByFace
	completeMoney := sheet.Complete
	sheet.Title = phrase.Term("game", "Pai Gow")
	sheet.Summary = phrase.Of("Split four tiles into two hands. Beat both of the banker's to win; beat one to push.")
	sheet.Options = append(sheet.Options,
		option.Flag("gee-by-face", &byFace, "A lone 2-4 ranks just above the fives, not below every other tile."))
	sheet.Presets["california"]["gee-by-face"] = "true"
	sheet.Describe = func() []phrase.Phrase { return append(r.describeTiles(), r.describeMoney()...) }
	sheet.Complete = func(given map[string]string) error {
		r.Ranking = GeeLast
		if byFace {
			r.Ranking = GeeByFace
		}
		return completeMoney(given)
	}
	return sheet
}

// MoneySheet binds only the options of banking and charges, which any banked game can share.
func (r *Rules) MoneySheet() option.Sheet {
	commission := r.CommissionSheet()
	return option.Sheet{
		Options: append(commission.Options,
			option.New("fee", option.KindAmount, &r.Fee, func(text string) (Cents, error) {
				fee, err := parseCharge(text, 0)
				if fee > 0 {
					r.Commission.Rate = Rate{}
				}
				return fee, err
			}, "A flat fee for each hand, in place of the commission."),
			option.Named("banking", &r.Banking, []Banking{HouseBanks, FullCover, ShortBank}, bankingNames,
				"Only the house banks; or a player may, covering every bet; or a player may, for as long as their stake lasts."),
			option.Flag("co-bank", &r.CoBank, "A player who banks may ask the house to take half."),
			option.Flag("short-co-bank", &r.ShortCoBank, "Where the banking is short, bets may pass what a co-bank covers too."),
		),
		Presets: map[string]map[string]string{
			"default":       {},
			"atlantic-city": {"banking": "full-cover", "co-bank": "true", "commission-step": "0.25"},
			"california":    {"banking": "short", "fee": "1.00"},
		},
		Complete: func(given map[string]string) error {
			if rate, _ := ParseRate(given["commission"]); rate != (Rate{}) && r.Fee > 0 {
				return errors.New("a table takes a commission or a flat fee, not both")
			}
			if err := r.CheckWhole("fee", r.Fee); err != nil {
				return err
			}
			return commission.Complete(given)
		},
		Describe: r.describeMoney,
	}
}

// CommissionSheet binds only the options of the commission and of rounding, which any game for money can share.
func (r *Rules) CommissionSheet() option.Sheet {
	return option.Sheet{
		Options: option.Set{
			option.New("commission", option.KindRate, &r.Commission.Rate, func(text string) (Rate, error) {
				rate, err := ParseRate(text)
				if rate != (Rate{}) {
					r.Fee = 0
				}
				return rate, err
			}, "The house's share of a win."),
			AmountOption("commission-step", &r.Commission.Step, 1, "The commission is rounded to a multiple of this."),
			option.Named("commission-rounding", &r.Commission.RoundDown, []bool{false, true}, []string{"up", "down"},
				"Which way the commission is rounded."),
			option.Flag("whole-amounts", &r.WholeAmounts,
				"Every amount is a whole number. It is always so in a currency with no decimals."),
		},
		Complete: func(map[string]string) error {
			// Every whole amount is also a multiple of a step such as 0.25.
			if r.WholeAmounts && wholeUnit%max(r.Commission.Step, 1) == 0 {
				r.Commission.Step = wholeUnit
			}
			return r.CheckWhole("commission-step", r.Commission.Step)
		},
	}
}

// CheckWhole refuses an amount with a fraction that these rules cannot pay. What is the amount's name in the error.
func (r Rules) CheckWhole(what string, amount Cents) error {
	if amount%r.Unit() != 0 {
		return phrase.Errorf("%s %s is not a whole number, and this table's money has no decimals", phrase.Term("amount", what), amount)
	}
	return nil
}

// AmountOption declares an option that is money, from least up to [MaxWager].
func AmountOption(key string, variable *Cents, least Cents, description string) option.Option {
	return option.New(key, option.KindAmount, variable, func(text string) (Cents, error) { return parseCharge(text, least) }, description)
}

func parseCharge(text string, least Cents) (Cents, error) {
	amount, err := ParseCents(text)
	if err == nil && (amount < least || amount > MaxWager) {
		err = fmt.Errorf("%s is not between %s and %s", amount, least, MaxWager)
	}
	return amount, err
}
