package suspecting

import (
	"fmt"
	"math"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// followSurplus finds the rounds of a surplus. It also counts all the player's deals, to tell how the surplus came about.
func (f *follower) followSurplus(found *surplus, tests *luckTests) {
	var earlier earlierWagers
	var hits, deals int
	on := found.scale
	// Some of the hits would have come anyway.
	share := 1 - found.threshold.chance*float64(found.tries)/float64(found.hits)
	f.isOfMainWagers = found.isRaised && !on.isSideBet
	f.see = func(s *checking.Sighting) {
		score := on.score(s)
		isHit := score >= found.threshold.least
		if isFirstHolding(s) {
			deals++
			hits += stats.OneIf(isHit)
		}
		if scales := tests.scalesOf(s); !slices.Contains(scales[:], on) {
			return
		}
		if isRaised := earlier.add(s); isHit && (isRaised || !found.isRaised) {
			row, table := s.Row, s.Table
			f.addCents(s, share*float64(row.Net))
			// Of equal scores, the better holding tells more.
			f.addBet(s, 1+score+float64(s.Grade)/math.MaxUint16, func() string {
				watch := "Look at how the deal was made, and who could have known it"
				if f.Kind == Wagers {
					watch = "Look for chips added after the " + f.deck.Piece + "s were seen"
				}
				return fmt.Sprintf("They bet %s and held %s, %s. %s.",
					f.checked.Amount(row, row.Wager), table.Show(row.Hands).Faces(), found.threshold.words, watch)
			})
		}
	}
	f.words = func() string {
		if !found.isFromBetting(hits, deals) {
			return "may have chosen their deals: they were dealt " + found.words() + "."
		}
		f.Kind = Wagers
		return fmt.Sprintf("bet as if they had already seen the %ss: they had %s. In their other %s they had one %s.",
			f.deck.Piece, found.words(), words.CountOf(deals-found.tries, "round"), words.CountOf(hits-found.hits, "time"))
	}
}

func (s *surplus) words() string {
	among := s.scale.tries
	if s.isRaised {
		among += " with a raised wager"
	}
	return fmt.Sprintf("%s in %s of %s %s, where chance gives %s", s.threshold.words,
		words.Grouped(s.hits), words.Grouped(s.tries), among, roughly(s.threshold.chance*float64(s.tries)))
}

// isFromBetting reports whether a player picked good deals to bet on, and did not make them. Picking leaves the hits in all
// the deals as chance gives, and too few in the rest. Making leaves the rest as chance gives, and too many in all.
func (s *surplus) isFromBetting(hits, deals int) bool {
	if !s.isRaised && !s.scale.isSideBet || deals <= s.tries || hits < s.hits {
		return false
	}
	chance := s.threshold.chance
	// Excess is in standard deviations. Within a few of them, the deals as a whole give no ground to say that they were made.
	const ordinary = 2.5
	excess := func(hits, tries int) float64 {
		return (float64(hits) - chance*float64(tries)) / math.Sqrt(chance*(1-chance)*float64(tries))
	}
	return excess(hits, deals) < max(-excess(hits-s.hits, deals-s.tries), ordinary)
}
