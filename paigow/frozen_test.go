package paigow

import (
	"crypto/sha256"
	"fmt"
	"io"
	"testing"
)

// A round stores its delivery and its ranking by name, and is replayed by
// today's code. These digests are what the names mean, so none may ever change.
func TestWhatRoundsStoreByNameIsFrozen(t *testing.T) {
	ranks := func(ranking Ranking) func(io.Writer) {
		return func(w io.Writer) {
			for high := range Tile(TileCount) {
				for low := high + 1; low < TileCount; low++ {
					fmt.Fprintln(w, high, low, ranking.Level(Hand{high, low}))
				}
			}
		}
	}
	deliveries := func(w io.Writer) {
		unshuffled := ShuffleWoodpile(func(int, func(int, int)) {})
		for _, name := range []string{"plain", "cup-say", "jung-quat", "chee-yee", "pai-yow"} {
			for _, holding := range unshuffled.Deal(must(ParseDelivery(name)), 0) {
				fmt.Fprintf(w, "%d\n", holding.TileSet())
			}
		}
	}
	for _, frozen := range []struct {
		name   string
		write  func(io.Writer)
		digest string
	}{
		{"gee-by-face=false", ranks(GeeLast), "2198d4d025745116922b9ad1"},
		{"gee-by-face=true", ranks(GeeByFace), "044bbaeb0b432da2d791d1ed"},
		{"a delivery", deliveries, "5338831571d925fc4af7e870"},
	} {
		digest := sha256.New()
		frozen.write(digest)
		if got := fmt.Sprintf("%.12x", digest.Sum(nil)); got != frozen.digest {
			t.Errorf("%s has changed (digest %s, was %s), and old rounds would fail their audit. Give the change a new name.",
				frozen.name, got, frozen.digest)
		}
	}
}
