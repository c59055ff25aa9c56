package checking

import (
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

// addStatedEnvy moves what a column of envy has into the net of the seat's side bet that pays envy, as a dealer stores it.
func (c *checker) addStatedEnvy() {
	if len(c.Envy) == 0 {
		return
	}
	for _, r := range c.round.bets {
		paid := c.Envy[r]
		if paid == 0 {
			continue
		}
		if bets := c.betsWithEnvy(r.Seat); len(bets) > 0 {
			target := bets[max(0, slices.Index(bets, r))]
			target.Net += paid
			c.round.envy[r.Seat] += paid
			continue
		}
		// The payment belongs to no bet, so it is given a row of its own.
		alone := *r
		alone.Net = paid
		alone.Void = true
		c.countMoney(&alone)
		if c.HasSideBets() {
			c.wrongPayout(envyWithoutBet, &alone, 0)
		} else {
			c.uncheckedEnvy++
		}
	}
}

func (c *checker) betsWithEnvy(seat uint8) (bets []*record.Row) {
	for _, r := range c.round.bets {
		if r.Seat == seat && r.IsSideBet() && c.SideBet(c.table, r.Kind).HasEnvy() {
			bets = append(bets, r)
		}
	}
	return bets
}

// envyDue is what the other players' hands earn a side bet. Surplus is what it was paid beyond its own line.
// Where hands that the history lacks could account for what was paid, that is taken on trust.
func (c *checker) envyDue(r *record.Row, bet *sidebet.Bet, banker game.Setting, surplus paigow.Cents) (due paigow.Cents) {
	if !bet.EarnsEnvy(r.Wager) || c.isBankers(r.Seat) {
		return 0
	}
	paid := surplus
	if r.StatesEnvy {
		paid = c.round.envy[r.Seat]
	}
	// A pay table's sums are in the table's own currency, and one cell cannot be shared out between two bets.
	if r.Currency != c.table.Currency || r.StatesEnvy && len(c.betsWithEnvy(r.Seat)) > 1 {
		c.uncheckedEnvy++
		return max(surplus, 0)
	}

	seen := 1
	isDamaged := c.round.isDamaged
	for _, other := range c.round.seats {
		if other == nil || other.Seat == r.Seat || c.isBankers(other.Seat) || isHouses(other) {
			continue
		}
		hands, possible := c.table.Setting(other.Hands)
		if !possible {
			isDamaged = true
			continue
		}
		line, _ := c.table.SideBet(bet, hands, banker)
		due += line.Envy
		seen++
	}
	unseen := c.unseenPlayers(r, seen, isDamaged)
	if unseen == 0 {
		return due
	}
	c.uncheckedEnvy++
	if isSumOfEnvy(paid-due, bet.Lines(), unseen) {
		return paid
	}
	return due
}

// isHouses reports whether a row is the house's own bet against a player who banks.
func isHouses(r *record.Row) bool { return r.Seat == paigow.House && r.Banker != paigow.House }

// unseenPlayers is the most that the round could have had beyond those whose hands were seen.
func (c *checker) unseenPlayers(r *record.Row, seen int, isDamaged bool) int {
	if r.Players > 0 {
		return max(0, int(r.Players)-seen)
	}
	hasVoid := slices.ContainsFunc(c.round.rows, func(r *record.Row) bool { return r.Void })
	if isDamaged || hasVoid || !c.isOfWholeRounds(c.Sheets[r.Sheet].File) {
		return max(0, paigow.Positions-1-seen)
	}
	return 0
}

// isOfWholeRounds reports whether a file has two players in any one round. If not, it may be one player's share of a history.
func (c *checker) isOfWholeRounds(file int) bool {
	if c.wholeFiles == nil {
		c.wholeFiles = map[int]bool{}
		for _, t := range c.Tables {
			for start, end := 0, 0; start < len(t.Keys); start = end {
				end = t.EndOfRound(start)
				c.noteWholeFiles(t.Keys[start:end])
			}
		}
	}
	return c.wholeFiles[file]
}

func (c *checker) noteWholeFiles(round []record.Key) {
	for i := 1; i < len(round); i++ {
		a, b := c.Rows.At(round[i-1].Row), c.Rows.At(round[i].Row)
		file := c.Sheets[a.Sheet].File
		arePeople := a.Player != b.Player || c.PlayerNames[a.Player] == ""
		if a.Seat != b.Seat && arePeople && !a.Unreadable && !b.Unreadable && file == c.Sheets[b.Sheet].File {
			c.wholeFiles[file] = true
		}
	}
}

// isSumOfEnvy reports whether so many hands, or fewer, could earn an amount.
func isSumOfEnvy(amount paigow.Cents, lines []sidebet.Line, hands int) bool {
	if amount <= 0 || hands == 0 {
		return amount == 0
	}
	for i, line := range lines {
		if line.Envy > 0 && isSumOfEnvy(amount-line.Envy, lines[i:], hands-1) {
			return true
		}
	}
	return false
}
