package history

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/internal/recent"
	"github.com/paigow/paigow/paigow/poker"
)

// The exact odds of one poker holding take thousands of times as long as reading
// its row. So where tiles are counted, cards are tried against a fixed sample of deals.

// cardWorths grade a holding by where its two hands stand among all that the default way sets.
func cardWorths() *worths {
	strengths := make([]strength, poker.ClassCount)
	fronts, rears := map[int32]float64{}, map[int32]float64{}
	share := func(class int) float64 { return float64(poker.Class(class).Size()) / poker.Holdings }
	for class := range strengths {
		set, _ := poker.Foxwoods.Set(poker.Class(class).Holding(), poker.Rules{})
		strengths[class] = cardStrength(set)
		fronts[strengths[class].front] += share(class)
		rears[strengths[class].rear] += share(class)
	}
	for _, shares := range []map[int32]float64{fronts, rears} {
		below := 0.0
		for _, level := range slices.Sorted(maps.Keys(shares)) {
			shares[level], below = below, below+shares[level]
		}
	}
	w := &worths{}
	for class, s := range strengths {
		w.add(fronts[s.front]+rears[s.rear]-1, share(class))
	}
	return w
}

// A cardSample is holdings dealt at random and set the house way, and what they say of the game.
type cardSample struct {
	held      [sampleSize]uint64
	strengths [sampleSize]strength
	// pushes marks those on which a variant pushes every bet.
	pushes [sampleSize]bool
	theory theory
}

// sampleSize makes a place in the sample a uint16, which wraps round at its end.
const sampleSize = 1 << 16

// sampleError is several times the standard error of a chance that is taken from the sample.
const sampleError = 0.005

type sampleKey struct {
	rules poker.Rules
	way   *poker.Way
}

var samples = recent.Cache[sampleKey, *cardSample]{Size: 8}

func sampleOf(rules poker.Rules, way *poker.Way) *cardSample {
	s, _ := samples.Make(sampleKey{rules, way}, func() (*cardSample, error) {
		s, choices := &cardSample{}, make([][]strength, sampleSize)
		random, cards := rand.New(rand.NewPCG(1, 1)), poker.Deck()
		for i := range sampleSize {
			for place := range 7 {
				other := place + random.IntN(len(cards)-place)
				cards[place], cards[other] = cards[other], cards[place]
				s.held[i] |= 1 << cards[place]
			}
			holding, _ := poker.NewHolding(cards[:7]...) // they differ
			set, _ := way.Set(holding, rules)
			s.strengths[i], s.pushes[i], choices[i] = cardStrength(set), rules.PushesAll(holding), worthPlaying(rules, holding)
		}
		s.estimate(choices, rules.Variant == poker.FaceUp)
		return s, nil
	})
	return s
}

func worthPlaying(rules poker.Rules, holding poker.Holding) (choices []strength) {
	for _, s := range rules.WorthPlaying(holding) {
		choices = append(choices, cardStrength(s))
	}
	return choices
}

// beside fills found with the places of those that could be dealt beside a holding, from some place on.
// Two in three could not, at random, so each is written down and then kept or not, with no branch to mispredict.
func (s *cardSample) beside(held uint64, from uint16, found []uint16) []uint16 {
	for n := 0; n < len(found); from++ {
		found[n] = from
		n += oneIf(s.held[from]&held == 0)
	}
	return found
}

// estimate plays the sample against itself. Each holding is on both sides, so the sample's own luck cancels.
func (s *cardSample) estimate(choices [][]strength, faceUp bool) {
	const tries = 48
	for banker := range sampleSize {
		// Two halves are kept apart, so that their product is free of the noise of either.
		var halves [2]chances
		for n, player := range s.beside(s.held[banker], uint16(banker), make([]uint16, 2*tries)) {
			won := s.strengths[player].beats(s.strengths[banker])
			if faceUp {
				won = max(won, bestOf(choices[player], s.strengths[banker]))
			}
			if !s.pushes[banker] {
				halves[n%2].win += float64(won/2) / tries
				halves[n%2].lose += float64(1-(won+1)/2) / tries
			}
		}
		s.theory.add(halves[0], halves[1], 1.0/sampleSize)
	}
	s.theory.centre()
	s.theory.winError = sampleError
	if s.theory.best = s.theory.win - s.theory.lose; faceUp {
		return
	}
	// The best of a few noisy totals is too high, if anything, which is the safe side.
	const players, bankers = 4096, 512
	for player := range players {
		var best int32
		met := s.beside(s.held[player], uint16(16*player), make([]uint16, bankers))
		for _, choice := range choices[player] {
			var gain int32
			for _, banker := range met {
				if !s.pushes[banker] && choice != s.strengths[player] {
					gain += choice.beats(s.strengths[banker]) - s.strengths[player].beats(s.strengths[banker])
				}
			}
			best = max(best, gain)
		}
		s.theory.best += float64(best) / players / bankers
	}
}

// hindsight puts the banker's real hands among some from the sample. Unless the
// player knew them, they are no likelier than any of the others to be the ones that better the choice.
func (g *cardGame) hindsight(player, banker setting, salt uint64) hindsight {
	if g.rules.Variant == poker.FaceUp {
		return hindsight{}
	}
	if g.places == nil {
		g.places = make([]struct{ start, end uint32 }, poker.ClassCount)
	}
	holding, chosen, place := player.cards.Holding(), cardStrength(player.cards), &g.places[player.class]
	if place.end == 0 {
		usual, _ := g.way.Set(holding, g.rules)
		others := slices.DeleteFunc(worthPlaying(g.rules, holding), func(s strength) bool { return s == cardStrength(usual) })
		place.start, g.choices = uint32(len(g.choices)), append(append(g.choices, cardStrength(usual)), others...)
		place.end = uint32(len(g.choices))
	}
	choices, s := g.choices[place.start:place.end], g.sample()
	h := hindsight{departures: oneIf(chosen != choices[0])}
	if h.departures == 0 && len(choices) == 1 {
		return h
	}
	// A departure from the way is rare and tells the most, so it is worth more tries.
	var room [63]uint16
	tries := 15 + 48*h.departures
	var bettered, gained int
	if against := cardStrength(banker.cards); !g.rules.PushesAll(banker.cards.Holding()) {
		h.bettered.happened, h.gained.happened = chosen.isBettered(choices, against), chosen.beats(against) > choices[0].beats(against)
		bettered, gained = oneIf(h.bettered.happened), oneIf(h.gained.happened)
	}
	for _, i := range s.beside(player.held, uint16(rand.NewPCG(player.held, salt).Uint64()), room[:tries]) {
		if against := s.strengths[i]; !s.pushes[i] {
			bettered += oneIf(chosen.isBettered(choices, against))
			gained += oneIf(chosen.beats(against) > choices[0].beats(against))
		}
	}
	h.bettered.chance, h.gained.chance = float64(bettered)/float64(tries+1), float64(gained)/float64(tries+1)
	return h
}
