package reading

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

// sideColumnsAt is a side bet's header, for an error about it.
type sideColumnsAt struct{ header, bet string }

// isNoBet reports whether a cell of a side bet's is blank, or zero.
func isNoBet(text string) bool {
	if cell.IsNothing(text) {
		return true
	}
	amount, _, err := cell.Amount(text, '.')
	return err == nil && amount == 0
}

func (s sideColumns) areBlankIn(l *line) bool {
	return isNoBet(l.cell(s.wager)) && isNoBet(l.cell(s.result))
}

// checkSideColumns refuses the file at the first side bet that its header does not explain.
func (l *line) checkSideColumns() error {
	for _, s := range l.header.sides {
		if s.problem != nil && !s.areBlankIn(l) {
			return s.problem
		}
	}
	return nil
}

// A sideBet is one that stands beside a line's own bet, or the problem in reading it.
type sideBet struct {
	record.Bet
	problem error
}

// parseSideBets fails only if the line must wait.
func (r *reader) parseSideBets(l *line) (bets []sideBet, _ error) {
	for _, s := range l.header.sides {
		if s.areBlankIn(l) {
			continue
		}
		bet, err := r.parseSideBet(l, s)
		if mustWait(err) {
			return nil, err
		}
		bets = append(bets, sideBet{bet, err})
	}
	return bets, nil
}

func (r *reader) parseSideBet(l *line, s sideColumns) (bet record.Bet, err error) {
	own := &l.row.Bet
	bet = record.Bet{
		Seat: own.Seat, Banker: own.Banker, Skipped: own.Skipped, Void: own.Void, Recorded: record.Unrecorded,
		Hands: own.Hands, HasHands: own.HasHands, BankerHands: own.BankerHands, HasBankerHands: own.HasBankerHands,
		Players: own.Players, StatesEnvy: own.StatesEnvy,
	}
	wagerName, resultName := words.Quote(l.header.cells[s.wager]), words.Quote(l.header.cells[s.result])
	if isNoBet(l.cell(s.wager)) {
		return bet, fmt.Errorf("%s is %s, and %s has no wager", resultName, words.Quote(l.cell(s.result)), wagerName)
	}
	if bet.Wager, err = r.amountAt(l, s.wager, wagerName); err != nil {
		return bet, err
	}
	if bet.Wager < 0 || bet.Wager > paigow.MaxWager {
		return bet, fmt.Errorf("%s %v is not between 0.01 and %v", wagerName, bet.Wager, paigow.MaxWager)
	}
	bet.Action = bet.Wager
	if bet.Net, err = r.parseSideNet(l, s, &bet, resultName); err != nil {
		return bet, err
	}
	if bet.Currency, err = r.parseSideCurrency(l, s); err != nil {
		return bet, err
	}

	name := s.bet
	if kind := l.cell(s.kind); !cell.IsNothing(kind) {
		name = kind
	}
	var ok bool
	if bet.Kind, ok = r.history.SideBetKind(name); !ok {
		return bet, fmt.Errorf("%s is past the limit of %d different bets", words.Quote(name), record.MaxSideBets)
	}
	r.sideColumns[bet.Kind] = cmp.Or(r.sideColumns[bet.Kind], sideColumnsAt{l.header.cells[s.wager], s.bet})
	return bet, nil
}

func (r *reader) parseSideNet(l *line, s sideColumns, bet *record.Bet, name string) (amount paigow.Cents, err error) {
	isBlank := cell.IsNothing(l.cell(s.result))
	switch {
	case isBlank && bet.Void:
		return 0, nil
	case !isBlank || s.means == roleNet:
		if amount, err = r.amountAt(l, s.result, name); err != nil {
			return 0, err
		}
	}
	switch {
	case s.means != roleNet && amount < 0:
		return 0, errors.New(name + " is negative, so it is a net, and not what was paid")
	case s.means == roleReturned || s.means == roleWon && amount == 0 && !bet.Void:
		return amount - bet.Wager, nil
	}
	return amount, nil
}

// checkPayTables refuses a side bet in columns of its own whose pay table a table does not have.
func (f *files) checkPayTables(t *record.Table) error {
	h := f.history
	for _, k := range t.Keys {
		row := h.Rows.At(k.Row)
		if !row.SharesLine || row.Unreadable || h.SideBet(t, row.Kind) != nil {
			continue
		}
		at := f.sideColumns[row.Kind]
		return fmt.Errorf("%v: the column %q has a side bet, and the pay table of %s is not known for this game. Give one of that name "+
			"with --pay-table FILE, or under pay-tables in --config; name another with --column %q; "+
			"or leave it unread with --column %s.wager=",
			h.Where(row), at.header, words.Quote(h.SideBetName(row.Kind)), "PAYTABLE.wager="+at.header, at.bet)
	}
	return nil
}
