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

// A shuffler draws the first pieces of a Fisher-Yates shuffle of up to 64, and
// gets several draws from each random word: they are the digits of one even
// draw below the product of their ranges (Brackett-Rozinsky and Lemire, 2024).
type shuffler struct {
	pieces      [64]uint8
	size, draws int
	words       [64 / drawsPerWord]struct{ product, least uint64 }
}

func newShuffler(size, draws int) (s shuffler) {
	s.size, s.draws = size, draws
	for i := range s.pieces {
		s.pieces[i] = uint8(i)
	}
	for i := range draws {
		word := &s.words[i/drawsPerWord]
		word.product = max(word.product, 1) * uint64(size-i)
		word.least = -word.product % word.product
	}
	return s
}

// shuffle makes pieces[:draws] an even draw, whatever order they were left in.
func (s *shuffler) shuffle(random *rand.PCG) {
	for from := 0; from < s.draws; from += drawsPerWord {
		word, limits := random.Uint64(), s.words[from/drawsPerWord]
		for word*limits.product < limits.least {
			word = random.Uint64()
		}
		for i, end := uint64(from), uint64(min(from+drawsPerWord, s.draws)); i < end; i++ {
			var j uint64
			j, word = bits.Mul64(word, uint64(s.size)-i)
			a, b := &s.pieces[i%64], &s.pieces[(i+j)%64]
			*a, *b = *b, *a
		}
	}
}
