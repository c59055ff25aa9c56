package reading

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

// addLine adds a line to the history, unless it holds no bet.
func (r *reader) addLine(l *line) error {
	prefix, round := parseRound(l.text(colRound))
	isPlainlyABet := round != record.NoRound && prefix == "" && l.text(colFront) != ""
	if !isPlainlyABet && r.skip(l) {
		return nil
	}
	if err := r.sheet.CheckCalculated(l.header.at[:]); err != nil {
		return err
	}
	series := l.text(colShift)
	if prefix != "" {
		series += "\x00" + prefix
	}
	l.round = round
	l.table = r.tableOf(l)
	l.row = r.history.Add(&record.Place{
		Table:   l.table,
		Series:  series,
		Round:   round,
		Time:    record.JoinTime(l.text(colDate), l.text(colTime)),
		Dealer:  l.text(colDealer),
		Player:  l.text(colPlayer),
		Account: l.text(colAccount),
		Sheet:   len(r.history.Sheets) - 1,
		Line:    l.number,
	})
	if r.fillRow(l) != nil {
		waiting := *l
		waiting.cells = slices.Clone(l.cells)
		r.waiting = append(r.waiting, waiting)
	}
	return nil
}

// tableOf finds a line's table, or opens it.
func (r *reader) tableOf(l *line) *record.Table {
	name := l.text(colTable)
	if t := r.history.CurrentTable(name); t != nil {
		return t
	}
	game := cmp.Or(r.gameOf(l), banked.Tiles)
	var own []record.House
	for id, house := range r.options.Tables {
		// A file that names no table may be of the only one that plays its game.
		if strings.EqualFold(id, words.Printable(name)) || name == "" && (house.Game == "" || house.Game == game) {
			own = append(own, house)
		}
	}
	if len(own) == 1 {
		return r.history.OpenTable(name, own[0])
	}
	if len(r.options.Tables) > 0 {
		r.notef("Table %q has no rules of its own, and was held to the general ones.", words.Printable(name))
	}
	return r.history.OpenTable(name, r.options.House)
}

// fillRow reads a line's bet, or marks its row unreadable.
// Its error means that the line is to be read again, once the file's decimal mark and notation are known.
func (r *reader) fillRow(l *line) error {
	err := r.parseBet(l, &l.row.Bet)
	if err == nil || errors.Is(err, cell.ErrAmbiguous) || errors.Is(err, errAmbiguousTile) {
		return err
	}
	r.history.MarkUnreadable(record.Unreadable{Table: l.table, Round: l.round, Row: l.row, Why: err.Error()})
	return nil
}

var outcomes = map[string]paigow.Outcome{
	"win": paigow.Win, "won": paigow.Win, "w": paigow.Win,
	"push": paigow.Push, "tie": paigow.Push, "draw": paigow.Push, "standoff": paigow.Push,
	"lose": paigow.Lose, "loss": paigow.Lose, "lost": paigow.Lose, "l": paigow.Lose, "foul": paigow.Lose,
}

func (r *reader) parseBet(l *line, bet *record.Bet) (err error) {
	if size := len(l.header.cells); len(l.cells) > size && countFilled(l.cells[size:]) > 0 {
		return fmt.Errorf("the row has %d cells and the header %d; a cell that holds the delimiter needs quotes", len(l.cells), size)
	}
	if l.round == record.NoRound {
		return l.cellError(colRound, "is not a round's number")
	}
	if previous, ok := cell.Count(l.text(colPreviousRound)); ok && previous < l.round {
		bet.Skipped = l.round - previous - 1
	}
	bet.Recorded = record.Unrecorded
	if outcome, ok := outcomes[strings.ToLower(l.text(colOutcome))]; ok {
		bet.Recorded = outcome
	}

	var hasSeat bool
	bet.Seat, hasSeat = parsePosition(l.text(colSeat))
	bet.Void = l.isVoid()
	if bet.Void {
		return r.parseMoney(l, bet)
	}
	if !hasSeat {
		return l.cellError(colSeat, "is not a position at the table")
	}
	if bet.Banker, err = parseBanker(l); err != nil {
		return err
	}
	if bet.Kind, err = r.parseKind(l, bet); err != nil {
		return err
	}
	if bet.Hands, bet.HasHands, err = r.parseHands(l, colFront, colRear); err != nil {
		return err
	}
	if bet.BankerHands, bet.HasBankerHands, err = r.parseHands(l, colBankerFront, colBankerRear); err != nil {
		return err
	}
	if err := r.parseMoney(l, bet); err != nil {
		return err
	}
	if bet.IsBank() {
		return r.parseBank(l)
	}
	return nil
}

func parseBanker(l *line) (uint8, error) {
	text := l.optional(colBanker)
	if text == "" || strings.EqualFold(text, "house") || strings.EqualFold(text, "dealer") {
		return paigow.House, nil
	}
	position, ok := parsePosition(text)
	if !ok {
		return 0, l.cellError(colBanker, "is not a position at the table, or 0 for the house")
	}
	return position, nil
}

func (r *reader) parseKind(l *line, bet *record.Bet) (record.Kind, error) {
	name := l.optional(colBet)
	isBanker := bet.Banker != paigow.House && bet.Banker == bet.Seat
	switch {
	case isBanker && strings.EqualFold(name, "bank"):
		return record.OwnBank, nil
	case isBanker && strings.EqualFold(name, "co-bank"):
		return record.CoBank, nil
	case name != "" && !strings.EqualFold(name, "main"):
		kind, ok := r.history.SideBetKind(name)
		if !ok {
			return kind, l.cellError(colBet, fmt.Sprintf("is past the limit of %d different bets", record.MaxSideBets))
		}
		return kind, nil
	case isBanker:
		return record.MainBet, fmt.Errorf("seat %d is the banker, whose own result needs the word bank in a column bet", bet.Seat)
	default:
		return record.MainBet, nil
	}
}
