//go:build long

package advice

import (
	"math"
	"testing"
)

func TestLongTenRulesImproveFoxwoods(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		forPlayer     bool
		before, after float64
	}{{true, 0.02721, 0.02589}, {false, 0.02513, 0.02693}} {
		improved, err := onFoxwoods(t).Improve(t.Context(), Goal{Rules: 10, ForPlayer: c.forPlayer}, Work{})
		if err != nil {
			t.Fatal(err)
		}
		if math.Abs(improved.Before-c.before) > 6e-6 || math.Abs(improved.After-c.after) > 6e-6 || len(improved.Way.Warnings()) > 0 {
			t.Errorf("from %v to %v, with the warnings %q", improved.Before, improved.After, improved.Way.Warnings())
		}
		if !c.forPlayer {
			continue
		}
		// The file that was written is counted apart from the search.
		counted, err := onFoxwoods(t).Odds(t.Context(), Player{Way: improved.Way}, Work{})
		if err != nil || math.Abs(counted.HouseEdge-improved.After) > 1e-12 {
			t.Errorf("the card is said to give %v, and gives %v, %v", improved.After, counted.HouseEdge, err)
		}
	}
}

func onFoxwoods(t *testing.T) *Adviser {
	t.Helper()
	terms, err := ReadTerms(Poker, nil)
	if err != nil {
		t.Fatal(err)
	}
	adviser, err := New(terms, nil)
	if err != nil {
		t.Fatal(err)
	}
	return adviser
}
