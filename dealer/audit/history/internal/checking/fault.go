package checking

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/paigow"
)

// The kinds of finding that only a hand history has. Package history describes each.
const (
	Misrecorded = "misrecorded"
	OverLimit   = "over-limit"
)

// A Fault is a finding before it is put into words. There may be millions.
type Fault struct {
	Table *record.Table
	Row   *record.Row
	// Other is a row that this one clashes with. For a wrong setting, it is the row that has the banker's hands.
	Other *record.Row
	round int64
	// cents is what a wrong payout should have been, or what a wrong setting gave the players.
	cents paigow.Cents
	// message is a number among the result's messages. A payout or a setting has none: its words are made from its row.
	message uint32
	// Cause counts from 1. The check leaves it 0.
	Cause   uint16
	Mistake Mistake
	// Hidden says that the filter keeps it out of the report.
	Hidden bool
}

// A Mistake is what went wrong, as closely as one fault can tell.
type Mistake uint8

// The mistakes. Those down to wrongAmount are in paying a main bet, and those down to wrongBank in paying anything.
const (
	pushPaid Mistake = iota
	lossPaid
	lossPushed
	winPushed
	winTaken
	pushTaken
	commissionWaived
	CommissionMiscounted
	wrongAmount
	voidPaid
	WrongSideBet
	wrongEnvy
	envyWithoutBet
	bankersOwnBet
	wrongBank
	WrongSetting
	overLimit
	underLimit
	impossiblePieces
	duplicateRow
	MissingRounds
	misrecordedRow
	UnreadableRow
)

// mistakes has the words for each, and its kind of finding. That of a payout goes by who gained.
var mistakes = [...]struct{ words, kind string }{
	pushPaid:             {words: "Pushes were paid as wins"},
	lossPaid:             {words: "Losses were paid as wins"},
	lossPushed:           {words: "Losing bets were not taken"},
	winPushed:            {words: "Wins were left unpaid"},
	winTaken:             {words: "Wins were taken as losses"},
	pushTaken:            {words: "Pushes were taken as losses"},
	commissionWaived:     {words: "The house's charge was not taken"},
	CommissionMiscounted: {words: "The house's charge was miscounted"},
	wrongAmount:          {words: "Wrong amounts were paid or taken"},
	voidPaid:             {words: "Money moved on void bets"},
	WrongSideBet:         {words: "A side bet was paid wrongly"},
	wrongEnvy:            {words: "Envy was paid wrongly"},
	envyWithoutBet:       {words: "Envy was paid with no bet that earns it"},
	bankersOwnBet:        {words: "A player who banked bet on the banker's hand"},
	wrongBank:            {words: "A player's bank was settled wrongly"},
	WrongSetting:         {"The house's hands were set against the way", audit.HouseWay},
	overLimit:            {"Bets were taken above the table's maximum", OverLimit},
	underLimit:           {"Bets were taken below the table's minimum", OverLimit},
	impossiblePieces:     {"Rounds show pieces that could not have been dealt", audit.ImpossibleTiles},
	duplicateRow:         {"Bets were recorded twice", audit.Duplicate},
	MissingRounds:        {"Rounds are missing", audit.MissingRound},
	misrecordedRow:       {"Bets were paid rightly, and recorded wrongly", Misrecorded},
	UnreadableRow:        {"Rows cannot be read", audit.Unreadable},
}

// String words the mistake as the cause of several findings.
func (m Mistake) String() string { return mistakes[m].words }

// IsMainBet reports whether the fault is in paying a main bet.
func (f *Fault) IsMainBet() bool { return f.Mistake <= wrongAmount }

// IsPayout reports whether the fault is in paying anything.
func (f *Fault) IsPayout() bool { return f.Mistake <= wrongBank }

// IsOfRound reports whether the fault is the round's and not one bet's, so that no player is charged with it.
func (f *Fault) IsOfRound() bool { return f.Mistake == WrongSetting || f.Mistake == MissingRounds }

// HasAmount reports whether the fault can have moved money.
func (f *Fault) HasAmount() bool { return f.IsPayout() || f.Mistake == WrongSetting }

// Kind is that of the fault's finding.
func (f *Fault) Kind() string {
	switch {
	case !f.IsPayout():
		return mistakes[f.Mistake].kind
	case f.Gain() < 0:
		return audit.Underpaid
	}
	return audit.Overpaid
}

// Gain is what the fault gave the players, or took from them.
func (f *Fault) Gain() paigow.Cents {
	if f.IsPayout() {
		return f.Row.Net - f.cents
	}
	return f.cents
}

// Cost is the size of the gain, whoever had it.
func (f *Fault) Cost() paigow.Cents { return max(f.Gain(), -f.Gain()) }

// ShownFaults lists those that the report shows, in the order of their lines.
func (r *Result) ShownFaults() []*Fault {
	// Each has its place beside it, so that sorting need not look at the rows.
	type placed struct {
		sheet, line, index uint32
	}
	order := make([]placed, 0, r.Faults.Len())
	for i := range r.Faults.Len() {
		if f := r.Faults.At(i); !f.Hidden {
			order = append(order, placed{uint32(f.Row.Sheet), uint32(f.Row.Line), i})
		}
	}
	slices.SortFunc(order, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.sheet, b.sheet), cmp.Compare(a.line, b.line), cmp.Compare(a.index, b.index))
	})
	faults := make([]*Fault, len(order))
	for i, p := range order {
		faults[i] = r.Faults.At(p.index)
	}
	return faults
}
