package suspecting

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/paigow"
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

// observe scores a row's deal on each scale that its bet has.
func (t *luckTests) observe(s *checking.Sighting) {
	g := s.Table.Game
	if s.SideBet != nil {
		pays := -1.0
		if line, made := g.SideBet(s.SideBet.Bet, s.Player); made {
			pays = line.Pays.Float64()
		}
		on := scaleFor(t.ofSideBets, s.SideBet, func(bet *record.SideBet) *scale { return sideBetScale(bet.PayTable) })
		t.score(s, on, pays)
		return
	}
	grade := g.Deck().Grades().OfClass[s.Player.Class]
	t.score(s, scaleFor(t.ofHoldings, g.Deck(), holdingScale), float64(grade))
	if !s.Row.IsBank() {
		usual, _ := g.HouseWay(s.Player)
		t.score(s, scaleFor(t.ofOutcomes, g, outcomeScale), float64(g.Outcome(usual, s.Banker)))
	}
}

func (t *luckTests) score(s *checking.Sighting, on *scale, score float64) {
	lucks := t.byPlayer[s.Row.Player]
	i := slices.IndexFunc(lucks, func(l *luck) bool { return l.scale == on })
	if i < 0 {
		i = len(lucks)
		lucks = append(lucks, &luck{scale: on})
		t.byPlayer[s.Row.Player] = lucks
	}
	lucks[i].add(s, score)
}

// A luck is how one player's deals fell on one scale.
type luck struct {
	scale *scale
	// round is the last one counted. A player with two seats is counted at the first.
	round int64
	// raised has the rounds whose wager was above the mean of the earlier ones in its sequence. That is known before the deal.
	all, raised histogram
	// bets and wagered are of the current sequence.
	sequence, bets, wagered int64
}

func (l *luck) add(s *checking.Sighting, score float64) {
	if l.round == s.Serial {
		return
	}
	l.round = s.Serial
	if l.sequence != s.Sequence {
		l.sequence = s.Sequence
		l.bets, l.wagered = 0, 0
	}
	reached := l.scale.reached(score)
	l.all.add(reached, s.Row.Net)
	if l.bets > 0 && int64(s.Row.Wager) > l.wagered/l.bets {
		l.raised.add(reached, s.Row.Net)
	}
	l.bets++
	l.wagered = stats.Plus(l.wagered, s.Row.Wager)
}

// A histogram has rounds by the number of thresholds that they reached.
type histogram []struct {
	rounds int
	net    float64
}

func (h *histogram) add(reached int, net paigow.Cents) {
	if missing := reached + 1 - len(*h); missing > 0 {
		*h = append(*h, make(histogram, missing)...)
	}
	(*h)[reached].rounds++
	(*h)[reached].net += float64(net)
}

// reaching adds up the rounds that reached so many thresholds or more.
func (h histogram) reaching(thresholds int) (rounds int, net float64) {
	for _, some := range h[min(thresholds, len(h)):] {
		rounds += some.rounds
		net += some.net
	}
	return rounds, net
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
	net         float64
	// among names the tries.
	among string
}

// consider takes the place of the surplus if some rounds on a scale have one with more evidence.
func (s *surplus) consider(on *scale, rounds histogram, among string) {
	tries, _ := rounds.reaching(0)
	for i, t := range on.thresholds {
		hits, net := rounds.reaching(i + 1)
		if hits < leastHits || float64(hits) <= t.chance*float64(tries) {
			continue
		}
		if evidence := evidenceOfHits(hits, tries, t.chance); evidence > s.evidence {
			*s = surplus{evidence: evidence, threshold: t, hits: hits, tries: tries, net: net, among: among}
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

func (t *luckTests) suspects(checked *checking.Result) (suspects []Suspect) {
	tests := max(t.count(), 1)
	for player, lucks := range t.byPlayer {
		var best surplus
		for _, l := range lucks {
			best.consider(l.scale, l.all, l.scale.tries)
			best.consider(l.scale, l.raised, l.scale.tries+" with a raised wager")
		}
		p, suspicious := adjust(math.Exp(-best.evidence), tests)
		if !suspicious || !checked.ShowsPlayer(uint32(player)) {
			continue
		}
		name := checked.PlayerNames[player]
		expected := best.threshold.chance * float64(best.tries)
		message := fmt.Sprintf("Player %s may have chosen their deals: they were dealt %s in %s of %s %s, where chance gives %s.",
			name, best.threshold.words, words.Grouped(best.hits), words.Grouped(best.tries), best.among, roughly(expected))
		cents := max(best.net*(1-expected/float64(best.hits)), 0)
		suspects = append(suspects, Suspect{Kind: Chosen, Message: message, PValue: p, Cents: whole(cents), Player: name})
	}
	return suspects
}

// roughly writes an expected count.
func roughly(count float64) string {
	switch {
	case count < 0.01:
		return "under 0.01"
	case count < 10:
		return fmt.Sprintf("%.2g", count)
	default:
		return words.Grouped(whole(count))
	}
}
