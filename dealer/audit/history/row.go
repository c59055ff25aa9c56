package history

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// A row is one bet. It is small and holds no pointer, since millions are kept.
type row struct {
	// net is after commission and fee, whichever column it came from.
	wager, action, net, commission paigow.Cents

	line           int32
	player, dealer uint32
	// skipped is how many rounds just before this one are said to have no rows.
	skipped            uint32
	hands, bankerHands pieces

	seat, banker, sheet uint8
	// sideBet is 0 for the main bet, or else one more than an index into the table's pay tables.
	sideBet uint16
	outcome paigow.Outcome

	void, unreadable, duplicate                         bool
	hasHands, hasBankerHands, hasOutcome, hasCommission bool
}

// A rowStore grows a block at a time, so that no row is ever copied.
type rowStore struct {
	blocks []*[blockRows]row
	count  uint32
}

const blockRows = 4096

func (s *rowStore) at(i uint32) *row { return &s.blocks[i/blockRows][i%blockRows] }

func (s *rowStore) add() *row {
	if s.count%blockRows == 0 {
		s.blocks = append(s.blocks, new([blockRows]row))
	}
	s.count++
	return s.at(s.count - 1)
}

// maxPosition allows for floors that number the eight positions from 1.
const maxPosition = paigow.Positions

func (l *loader) isVoid(cells []string) bool {
	for _, c := range [...]column{colStatus, colOutcome} {
		switch strings.ToLower(l.cell(cells, c)) {
		case "void", "voided", "misdeal", "mis-deal", "cancelled", "canceled":
			return true
		}
	}
	return false
}

var outcomes = map[string]paigow.Outcome{
	"win": paigow.Win, "won": paigow.Win, "w": paigow.Win,
	"push": paigow.Push, "tie": paigow.Push, "draw": paigow.Push, "standoff": paigow.Push,
	"lose": paigow.Lose, "loss": paigow.Lose, "lost": paigow.Lose, "l": paigow.Lose,
}

func (l *loader) parseRow(r *row, cells []string, t *table, round int64) error {
	if size := len(l.header.cells); len(cells) > size && filled(cells[size:]) > 0 {
		return fmt.Errorf("the row has %d cells and the header %d; a cell that holds the delimiter needs quotes", len(cells), size)
	}
	if round == noRound {
		return l.cellError(cells, colRound, "is not a round's number")
	}
	if previous, ok := parseCount(l.cell(cells, colPreviousRound)); ok && previous < round {
		r.skipped = uint32(min(round-previous-1, math.MaxUint32))
	}
	r.outcome, r.hasOutcome = outcomes[strings.ToLower(l.cell(cells, colOutcome))]
	r.void = l.isVoid(cells)

	seat, ok := parsePosition(l.cell(cells, colSeat))
	if r.seat = seat; !ok && !r.void {
		return l.cellError(cells, colSeat, "is not a position at the table")
	}
	if r.void {
		return l.parseMoney(r, cells, 0)
	}
	if err := l.parseBet(r, cells, t); err != nil {
		return err
	}
	var err error
	if r.hands, r.hasHands, err = l.parseHands(cells, colFront, colRear); err != nil {
		return err
	}
	if r.bankerHands, r.hasBankerHands, err = l.parseHands(cells, colBankerFront, colBankerRear); err != nil {
		return err
	}
	return l.parseMoney(r, cells, t.fee(r))
}

// fee is the flat fee on a bet.
func (t *table) fee(r *row) paigow.Cents { return rulesFor(r, t.Rules).Fee }

// rulesFor lifts the charges from a side bet, and from the house's own bet against a player who banks.
func rulesFor(r *row, rules paigow.Rules) paigow.Rules {
	if r.sideBet != 0 || r.seat == paigow.House && r.banker != paigow.House {
		rules.Commission, rules.Fee = paigow.Commission{}, 0
	}
	return rules
}

func parsePosition(text string) (uint8, bool) {
	if len(text) == 1 && text[0]-'0' <= maxPosition {
		return text[0] - '0', true
	}
	position, ok := parseCount(strings.TrimLeft(strings.TrimPrefix(strings.ToLower(text), "seat"), "# "))
	if !ok || position > maxPosition {
		return 0, false
	}
	return uint8(position), true
}

// parseBet reads who banked, and which bet this is.
func (l *loader) parseBet(r *row, cells []string, t *table) error {
	if text := l.optional(cells, colBanker); text != "" && !strings.EqualFold(text, "house") && !strings.EqualFold(text, "dealer") {
		var ok bool
		if r.banker, ok = parsePosition(text); !ok {
			return l.cellError(cells, colBanker, "is not a position at the table, or 0 for the house")
		}
	}
	if name := l.optional(cells, colBet); name != "" && !strings.EqualFold(name, "main") {
		i := slices.IndexFunc(t.PayTables, func(p paigow.PayTable) bool { return p.Name == name })
		if i < 0 {
			i = slices.IndexFunc(t.PayTables, func(p paigow.PayTable) bool { return fold(p.Name) == fold(name) })
		}
		if i < 0 {
			return l.cellError(cells, colBet, "is neither main nor a known pay table; a config file can give the house's own")
		}
		r.sideBet = uint16(i + 1)
		t.readBet(i)
	}
	if r.banker != paigow.House && r.banker == r.seat && r.sideBet == 0 {
		return fmt.Errorf("seat %d is the banker, whose own result has no row", r.seat)
	}
	return nil
}

// parseHands reports false if both cells are empty: another row of the round may have the tiles.
func (l *loader) parseHands(cells []string, front, rear column) (ps pieces, given bool, err error) {
	texts := [2]string{l.cell(cells, front), l.cell(cells, rear)}
	if texts[0] == "" && texts[1] == "" {
		return ps, false, nil
	}
	for i, c := range [2]column{front, rear} {
		hand, err := l.hands.read(texts[i])
		if err != nil {
			return ps, false, fmt.Errorf("%v %s: %w", c, quote(texts[i]), err)
		}
		ps[2*i], ps[2*i+1] = hand[0], hand[1]
	}
	return ps, true, nil
}

// showsHand reports whether a row has a player's hand that can be read.
func (l *loader) showsHand(cells []string) bool {
	_, errFront := l.hands.read(l.cell(cells, colFront))
	_, errRear := l.hands.read(l.cell(cells, colRear))
	return errFront == nil || errRear == nil
}
