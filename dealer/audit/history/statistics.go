package history

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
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
	const end = math.MaxInt64 - 4*int64(maxAmount)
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

// summaries is empty if the file names nobody.
func summaries(names []string, tallies []tally) []Summary {
	all := []Summary{}
	if len(names) == 1 && names[0] == "" {
		return all
	}
	for i, name := range names {
		all = append(all, tallies[i].summary(name))
	}
	slices.SortFunc(all, byName)
	return all
}

func byName(a, b Summary) int { return cmp.Compare(a.Name, b.Name) }

// A theory is the chances of a player who sets the house way against it.
type theory struct {
	win, lose float64
	// The variances and the covariance of those two chances over the banker's holdings.
	winVariance, loseVariance, covariance float64
}

type theoryKey struct {
	way     *houseway.Way
	ranking paigow.Ranking
}

func (c *checker) theoryOf(house House) *theory {
	key := theoryKey{house.Way, house.Rules.Ranking}
	if c.theories[key] != nil {
		return c.theories[key]
	}
	t := &theory{}
	players := odds.Against(house.Way, odds.Game{Rules: house.Rules, Banking: true})
	for class := range paigow.Class(paigow.ClassCount) {
		banker := players.Counts(house.Way.Set(class.Holding()))
		win, lose := float64(banker.Losses)/float64(banker.Deals()), float64(banker.Wins)/float64(banker.Deals())
		weight := float64(class.Size()) / paigow.HoldingCount
		t.win += weight * win
		t.lose += weight * lose
		t.winVariance += weight * win * win
		t.loseVariance += weight * lose * lose
		t.covariance += weight * win * lose
	}
	t.winVariance -= t.win * t.win
	t.loseVariance -= t.lose * t.lose
	t.covariance -= t.win * t.lose
	// One holding cannot stand for its class where the Gee Joon tiles differ.
	exact := players.Exact(house.Way)
	t.win, t.lose = float64(exact.Losses)/odds.Deals, float64(exact.Wins)/odds.Deals
	c.theories[key] = t
	return t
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

// Uniformity is a chi-squared test, with 15 degrees of freedom, that the 16 kinds of tile are dealt equally often.
type Uniformity struct {
	Tiles      int64   `json:"tiles"`
	ChiSquared float64 `json:"chi_squared"`
	// P is the chance that a fair deal looks at least this uneven.
	P float64 `json:"p"`
}

// Even reports whether P is at least 0.001.
func (u Uniformity) Even() bool { return u.P >= 0.001 }

type tileCount struct {
	kinds [paigow.KindCount]int64
	tiles int64
	// freedom sums n(32-n) over the rounds. Tiles are dealt without replacement,
	// so the more of them a round shows, the less their counts can vary.
	freedom int64
}

func (c *tileCount) add(set paigow.TileSet) {
	n := int64(bits.OnesCount32(uint32(set)))
	c.tiles += n
	c.freedom += n * (paigow.TileCount - n)
	for rest := uint32(set); rest != 0; rest &= rest - 1 {
		c.kinds[paigow.Tile(bits.TrailingZeros32(rest)).Kind()]++
	}
}

func (c *tileCount) test() *Uniformity {
	const leastPerKind = 5
	scale := float64(c.freedom) / (paigow.TileCount - 1) / paigow.KindCount
	if scale < leastPerKind {
		return nil
	}
	u := &Uniformity{Tiles: c.tiles}
	for _, seen := range c.kinds {
		off := float64(seen) - float64(c.tiles)/paigow.KindCount
		u.ChiSquared += off * off / scale
	}
	u.P = chiSquaredTail(u.ChiSquared, paigow.KindCount-1)
	return u
}

// chiSquaredTail is the chance of x or more, for an odd number of degrees of freedom.
func chiSquaredTail(x float64, degrees int) float64 {
	tail, term := math.Erfc(math.Sqrt(x/2)), math.Sqrt(2*x/math.Pi)*math.Exp(-x/2)
	for k := 3; k <= degrees; k += 2 {
		tail += term
		term *= x / float64(k)
	}
	return min(tail, 1)
}
