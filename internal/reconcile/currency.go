package reconcile

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
)

// mostSigns is how many different signs and codes a statement may have. ISO 4217 has under 200.
const mostSigns = 500

// signBreak parts the signs of a stake. A cleaned cell has none.
const signBreak = "\x00"

// noteSign records a sign or a code that a stake's row has, in its heading, its own column or its amount.
func (s *Statement) noteSign(one *stake, sign string, at place) error {
	if sign == "" || sign == one.signs || slices.Contains(one.eachSign(), sign) {
		return nil
	}
	if _, known := s.signs[sign]; !known {
		if len(s.signs) == mostSigns {
			return fmt.Errorf("currency %.20q is past the limit of %d different ones", sign, mostSigns)
		}
		s.signs[strings.Clone(sign)] = at
	}
	one.signs = s.shared(strings.TrimPrefix(one.signs+signBreak+sign, signBreak))
	return nil
}

func (s *stake) eachSign() []string {
	if s.signs == "" {
		return nil
	}
	return strings.Split(s.signs, signBreak)
}

// quotedSigns is a stake's signs, for a message.
func (s *stake) quotedSigns() string {
	var quoted []string
	for _, sign := range s.eachSign() {
		quoted = append(quoted, fmt.Sprintf("%.20q", sign))
	}
	return strings.Join(quoted, " and ")
}

// readCurrencies asks the dealer for its currencies, and refuses a statement that cannot be in them.
func (c *comparison) readCurrencies(ctx context.Context, client *api.Client) error {
	caller, err := client.Operator.GetCaller(ctx, &pb.GetCallerRequest{})
	if err != nil {
		return err
	}
	for _, currency := range caller.GetCurrencies() {
		c.codes = append(c.codes, currency.GetCode())
		c.tallies[currency.GetCode()] = &tally{}
	}
	s := c.statement
	switch {
	case len(c.codes) == 0:
		return fmt.Errorf("%w: this dealer plays for play money, and so has no wallet", ErrUnusable)
	case s.currency != "" && !slices.Contains(c.codes, s.currency):
		return fmt.Errorf("%w: --currency is %.20q, and the dealer has %s", ErrUnusable, s.currency, strings.Join(c.codes, ", "))
	case c.hasSeveral():
		return nil
	}
	for _, sign := range slices.Sorted(maps.Keys(s.signs)) {
		if !cell.CanMean(sign, c.codes[0]) {
			return fmt.Errorf("%w: %s is in %.20q, and the dealer's currency is %s",
				ErrUnusable, s.describe(s.signs[sign]), sign, c.codes[0])
		}
	}
	return nil
}

func (r *Result) hasSeveral() bool { return len(r.codes) > 1 }

// meanings are the dealer's currencies that all of a stake's signs can stand for.
func (c *comparison) meanings(s *stake) []string {
	fitting, known := c.meaningsOf[s.signs]
	if !known {
		fitting = slices.Clone(c.codes)
		for _, sign := range s.eachSign() {
			fitting = slices.DeleteFunc(fitting, func(code string) bool { return !cell.CanMean(sign, code) })
		}
		c.meaningsOf[s.signs] = fitting
	}
	return fitting
}

// statedCurrency is the one that the statement puts a stake in, or "" if it does not settle on one of the dealer's.
func (c *comparison) statedCurrency(s *stake) string {
	switch fitting := c.meanings(s); {
	case len(fitting) == 1:
		return fitting[0]
	case slices.Contains(fitting, c.statement.currency):
		return c.statement.currency
	default:
		return ""
	}
}

// whyNoCurrency explains a stake that has no [comparison.statedCurrency].
func (c *comparison) whyNoCurrency(s *stake) string {
	fitting := c.meanings(s)
	if len(fitting) == 0 {
		return fmt.Sprintf("it is in %s, and the dealer has %s; if a restore lost that currency's table, open it again first",
			s.quotedSigns(), strings.Join(c.codes, ", "))
	}
	return fmt.Sprintf("the statement does not say whether it is in %s; give it a currency column, or use --currency",
		strings.Join(fitting, " or "))
}

// checkGivenCurrency fails if a debit shows --currency to be wrong, since those that only the statement has would be booked in it.
func (c *comparison) checkGivenCurrency(d *pb.Debit, s *stake) error {
	given := c.statement.currency
	if s.first().line == 0 || given == d.GetCurrency() || len(c.meanings(s)) < 2 || !slices.Contains(c.meanings(s), given) {
		return nil
	}
	return fmt.Errorf("%w: --currency is %s, and the debit of %s is in %s; give the statement a currency column",
		ErrUnusable, given, c.statement.describe(s.first()), d.GetCurrency())
}

// amountsIn writes amounts in a currency's unit, and with its code if the dealer has others.
func (r *Result) amountsIn(code string) func(paigow.Cents) string {
	return func(cents paigow.Cents) string {
		text := cents.In(money.Unit(code))
		if r.hasSeveral() && code != "" {
			return text + " " + code
		}
		return text
	}
}

// A tally is what a statement showed of the debits in one currency.
type tally struct {
	// debits counts the dealer's, and inStatement says that the statement has some debit in this currency.
	debits      int
	inStatement bool
	// Of the debits that both sides have, these count all, those that are unlike, and those a hundred times as large.
	shared, unlike, inCents int
}

func (t *tally) isMisread() bool { return t.unlike > 0 && 2*t.unlike > t.shared }

// tallyOf also takes a currency whose first table was opened during the comparison.
func (c *comparison) tallyOf(code string) *tally {
	c.tallies[code] = cmp.Or(c.tallies[code], &tally{})
	return c.tallies[code]
}

// covers reports whether the statement is of a currency. If it is not, that it lacks a debit in it shows nothing.
func (c *comparison) covers(code string) bool {
	return c.tallyOf(code).inStatement || code == c.statement.currency || !c.hasSeveral() && code == c.codes[0]
}

// noteUncompared names the currencies that the statement is not of.
func (c *comparison) noteUncompared() {
	for _, code := range slices.Sorted(maps.Keys(c.tallies)) {
		if debits := c.tallies[code].debits; debits > 0 && !c.covers(code) {
			c.Uncompared = append(c.Uncompared, code)
			c.Notes = append(c.Notes,
				fmt.Sprintf("The statement has nothing in %s. Debits in it that were not compared: %d.", code, debits))
		}
	}
}
