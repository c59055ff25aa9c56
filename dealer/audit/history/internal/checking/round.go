package checking

import (
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/paigow"
)

// A currentRound is the one being checked.
type currentRound struct {
	number int64
	// isShown says that the filter lets some row of it through.
	isShown bool
	// rows are all of its rows, and bets those that can be judged.
	rows, bets []*record.Row
	// banker is the first row to give the banker's hands, and seats has the first to give each seat's.
	banker *record.Row
	seats  [record.MaxPosition + 1]*record.Row
	// envy has what a column of its own says that each seat was paid.
	envy [record.MaxPosition + 1]paigow.Cents
	// isDamaged says that some row of it could not be judged.
	isDamaged bool
}

// checkRound checks the current round, which has the table's keys from start up to end.
func (c *checker) checkRound(start, end int) {
	firstFault := c.Faults.Len()
	for _, r := range c.round.rows {
		c.admit(r)
	}
	c.round.bets = slices.DeleteFunc(c.round.bets, func(r *record.Row) bool { return !c.completeHands(r) })
	if len(c.round.bets) == 0 {
		return
	}
	if time := c.Calendar.Seconds(c.round.banker.Time); time != record.UnknownTime {
		c.now = time
	}
	c.trend.moveTo(c.now, c.total[0][0].main.Bets)

	round := c.Rounds.Add(Round{
		Table: c.table, Banker: c.round.banker, Dealer: c.round.banker.Dealer, Time: c.now,
		firstKey: uint32(start), endKey: uint32(end), FirstFault: firstFault,
	})
	c.addStatedEnvy()
	c.judge(round)
	round.EndFault = c.Faults.Len()
}

func (c *checker) beginRound(keys []record.Key) {
	c.serial++
	c.round = currentRound{number: keys[0].Round, rows: c.round.rows[:0], bets: c.round.bets[:0]}
	for _, k := range keys {
		r := c.Rows.At(k.Row)
		c.round.rows = append(c.round.rows, r)
		if c.shows(c.table, k.Round, r) {
			c.round.isShown = true
		}
	}
	if c.round.number == record.NoRound {
		return
	}
	c.shareDealerAndTime()
	if c.round.isShown {
		c.ShownRounds++
	}
}

// judge checks the pieces, the house's setting and every payout.
func (c *checker) judge(round *Round) {
	round.Seen = c.checkPieces()
	banker, possible := c.table.Setting(round.Banker.BankerHands)
	var usual game.Setting
	if possible {
		usual = c.checkSetting(banker)
	}
	for _, r := range c.round.bets {
		player, judged := c.checkBet(r, banker, possible)
		if judged && round.Seen != 0 {
			c.observe(r, player, usual)
		}
	}
	c.checkBank()
	if round.Seen != 0 {
		round.Bankers = banker.Held
		round.Grade = c.table.Deck().Grades().OfClass[banker.Class]
	}
}

// checkSetting holds the house, if it banked, to its way. It returns the way's setting.
func (c *checker) checkSetting(banker game.Setting) game.Setting {
	t := c.table
	right, kept := t.HouseWay(banker)
	if kept || c.round.banker.Banker != paigow.House {
		return right
	}
	// What it cost is a finding for each currency that was bet.
	byCurrency := map[uint8]*Fault{}
	for _, r := range c.round.bets {
		f := byCurrency[r.Currency]
		if f == nil {
			f = c.found(WrongSetting, r)
			f.Other = c.round.banker
			byCurrency[r.Currency] = f
		}
		if player, ok := t.Setting(r.Hands); ok && r.Kind == record.MainBet {
			f.cents += r.Due(t.Outcome(player, banker), t.Money) - r.Due(t.Outcome(player, right), t.Money)
		}
	}
	return right
}

func (c *checker) observe(r *record.Row, player, banker game.Setting) {
	if c.options.Observe == nil || c.PlayerNames[r.Player] == "" {
		return
	}
	s := c.sighting(c.table, r, c.round.bets)
	s.hold(player, banker)
	s.Round, s.Serial, s.Sequence = c.round.number, c.serial, c.sequence
	c.options.Observe(s)
}

