package history

import (
	"fmt"
	"slices"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/paigow"
)

// A checker goes through the rows table by table, and round by round.
type checker struct {
	*loader
	report Report

	total, byTable        tally
	byDealer, byPlayer    []tally
	allTiles, bankerTiles tileCount
	theories              map[theoryKey]*theory
	nextPoint             int64 // the number of bets at which the course of the hold is next noted

	// The table and the round in hand.
	table  *table
	theory *theory
	round  int64
	bets   []*row
	// banker is the first row to give the banker's hands, and seats the first to give each seat's.
	banker *row
	seats  [maxPosition + 1]*row

	wrongPayouts, wrongSettings int // at this table
}

func newChecker(l *loader) *checker {
	return &checker{
		loader: l, report: Report{Hints: []string{}, Tables: []Summary{}}, theories: map[theoryKey]*theory{},
		byDealer: make([]tally, len(l.dealers.list)), byPlayer: make([]tally, len(l.players.list)),
	}
}

func (c *checker) tallies(r *row) [4]*tally {
	return [4]*tally{&c.total, &c.byTable, &c.byDealer[r.dealer], &c.byPlayer[r.player]}
}

func (c *checker) foundf(r *row, kind, format string, args ...any) *fault {
	for _, t := range c.tallies(r) {
		t.Findings++
	}
	return c.found(c.table, c.round, r, kind, fmt.Sprintf(format, args...))
}

// foundInRound is for a fault of the round and not of one bet, so no player is charged with it.
func (c *checker) foundInRound(r *row, kind, format string, args ...any) *fault {
	f := c.foundf(r, kind, format, args...)
	c.byPlayer[r.player].Findings--
	f.Seat = 0
	return f
}

func (c *checker) checkTable(t *table) {
	c.table, c.theory, c.byTable, c.wrongPayouts, c.wrongSettings = t, c.theoryOf(t.House), tally{}, 0, 0
	sortKeys(t.keys)
	last := key{round: noRound}
	for keys := t.keys; len(keys) > 0; {
		first, size := keys[0], 1
		for size < len(keys) && keys[size].round == first.round && keys[size].series == first.series {
			size++
		}
		if first.round != noRound {
			c.report.Rounds++
		}
		if last.round != noRound && last.series == first.series {
			c.checkGap(last.round, first)
		}
		c.round = first.round
		c.checkRound(keys[:size])
		last, keys = first, keys[size:]
	}
	c.report.Tables = append(c.report.Tables, c.byTable.summary(t.name))
	c.suggest()
}

func (c *checker) checkGap(last int64, next key) {
	r := c.rows.at(next.row)
	from, to := last+1, next.round-1-int64(r.skipped)
	if from > to {
		return
	}
	message := fmt.Sprintf("round %d is missing", from)
	if from < to {
		message = fmt.Sprintf("rounds %d to %d are missing", from, to)
	}
	c.found(c.table, from, r, audit.MissingRound, message).Seat = 0
	c.total.Findings++
	c.byTable.Findings++
}

func (c *checker) checkRound(keys []key) {
	c.bets, c.banker, c.seats = c.bets[:0], nil, [maxPosition + 1]*row{}
	for _, k := range keys {
		c.admit(c.rows.at(k.row))
	}
	c.bets = slices.DeleteFunc(c.bets, func(r *row) bool { return !c.complete(r) })
	if len(c.bets) == 0 {
		return
	}
	c.checkTiles()
	banker, possible := c.banker.bankerHands.setting()
	if possible && c.banker.banker == paigow.House {
		c.checkWay(banker)
	}
	for _, r := range c.bets {
		c.checkBet(r, banker, possible)
	}
	if c.total.bets >= c.nextPoint && c.total.bets > 0 {
		const points = 400
		c.report.course = append(c.report.course, *c.total.hold())
		c.nextPoint = c.total.bets + int64(c.rows.count)/points + 1
	}
}

// admit adds a row to the round's bets, unless it is unreadable, void or a repeat.
func (c *checker) admit(r *row) {
	for _, t := range c.tallies(r) {
		if t.Rows++; r.unreadable {
			t.Findings++
		}
	}
	if r.unreadable {
		return
	}
	if r.void {
		c.count(r)
		if r.net != 0 {
			c.wrongPayout(r, 0, "a void bet")
		}
		return
	}
	// The earliest row of each bet comes before any repeat of it, and a round has few bets.
	for _, earlier := range c.bets {
		if earlier.seat != r.seat || earlier.sideBet != r.sideBet {
			continue
		}
		r.duplicate = true
		if r.wager == earlier.wager && r.net == earlier.net && r.hands.same(earlier.hands) && r.bankerHands.same(earlier.bankerHands) {
			c.foundf(r, audit.Duplicate, "the row repeats line %d", earlier.line)
			return
		}
		c.foundf(r, audit.Duplicate, "line %d has this seat's bet in this round too, with other tiles or amounts; "+
			"if round numbers start again, the file needs a shift column", earlier.line).other = earlier
		if banker, possible := r.bankerHands.setting(); r.hasHands && r.hasBankerHands {
			c.checkBet(r, banker, possible)
		}
		return
	}
	c.bets = append(c.bets, r)
	if c.banker == nil && r.hasBankerHands {
		c.banker = r
	}
	if c.seats[r.seat] == nil && r.hasHands {
		c.seats[r.seat] = r
	}
}

