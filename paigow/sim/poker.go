package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// Poker is Pai Gow Poker.
type Poker struct {
	Rules poker.Rules
	// Way sets the house's hand, Foxwoods by default. Player sets a seat's, and defaults to Way.
	Way, Player *poker.Way
	// Optimal has each seat make its best setting against the dealer's, which
	// only the Face Up variant shows. It takes the place of Player.
	Optimal bool
}

func (Poker) positions() int { return poker.Positions }

func (g Poker) prepare(s *Simulation) (func() dealer, string, error) {
	if g.Rules.Variant != poker.Standard && s.Bank != House {
		return nil, "", fmt.Errorf("only the house banks in the variant %v", g.Rules.Variant)
	}
	if g.Optimal && g.Rules.Variant != poker.FaceUp {
		return nil, "", errors.New("optimal play at poker is known only for the variant face-up")
	}
	g.Way = cmp.Or(g.Way, poker.Foxwoods)
	g.Player = cmp.Or(g.Player, g.Way)
	description := fmt.Sprintf("poker %v %s %s %t", g.Rules.Options(), g.Way.Name(), g.Player.Name(), g.Optimal)
	return func() dealer { return g }, description, nil
}

func (g Poker) deal(random *rand.PCG, lineup []role, rounds []pattern) {
	const size = 7
	s := newShuffler(int(poker.Joker)+1, size*len(lineup))
	set := func(position int) poker.Setting {
		var cards [size]poker.Card
		for i := range cards {
			cards[i] = poker.Card(s.pieces[s.size-size*(position+1)+i])
		}
		holding, _ := poker.NewHolding(cards[:]...) // seven different cards
		way := g.Player
		if lineup[position] == asHouse {
			way = g.Way
		}
		setting, _ := way.Set(holding, g.Rules)
		return setting
	}
	for i := range rounds {
		s.shuffle(random)
		bank, p := set(0), pattern(0)
		for position := len(lineup) - 1; position > 0; position-- {
			p = 3*p + pattern(g.outcome(set(position), bank)+1)
		}
		rounds[i] = p
	}
}

func (g Poker) outcome(player, bank poker.Setting) paigow.Outcome {
	best := g.Rules.Outcome(player, bank)
	if g.Optimal && best != paigow.Win {
		for _, split := range g.Rules.Splits(player.Holding()) {
			if outcome := g.Rules.Outcome(split, bank); outcome > best && split.Foul() == nil {
				best = outcome
			}
		}
	}
	return best
}
