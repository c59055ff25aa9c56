package checking

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/paigow"
)

// A Summary adds up the rows of a table, a dealer or a player, or all of them, in one currency.
type Summary struct {
	Name     string `json:"name,omitempty"`
	Currency string `json:"currency,omitempty"`
	Rows     int64  `json:"rows"`
	// WageredCents and NetCents are of every bet, whoever banked it. Net is the players' gain as recorded.
	WageredCents   int64 `json:"wagered_cents"`
	NetCents       int64 `json:"net_cents"`
	Findings       int64 `json:"findings"`
	OverpaidCents  int64 `json:"overpaid_cents"`
	UnderpaidCents int64 `json:"underpaid_cents"`
	// Hold is of the main bets that the house banked, and SideBets of the side bets. Each is nil if there were none.
	Hold     *Hold    `json:"hold,omitempty"`
	SideBets *Takings `json:"side_bets,omitempty"`
}

// Rest has the wagers and the net that Hold and SideBets leave out: of rounds that players banked, and of bets that could not be judged.
// It is nil if there are none.
func (s Summary) Rest() *Summary {
	rest := Summary{Currency: s.Currency, WageredCents: s.WageredCents, NetCents: s.NetCents}
	if s.Hold != nil {
		rest.WageredCents -= s.Hold.WageredCents
		rest.NetCents += s.Hold.WonCents
	}
	if s.SideBets != nil {
		rest.WageredCents -= s.SideBets.WageredCents
		rest.NetCents += s.SideBets.WonCents
	}
	if rest.WageredCents == 0 && rest.NetCents == 0 {
		return nil
	}
	return &rest
}

// A tally is a [Summary] in the making.
type tally struct {
	Summary
	holdSums
	side Takings
}

func (t *tally) summary(name, currency string) Summary {
	s := t.Summary
	s.Name = name
	s.Currency = currency
	s.Hold = t.hold()
	s.SideBets = t.side.finished()
	return s
}

// tallies are by currency, and then by the number of a table, a dealer or a player.
type tallies [][]*tally

func newTallies(h *record.History, count int) tallies {
	all := make(tallies, len(h.Currencies))
	for i := range all {
		all[i] = make([]*tally, count)
	}
	return all
}

// of is the tally with a number, in a row's currency.
func (all tallies) of(number uint32, r *record.Row) *tally {
	t := &all[r.Currency][number]
	if *t == nil {
		*t = &tally{}
	}
	return *t
}

type totals struct {
	total, byTable, byDealer, byPlayer tallies
	// hidden takes what the filter leaves out.
	hidden tally
	trend  trend
}

func newTotals(h *record.History) totals {
	t := totals{
		total:    newTallies(h, 1),
		byTable:  newTallies(h, len(h.TableNames.List)),
		byDealer: newTallies(h, len(h.Dealers.List)),
		byPlayer: newTallies(h, len(h.Players.List)),
		trend:    newTrend(int64(h.Rows.Len())),
	}
	t.total[0][0] = &tally{}
	return t
}

// talliesOf gives those that a row of the current round counts in.
func (c *checker) talliesOf(r *record.Row) [4]*tally {
	if !c.shows(c.table, c.round.number, r) {
		return [4]*tally{&c.hidden, &c.hidden, &c.hidden, &c.hidden}
	}
	return [4]*tally{c.total.of(0, r), c.byTable.of(c.countedUnder(c.table), r), c.byDealer.of(r.Dealer, r), c.byPlayer.of(r.Player, r)}
}

// talliesOfRound leaves out the row's player.
func (c *checker) talliesOfRound(r *record.Row) [4]*tally {
	return [4]*tally{c.total.of(0, r), c.byTable.of(c.countedUnder(c.table), r), c.byDealer.of(r.Dealer, r), &c.hidden}
}

func (c *checker) countMoney(r *record.Row) {
	for _, t := range c.talliesOf(r) {
		t.NetCents = stats.Plus(t.NetCents, r.Net)
		if !r.Void && !r.IsBank() {
			t.WageredCents = stats.Plus(t.WageredCents, r.Wager)
		}
	}
}

// countHold counts a main bet, if the house banked it.
func (c *checker) countHold(r *record.Row) {
	if r.Banker != paigow.House || r.Action <= 0 || !c.shows(c.table, c.round.number, r) {
		return
	}
	risk := c.table.Theory().Risk(r.Action, c.table.Money)
	for _, t := range c.talliesOf(r) {
		t.addBet(r, risk, c.serial)
	}
	if r.Currency == 0 {
		c.trend.addBet(r, risk, c.serial)
	}
}

func (c *checker) countSideBet(r *record.Row) {
	for _, t := range c.talliesOf(r) {
		t.side.addBet(r)
	}
}

// ShowsPlayer reports whether the report has any of a player's rows.
func (r *Result) ShowsPlayer(number uint32) bool {
	return slices.ContainsFunc(r.byPlayer, func(players []*tally) bool { return players[number] != nil })
}

// Totals has the summary of all that the report shows in each currency, the commonest first. It has one at least.
func (r *Result) Totals() []Summary {
	if all := r.summaries([]string{""}, r.total); len(all) > 0 {
		return all
	}
	return []Summary{{Currency: r.Currencies[0]}}
}

// ByTable has a summary for each table in each of its currencies, in the order of their names.
func (r *Result) ByTable() []Summary { return r.summaries(r.TableNames.List, r.byTable) }

// ByDealer is [Result.ByTable] for the dealers. It has none if no dealer is named.
func (r *Result) ByDealer() []Summary { return r.summariesIfNamed(r.Dealers.List, r.byDealer) }

// ByPlayer is [Result.ByTable] for the players. It has none if no player is named.
func (r *Result) ByPlayer() []Summary { return r.summariesIfNamed(r.PlayerNames, r.byPlayer) }

func (r *Result) summaries(names []string, from tallies) []Summary {
	all := []Summary{}
	for currency, byNumber := range from {
		for number, t := range byNumber {
			if t != nil && t.Summary != (Summary{}) {
				all = append(all, t.summary(names[number], r.Currencies[currency]))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Summary) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func (r *Result) summariesIfNamed(names []string, from tallies) []Summary {
	if len(names) == 1 && names[0] == "" {
		return []Summary{}
	}
	return r.summaries(names, from)
}

// MostAtStake returns the summaries as they are, or if there are more than most,
// those with the costliest findings, then the most findings, and then the most wagered.
func MostAtStake(all []Summary, most int) []Summary {
	if len(all) <= most {
		return all
	}
	// Each is halved so that their sum cannot overflow.
	cost := func(s Summary) int64 { return s.OverpaidCents/2 + s.UnderpaidCents/2 }
	sorted := slices.SortedStableFunc(slices.Values(all), func(a, b Summary) int {
		return cmp.Or(cmp.Compare(cost(b), cost(a)), cmp.Compare(b.Findings, a.Findings), cmp.Compare(b.WageredCents, a.WageredCents))
	})
	return sorted[:most]
}
