package reading

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/cell"
)

var moneyColumns = [...]column{colWager, colNet, colReturned, colAction, colCommission, colEnvy}

// A currencyClue is a sign or a code, with the cell that gave it.
type currencyClue struct{ sign, where string }

// add takes in another clue to the same bet's currency, and keeps the one that says more.
func (c *currencyClue) add(sign, where string) error {
	switch {
	case sign == "":
	case c.sign != "" && !cell.SameCurrency(c.sign, sign):
		return fmt.Errorf("the row has two currencies: %s is in %s, and %s in %s",
			c.where, words.Printable(c.sign), where, words.Printable(sign))
	case c.sign == "" || cell.IsSharedSign(c.sign):
		*c = currencyClue{sign, where}
	}
	return nil
}

// currencyClues are those that were written, and those that the cells' formats show.
type currencyClues struct {
	written, shown currencyClue
	// formatsDiffer matters only if nothing was written, since one format is often put on a whole column.
	formatsDiffer error
}

// addCell takes the clues of an amount. One that names no currency has its header's.
func (r *reader) addCell(clues *currencyClues, l *line, i int, name string) error {
	text := l.cell(i)
	if text == "" {
		return nil
	}
	if err := clues.shown.add(r.formatOf(l, i), name); err != nil {
		clues.formatsDiffer = err
	}
	return clues.written.add(cmp.Or(cell.CurrencyOf(text), l.header.currencies[i]), name)
}

func (r *reader) formatOf(l *line, i int) string {
	if r.sheet != nil {
		return r.sheet.Currency(i)
	}
	if at := slices.IndexFunc(l.formats, func(f cellFormat) bool { return f.index == i }); at >= 0 {
		return l.formats[at].currency
	}
	return ""
}

// numberOf is the history's number for the currency that the clues give.
func (r *reader) numberOf(clues currencyClues) (uint8, error) {
	sign := clues.written.sign
	isVague := sign == "" || cell.IsSharedSign(sign) && cell.SameCurrency(sign, clues.shown.sign)
	if isVague && clues.formatsDiffer != nil {
		return 0, clues.formatsDiffer
	}
	if isVague {
		sign = clues.shown.sign
	}
	const longest = 24
	if len(sign) > longest {
		return 0, fmt.Errorf("%s is too long to be a currency", words.Quote(sign))
	}
	number, ok := r.history.CurrencyNumber(words.Printable(sign))
	if !ok {
		return 0, fmt.Errorf("%s is past the limit of %d different currencies", words.Quote(sign), record.MaxCurrencies)
	}
	return number, nil
}

// parseCurrency holds a line's own amounts to one currency.
func (r *reader) parseCurrency(l *line) (uint8, error) {
	clues := currencyClues{written: currencyClue{l.optional(colCurrency), "the column currency"}}
	for _, c := range moneyColumns {
		if err := r.addCell(&clues, l, l.header.at[c], c.String()); err != nil {
			return 0, err
		}
	}
	return r.numberOf(clues)
}

// parseSideCurrency gives a side bet the currency of its line, unless its own cells name another.
func (r *reader) parseSideCurrency(l *line, s sideColumns) (uint8, error) {
	var clues currencyClues
	for _, i := range [...]int{s.wager, s.result} {
		if err := r.addCell(&clues, l, i, l.header.cells[i]); err != nil {
			return 0, err
		}
	}
	if l.optional(colCurrency) != "" {
		clues.shown = currencyClue{}
		clues.formatsDiffer = nil
	}
	own, err := r.numberOf(clues)
	if own == 0 || cell.SameCurrency(r.history.Currencies[own], r.history.CurrencyOf(l.row)) {
		return l.row.Currency, err
	}
	return own, err
}
