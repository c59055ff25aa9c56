package sim

import (
	"math/bits"
	"math/rand/v2"
)

// below draws evenly from 0 to n-1, by Lemire's multiply-and-reject.
func below(random *rand.PCG, n uint64) int {
	for {
		if drawn, rest := bits.Mul64(random.Uint64(), n); rest >= n || rest >= -n%n {
			return int(drawn)
		}
	}
}

// drawsPerWord keeps the product of a word's ranges under 2^48, so that a word is seldom rejected.
const drawsPerWord = 8

// A shuffler makes the first draws of a Fisher-Yates shuffle of up to 64, and
// gets several draws from each random word: they are the digits of one even
// draw below the product of their ranges (Brackett-Rozinsky and Lemire, 2024).
type shuffler struct {
	pieces      [256]uint8 // any byte is in bounds
	size, draws int
	words       [64 / drawsPerWord]struct{ product, least uint64 }
}

func newShuffler(size, draws int) (s shuffler) {
	s.size, s.draws = size, draws
	for i := range size {
		s.pieces[i] = uint8(i)
	}
	for i := range draws {
		word := &s.words[i/drawsPerWord]
		word.product = max(word.product, 1) * uint64(size-i)
		word.least = -word.product % word.product
	}
	return s
}

// shuffle makes the last pieces an even draw, whatever order they were left in.
func (s *shuffler) shuffle(random *rand.PCG) {
	left, end := uint64(s.size), uint64(s.size-s.draws)
	for _, limits := range s.words[:(s.draws+drawsPerWord-1)/drawsPerWord] {
		word := random.Uint64()
		for word*limits.product < limits.least {
			word = random.Uint64()
		}
		for stop := left - min(drawsPerWord, left-end); left > stop; {
			var j uint64
			j, word = bits.Mul64(word, left)
			left--
			s.pieces[uint8(left)], s.pieces[uint8(j)] = s.pieces[uint8(j)], s.pieces[uint8(left)]
		}
	}
}
