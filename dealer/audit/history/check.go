package history

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/conc"

	"github.com/paigow/paigow/paigow"
)

// A checker goes through the rows table by table, and round by round.
type checker struct {
	*loader
	playerNames []string
	narrowing
	totals
	// rounds has each that was judged.
	rounds                 blocks[round]
	observer               observer
	dealerRows, playerRows []int32

	// The table and the round in hand.
	table  *table
	number int64
	// serial counts the rounds. Now is the last time that could be read.
	serial, now int64
	// run counts the tables and shifts.
	run        int64
	roundShown bool
	bets       []*row
	// banker is the first row to give the banker's hands, and seats the first to give each seat's.
	banker *row
	seats  [maxPosition + 1]*row
	// damaged says that some row of the round could not be judged.
	damaged bool
}

// A round is what the search for causes and the tests of the deal need of one.
type round struct {
	table *table
	// banker is the row that has the banker's hands.
	banker *row
	time   int64
	// shown has every piece seen, and bankers the banker's. Both are 0 if they could not have been dealt.
	shown, bankers uint64
	// Its rows are a run of its table's keys, and its faults a run of the loader's.
	firstKey, keys, firstFault, faults uint32
	dealer                             uint32
	action                             float32
	// worth is the grade of the banker's holding.
	worth uint8
}

func newChecker(l *loader) (*checker, error) {
	c := &checker{loader: l, playerNames: l.players.labels(), now: unknownTime}
	if note := l.calendar.settle(); note != "" {
		l.notes = append(l.notes, note)
	}
	c.dealerRows, c.playerRows = make([]int32, len(l.dealers.list)), make([]int32, len(l.players.list))
	for r := range l.rows.all() {
		c.dealerRows[r.dealer]++
		c.playerRows[r.player]++
	}
	c.totals = newTotals(l)
	return c, c.narrow()
}

func (c *checker) checkAll() error {
	for f := range c.faults.all() {
		f.hidden = !c.shows(f.table, f.round, f.row)
	}
	c.observer.start(len(c.playerNames), c.options.Pace != nil)
	defer c.observer.stop()
	sorted := make(chan *table, len(c.tables))
	var sorting conc.WaitGroup
	defer sorting.Wait()
	sorting.Go(func() {
		defer close(sorted)
		for _, t := range c.tables {
			sortKeys(t.keys)
			sorted <- t
		}
	})
	for t := range sorted {
		if err := c.checkTable(t); err != nil {
			return err
		}
	}
	return nil
}

// found notes a fault of the round in hand.
func (c *checker) found(slip slip, r *row) *fault {
	f := c.faults.add()
	*f = fault{slip: slip, table: c.table, round: max(c.number, 0), row: r, hidden: !c.shows(c.table, c.number, r)}
	tallies := c.tallies(r)
	if f.isOfRound() {
		f.hidden, tallies = !c.roundShown, c.talliesOfRound(r)
	}
	for _, t := range tallies {
		t.Findings++
	}
	return f
}

func (c *checker) foundf(slip slip, r *row, format string, args ...any) *fault {
	f := c.found(slip, r)
	f.message = c.messages.add(fmt.Sprintf(format, args...))
	return f
}

func (c *checker) checkTable(t *table) error {
	c.table = t
	last := key{round: noRound}
	for start, fetched := 0, 0; start < len(t.keys); {
		if start >= fetched {
			fetched = c.fetch(t.keys, start)
		}
		first, end := t.keys[start], start+1
		for end < len(t.keys) && t.keys[end].round == first.round && t.keys[end].series == first.series {
			end++
		}
		if last.round != noRound && last.series == first.series {
			c.checkGap(last.round, first)
		} else {
			c.run++
		}
		c.number = first.round
		c.checkRound(start, end)
		if err := c.pace(); err != nil {
			return err
		}
		last, start = first, end
	}
	return nil
}

func (c *checker) pace() error {
	if c.options.Pace == nil {
		return nil
	}
	return c.options.Pace()
}

func (c *checker) checkGap(last int64, next key) {
	r := c.rows.at(next.row)
	from, to := last+1, next.round-1-r.skipped
	if from > to {
		return
	}
	message := fmt.Sprintf("round %d is missing", from)
	if from < to {
		message = fmt.Sprintf("rounds %d to %d are missing", from, to)
	}
	f := c.faults.add()
	*f = fault{slip: missingRounds, table: c.table, round: from, row: r, message: c.messages.add(message), hidden: !c.showsGap(c.table, from, to)}
	if !f.hidden {
		c.total.Findings++
		c.byTable[c.table.number].Findings++
	}
}

