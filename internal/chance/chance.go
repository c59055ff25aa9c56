// Package chance is the one shuffle by which every game is dealt.
package chance

// A Source returns a number from 0 to n−1, each equally likely, as [math/rand/v2.IntN] does.
type Source func(n int) int

// Shuffle shuffles n things from their start order. It has the form of [math/rand/v2.Shuffle].
func (below Source) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, below(i+1))
	}
}
