package history

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/internal/textfile"
)

type column int

const (
	colRound column = iota
	colSeat
	colWager
	colFront
	colRear
	colBankerFront
	colBankerRear
	colNet
	colReturned
	colTable
	colShift
	colPlayer
	colDealer
	colCommission
	colOutcome
	colStatus
	colBanker
	colAction
	colBet
	colPreviousRound
	colTime
	colDate
	colAccount
	colHouseNet
	columnCount
)

var required = []column{colRound, colSeat, colWager, colFront, colRear, colBankerFront, colBankerRear}

// headers has each column's own name, and then its synonyms as [fold] leaves them.
var headers = [columnCount][]string{
	colRound:         numbered("round", "hand", "game", "deal"),
	colSeat:          numbered("seat", "position", "spot", "box", "pos"),
	colWager:         {"wager", "stake", "wageramount", "betamount", "stakeamount", "amountbet", "betsize", "wagered", "staked"},
	colFront:         hands("front", "low "+twoCards, "", "player", "players"),
	colRear:          hands("rear", "high back "+fiveCards, "", "player", "players"),
	colBankerFront:   hands("banker_front", "front low "+twoCards, "banker", "bankers", "bank", "dealer", "dealers", "house"),
	colBankerRear:    hands("banker_rear", "rear high back "+fiveCards, "banker", "bankers", "bank", "dealer", "dealers", "house"),
	colNet:           {"net", "netwin", "netresult", "netamount", "netgain", "netwinloss", "playernet", "winloss", "profit", "profitloss", "pl", "pnl"},
	colReturned:      {"returned", "amountreturned", "totalreturned", "totalreturn"},
	colTable:         append(numbered("table"), "tablename"),
	colShift:         numbered("shift"),
	colPlayer:        append(numbered("player", "patron", "customer"), "playername"),
	colDealer:        append(numbered("dealer", "croupier"), "dealername"),
	colCommission:    {"commission", "comm", "vig"},
	colOutcome:       {"outcome", "result"},
	colStatus:        {"status"},
	colBanker:        {"banker", "bankerseat", "bankerposition"},
	colAction:        {"action"},
	colBet:           {"bet", "bettype"},
	colPreviousRound: {"previous_round"},
	colTime:          {"time", "timestamp", "datetime", "starttime", "endtime"},
	colDate:          {"date", "gamingdate", "gamingday", "businessdate"},
	colAccount:       {"player_account"},
	colHouseNet:      {"house_net"},
}

// These are poker's names for its two hands.
const (
	twoCards  = "twocard twocards 2card 2cards 2ndhighest secondhighest"
	fiveCards = "fivecard fivecards 5card 5cards highest"
)

// ambiguousHeaders may or may not count the stake.
var ambiguousHeaders = []string{"payout", "payoff", "paid", "paidout", "payment", "win", "won", "winnings", "return", "amount", "result"}

func numbered(words ...string) (names []string) {
	for _, word := range words {
		names = append(names, word, word+"no", word+"nr", word+"num", word+"number", word+"id")
	}
	return names
}

func hands(name, sides string, owners ...string) []string {
	names := []string{name}
	for _, owner := range owners {
		for _, side := range append(strings.Fields(sides), name) {
			names = append(names, owner+side, owner+side+"hand", owner+side+"tiles", owner+side+"cards")
		}
	}
	return names
}

func (c column) String() string { return headers[c][0] }

// Columns names the columns that a hand history may have.
func Columns() []string {
	names := make([]string, columnCount)
	for c := range columnCount {
		names[c] = c.String()
	}
	return names
}

var ownNames = func() (folded [columnCount]string) {
	for c := range columnCount {
		folded[c] = fold(c.String())
	}
	return folded
}()

func fold(text string) string { return textfile.Fold(text) }

// A header says where each column is.
type header struct {
	cells []string
	line  int
	at    [columnCount]int // -1 for a column that is not there
	known int              // how many columns are there
	// currencies are by cell, and twoCurrencies says that those of the amounts differ.
	currencies    []string
	twoCurrencies bool
	// titles is the number of rows above it, other than blank ones.
	titles int
	// problem is why the rows under this header cannot be read.
	problem error
}

// A headerError says that no row would do as a header. Known is how many columns the best one had.
type headerError struct {
	error
	known int
}

func (h *header) has(c column) bool { return h.at[c] >= 0 }