// checkRound checks a run of the table's keys.
func (c *checker) checkRound(start, end int) {
	keys, firstFault := c.table.keys[start:end], c.faults.count
	c.bets, c.banker, c.seats, c.damaged = c.bets[:0], nil, [maxPosition + 1]*row{}, false
	if c.number != noRound {
		c.shareDealerAndTime(keys)
	}
	c.serial++
	c.roundShown = slices.ContainsFunc(keys, func(k key) bool { return c.shows(c.table, c.number, c.rows.at(k.row)) })
	if c.roundShown && c.number != noRound {
		c.shownRounds++
	}
	for _, k := range keys {
		c.admit(c.rows.at(k.row))
	}
	c.bets = slices.DeleteFunc(c.bets, func(r *row) bool { return !c.complete(r) })
	if len(c.bets) == 0 {
		return
	}
	if time := c.calendar.seconds(c.banker.time); time != unknownTime {
		c.now = time
	}
	record := c.rounds.add()
	*record = round{table: c.table, banker: c.banker, dealer: c.banker.dealer, time: c.now, firstKey: uint32(start), keys: uint32(len(keys)), firstFault: firstFault}
	c.course.turnTo(c.now, c.total.bets)

	record.shown = c.checkPieces()
	banker, possible := c.table.setting(c.banker.bankerHands)
	var usual setting
	if possible {
		var kept bool
		if usual, kept = c.table.houseWay(banker); !kept && c.banker.banker == paigow.House {
			c.wrongSetting(banker, usual)
		}
	}
	for _, r := range c.bets {
		player, judged := c.checkBet(r, banker, possible)
		if judged && record.shown != 0 && c.playerRows[r.player] >= leastHits && c.playerNames[r.player] != "" {
			c.observe(r, player, usual)
		}
		if r.sideBet == 0 {
			record.action += float32(r.action)
		}
	}
	c.checkBank()
	if record.faults = c.faults.count - firstFault; record.shown != 0 {
		record.bankers, record.worth = banker.held, c.table.deck().worths().ofClass[banker.class]
	}
}

// observe hands a row of the round in hand to the tests of its player.
func (c *checker) observe(r *row, player, banker setting) {
	s := sighting{row: r, table: c.table, player: player, banker: banker, serial: c.serial, round: c.number, run: c.run}
	s.regular = c.playerRows[r.player] >= leastRows
	if r.isSideBet() {
		s.bet = c.sideBet(c.table, r)
	}
	c.observer.see(s)
}

// shareDealerAndTime fills the cells that people write once for a round.
func (c *checker) shareDealerAndTime(keys []key) {
	var dealt, timed *row
	for _, k := range keys {
		r := c.rows.at(k.row)
		if dealt == nil && c.dealers.list[r.dealer] != "" {
			dealt = r
		}
		if timed == nil && r.time != 0 {
			timed = r
		}
	}
	for _, k := range keys {
		r := c.rows.at(k.row)
		if dealt != nil && c.dealers.list[r.dealer] == "" {
			c.dealerRows[r.dealer]--
			c.dealerRows[dealt.dealer]++
			r.dealer = dealt.dealer
		}
		if timed != nil && r.time == 0 {
			r.time = timed.time
		}
	}
}

// admit adds a row to the round's bets, unless it is unreadable, void or a repeat.
func (c *checker) admit(r *row) {
	for _, t := range c.tallies(r) {
		if t.Rows++; r.unreadable {
			t.Findings++
		}
	}
	if r.isSideBet() && !r.unreadable && c.sideBet(c.table, r) == nil {
		r.unreadable = true
		c.foundf(unreadableRow, r, "bet %s is neither main nor a known pay table of this game; a config file can give the house's own", quote(c.betNames.list[r.sideBet-1]))
	}
	if r.unreadable {
		c.damaged = true
		return
	}
	if r.void {
		c.count(r)
		if r.net != 0 {
			c.wrongPayout(voidPaid, r, 0)
		}
		return
	}
	// The earliest row of each bet comes before any repeat of it, and a round has few bets.
	for _, earlier := range c.bets {
		if earlier.seat == r.seat && c.isSameBet(earlier, r) {
			c.repeated(earlier, r)
			return
		}
	}
	c.bets = append(c.bets, r)
	if c.banker == nil && r.hasBankerHands {
		c.banker = r
	}
	if c.seats[r.seat] == nil && r.hasHands {
		c.seats[r.seat] = r
	}
}