// complete gives a row the tiles that only another row of the round has.
func (c *checker) complete(r *row) bool {
	switch seat := c.seats[r.seat]; {
	case seat == nil:
		c.foundf(r, audit.Unreadable, "front and rear are empty, and the bet is not marked void")
	case c.banker == nil:
		c.foundf(r, audit.Unreadable, "banker_front and banker_rear are empty throughout the round")
	default:
		if !r.hasHands {
			r.hands, r.hasHands = seat.hands, true
		}
		if !r.hasBankerHands {
			r.bankerHands, r.hasBankerHands = c.banker.bankerHands, true
		}
		return true
	}
	r.unreadable = true
	return false
}

// checkTiles makes at most one finding, since one wrong tile can clash with many.
func (c *checker) checkTiles() {
	for _, r := range c.bets {
		first := c.banker
		if !r.bankerHands.same(first.bankerHands) {
			c.foundf(r, audit.ImpossibleTiles, "the banker's hands are %v here, and %v on line %d", r.bankerHands, first.bankerHands, first.line).other = first
			return
		}
		if r.banker != first.banker && r.sideBet == 0 && first.sideBet == 0 {
			c.foundf(r, Misrecorded, "the banker is position %d here, and position %d on line %d", r.banker, first.banker, first.line)
			return
		}
		if first = c.seats[r.seat]; !r.hands.same(first.hands) {
			c.foundf(r, audit.ImpossibleTiles, "the seat's hands are %v here, and %v on line %d", r.hands, first.hands, first.line).other = first
			return
		}
	}

	var set paigow.TileSet
	var bankers, tiles [4]paigow.Tile
	for _, names := range [...]bool{false, true} {
		if lacking, ok := c.banker.bankerHands.take(&set, names, &bankers); !ok {
			c.tooMany(c.banker, lacking)
			return
		}
		for _, r := range c.bets {
			if c.seats[r.seat] != r || r.seat == r.banker && r.banker != paigow.House {
				continue
			}
			if lacking, ok := r.hands.take(&set, names, &tiles); !ok {
				c.tooMany(r, lacking)
				return
			}
		}
	}
	c.allTiles.add(set)
	c.bankerTiles.add(1<<bankers[0] | 1<<bankers[1] | 1<<bankers[2] | 1<<bankers[3])
}

func (c *checker) tooMany(r *row, lacking piece) {
	tile := lacking.tile()
	what := "two " + tile.String() + " tiles"
	if lacking.isNamed() {
		what = "two " + tile.Name() + " tiles"
	} else if tile.Kind() >= paigow.ChopGow {
		what = "one " + tile.String()
	}
	clashes := func(p piece) bool { return p == lacking || (p|lacking).isNamed() && p.tile().Kind() == tile.Kind() }
	holders, other := "", (*row)(nil)
	if slices.ContainsFunc(c.banker.bankerHands[:], clashes) {
		holders = ", the banker"
	}
	for _, seat := range c.seats {
		if seat != nil && slices.ContainsFunc(seat.hands[:], clashes) {
			if holders += fmt.Sprintf(", seat %d", seat.seat); seat != r {
				other = seat
			}
		}
	}
	c.foundf(r, audit.ImpossibleTiles, "the set has only %s, and the round shows more (%s)", what, holders[len(", "):]).other = other
}

func (c *checker) checkWay(set paigow.Setting) {
	t := c.table
	right := t.Way.Set(set.Holding())
	if set == right || t.Rules.Ranking.Equal(set, right) {
		return
	}
	var cost paigow.Cents
	for _, r := range c.bets {
		if player, ok := r.hands.setting(); ok && r.sideBet == 0 {
			cost += due(r, t.Rules.Ranking.Outcome(player, set), t.Rules) - due(r, t.Rules.Ranking.Outcome(player, right), t.Rules)
		}
	}
	effect := "it changed no payout"
	if cost > 0 {
		effect = "it cost the house " + cost.String()
	} else if cost < 0 {
		effect = "it cost the players " + (-cost).String()
	}
	c.wrongSettings++
	c.foundInRound(c.bets[0], audit.HouseWay, "the banker set %v, and the house way is %v; %s", set, right, effect).right = new(right)
}
