package counting

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// A Solution is the way that is hardest to beat, with the proof.
type Solution struct {
	Way *houseway.Way
	// Holds is the exact house edge of Way against its best reply, and so the
	// least that it earns from any player.
	Holds float64
	// Bound is an edge that no way, even one with randomness, can be sure of
	// passing: a player's strategy was found that concedes no more to any.
	Bound float64
}

const solveSteps = 300

// Solve finds a way with no randomness that is as hard to beat as can be found,
// with the house banking under [paigow.GeeLast]. It takes some seconds, and
// tells progress, which may be nil, how many of its steps are done.
//
// Both sides learn by regret matching (CFR+). The house then keeps each class's
// likeliest setting, and changes single classes for as long as that helps.
func Solve(ctx context.Context, commission paigow.Rate, progress func(done, steps int)) (Solution, error) {
	game := Game{Rules: paigow.Rules{Commission: paigow.Commission{Rate: commission}}}
	house, player := newSides(game.WinPays())
	for step := 1; step <= solveSteps; step++ {
		if err := ctx.Err(); err != nil {
			return Solution{}, err
		}
		// Late steps weigh most, since the early ones are mostly noise.
		weight := float64(step * step)
		house.learn(weight)
		player.learn(weight)
		if progress != nil {
			progress(step, solveSteps)
		}
	}

	player.playAverage()
	bound := house.bestValue() / Deals
	chosen, err := house.purify(ctx)
	if err != nil {
		return Solution{}, err
	}
	description := fmt.Sprintf("The way that is hardest to beat at %v commission, with the house banking.", commission)
	way, err := houseway.New("unexploitable", description, func(h paigow.Holding) (paigow.Setting, string) {
		return h.Setting(int(house.plays[chosen[h.Class()]].setting)), "By the table"
	})
	if err != nil {
		return Solution{}, err
	}
	opponent := Against(way, game)
	return Solution{way, game.HouseEdge(opponent.Exact(opponent.BestReply())), bound}, nil
}

// A play is a setting worth playing, of one class.
type play struct {
	kinds, pairs         uint16 // a bit for each kind that the class has, and has both of
	size                 uint16
	front, rear, setting uint8
}

// A side is the house or the player, with a mixed strategy.
type side struct {
	plays []play
	first []int // class c has plays[first[c]:first[c+1]]
	other *side
	// gains are this side's on a deal, by how many of its hands outrank the
	// other's. The house's plays are raised a level there, as it takes the copies.
	gains [3]float64
	raise uint8

	chance, regret, average []float64
	// value is each play's gain, summed over all deals against the other's chances.
	value []float64
}

func newSides(winPays float64) (house, player *side) {
	plays, first := listPlays()
	newSide := func(raise uint8, gains [3]float64) *side {
		zeros := func() []float64 { return make([]float64, len(plays)) }
		return &side{plays: plays, first: first, gains: gains, raise: raise, chance: zeros(), regret: zeros(), average: zeros(),
			value: zeros()}
	}
	house = newSide(1, [3]float64{-winPays, 0, 1})
	player = newSide(0, [3]float64{-1, 0, winPays})
	house.other, player.other = player, house
	for _, i := range first[:paigow.ClassCount] {
		house.setChance(i, 1)
		player.setChance(i, 1)
	}
	return house, player
}

func listPlays() (plays []play, first []int) {
	for class := range paigow.Class(paigow.ClassCount) {
		first = append(first, len(plays))
		p := play{size: uint16(class.Size())}
		for _, tile := range class.Holding().Tiles() {
			p.pairs |= p.kinds & (1 << tile.Kind())
			p.kinds |= 1 << tile.Kind()
		}
		var kept []play
		for i, s := range class.Holding().Settings() {
			p.front = uint8(paigow.GeeLast.Level(s.Front()))
			p.rear = uint8(paigow.GeeLast.Level(s.Rear()))
			p.setting = uint8(i)
			if !slices.ContainsFunc(kept, func(k play) bool { return k.front >= p.front && k.rear >= p.rear }) {
				kept = append(slices.DeleteFunc(kept, func(k play) bool { return k.front <= p.front && k.rear <= p.rear }), p)
			}
		}
		plays = append(plays, kept...)
	}
	return plays, append(first, len(plays))
}

