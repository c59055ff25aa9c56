package reading

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow"
)

// addLine adds a line to the history, unless it holds no bet.
func (r *reader) addLine(l *line) error {
	prefix, round := parseRound(l.text(colRound))
	isPlainlyABet := round != record.NoRound && prefix == "" && l.text(colFront) != ""
	if !isPlainlyABet && r.skip(l) {
		return nil
	}
	if err := r.sheet.CheckCalculated(l.header.used); err != nil {
		return err
	}
	if err := l.checkSideColumns(); err != nil {
		return &textfile.LineError{Line: l.number, Err: err}
	}
	r.recorded().Rows++
	r.countHidden(l.number)
	r.noteNameless(l)

	l.at = r.placeOf(l, prefix, round)
	l.row = r.history.Add(&l.at)
	if r.fillRow(l) != nil {
		r.waiting = append(r.waiting, r.keep(l))
	}
	return nil
}

func (r *reader) placeOf(l *line, prefix string, round int64) record.Place {
	at := record.Place{
		Table:        r.tableOf(l),
		Series:       l.text(colShift),
		Round:        round,
		Date:         l.optional(colDate),
		Time:         l.optional(colTime),
		IsGamingDate: l.header.isGamingDate,
		Dealer:       l.text(colDealer),
		Player:       l.text(colPlayer),
		Account:      l.text(colAccount),
		Sheet:        len(r.history.Sheets) - 1,
		Line:         l.number,
	}
	if prefix != "" {
		at.Series += "\x00" + prefix
	}
	if last := len(at.Time) - 1; l.header.zone != "" && last >= 0 && strings.ContainsAny(at.Time[last:], "0123456789mM.") {
		at.Time += " " + l.header.zone
	}
	// People write a date once, above the times of that day.
	if at.Date == "" && at.Time != "" {
		at.Date = r.lastDate
	}
	r.lastDate = cmp.Or(at.Date, r.lastDate)
	return at
}

// noteNameless lists as unread each column with no header in which a line has something.
func (r *reader) noteNameless(l *line) {
	l.header.nameless = slices.DeleteFunc(l.header.nameless, func(i int) bool {
		if l.cell(i) != "" {
			r.noteUnread(fmt.Sprintf("(column %d, with no header)", i+1))
		}
		return l.cell(i) != ""
	})
}

// keep copies a line, with what only its sheet knows of it.
func (r *reader) keep(l *line) line {
	kept := *l
	kept.cells = slices.Clone(l.cells)
	for i := range l.cells {
		if sign := r.sheet.Currency(i); sign != "" {
			kept.formats = append(kept.formats, cellFormat{i, sign})
		}
	}
	return kept
}

// fillRow reads a line's bets, or marks its row unreadable.
// Its error means that the line is to be read again, once the file's decimal mark and notation are known.
func (r *reader) fillRow(l *line) error {
	err := r.parseBet(l, &l.row.Bet)
	if mustWait(err) {
		return err
	} else if err != nil {
		r.markUnreadable(l, l.row, err)
		return nil
	}
	sideBets, err := r.parseSideBets(l)
	if err != nil {
		return err
	}
	for _, side := range sideBets {
		row := r.history.Add(&l.at)
		row.Bet = side.Bet
		row.SharesLine = true
		if side.problem != nil {
			r.markUnreadable(l, row, side.problem)
		}
	}
	return nil
}

func mustWait(err error) bool {
	return errors.Is(err, cell.ErrAmbiguous) || errors.Is(err, errAmbiguousTile)
}

func (r *reader) markUnreadable(l *line, row *record.Row, why error) {
	r.history.MarkUnreadable(record.Unreadable{Table: l.at.Table, Round: l.at.Round, Row: row, Why: why.Error()})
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
	if l.at.Round == record.NoRound {
		return l.cellError(colRound, "is not a round's number")
	}
	if previous, ok := cell.Count(l.text(colPreviousRound)); ok && previous < l.at.Round {
		bet.Skipped = l.at.Round - previous - 1
	}
	if players, ok := cell.Count(l.text(colPlayers)); ok && players <= record.MaxPosition {
		bet.Players = uint8(players)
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
	if bet.Hands, bet.HasHands, err = r.parseHands(l, playersHands); err != nil {
		return err
	}
	if bet.BankerHands, bet.HasBankerHands, err = r.parseHands(l, bankersHands); err != nil {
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
