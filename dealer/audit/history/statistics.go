package history

import (
	"cmp"
	"math"
	"slices"

	"github.com/paigow/paigow/internal/cell"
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

type tally struct {
	Summary
	bets                         int64
	action, held, mean, variance float64
	// The bets of one round rise and fall together, with the banker's hand.
	round  int64
	shared float64
}

// plus stops at the ends of an int64, which only absurd amounts could reach.
func plus(sum int64, amount paigow.Cents) int64 {
	const end = math.MaxInt64 - 4*int64(cell.MaxAmount)
	return min(max(sum+int64(amount), -end), end)
}

// A risk is the house's side of one bet, in cents.
type risk struct {
	mean, variance float64
	// shared is the standard deviation that is due to the banker's hand.
	shared float64
}

func (t *tally) addBet(r *row, risk risk, round int64) {
	if t.round != round {
		t.round, t.shared = round, 0
	}
	t.bets++
	t.action += float64(r.action)
	t.held -= float64(r.net)
	t.mean += risk.mean
	t.variance += risk.variance + 2*risk.shared*t.shared
	t.shared += risk.shared
}

func (t *tally) hold() *Hold {
	if t.bets == 0 {
		return nil
	}
	const z95 = 1.959964
	// Rounding keeps the order of the rows from showing in the last digits.
	share := func(cents float64) float64 { return math.Round(cents/t.action*1e8) / 1e8 }
	margin := z95 * math.Sqrt(t.variance)
	return &Hold{t.bets, share(t.held), share(t.mean), share(t.mean - margin), share(t.mean + margin)}
}

func (t *tally) summary(name string) Summary {
	s := t.Summary
	s.Name, s.Hold = name, t.hold()
	return s
}

// totals are the summaries in the making.
type totals struct {
	total                       tally
	byTable, byDealer, byPlayer []tally
	// unseen takes what the report is narrowed away from.
	unseen                      tally
	course                      course
	shownRounds, uncheckedBanks int64
}

func newTotals(l *loader) totals {
	return totals{
		byTable: make([]tally, len(l.tableNames.list)), byDealer: make([]tally, len(l.dealers.list)), byPlayer: make([]tally, len(l.players.list)),
		course: newCourse(int64(l.rows.count)),
	}
}

// tallies are those that a row of the round in hand counts in.
func (c *checker) tallies(r *row) [4]*tally {
	if !c.shows(c.table, c.number, r) {
		return [4]*tally{&c.unseen, &c.unseen, &c.unseen, &c.unseen}
	}
	return [4]*tally{&c.total, &c.byTable[c.table.number], &c.byDealer[r.dealer], &c.byPlayer[r.player]}
}

func (c *checker) talliesOfRound(r *row) [4]*tally {
	if !c.roundShown {
		return c.tallies(r)
	}
	return [4]*tally{&c.total, &c.byTable[c.table.number], &c.byDealer[r.dealer], &c.unseen}
}

func summaries(names []string, tallies []tally) []Summary {
	all := []Summary{}
	for i, name := range names {
		if tallies[i].Rows > 0 {
			all = append(all, tallies[i].summary(name))
		}
	}
	slices.SortFunc(all, byName)
	return all
}

// ofNamed is summaries, or none if the file names nobody.
func ofNamed(names []string, tallies []tally) []Summary {
	if len(names) == 1 && names[0] == "" {
		return []Summary{}
	}
	return summaries(names, tallies)
}

func byName(a, b Summary) int { return cmp.Compare(a.Name, b.Name) }

type chances struct{ win, lose float64 }

// A theory is the chances of a player who sets the house way against it.
type theory struct {
	chances
	// The variances and the covariance of those two chances over the banker's holdings.
	winVariance, loseVariance, covariance float64
	// winError is the most by which win may be too low, where it is from a sample.
	winError float64
	// best is what the best play gains on a wager of one, before commission.
	best float64
}

// add counts a share of the banker's holdings, from two separate measures of the chances against them.
func (t *theory) add(a, b chances, share float64) {
	t.win += share * (a.win + b.win) / 2
	t.lose += share * (a.lose + b.lose) / 2
	t.winVariance += share * a.win * b.win
	t.loseVariance += share * a.lose * b.lose
	t.covariance += share * (a.win*b.lose + a.lose*b.win) / 2
}

// centre ends the adding.
func (t *theory) centre() {
	t.winVariance -= t.win * t.win
	t.loseVariance -= t.lose * t.lose
	t.covariance -= t.win * t.lose
}

func (t *theory) of(action paigow.Cents, rules paigow.Rules) risk {
	stake, paid := float64(action), float64(action-rules.Commission.On(action))
	mean := t.lose*stake - t.win*paid
	return risk{
		mean:     mean + float64(rules.Fee),
		variance: t.lose*stake*stake + t.win*paid*paid - mean*mean,
		shared:   math.Sqrt(max(0, stake*stake*t.loseVariance+paid*paid*t.winVariance-2*stake*paid*t.covariance)),
	}
}

// Foremost returns the summaries as they are, or if there are more than most,
// those with the costliest findings, then the most findings, and then the most wagered.
func Foremost(all []Summary, most int) []Summary {
	if len(all) <= most {
		return all
	}
	return slices.SortedStableFunc(slices.Values(all), func(a, b Summary) int {
		return cmp.Or(cmp.Compare(b.OverpaidCents/2+b.UnderpaidCents/2, a.OverpaidCents/2+a.UnderpaidCents/2), cmp.Compare(b.Findings, a.Findings), cmp.Compare(b.WageredCents, a.WageredCents))
	})[:most]
}