// setChance changes how often a play is made, and what that is worth to each of
// the other side's. Few chances change in a step, which is what makes a step cheap.
func (s *side) setChance(i int, chance float64) {
	change, mine := chance-s.chance[i], s.plays[i]
	if change == 0 {
		return
	}
	s.chance[i] = chance
	// Each kind that two classes share halves the deals in which they meet.
	var gains [8][4]float64
	for shared := range 5 {
		for beaten, gain := range s.other.gains {
			gains[shared][beaten] = change * gain * float64(mine.size) / float64(int(1)<<shared)
		}
	}
	front, rear := int(mine.front)-int(s.other.raise), int(mine.rear)-int(s.other.raise)
	values := s.other.value[:len(s.plays)]
	for j, theirs := range s.plays {
		if mine.pairs&theirs.kinds|mine.kinds&theirs.pairs == 0 {
			beaten := uint(front-int(theirs.front))>>(bits.UintSize-1) + uint(rear-int(theirs.rear))>>(bits.UintSize-1)
			values[j] += gains[bits.OnesCount16(mine.kinds&theirs.kinds)&7][beaten] * float64(theirs.size)
		}
	}
}

// learn is one step of regret matching.
func (s *side) learn(weight float64) {
	for class := range paigow.ClassCount {
		from, to := s.first[class], s.first[class+1]
		var expected, regrets float64
		for i := from; i < to; i++ {
			expected += s.chance[i] * s.value[i]
		}
		for i := from; i < to; i++ {
			s.regret[i] = max(0, s.regret[i]+s.value[i]-expected)
			regrets += s.regret[i]
		}
		for i := from; i < to; i++ {
			if regrets > 0 {
				s.setChance(i, s.regret[i]/regrets)
			}
			s.average[i] += weight * s.chance[i]
		}
	}
}

func (s *side) playAverage() {
	for class := range paigow.ClassCount {
		var sum float64
		for _, weight := range s.average[s.first[class]:s.first[class+1]] {
			sum += weight
		}
		for i := s.first[class]; i < s.first[class+1]; i++ {
			s.setChance(i, s.average[i]/sum)
		}
	}
}

// bestValue is the side's gain over all deals if it makes the best reply.
func (s *side) bestValue() (sum float64) {
	for class := range paigow.ClassCount {
		sum += slices.Max(s.value[s.first[class]:s.first[class+1]])
	}
	return sum
}

// purify returns one play for each class.
func (s *side) purify(ctx context.Context) ([]int, error) {
	chosen := make([]int, paigow.ClassCount)
	choose := func(class, choice int) {
		chosen[class] = choice
		for i := s.first[class]; i < s.first[class+1]; i++ {
			if i != choice {
				s.setChance(i, 0)
			}
		}
		s.setChance(choice, 1)
	}
	for class := range chosen {
		averages := s.average[s.first[class]:s.first[class+1]]
		choose(class, s.first[class]+slices.Index(averages, slices.Max(averages)))
	}

	const noise = 1e-3 // of one deal's wager: far above rounding, far below a real gain
	conceded := s.other.bestValue()
	for improved := true; improved; {
		improved = false
		for class := range chosen {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for i := s.first[class]; i < s.first[class+1]; i++ {
				before := chosen[class]
				if i == before {
					continue
				}
				choose(class, i)
				if now := s.other.bestValue(); now < conceded-noise {
					conceded, improved = now, true
				} else {
					choose(class, before)
				}
			}
		}
	}
	return chosen, nil
}