// isSameBet allows for two spellings of one pay table's name.
func (c *checker) isSameBet(a, b *row) bool {
	return a.sideBet == b.sideBet || a.isSideBet() && b.isSideBet() && c.sideBet(c.table, a).Name() == c.sideBet(c.table, b).Name()
}

func (c *checker) repeated(earlier, r *row) {
	r.duplicate = true
	same := func(a, b pieces) bool { return a == b || c.table.same(a, b) }
	if r.wager == earlier.wager && r.net == earlier.net && same(r.hands, earlier.hands) && same(r.bankerHands, earlier.bankerHands) {
		c.foundf(duplicateRow, r, "the row repeats line %d", earlier.line)
		return
	}
	c.damaged = true
	c.foundf(duplicateRow, r, "line %d has this seat's bet in this round too, with other tiles or amounts; "+
		"if round numbers start again, the file needs a shift column that is new each time, such as the date with the shift's name", earlier.line).other = earlier
	if r.hasHands && r.hasBankerHands {
		banker, possible := c.table.setting(r.bankerHands)
		c.checkBet(r, banker, possible)
	}
}

// complete gives a row the pieces that only another row of the round has.
func (c *checker) complete(r *row) bool {
	switch seat := c.seats[r.seat]; {
	case seat == nil && !r.isBank():
		c.foundf(unreadableRow, r, "front and rear are empty, and the bet is not marked void")
	case c.banker == nil:
		c.foundf(unreadableRow, r, "banker_front and banker_rear are empty throughout the round")
	default:
		if !r.hasBankerHands {
			r.bankerHands, r.hasBankerHands = c.banker.bankerHands, true
		}
		if seat == nil {
			r.hands, c.seats[r.seat] = r.bankerHands, r
		} else if !r.hasHands {
			r.hands = seat.hands
		}
		r.hasHands = true
		return true
	}
	r.unreadable, c.damaged = true, true
	return false
}

// checkPieces returns all that the round shows, or else 0. It makes at most one finding, since one wrong piece can clash with many.
func (c *checker) checkPieces() (shown uint64) {
	g := c.table.game
	differ := func(a, b pieces) bool { return a != b && !g.same(a, b) }
	words := func(ps pieces) string { return inWords(g.show(ps), false) }
	for _, r := range c.bets {
		banker, seat := c.banker, c.seats[r.seat]
		switch {
		case differ(r.bankerHands, banker.bankerHands):
			c.foundf(impossiblePieces, r, "the banker's hands are %s here, and %s on line %d", words(r.bankerHands), words(banker.bankerHands), banker.line).other = banker
		case r.banker != banker.banker && !r.isSideBet() && !banker.isSideBet():
			c.foundf(misrecordedRow, r, "the banker is position %d here, and position %d on line %d", r.banker, banker.banker, banker.line)
		case differ(r.hands, seat.hands):
			c.foundf(impossiblePieces, r, "the seat's hands are %s here, and %s on line %d", words(r.hands), words(seat.hands), seat.line).other = seat
		default:
			continue
		}
		return 0
	}

	for _, named := range [...]bool{false, true} {
		holder := c.banker
		var lacking piece
		var ok bool
		shown, lacking, ok = g.take(shown, c.banker.bankerHands, named)
		for _, r := range c.bets {
			if ok && c.seats[r.seat] == r && (r.seat != r.banker || r.banker == paigow.House) {
				holder = r
				shown, lacking, ok = g.take(shown, r.hands, named)
			}
		}
		if !ok {
			c.tooMany(holder, lacking)
			return 0
		}
	}
	return shown
}

func (c *checker) tooMany(r *row, lacking piece) {
	d := c.table.deck()
	supply, alike := c.table.supply(lacking)
	var holders []string
	var other *row
	if slices.ContainsFunc(c.banker.bankerHands[:d.holding], alike) {
		holders = append(holders, "the banker")
	}
	for _, seat := range c.seats {
		if seat != nil && slices.ContainsFunc(seat.hands[:d.holding], alike) {
			if holders = append(holders, fmt.Sprintf("seat %d", seat.seat)); seat != r {
				other = seat
			}
		}
	}
	c.foundf(impossiblePieces, r, "the %s has only %s, and the round shows more (%s)", d.whole, supply, strings.Join(holders, ", ")).other = other
}

func (c *checker) wrongSetting(set, right setting) {
	t, f := c.table, c.found(wrongSetting, c.bets[0])
	f.other = c.banker
	for _, r := range c.bets {
		if player, ok := t.setting(r.hands); ok && r.sideBet == 0 {
			f.cents += due(r, t.outcome(player, set), t.money) - due(r, t.outcome(player, right), t.money)
		}
	}
}
