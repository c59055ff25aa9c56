package suspecting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
)

// A scale scores a deal by how far it favours a player. Each of its thresholds is higher, and so rarer, than the last.
type scale struct {
	// tries names what is scored, in the plural.
	tries      string
	thresholds []threshold
	deck       *game.Deck
	// score scores the deal of a sighting, whichever bet that is of.
	score     func(*checking.Sighting) float64
	isSideBet bool
}

type threshold struct {
	// least is the lowest score that reaches it, and chance is how often a fair deal does, at most.
	least, chance float64
	// words follow "was dealt".
	words string
}

// reached counts the thresholds that a score reaches.
func (s *scale) reached(score float64) (count int) {
	for count < len(s.thresholds) && score >= s.thresholds[count].least {
		count++
	}
	return count
}

// holdingScale scores a holding by its grade. Its thresholds are the best third of all holdings, the best ninth, and so on.
func holdingScale(deck *game.Deck) *scale {
	const step, thresholds = 3, 5
	shares := deck.Grades().Shares[:]
	asGood := make([]float64, len(shares)+1) // the share of holdings with each grade or a better one
	for grade, share := range slices.Backward(shares) {
		asGood[grade] = asGood[grade+1] + share
	}
	s := &scale{tries: "rounds of " + deck.Piece + "s", deck: deck}
	s.score = func(s *checking.Sighting) float64 { return float64(s.Grade) }
	most := 1.0 / step
	for grade, chance := range asGood {
		if chance > 0 && chance <= most && len(s.thresholds) < thresholds {
			dealt := fmt.Sprintf("one of the best %.2g%% of holdings", 100*chance)
			s.thresholds = append(s.thresholds, threshold{float64(grade), chance, dealt})
			most = chance / step
		}
	}
	return s
}

// outcomeScale scores a deal by its outcome with both sides set the house way, on which a player's skill has no bearing.
func outcomeScale(g game.Game) *scale {
	theory := g.Theory()
	wins := threshold{float64(paigow.Win), theory.Win + theory.WinError, "a holding that beats the banker's"}
	s := &scale{tries: "bets on " + g.Deck().Piece + "s", thresholds: []threshold{wins}, deck: g.Deck()}
	s.score = func(s *checking.Sighting) float64 {
		usual, _ := s.Table.HouseWay(s.Player)
		return float64(s.Table.Outcome(usual, s.Banker))
	}
	return s
}

// scaleOfSideBet is a [sideBetScale] that can score deals.
func scaleOfSideBet(bet *record.SideBet, deck *game.Deck) *scale {
	s := sideBetScale(bet.PayTable)
	s.deck = deck
	s.isSideBet = true
	s.score = func(s *checking.Sighting) float64 {
		if line, made := s.Table.SideBet(bet.Bet, s.Player, s.Banker); made {
			return line.Pays.Float64()
		}
		return -1
	}
	return s
}

// sideBetScale scores a holding by what it pays to one.
func sideBetScale(payTable paigow.PayTable) *scale {
	price, _ := odds.Price(payTable) // it has been read before
	s := &scale{tries: "side bets on " + words.Printable(payTable.Name)}
	for _, own := range price.Lines {
		pays := own.Pays.Float64()
		var holdings int64
		for _, line := range price.Lines {
			if line.Pays.Float64() >= pays {
				holdings += line.Holdings
			}
		}
		if pays > 0 && holdings > 0 && holdings < price.Deals() {
			chance := float64(holdings) / float64(price.Deals())
			s.thresholds = append(s.thresholds, threshold{pays, chance, fmt.Sprintf("a holding that pays %v or more", own.Pays)})
		}
	}
	slices.SortFunc(s.thresholds, func(a, b threshold) int { return cmp.Compare(a.least, b.least) })
	s.thresholds = slices.Compact(s.thresholds)
	return s
}
