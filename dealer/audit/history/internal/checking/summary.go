package checking

import (
	"cmp"
	"math"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/paigow"
)

// A Summary adds up the rows of a table, a dealer or a player, or all of them.
type Summary struct {
	Name         string `json:"name,omitempty"`
	Rows         int64  `json:"rows"`
	WageredCents int64  `json:"wagered_cents"`
	// NetCents is the players' gain as recorded.
	NetCents       int64 `json:"net_cents"`
	Findings       int64 `json:"findings"`
	OverpaidCents  int64 `json:"overpaid_cents"`
	UnderpaidCents int64 `json:"underpaid_cents"`
	// Hold is nil if no main bet was banked by the house.
	Hold *Hold `json:"hold,omitempty"`
}

// Hold is the house's gain on the main bets that it banked, as a fraction of the amount bet.
type Hold struct {
	Bets   int64   `json:"bets"`
	Actual float64 `json:"actual"`
	// Theoretical is the mean for these wagers if players set the house way.
	Theoretical float64 `json:"theoretical"`
	// Chance alone leaves Actual between Low and High 95 times in 100.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// InBand reports whether the actual hold lies between Low and High.
func (h Hold) InBand() bool { return h.Low <= h.Actual && h.Actual <= h.High }

// holdSums are a [Hold] in the making. The amounts are in cents.
type holdSums struct {
	bets                         int64
	action, held, mean, variance float64
	// The bets of one round rise and fall together, with the banker's hand. Shared adds up their [game.Risk.Shared].
	round  int64
	shared float64
}

func (s *holdSums) addBet(r *record.Row, risk game.Risk, round int64) {
	if s.round != round {
		s.round = round
		s.shared = 0
	}
	s.bets++
	s.action += float64(r.Action)
	s.held -= float64(r.Net)
	s.mean += risk.Mean
	s.variance += risk.Variance + 2*risk.Shared*s.shared
	s.shared += risk.Shared
}

// add takes in the sums of other rounds.
func (s *holdSums) add(other *holdSums) {
	s.bets += other.bets
	s.action += other.action
	s.held += other.held
	s.mean += other.mean
	s.variance += other.variance
}

func (s *holdSums) hold() *Hold {
	if s.bets == 0 {
		return nil
	}
	const z95 = 1.959964
	// Rounding keeps the order of the rows from showing in the last digits.
	share := func(cents float64) float64 { return math.Round(cents/s.action*1e8) / 1e8 }
	margin := z95 * math.Sqrt(s.variance)
	return &Hold{Bets: s.bets, Actual: share(s.held), Theoretical: share(s.mean), Low: share(s.mean - margin), High: share(s.mean + margin)}
}

// A tally is a [Summary] in the making.
type tally struct {
	Summary
	holdSums
}

func (t *tally) summary(name string) Summary {
	s := t.Summary
	s.Name = name
	s.Hold = t.hold()
	return s
}

type totals struct {
	total                       tally
	byTable, byDealer, byPlayer []tally
	// hidden takes what the filter leaves out.
	hidden tally
	trend  trend
}

func newTotals(h *record.History) totals {
	return totals{
		byTable:  make([]tally, len(h.TableNames.List)),
		byDealer: make([]tally, len(h.Dealers.List)),
		byPlayer: make([]tally, len(h.Players.List)),
		trend:    newTrend(int64(h.Rows.Len())),
	}
}

// talliesOf gives those that a row of the current round counts in.
func (c *checker) talliesOf(r *record.Row) [4]*tally {
	if !c.shows(c.table, c.round.number, r) {
		return [4]*tally{&c.hidden, &c.hidden, &c.hidden, &c.hidden}
	}
	return [4]*tally{&c.total, &c.byTable[c.table.Number], &c.byDealer[r.Dealer], &c.byPlayer[r.Player]}
}

// talliesOfRound leaves out the row's player.
func (c *checker) talliesOfRound(r *record.Row) [4]*tally {
	return [4]*tally{&c.total, &c.byTable[c.table.Number], &c.byDealer[r.Dealer], &c.hidden}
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
	c.trend.addBet(r, risk, c.serial)
}

// ShowsPlayer reports whether the report has any of a player's rows.
func (r *Result) ShowsPlayer(number uint32) bool { return r.byPlayer[number].Rows > 0 }

// Total is the summary of all that the report shows.
func (r *Result) Total() Summary { return r.total.summary("") }

// ByTable has a summary for each table, in the order of their names.
func (r *Result) ByTable() []Summary { return summaries(r.TableNames.List, r.byTable) }

// ByDealer has a summary for each dealer, or none if no dealer is named.
func (r *Result) ByDealer() []Summary { return summariesIfNamed(r.Dealers.List, r.byDealer) }

// ByPlayer has a summary for each player, or none if no player is named.
func (r *Result) ByPlayer() []Summary { return summariesIfNamed(r.PlayerNames, r.byPlayer) }

func summaries(names []string, tallies []tally) []Summary {
	all := []Summary{}
	for i, name := range names {
		if tallies[i].Rows > 0 {
			all = append(all, tallies[i].summary(name))
		}
	}
	slices.SortFunc(all, func(a, b Summary) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func summariesIfNamed(names []string, tallies []tally) []Summary {
	if len(names) == 1 && names[0] == "" {
		return []Summary{}
	}
	return summaries(names, tallies)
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
