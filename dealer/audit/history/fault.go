package history

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/paigow"
)

// A fault is a finding before it is put into words. There may be millions.
type fault struct {
	table *table
	// other is a row that this one clashes with.
	row, other *row
	round      int64
	// cents is what a wrong payout should have been, or what a wrong setting gave the players.
	cents paigow.Cents
	// message is among the loader's. A payout or a setting has none: its words are made from its row.
	message uint32
	// cause counts from 1.
	cause uint16
	slip  slip
	// hidden says that the report is narrowed to other rows.
	hidden bool
}

// A slip is what went wrong, as closely as one fault can tell.
type slip uint8

const (
	pushPaid slip = iota
	lossPaid
	lossPushed
	winPushed
	winTaken
	pushTaken
	commissionWaived
	commissionMiscounted
	wrongAmount
	// The slips above are of main bets, and those down to wrongBank are of any payout.
	voidPaid
	wrongSideBet
	wrongBank
	wrongSetting
	impossiblePieces
	duplicateRow
	missingRounds
	misrecordedRow
	unreadableRow
)

var slips = [...]struct{ kind, words string }{
	pushPaid:             {words: "Pushes were paid as wins"},
	lossPaid:             {words: "Losses were paid as wins"},
	lossPushed:           {words: "Losing bets were not taken"},
	winPushed:            {words: "Wins were left unpaid"},
	winTaken:             {words: "Wins were taken as losses"},
	pushTaken:            {words: "Pushes were taken as losses"},
	commissionWaived:     {words: "The house's charge was not taken"},
	commissionMiscounted: {words: "The house's charge was miscounted"},
	wrongAmount:          {words: "Wrong amounts were paid or taken"},
	voidPaid:             {words: "Money moved on void bets"},
	wrongSideBet:         {words: "A side bet was paid wrongly"},
	wrongBank:            {words: "A player's bank was settled wrongly"},
	wrongSetting:         {audit.HouseWay, "The house's hands were set against the way"},
	impossiblePieces:     {audit.ImpossibleTiles, "Rounds show pieces that could not have been dealt"},
	duplicateRow:         {audit.Duplicate, "Bets were recorded twice"},
	missingRounds:        {audit.MissingRound, "Rounds are missing"},
	misrecordedRow:       {Misrecorded, "Bets were paid rightly, and recorded wrongly"},
	unreadableRow:        {audit.Unreadable, "Rows cannot be read"},
}

func (f *fault) isMainBet() bool { return f.slip <= wrongAmount }
func (f *fault) isPayout() bool  { return f.slip <= wrongBank }

// isOfRound reports whether the fault is the round's and not one bet's, so that no player is charged with it.
func (f *fault) isOfRound() bool { return f.slip == wrongSetting || f.slip == missingRounds }

// gain is what the fault gave the players, or took from them.
func (f *fault) gain() paigow.Cents {
	if f.isPayout() {
		return f.row.net - f.cents
	}
	return f.cents
}

func (f *fault) cost() paigow.Cents { return max(f.gain(), -f.gain()) }

// finding puts a fault into words.
func (c *checker) finding(f *fault) audit.Finding {
	r := f.row
	found := audit.Finding{
		Kind: slips[f.slip].kind, Message: c.messages.text(f.message), Table: f.table.name, Round: f.round, Line: int(r.line),
		Dealer: c.dealers.list[r.dealer], Time: c.calendar.written(r.time), Cause: int(f.cause),
	}
	if !f.isOfRound() {
		found.Seat, found.Player = int(r.seat), c.playerNames[r.player]
	}
	switch {
	case f.isPayout():
		if found.Kind, found.DifferenceCents = audit.Overpaid, int64(f.cost()); f.gain() < 0 {
			found.Kind = audit.Underpaid
		}
		found.Message = fmt.Sprintf("%s nets %v, and the player got %v", c.betInWords(f), f.cents, r.net)
	case f.slip == wrongSetting:
		found.Message = settingInWords(f)
	}
	if len(c.sheets) > 1 {
		found.Message += fmt.Sprintf(" (sheet %q)", c.sheets[r.sheet])
	}
	return found
}

var outcomeWords = map[paigow.Outcome]string{paigow.Win: "a win", paigow.Push: "a push", paigow.Lose: "a loss"}

func (c *checker) betInWords(f *fault) string {
	r := f.row
	switch f.slip {
	case voidPaid:
		return "a void bet"
	case wrongBank:
		return "the bank, by the bets against it,"
	case wrongSideBet:
		name := c.sideBet(f.table, r).Name()
		if line, made := c.lineOf(f.table, r); made {
			return fmt.Sprintf("%v on %s, with %s at %v,", r.wager, name, line.Name, line.Pays)
		}
		return fmt.Sprintf("a loss of %v on %s", r.wager, name)
	}
	words := fmt.Sprintf("%s on %v", outcomeWords[r.outcome], r.action)
	if player, _ := f.table.setting(r.hands); r.outcome == paigow.Lose && player.cards.Foul() != nil {
		words = fmt.Sprintf("a foul on %v", r.action)
	}
	if charge := r.action*paigow.Cents(r.outcome) - f.cents; charge > 0 {
		words += fmt.Sprintf(", less %v,", charge)
	}
	return words
}

func settingInWords(f *fault) string {
	g, set := f.table.game, f.bankersRow().bankerHands
	held, _ := g.setting(set)
	right, _ := g.wayOf(held)
	effect := "it changed no payout"
	if f.cents > 0 {
		effect = "it cost the house " + f.cost().String()
	} else if f.cents < 0 {
		effect = "it cost the players " + f.cost().String()
	}
	return fmt.Sprintf("the banker set %s, and the house way is %s; %s", inWords(g.show(set), true), inWords(g.show(right), true), effect)
}

// bankersRow is the row by which a wrong setting was judged.
func (f *fault) bankersRow() *row { return f.other }

// inOrder lists the faults that the report shows, in the order of their lines.
func (c *checker) inOrder() []*fault {
	keys := make([]key, 0, c.faults.count)
	for i := range c.faults.count {
		if f := c.faults.at(i); !f.hidden {
			keys = append(keys, key{round: int64(f.row.sheet)<<32 | int64(f.row.line), row: i})
		}
	}
	// This sorts in place, at the audit's peak of memory.
	slices.SortFunc(keys, func(a, b key) int { return cmp.Or(cmp.Compare(a.round, b.round), cmp.Compare(a.row, b.row)) })
	faults := make([]*fault, len(keys))
	for i, k := range keys {
		faults[i] = c.faults.at(k.row)
	}
	return faults
}
