package banked

import (
	"testing"

	"github.com/paigow/paigow/paigow"
)

// The journal keeps a setting as its faces, so those must always give the same setting again.
func TestEverySplitComesBackTheSameHoweverItIsNamed(t *testing.T) {
	var kit tiles
	for holding := range paigow.Holdings() {
		for _, setting := range holding.Settings() {
			named := kit.Show(setting, false)
			chosen, err := kit.Split(holding, named.GetRear().GetPieces(), nil)
			kept := kit.Show(chosen, false)
			again, againErr := kit.Split(holding, kept.GetFront().GetPieces(), kept.GetRear().GetPieces())
			if err != nil || againErr != nil || again != chosen || !sameFaces(chosen, setting) {
				t.Fatalf("%s was chosen as %s (%v) and came back as %s (%v)", setting, chosen, err, again, againErr)
			}
		}
	}
}
