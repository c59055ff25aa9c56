//go:build long

package games_test

import "testing"

func TestLongConformance(t *testing.T) {
	t.Parallel()
	conformAtEveryGame(t, 3)
}
