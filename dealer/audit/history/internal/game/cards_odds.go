package game

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/paigow/poker"
)

// The exact odds of one poker holding take thousands of times as long as reading
// its row. So where tiles are counted, cards are tried against a fixed sample of deals.

var cardDeck = &Deck{
	Piece: "card", Whole: "deck", Size: int(poker.Joker) + 1, Holding: 7, Alike: 1,
	Groups: cardGroups(), Grades: sync.OnceValue(cardGrades), ClassOf: cardClass,
	NameOf: cardName,
}

func cardName(kind int) string {
	if poker.Card(kind) == poker.Joker {
		return "joker"
	}
	ranks := strings.Fields("two three four five six seven eight nine ten jack queen king ace")
	suits := map[byte]string{'c': "clubs", 'd': "diamonds", 'h': "hearts", 's': "spades"}
	return ranks[kind/len(suits)] + " of " + suits[poker.Card(kind).String()[1]]
}

func cardClass(pieces []uint8) int32 {
	var cards [7]poker.Card
	for i, piece := range pieces {
		cards[i] = poker.Card(piece)
	}
	holding, _ := poker.NewHolding(cards[:]...)
	return int32(holding.Class())
}

func cardGroups() (groups []Group) {
	for rank, name := range []string{
		"a two", "a three", "a four", "a five", "a six", "a seven", "an eight", "a nine", "a ten", "a jack", "a queen", "a king", "an ace",
	} {
		groups = append(groups, Group{name, 0b1111 << (4 * rank)})
	}
	return append(groups, Group{"the joker", 1 << poker.Joker}, Group{"an ace or the joker", 0b11111 << (poker.Joker - 4)})
}

// cardGrades go by where a holding's two hands stand among all that the default way sets.
func cardGrades() *Grades {
	share := func(class int) float64 { return float64(poker.Class(class).Size()) / poker.Holdings }
	strengths := make([]strength, poker.ClassCount)
	fronts, rears := map[int32]float64{}, map[int32]float64{}
	for class := range strengths {
		set, _ := poker.Foxwoods.Set(poker.Class(class).Holding(), poker.Rules{})
		strengths[class] = cardStrength(set)
		fronts[strengths[class].front] += share(class)
		rears[strengths[class].rear] += share(class)
	}
	frontsBelow, rearsBelow := sharesBelow(fronts), sharesBelow(rears)
	grades := &Grades{}
	for class, s := range strengths {
		grades.add(frontsBelow[s.front]+rearsBelow[s.rear]-1, share(class))
	}
	return grades
}

// sharesBelow adds up, for each level, the shares of all lower ones.
func sharesBelow(shares map[int32]float64) map[int32]float64 {
	below := map[int32]float64{}
	sum := 0.0
	for _, level := range slices.Sorted(maps.Keys(shares)) {
		below[level] = sum
		sum += shares[level]
	}
	return below
}

// A cardSample is holdings dealt at random and set the house way, and what they say of the game.
type cardSample struct {
	held      [sampleSize]uint64
	strengths [sampleSize]strength
	// pushes marks those on which a variant pushes every bet.
	pushes [sampleSize]bool
	theory Theory
}

// sampleSize makes a place in the sample a uint16, which wraps round at its end.
const sampleSize = 1 << 16

// sampleError is several times the standard error of a chance that is taken from the sample.
const sampleError = 0.005

type sampleKey struct {
	rules poker.Rules
	way   *poker.Way
}

var samples, _ = lru.New[sampleKey, *cardSample](8) // it refuses only a size below 1

func sampleOf(rules poker.Rules, way *poker.Way) *cardSample {
	key := sampleKey{rules, way}
	s, found := samples.Get(key)
	if !found {
		s = newSample(rules, way)
		samples.Add(key, s)
	}
	return s
}

func newSample(rules poker.Rules, way *poker.Way) *cardSample {
	s := &cardSample{}
	choices := make([][]strength, sampleSize)
	random := rand.New(rand.NewPCG(1, 1))
	cards := poker.Deck()
	for i := range sampleSize {
		for place := range 7 {
			other := place + random.IntN(len(cards)-place)
			cards[place], cards[other] = cards[other], cards[place]
			s.held[i] |= 1 << cards[place]
		}
		holding, _ := poker.NewHolding(cards[:7]...) // they differ
		set, _ := way.Set(holding, rules)
		s.strengths[i] = cardStrength(set)
		s.pushes[i] = rules.PushesAll(holding)
		choices[i] = worthPlaying(rules, holding)
	}
	isFaceUp := rules.Variant == poker.FaceUp
	s.estimateChances(choices, isFaceUp)
	s.theory.Best = s.theory.Win - s.theory.Lose
	if !isFaceUp {
		s.addGainOfBestPlay(choices)
	}
	return s
}