// shareDealerAndTime fills the cells that people write once for a round.
func (c *checker) shareDealerAndTime() {
	var withDealer *record.Row
	var time uint32
	for _, r := range c.round.rows {
		if withDealer == nil && c.Dealers.List[r.Dealer] != "" {
			withDealer = r
		}
		time = c.Calendar.Fuller(time, r.Time)
	}
	for _, r := range c.round.rows {
		if withDealer != nil && c.Dealers.List[r.Dealer] == "" {
			c.DealerRows[r.Dealer]--
			r.Dealer = withDealer.Dealer
			c.DealerRows[r.Dealer]++
		}
		r.Time = c.Calendar.Fuller(r.Time, time)
	}
}

// admit adds a row to the round's bets, unless it is unreadable, void or a repeat.
func (c *checker) admit(r *record.Row) {
	for _, t := range c.talliesOf(r) {
		if !r.SharesLine {
			t.Rows++
		}
		if r.Unreadable {
			t.Findings++
		}
	}
	if r.IsSideBet() && !r.Unreadable && c.SideBet(c.table, r.Kind) == nil {
		r.Unreadable = true
		c.foundf(UnreadableRow, r, "bet %s is neither main nor a known pay table of this game; a config file can give the house's own",
			words.Quote(c.SideBetName(r.Kind)))
	}
	if r.Unreadable {
		c.round.isDamaged = true
		return
	}
	if r.Void {
		c.countMoney(r)
		if r.Net != 0 {
			c.wrongPayout(voidPaid, r, 0)
		}
		return
	}
	// The earliest row of each bet comes before any repeat of it, and a round has few bets.
	for _, earlier := range c.round.bets {
		if earlier.Seat == r.Seat && c.isSameBet(earlier, r) {
			c.checkRepeat(earlier, r)
			return
		}
	}
	c.round.bets = append(c.round.bets, r)
	if c.round.banker == nil && r.HasBankerHands {
		c.round.banker = r
	}
	if c.round.seats[r.Seat] == nil && r.HasHands {
		c.round.seats[r.Seat] = r
	}
}

// isSameBet allows for one pay table's name being written in two ways.
func (c *checker) isSameBet(a, b *record.Row) bool {
	if a.IsSideBet() && b.IsSideBet() {
		return c.SideBet(c.table, a.Kind).Name() == c.SideBet(c.table, b.Kind).Name()
	}
	return a.Kind == b.Kind
}

func (c *checker) checkRepeat(earlier, r *record.Row) {
	r.Duplicate = true
	sameHands := !c.differ(r.Hands, earlier.Hands) && !c.differ(r.BankerHands, earlier.BankerHands)
	if r.Wager == earlier.Wager && r.Net == earlier.Net && r.Currency == earlier.Currency && sameHands {
		if !r.SharesLine || !earlier.SharesLine {
			c.foundf(duplicateRow, r, "the row repeats %v", c.WhereFrom(earlier, r))
		}
		return
	}
	c.round.isDamaged = true
	f := c.foundf(duplicateRow, r, "%v has this seat's bet in this round too, with other pieces or amounts; if round numbers "+
		"start again, the file needs a date and a time, or a shift column that is new each time", c.WhereFrom(earlier, r))
	f.Other = earlier
	if r.HasHands && r.HasBankerHands {
		banker, possible := c.table.Setting(r.BankerHands)
		c.checkBet(r, banker, possible)
	}
}

// completeHands gives a row the pieces that only another row of the round has. It reports whether the row can be judged.
func (c *checker) completeHands(r *record.Row) bool {
	seat := c.round.seats[r.Seat]
	var problem string
	switch {
	case seat == nil && !r.IsBank():
		problem = "front and rear are empty, and the bet is not marked void"
	case c.round.banker == nil:
		problem = "banker_front and banker_rear are empty throughout the round"
	}
	if problem != "" {
		if !r.SharesLine { // its line has this finding already
			c.foundf(UnreadableRow, r, "%s", problem)
		}
		r.Unreadable = true
		c.round.isDamaged = true
		return false
	}

	if !r.HasBankerHands {
		r.BankerHands = c.round.banker.BankerHands
	}
	if seat == nil {
		r.Hands = r.BankerHands
		c.round.seats[r.Seat] = r
	} else if !r.HasHands {
		r.Hands = seat.Hands
	}
	r.HasHands, r.HasBankerHands = true, true
	return true
}
