package suspecting

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
)

// Swapping cannot change which pieces two players hold between them, only who holds which.
// In fair play every way of splitting those pieces is as likely as the one that was recorded.

// A split is the grades of a player's holding and of their companion's.
type split [2]uint8

// splits are the real one, and then some at random.
type splits [1 + randomSplits]split

const randomSplits = 15

// splitsOf draws on the pieces and the round's number alone, so that the order of the rows has no bearing.
func splitsOf(s *checking.Sighting, other *record.Row) (all splits) {
	deck := s.Table.Deck()
	grades := deck.Grades().OfClass
	// The round's pieces could all be dealt, so nothing here fails.
	theirs, _ := s.Table.Setting(other.Hands)
	all[0] = split{s.Grade, grades[theirs.Class]}
	var both uint64
	for _, named := range [...]bool{false, true} {
		both, _, _ = s.Table.Take(both, s.Row.Hands, named)
		both, _, _ = s.Table.Take(both, other.Hands, named)
	}
	pieces := make([]uint8, 0, 2*deck.Holding)
	for left := both; left != 0; left &= left - 1 {
		pieces = append(pieces, uint8(bits.TrailingZeros64(left)))
	}
	random := rand.New(rand.NewPCG(both, uint64(s.Round)))
	for n := range randomSplits {
		for i := range deck.Holding {
			j := i + random.IntN(len(pieces)-i)
			pieces[i], pieces[j] = pieces[j], pieces[i]
		}
		all[1+n] = split{grades[deck.ClassOf(pieces[:deck.Holding])], grades[deck.ClassOf(pieces[deck.Holding:])]}
	}
	return all
}

// atRandom gives the mean and the variance of the random splits' scores.
func (s *splits) atRandom(a aim) (mean, variance float64) {
	var sum, squares int
	for _, one := range s[1:] {
		sum += a.score(one)
		squares += a.score(one) * a.score(one)
	}
	mean = float64(sum) / randomSplits
	return mean, (float64(squares) - mean*float64(sum)) / (randomSplits - 1)
}

// An aim is what a swap is for.
type aim int

const (
	helpBoth aim = iota
	// helpPlayer may be at the cost of a companion who bets little.
	helpPlayer
	aims
)

func (a aim) score(s split) int {
	if a == helpBoth {
		return int(s[0]) + int(s[1])
	}
	return int(s[0])
}

// fairScore is the mean of a fair deal.
func (a aim) fairScore(grades *game.Grades) float64 {
	if a == helpBoth {
		return 2 * grades.Mean
	}
	return grades.Mean
}

// slopes say how strongly a couple might favour the splits with higher scores, from a swap now and then to the best in every round.
var slopes = [...]float64{0.002, 0.004, 0.008, 0.016, 0.032, 0.064}

// favours has exp(slope * score), by score and by slope.
var favours = sync.OnceValue(func() *[2*math.MaxUint8 + 1][len(slopes)]float64 {
	var table [2*math.MaxUint8 + 1][len(slopes)]float64
	for score := range table {
		for i, slope := range slopes {
			table[score][i] = math.Exp(slope * float64(score))
		}
	}
	return &table
})

// A sharing is how a couple's pieces were split, in all their rounds together.
type sharing struct {
	rounds int
	byAim  [aims]scores
}

// scores add up, round by round, those of one aim.
type scores struct {
	// logRatios are by slope. Each ratio is the real split's favour over the mean of all, and so has a mean of 1 in fair play.
	logRatios [len(slopes)]float64
	real      float64
	// These are of the random splits: their mean, its square, and their variance.
	means, squares, variances float64
}

func (s *sharing) add(all splits) {
	s.rounds++
	table := favours()
	for a := range aims {
		own := &s.byAim[a]
		var sums [len(slopes)]float64
		for _, one := range all {
			for i, favour := range &table[a.score(one)] {
				sums[i] += favour
			}
		}
		for i, favour := range &table[a.score(all[0])] {
			own.logRatios[i] += math.Log(favour * float64(len(all)) / sums[i])
		}
		mean, variance := all.atRandom(a)
		own.real += float64(a.score(all[0]))
		own.means += mean
		own.squares += mean * mean
		own.variances += variance
	}
}

// test gives the logarithm of the likelihood ratio for swapping, averaged over the slopes, with the aim that has the most.
func (s *sharing) test(grades *game.Grades) (evidence float64, best aim) {
	for a := range aims {
		own := &s.byAim[a]
		found := floats.LogSumExp(own.logRatios[:]) - math.Log(float64(len(slopes)))
		if found > evidence && own.hadOrdinaryPieces(float64(s.rounds), a.fairScore(grades)) {
			evidence, best = found, a
		}
	}
	return evidence, best
}

// hadOrdinaryPieces tells swapping from being dealt good holdings, which also beat a random split of themselves.
// Good holdings are made of good pieces, so a part of their surplus is left after a random split. None of a swap's is.
func (s *scores) hadOrdinaryPieces(rounds, fairScore float64) bool {
	const leastShortfall = 4 // standard deviations
	within := s.variances / rounds
	noise := within / randomSplits
	mean := s.means / rounds
	between := max(s.squares/rounds-mean*mean-noise, 0)
	part := between / (between + within)
	left := s.means - rounds*fairScore
	// One who is given the best of seven leaves each of the other six the worse by a sixth of the gain.
	ifDealt := 5.0 / 6 * part * (s.real - rounds*fairScore)
	return left < ifDealt/2 && ifDealt-left > leastShortfall*math.Sqrt(rounds*(part*within+noise))
}
