package suspecting

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
)

// Someone who knows the dealer's seed can try seeds of their own until the deal suits them. Every payout is then
// right, and all that shows is that they reach some threshold of a [scale] too often.

// leastHits keeps one lucky jackpot, however rare, from making a suspect.
const leastHits = 2

// luckTests have how each player's deals fell on each scale.
type luckTests struct {
	byPlayer [][]*luck
	// Each scale is made when it is first needed.
	ofHoldings map[*game.Deck]*scale
	ofOutcomes map[game.Game]*scale
	ofSideBets map[*record.SideBet]*scale
}

func newLuckTests(players int) *luckTests {
	return &luckTests{
		byPlayer:   make([][]*luck, players),
		ofHoldings: map[*game.Deck]*scale{},
		ofOutcomes: map[game.Game]*scale{},
		ofSideBets: map[*record.SideBet]*scale{},
	}
}

func scaleFor[K comparable](scales map[K]*scale, key K, create func(K) *scale) *scale {
	s := scales[key]
	if s == nil {
		s = create(key)
		scales[key] = s
	}
	return s
}

// scalesOf are those that a bet's deal is scored on. Either may be nil.
func (t *luckTests) scalesOf(s *checking.Sighting) [2]*scale {
	g := s.Table.Game
	switch {
	case !s.IsFirstSeat:
		return [2]*scale{}
	case s.SideBet != nil:
		return [2]*scale{scaleFor(t.ofSideBets, s.SideBet, func(bet *record.SideBet) *scale { return scaleOfSideBet(bet, g.Deck()) })}
	case s.Row.IsBank():
		return [2]*scale{scaleFor(t.ofHoldings, g.Deck(), holdingScale)}
	}
	return [2]*scale{scaleFor(t.ofHoldings, g.Deck(), holdingScale), scaleFor(t.ofOutcomes, g, outcomeScale)}
}

func (t *luckTests) observe(s *checking.Sighting) {
	for _, on := range t.scalesOf(s) {
		if on != nil {
			t.score(s, on)
		}
	}
}

func (t *luckTests) score(s *checking.Sighting, on *scale) {
	lucks := t.byPlayer[s.Row.Player]
	i := slices.IndexFunc(lucks, func(l *luck) bool { return l.scale == on })
	if i < 0 {
		i = len(lucks)
		lucks = append(lucks, &luck{scale: on})
		t.byPlayer[s.Row.Player] = lucks
	}
	lucks[i].add(s)
}

// A luck is how one player's deals fell on one scale.
type luck struct {
	scale *scale
	// raised has the rounds whose wager was above the mean of the earlier ones.
	all, raised histogram
	earlier     earlierWagers
}

func (l *luck) add(s *checking.Sighting) {
	reached := l.scale.reached(l.scale.score(s))
	l.all.add(reached)
	if l.earlier.add(s) {
		l.raised.add(reached)
	}
}

// earlierWagers are a player's last, as far back as they are of one sequence and one currency.
type earlierWagers struct {
	run           run
	bets, wagered int64
}

// add reports whether a wager is above their mean. In fair play that is known before the deal.
func (w *earlierWagers) add(s *checking.Sighting) (isRaised bool) {
	if w.run != runOf(s) {
		*w = earlierWagers{run: runOf(s)}
	}
	isRaised = w.bets > 0 && int64(s.Row.Wager) > w.wagered/w.bets
	w.bets++
	w.wagered = stats.Plus(w.wagered, s.Row.Wager)
	return isRaised
}

// A histogram counts rounds by the number of thresholds that they reached.
type histogram []int

func (h *histogram) add(reached int) {
	if missing := reached + 1 - len(*h); missing > 0 {
		*h = append(*h, make(histogram, missing)...)
	}
	(*h)[reached]++
}

// reaching adds up the rounds that reached so many thresholds or more.
func (h histogram) reaching(thresholds int) (rounds int) {
	for _, some := range h[min(thresholds, len(h)):] {
		rounds += some
	}
	return rounds
}

// evidenceOfHits is the logarithm of how much likelier so many hits are under a higher chance, averaged over all of those,
// than under the fair one. In fair play that ratio has a mean of 1 or less, however a player bets and whenever they stop.
// So it ever reaches x no more than once in x (Ville's inequality).
func evidenceOfHits(hits, tries int, chance float64) float64 {
	a, b := float64(hits+1), float64(tries-hits+1)
	higher := mathext.Lbeta(a, b) + math.Log(mathext.RegIncBeta(b, a, 1-chance)) - math.Log1p(-chance)
	return higher - (a-1)*math.Log(chance) - (b-1)*math.Log1p(-chance)
}

// A surplus is the rounds in which a player reached one threshold, more often than chance gives.
type surplus struct {
	evidence    float64
	threshold   threshold
	hits, tries int
	scale       *scale
	// isRaised says that the tries are those with a raised wager alone.
	isRaised bool
}

// consider takes the place of the surplus if some rounds on a scale have one with more evidence.
func (s *surplus) consider(on *scale, rounds histogram, isRaised bool) {
	tries := rounds.reaching(0)
	for i, t := range on.thresholds {
		hits := rounds.reaching(i + 1)
		if hits < leastHits || float64(hits) <= t.chance*float64(tries) {
			continue
		}
		if evidence := evidenceOfHits(hits, tries, t.chance); evidence > s.evidence {
			*s = surplus{evidence: evidence, threshold: t, hits: hits, tries: tries, scale: on, isRaised: isRaised}
		}
	}
}

func (t *luckTests) count() (tests int) {
	for _, lucks := range t.byPlayer {
		for _, l := range lucks {
			tests += len(l.scale.thresholds)
			if l.raised != nil {
				tests += len(l.scale.thresholds)
			}
		}
	}
	return tests
}

// suspects follows each player who has a surplus that chance does not explain.
func (t *luckTests) suspects(checked *checking.Result) (followers []*follower) {
	tests := max(t.count(), 1)
	for player, lucks := range t.byPlayer {
		var best surplus
		for _, l := range lucks {
			best.consider(l.scale, l.all, false)
			best.consider(l.scale, l.raised, true)
		}
		if p, suspicious := adjust(math.Exp(-best.evidence), tests, usualShare); suspicious && checked.ShowsPlayer(uint32(player)) {
			f := newFollower(checked, Chosen, uint32(player), best.scale.deck, p)
			f.followSurplus(&best, t)
			followers = append(followers, f)
		}
	}
	return followers
}
