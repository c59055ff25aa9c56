package history

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// Someone who knows the dealer's seed can try seeds of their own until the deal suits them. Every payout is then
// right, and all that shows is that they reach some rung of a [ladder] too often.

// leastHits keeps one lucky jackpot, however rare, from making a suspect.
const leastHits = 2

// A luck is how one player's deals fell on one ladder.
type luck struct {
	ladder *ladder
	// round is the last one counted. A player with two seats is counted at the first.
	round int64
	// Raised has the rounds whose wager was above the mean of the earlier ones in its run. That is known before the deal.
	all, raised      hits
	run, bets, total int64
}

// hits are rounds by the number of rungs that they reached.
type hits []struct {
	rounds int
	net    float64
}

func (h *hits) add(rungs int, r *row) {
	if missing := rungs + 1 - len(*h); missing > 0 {
		*h = append(*h, make(hits, missing)...)
	}
	(*h)[rungs].rounds++
	(*h)[rungs].net += float64(r.net)
}

// reaching adds up the rounds that reached so many rungs or more.
func (h hits) reaching(rungs int) (rounds int, net float64) {
	for _, some := range h[min(rungs, len(h)):] {
		rounds += some.rounds
		net += some.net
	}
	return rounds, net
}

// observeDeal puts a row's deal on each ladder that its bet has.
func (o *observer) observeDeal(s *sighting) {
	r, g := s.row, s.table.game
	if r.isSideBet() {
		line, made := g.sideBet(s.bet.Bet, s.player)
		pays := -1.0
		if made {
			pays = line.Pays.Float64()
		}
		o.score(s, s.bet.ladder(), pays)
		return
	}
	d := g.deck()
	if o.holdingLadders[d] == nil {
		o.holdingLadders[d] = holdingLadder(d)
	}
	o.score(s, o.holdingLadders[d], float64(d.worths().ofClass[s.player.class]))
	if r.isBank() {
		return
	}
	if o.outcomeLadders[g] == nil {
		o.outcomeLadders[g] = outcomeLadder(g)
	}
	usual, _ := g.houseWay(s.player)
	o.score(s, o.outcomeLadders[g], float64(g.outcome(usual, s.banker)))
}

func (o *observer) score(s *sighting, on *ladder, score float64) {
	r, lucks := s.row, &o.luck[s.row.player]
	i := slices.IndexFunc(*lucks, func(l *luck) bool { return l.ladder == on })
	if i < 0 {
		i = len(*lucks)
		*lucks = append(*lucks, &luck{ladder: on})
	}
	l := (*lucks)[i]
	if l.round == s.serial {
		return
	}
	l.round = s.serial
	if l.run != s.run {
		l.run, l.bets, l.total = s.run, 0, 0
	}
	rungs := on.reached(score)
	l.all.add(rungs, r)
	if l.bets > 0 && int64(r.wager) > l.total/l.bets {
		l.raised.add(rungs, r)
	}
	l.bets++
	l.total = plus(l.total, r.wager)
}

// evidenceOfHits is the logarithm of how much likelier so many hits are under a higher chance, averaged over all of those,
// than under the fair one. In fair play that ratio has a mean of 1 or less, however a player bets and whenever they stop.
// So it ever reaches x no more than once in x (Ville's inequality).
func evidenceOfHits(hits, tries int, chance float64) float64 {
	a, b := float64(hits+1), float64(tries-hits+1)
	higher := mathext.Lbeta(a, b) + math.Log(mathext.RegIncBeta(b, a, 1-chance)) - math.Log1p(-chance)
	return higher - (a-1)*math.Log(chance) - (b-1)*math.Log1p(-chance)
}

// A streak is the rounds in which a player reached one rung.
type streak struct {
	evidence    float64
	rung        rung
	hits, tries int
	net         float64
	among       string
}

// strongest returns the streak with more evidence: this one, or one among some of a ladder's rounds.
func (s streak) strongest(l *ladder, rounds hits, among string) streak {
	tries, _ := rounds.reaching(0)
	for i, rung := range l.rungs {
		hits, net := rounds.reaching(i + 1)
		if hits < leastHits || float64(hits) <= rung.chance*float64(tries) {
			continue
		}
		if evidence := evidenceOfHits(hits, tries, rung.chance); evidence > s.evidence {
			s = streak{evidence, rung, hits, tries, net, l.tries + among}
		}
	}
	return s
}

func (c *checker) suspectChosenDeals() (suspects []Suspect) {
	tests := 0
	for _, lucks := range c.observer.luck {
		for _, l := range lucks {
			tests += len(l.ladder.rungs) * (1 + oneIf(l.raised != nil))
		}
	}
	for player, lucks := range c.observer.luck {
		var best streak
		for _, l := range lucks {
			best = best.strongest(l.ladder, l.all, "")
			best = best.strongest(l.ladder, l.raised, " with a raised wager")
		}
		p, suspicious := adjust(math.Exp(-best.evidence), max(tests, 1))
		if !suspicious || !c.isOfInterest(uint32(player)) {
			continue
		}
		name, expected := c.playerNames[player], best.rung.chance*float64(best.tries)
		message := fmt.Sprintf("Player %s may have chosen their deals: they were dealt %s in %s of %s %s, where chance gives %s.",
			name, best.rung.words, grouped(best.hits), grouped(best.tries), best.among, roughly(expected))
		cents := max(best.net*(1-expected/float64(best.hits)), 0)
		suspects = append(suspects, Suspect{Kind: Chosen, Message: message, PValue: rounded(p), Cents: int64(math.Round(cents)), Player: name})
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
		return grouped(int64(math.Round(count)))
	}
}