// findHeader returns the first row that has every required column, or else the nearest miss with an error.
func (l *loader) findHeader(s sheet) (*header, error) {
	best, rows := &header{}, 0
	for rows <= textfile.MaxTitleRows {
		cells, line, err := s.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return best, err
		}
		if filled(cells) == 0 {
			continue
		}
		h := l.readHeader(cells, line)
		if h.problem == nil {
			h.titles = rows
			return h, nil
		}
		if rows++; h.known > best.known {
			best = h
		}
	}
	switch {
	case rows == 0:
		return best, headerError{error: errors.New("it is empty")}
	case best.known < 2:
		return best, headerError{error: errors.New("no header was found: a hand history has the columns round, seat, wager, front, rear, " +
			"banker_front, banker_rear and net, and --column NAME=HEADER maps other headers to them")}
	}
	return best, headerError{fmt.Errorf("line %d: %w", best.line, best.problem), best.known}
}

func (l *loader) readHeader(cells []string, line int) *header {
	h := &header{cells: slices.Clone(cells), line: line}
	// A header is struck from here once a column has taken it.
	free := make([]string, len(cells))
	english := make([]string, len(cells))
	for i, cell := range cells {
		heading := textfile.ReadHeading(cell)
		h.cells[i], h.currencies = strings.TrimSpace(cell), append(h.currencies, heading.Currency)
		free[i], english[i] = heading.Name, heading.English
	}
	take := func(c column, fits func(i int) bool) {
		for i := range free {
			if free[i] == "" || !fits(i) {
				continue
			}
			if !h.has(c) {
				h.at[c], free[i] = i, ""
				h.known++
			} else if c != colTime && c != colDate && c != colAccount && h.problem == nil {
				h.problem = fmt.Errorf("both %q and %q could be the column %v: rename one, or choose with --column %v=HEADER", h.cells[h.at[c]], h.cells[i], c, c)
			}
		}
	}
	byName := func(c column, names ...string) {
		if _, mapped := l.columns[c]; !mapped && !h.has(c) {
			take(c, func(i int) bool { return slices.Contains(names, free[i]) })
		}
	}

	for c := range columnCount {
		h.at[c] = -1
		if given := l.columns[c]; given != "" {
			exact := slices.Index(h.cells, given)
			if exact >= 0 {
				free[exact] = given // which may have no letters, as "#" has none
			}
			take(c, func(i int) bool { return i == exact || exact < 0 && fold(cells[i]) == fold(given) })
			if !h.has(c) {
				h.problem = fmt.Errorf("there is no header %q to be the column %v; the headers are %s", given, c, h.list())
			}
		}
	}
	byNames := func() {
		// "bet" is the wager, unless another column is.
		byName(colWager, "wager")
		byName(colWager, headers[colWager]...)
		byName(colWager, "bet")
		for c := range columnCount {
			byName(c, ownNames[c])
		}
		for c := range columnCount {
			byName(c, headers[c]...)
		}
	}
	byNames()
	for i := range free {
		if free[i] != "" {
			free[i] = english[i]
		}
	}
	// In a header that is whole without them, brackets may hold anything: "Limit (table)".
	if h.missing() != nil {
		byNames()
	}
	if _, chosen := l.columns[colReturned]; h.has(colNet) && h.has(colReturned) {
		if chosen {
			h.at[colNet] = -1
		} else {
			h.at[colReturned] = -1
		}
	}
	if h.problem == nil {
		h.problem = h.lacks()
	}
	h.twoCurrencies = h.mixesCurrencies()
	return h
}

func (h *header) missing() (names []string) {
	for _, c := range required {
		if !h.has(c) {
			names = append(names, c.String())
		}
	}
	if !h.has(colNet) && !h.has(colReturned) {
		names = append(names, "net")
	}
	return names
}

func (h *header) lacks() error {
	missing := h.missing()
	if missing == nil {
		return nil
	}
	for _, cell := range h.cells {
		heading := textfile.ReadHeading(cell)
		if missing[0] == "net" && (slices.Contains(ambiguousHeaders, heading.Name) || slices.Contains(ambiguousHeaders, heading.English)) {
			return fmt.Errorf("the column %q is ambiguous: give --column %q if it is the player's gain, or --column %q if it includes the stake",
				cell, "net="+cell, "returned="+cell)
		}
	}
	return fmt.Errorf("there is no column for %s; the headers are %s. Map one with --column %s=HEADER", strings.Join(missing, ", "), h.list(), missing[0])
}

func (h *header) list() string {
	const most = 30
	var quoted []string
	for _, cell := range h.cells[:min(len(h.cells), most)] {
		quoted = append(quoted, quote(cell))
	}
	if len(h.cells) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// quote keeps a message short, and free of control characters, when it cites the file.
func quote(text string) string {
	const most = 40
	if short := fmt.Sprintf("%.*s", most, text); short != text {
		text = short + "…"
	}
	return fmt.Sprintf("%q", text)
}

func filled(cells []string) (count int) {
	for _, text := range cells {
		if cell.Clean(text) != "" {
			count++
		}
	}
	return count
}
