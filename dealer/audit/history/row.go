package history

import (
	"fmt"
	"math"
	"strings"

	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/internal/cell"

	"github.com/paigow/paigow/paigow"
)

// A row is one bet, or the result of a player who banked. It is small and holds no pointer, since millions are kept.
type row struct {
	// net is after commission and fee, whichever column it came from.
	wager, action, net, commission paigow.Cents

	// skipped is how many rounds just before this one are said to have no rows.
	skipped int64

	line                 int32
	player, dealer, time uint32
	hands, bankerHands   pieces

	// sideBet is 0 for the main bet, ownBank or coBank, or else one more than the number of a pay table's name.
	sideBet             uint16
	seat, banker, sheet uint8
	// recorded is what the file says, and outcome what the hands give, once the row is judged.
	recorded, outcome paigow.Outcome

	void, unreadable, duplicate, judged     bool
	hasHands, hasBankerHands, hasCommission bool
}

// The rows of a player who banked, alone or with the house.
const (
	ownBank = math.MaxUint16 - iota
	coBank
)

const maxBetNames = 1000

var bankWords = map[string]uint16{"bank": ownBank, "co-bank": coBank}

func (r *row) isBank() bool    { return r.sideBet >= coBank }
func (r *row) isSideBet() bool { return r.sideBet != 0 && !r.isBank() }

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

const unrecorded paigow.Outcome = 2

var outcomes = map[string]paigow.Outcome{
	"win": paigow.Win, "won": paigow.Win, "w": paigow.Win,
	"push": paigow.Push, "tie": paigow.Push, "draw": paigow.Push, "standoff": paigow.Push,
	"lose": paigow.Lose, "loss": paigow.Lose, "lost": paigow.Lose, "l": paigow.Lose, "foul": paigow.Lose,
}

func (l *loader) parseRow(r *row, cells []string, t *table, round int64) error {
	if size := len(l.header.cells); len(cells) > size && filled(cells[size:]) > 0 {
		return fmt.Errorf("the row has %d cells and the header %d; a cell that holds the delimiter needs quotes", len(cells), size)
	}
	if round == noRound {
		return l.cellError(cells, colRound, "is not a round's number")
	}
	if previous, ok := cell.Count(l.cell(cells, colPreviousRound)); ok && previous < round {
		r.skipped = round - previous - 1
	}
	r.recorded = unrecorded
	if outcome, ok := outcomes[strings.ToLower(l.cell(cells, colOutcome))]; ok {
		r.recorded = outcome
	}
	r.void = l.isVoid(cells)

	seat, ok := parsePosition(l.cell(cells, colSeat))
	if r.seat = seat; !ok && !r.void {
		return l.cellError(cells, colSeat, "is not a position at the table")
	}
	if r.void {
		return l.parseMoney(r, cells, 0)
	}
	err := l.parseBet(r, cells)
	if err == nil {
		r.hands, r.hasHands, err = l.parseHands(cells, t, colFront, colRear)
	}
	if err == nil {
		r.bankerHands, r.hasBankerHands, err = l.parseHands(cells, t, colBankerFront, colBankerRear)
	}
	if err == nil {
		err = l.parseMoney(r, cells, t.fee(r))
	}
	if err == nil && r.isBank() {
		err = l.parseBank(r, cells)
	}
	return err
}

// A bank is what the row of a player who banked says of the bets against them.
type bank struct {
	// action is that of the other players, or negative if the row does not say.
	action, houseNet paigow.Cents
}

func (l *loader) parseBank(r *row, cells []string) (err error) {
	b := bank{action: -1}
	if l.optional(cells, colAction) != "" {
		b.action, err = l.amount(cells, colAction)
	}
	if err == nil && l.optional(cells, colHouseNet) != "" {
		b.houseNet, err = l.amount(cells, colHouseNet)
	}
	l.banks[r] = b
	return err
}

// fee is the flat fee on a bet.
func (t *table) fee(r *row) paigow.Cents { return rulesFor(r, t.Rules).Fee }

// rulesFor lifts the charges from a side bet, and from the house's own bet against a player who banks.
func rulesFor(r *row, rules paigow.Rules) paigow.Rules {
	if r.isSideBet() || r.seat == paigow.House && r.banker != paigow.House {
		rules.Commission, rules.Fee = paigow.Commission{}, 0
	}
	return rules
}

func parsePosition(text string) (uint8, bool) {
	if len(text) == 1 && text[0]-'0' <= maxPosition {
		return text[0] - '0', true
	}
	position, ok := cell.Count(strings.TrimLeft(strings.TrimPrefix(strings.ToLower(text), "seat"), "# "))
	if !ok || position > maxPosition {
		return 0, false
	}
	return uint8(position), true
}

// parseBet reads who banked, and which bet this is.
func (l *loader) parseBet(r *row, cells []string) error {
	if text := l.optional(cells, colBanker); text != "" && !strings.EqualFold(text, "house") && !strings.EqualFold(text, "dealer") {
		var ok bool
		if r.banker, ok = parsePosition(text); !ok {
			return l.cellError(cells, colBanker, "is not a position at the table, or 0 for the house")
		}
	}
	name, banks := l.optional(cells, colBet), r.banker != paigow.House && r.banker == r.seat
	switch {
	case banks && bankWords[strings.ToLower(name)] != 0:
		r.sideBet = bankWords[strings.ToLower(name)]
	case name != "" && !strings.EqualFold(name, "main"):
		number := l.betNames.number(name)
		if number >= maxBetNames {
			return l.cellError(cells, colBet, fmt.Sprintf("is past the limit of %d different bets", maxBetNames))
		}
		r.sideBet = uint16(number + 1)
	case banks:
		return fmt.Errorf("seat %d is the banker, whose own result needs the word bank in a column bet", r.seat)
	}
	return nil
}

// parseHands reports false if both cells are empty: another row of the round may have the pieces.
func (l *loader) parseHands(cells []string, t *table, front, rear column) (ps pieces, given bool, err error) {
	columns, texts := [2]column{front, rear}, [2]string{l.cell(cells, front), l.cell(cells, rear)}
	if texts[0] == "" && texts[1] == "" {
		return ps, false, nil
	}
	if t.terms == nil && l.gameOf(cells) != "" {
		l.settleGame(t, l.gameOf(cells))
	}
	var wrong int
	if t.Game == banked.Poker {
		ps, wrong, err = parseCards(texts)
	} else {
		ps, wrong, err = l.parseTiles(texts)
	}
	if err == nil {
		return ps, true, nil
	}
	if game := l.gameOf(cells); game != "" && game != t.Game {
		err = fmt.Errorf("the row is of %s, and its table is held to the rules of %s", game, t.Game)
	}
	return ps, false, fmt.Errorf("%v %s: %w", columns[wrong], quote(texts[wrong]), err)
}

// showsHand reports whether a row has a player's hand that can be read.
func (l *loader) showsHand(cells []string) bool {
	return l.gameIn(cells, colRear, colFront) != ""
}
