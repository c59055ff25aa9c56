package risk

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/internal/workers"
	"github.com/paigow/paigow/paigow"
)

const (
	// A line with less chance than rareChance is dealt on purpose, and weighed by its exact chance.
	rareChance = 1.0 / 500
	// blockRounds is the rounds of one block of work.
	blockRounds = 2048
	// Each rare stratum has one block for every so many ordinary rounds.
	roundsPerRareBlock = 250_000
)

// A rareLine is one line of one of a table's side bets, by their indexes.
type rareLine struct {
	bet, line int
	chance    float64
}

// A stratum is a kind of round that is dealt apart from the others. The first is the rounds with no rare line.
// In each other, one seat is dealt a rare line, and no seat makes a rarer one.
type stratum struct {
	// rare is the line's index among the rare ones, which are listed rarest first. In the first stratum it is noLine.
	rare, seat int
	// weight is the line's chance, times the seats that this seat stands for.
	weight float64
	dealt  map[result]int64
}

// A result is what a round came to.
type result struct {
	won paigow.Cents
	// makers counts the seats that made the stratum's line, since the round could have been drawn for any of them.
	// It is 0 for a round that belongs to another stratum, and otherwise 1 in the first.
	makers int
}

// A sampler deals one table's strata.
type sampler struct {
	*Table
	rare   []rareLine
	strata []stratum
}

func newSampler(t *Table) *sampler {
	s := &sampler{Table: t, strata: []stratum{{rare: noLine, dealt: map[result]int64{}}}}
	for i, bet := range t.SideBets {
		for j, line := range bet.Lines {
			if line.Chance > 0 && line.Chance < rareChance {
				s.rare = append(s.rare, rareLine{bet: i, line: j, chance: line.Chance})
			}
		}
	}
	slices.SortStableFunc(s.rare, func(a, b rareLine) int { return cmp.Compare(a.chance, b.chance) })
	for i, line := range s.rare {
		s.strata = append(s.strata, stratum{rare: i, weight: line.chance, dealt: map[result]int64{}})
		if t.Seats > 1 {
			// The second seat stands for all but the first.
			s.strata = append(s.strata, stratum{rare: i, seat: 1, weight: line.chance * float64(t.Seats-1), dealt: map[result]int64{}})
		}
	}
	return s
}

// Deal plays so many rounds, and some more for each rare line. The same seed gives the same sample on any number of workers.
func (t Table) Deal(ctx context.Context, rounds int64, seed uint64, work counting.Work) (Sample, error) {
	type block struct {
		stratum int
		dealt   map[result]int64
	}
	s := newSampler(&t)
	rareStrata := int64(len(s.strata) - 1)
	rareBlocks := rareStrata * workers.BlocksOf(rounds, roundsPerRareBlock)
	blocks := rareBlocks + workers.BlocksOf(rounds, blockRounds)
	done := 0
	err := workers.Job[block]{
		Blocks:  blocks,
		Workers: work.Workers,
		Do: func(_ int, number int64) (b block, err error) {
			size := min(blockRounds, rounds-(number-rareBlocks)*blockRounds)
			if number < rareBlocks {
				b.stratum = int(number%rareStrata) + 1
				size = blockRounds
			}
			var source rand.PCG
			workers.Seed(&source, seed, number)
			b.dealt, err = s.play(&s.strata[b.stratum], size, rand.New(&source))
			return b, err
		},
		Collect: func(b block) {
			for result, times := range b.dealt {
				s.strata[b.stratum].dealt[result] += times
			}
			done++
			if work.Progress != nil {
				work.Progress(float64(done) / float64(blocks))
			}
		},
	}.Run(ctx)
	if err != nil {
		return Sample{}, err
	}
	return newSample(s.strata), nil
}

func (s *sampler) play(of *stratum, rounds int64, random *rand.Rand) (map[result]int64, error) {
	pieces := make([]uint8, s.Game.pieces)
	for i := range pieces {
		pieces[i] = uint8(i)
	}
	r := round{lines: make([][mostSeats]int, len(s.SideBets))}
	dealt := map[result]int64{}
	for range rounds {
		if of.rare == noLine {
			shuffle(pieces, s.Game.held*(s.Seats+1), random)
		} else if err := s.stack(pieces, of, random); err != nil {
			return nil, err
		}
		s.Game.judge(pieces, s.Table, &r)
		dealt[result{won: s.settle(&r, random), makers: s.makers(of, &r)}]++
	}
	return dealt, nil
}

// shuffle makes the first so many pieces an even draw from them all.
func shuffle(pieces []uint8, drawn int, random *rand.Rand) {
	for i := range drawn {
		j := i + random.IntN(len(pieces)-i)
		pieces[i], pieces[j] = pieces[j], pieces[i]
	}
}

// stack deals a stratum's line to its seat, and the other pieces at random.
func (s *sampler) stack(pieces []uint8, of *stratum, random *rand.Rand) error {
	line := s.rare[of.rare]
	own, bankers, err := s.SideBets[line.bet].Examples().Draw(line.line, random)
	if err != nil {
		return err
	}
	rest := slices.DeleteFunc(slices.Clone(pieces), func(piece uint8) bool {
		return slices.Contains(own, piece) || slices.Contains(bankers, piece)
	})
	shuffle(rest, len(rest), random)
	rest = slices.Insert(rest, paigow.House, bankers...)
	copy(pieces, slices.Insert(rest, s.Game.held*(of.seat+1), own...))
	return nil
}

func (s *sampler) makers(of *stratum, r *round) int {
	for i, rare := range s.rare {
		makers := 0
		for _, line := range r.lines[rare.bet][:s.Seats] {
			if line == rare.line {
				makers++
			}
		}
		if i == of.rare {
			return makers
		}
		if makers > 0 {
			return 0
		}
	}
	return 1
}
