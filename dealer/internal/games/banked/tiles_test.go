package banked

import (
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

// The journal keeps a setting as its faces, so those must always give the same setting again.
func TestEverySplitComesBackTheSameHoweverItIsNamed(t *testing.T) {
	var kit tiles
	for holding := range paigow.Holdings() {
		for _, setting := range holding.Settings() {
			named := kit.Show(setting)
			chosen, err := kit.Split(holding, named.GetRear().GetPieces(), nil)
			kept := kit.Show(chosen)
			again, againErr := kit.Split(holding, kept.GetFront().GetPieces(), kept.GetRear().GetPieces())
			if err != nil || againErr != nil || again != chosen || !sameFaces(chosen, setting) {
				t.Fatalf("%s was chosen as %s (%v) and came back as %s (%v)", setting, chosen, err, again, againErr)
			}
		}
	}
}

func TestElevenAndTwelveInAMoveAreWhicheverTilesAreHeld(t *testing.T) {
	for _, c := range []struct{ holding, hand, want string }{
		{"1-1 4-4 5-5 2-6", "11 H8", "1-1 4-4"},
		{"5-6 4-4 5-5 2-6", "11 H8", "4-4 5-6"},
		{"1-1 1-1 5-6 5-6", "11 11", "5-6 5-6"},
		{"1-1 5-6 4-5 2-6", "11 45", "1-1 4-5"},
		{"1-1 5-6 4-4 2-6", "11 H8", "could be halves or pips"},
		{"6-6 4-4 5-5 2-6", "11 H8", "1-1"},
	} {
		holding, err := paigow.ParseHolding(c.holding)
		if err != nil {
			t.Fatal(err)
		}
		setting, err := tiles{}.Split(holding, strings.Fields(c.hand), nil)
		got := setting.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s of %s gives %s, want %s", c.hand, c.holding, got, c.want)
		}
	}
}