func worthPlaying(rules poker.Rules, holding poker.Holding) (choices []strength) {
	for _, s := range rules.WorthPlaying(holding) {
		choices = append(choices, cardStrength(s))
	}
	return choices
}

// beside fills found with the places of holdings that could be dealt beside one, from some place on.
// Two in three could not, at random, so each is written down and then kept or not, with no branch to mispredict.
func (s *cardSample) beside(held uint64, from uint16, found []uint16) []uint16 {
	for n := 0; n < len(found); from++ {
		found[n] = from
		n += stats.OneIf(s.held[from]&held == 0)
	}
	return found
}

// estimateChances plays the sample against itself. Each holding is on both sides, so the sample's own luck cancels.
func (s *cardSample) estimateChances(choices [][]strength, isFaceUp bool) {
	const tries = 48
	for banker := range sampleSize {
		// Two halves are kept apart, so that their product is free of the noise of either.
		var halves [2]chances
		for n, player := range s.beside(s.held[banker], uint16(banker), make([]uint16, 2*tries)) {
			won := s.strengths[player].beats(s.strengths[banker])
			if isFaceUp {
				won = max(won, bestOf(choices[player], s.strengths[banker]))
			}
			if !s.pushes[banker] {
				halves[n%2].win += float64(stats.OneIf(won == 2)) / tries
				halves[n%2].lose += float64(stats.OneIf(won == 0)) / tries
			}
		}
		s.theory.add(halves[0], halves[1], 1.0/sampleSize)
	}
	s.theory.finish()
	s.theory.WinError = sampleError
}

// addGainOfBestPlay takes the best of a few noisy totals. That is too high, if anything, which is the safe side.
func (s *cardSample) addGainOfBestPlay(choices [][]strength) {
	const players, bankers = 4096, 512
	for player := range players {
		usual := s.strengths[player]
		met := s.beside(s.held[player], uint16(16*player), make([]uint16, bankers))
		var best int32
		for _, choice := range choices[player] {
			var gain int32
			for _, banker := range met {
				if !s.pushes[banker] && choice != usual {
					gain += choice.beats(s.strengths[banker]) - usual.beats(s.strengths[banker])
				}
			}
			best = max(best, gain)
		}
		s.theory.Best += float64(best) / players / bankers
	}
}

// choicesOf gives the settings of a holding that are worth playing, the house way's first.
func (g *cardGame) choicesOf(player Setting) []strength {
	if g.places == nil {
		g.places = make([]struct{ start, end uint32 }, poker.ClassCount)
	}
	place := &g.places[player.Class]
	if place.end == 0 {
		set, _ := g.way.Set(player.cards.Holding(), g.rules)
		usual := cardStrength(set)
		place.start = uint32(len(g.choices))
		g.choices = append(g.choices, usual)
		for _, other := range worthPlaying(g.rules, player.cards.Holding()) {
			if other != usual {
				g.choices = append(g.choices, other)
			}
		}
		place.end = uint32(len(g.choices))
	}
	return g.choices[place.start:place.end]
}

// Hindsight puts the banker's real hands among some from the sample. Unless the
// player knew them, they are no likelier than any of the others to be the ones that better the choice.
func (g *cardGame) Hindsight(player, banker Setting, salt uint64) Hindsight {
	if g.rules.Variant == poker.FaceUp {
		return Hindsight{}
	}
	chosen := cardStrength(player.cards)
	choices := g.choicesOf(player)
	usual := choices[0]
	h := Hindsight{Departures: stats.OneIf(chosen != usual)}
	if h.Departures == 0 && len(choices) == 1 {
		return h
	}
	if !g.rules.PushesAll(banker.cards.Holding()) {
		against := cardStrength(banker.cards)
		h.Bettered.Happened = chosen.isBettered(choices, against)
		h.Gained.Happened = chosen.beats(against) > usual.beats(against)
	}

	// A departure from the way is rare and tells the most, so it is worth more tries.
	var room [63]uint16
	tries := 15 + 48*h.Departures
	bettered := stats.OneIf(h.Bettered.Happened)
	gained := stats.OneIf(h.Gained.Happened)
	s := g.sample()
	from := uint16(rand.NewPCG(player.Held, salt).Uint64())
	for _, i := range s.beside(player.Held, from, room[:tries]) {
		if !s.pushes[i] {
			against := s.strengths[i]
			bettered += stats.OneIf(chosen.isBettered(choices, against))
			gained += stats.OneIf(chosen.beats(against) > usual.beats(against))
		}
	}
	h.Bettered.Chance = float64(bettered) / float64(tries+1)
	h.Gained.Chance = float64(gained) / float64(tries+1)
	return h
}
