package history

import (
	"errors"
	"fmt"
	"strings"

	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

func (l *loader) cell(cells []string, c column) string {
	if i := l.header.at[c]; uint(i) < uint(len(cells)) {
		return cell.Clean(cells[i])
	}
	return ""
}

// optional is a cell that may be left empty, or hold a word for nothing.
func (l *loader) optional(cells []string, c column) string {
	if text := l.cell(cells, c); !cell.IsNothing(text) {
		return text
	}
	return ""
}

func (l *loader) cellError(cells []string, c column, problem string) error {
	if text := l.cell(cells, c); text != "" {
		return fmt.Errorf("%v %s %s", c, quote(text), problem)
	}
	return fmt.Errorf("%v is empty", c)
}

func (l *loader) parseMoney(r *row, cells []string, fee paigow.Cents) error {
	l.dressed = false
	err := l.parseAmounts(r, cells, fee)
	if err == nil && (l.dressed || l.header.twoCurrencies) {
		err = l.checkCurrencies(cells)
	}
	return err
}

func (l *loader) parseAmounts(r *row, cells []string, fee paigow.Cents) (err error) {
	// A misdeal may leave its amounts out.
	absent := func(c column) bool { return r.void && l.optional(cells, c) == "" }
	if !absent(colWager) {
		if r.wager, err = l.amount(cells, colWager); err != nil {
			return err
		}
		if r.wager < 0 || r.wager == 0 && !r.void || r.wager > paigow.MaxWager {
			return l.cellError(cells, colWager, "is not between 0.01 and "+paigow.MaxWager.String())
		}
	}
	switch {
	case l.header.has(colNet) && !absent(colNet):
		r.net, err = l.amount(cells, colNet)
	case l.header.has(colReturned) && !absent(colReturned):
		// A fee is taken with the bet, so it does not show in what comes back.
		r.net, err = l.amount(cells, colReturned)
		r.net -= r.wager + fee
	}
	if r.action = r.wager; err != nil || r.void {
		return err
	}

	// Some floors write a dash for an action of zero, so a dash is not taken for an empty cell here.
	if text := l.cell(cells, colAction); text != "" && r.sideBet == 0 && (r.banker != paigow.House || l.optional(cells, colAction) != "") {
		if r.action, err = l.amount(cells, colAction); err != nil {
			return err
		}
		if r.action < 0 || r.action > r.wager {
			return l.cellError(cells, colAction, "is not between 0 and the wager")
		}
	}
	// A rate in this column says nothing of the one bet.
	if text := l.optional(cells, colCommission); text != "" && !strings.HasSuffix(text, "%") {
		r.commission, err = l.amount(cells, colCommission)
		r.commission, r.hasCommission = max(r.commission, -r.commission), true
	}
	return err
}

func (l *loader) amount(cells []string, c column) (paigow.Cents, error) {
	text := l.cell(cells, c)
	var err error
	amount, mark, plain := cell.PlainAmount(text)
	if !plain {
		decimal := l.decimal()
		// Beside a workbook's numbers, 1,250 is still a thousand and more; 1.250 could be either.
		if decimal == 0 && l.settled && l.hasFractions && !strings.Contains(text, ".") {
			decimal = '.'
		}
		amount, mark, err = cell.DressedAmount(text, decimal)
		l.dressed = true
	}
	switch {
	case mark != 0 && l.settled:
	case mark != 0 && l.worksheet != nil && l.worksheet.IsNumber(l.header.at[c]):
		l.hasFractions = true
	case mark == '.':
		l.points++
	case mark == ',':
		l.commas++
	case errors.Is(err, cell.ErrAmbiguous):
		return 0, fmt.Errorf("%v %s %w", c, quote(text), err)
	case err != nil:
		return 0, l.cellError(cells, c, err.Error())
	}
	return amount, nil
}
