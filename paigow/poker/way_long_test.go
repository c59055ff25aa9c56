//go:build long

package poker

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestLongShippedFilesAndTheirTablesCompileClean(t *testing.T) {
	for _, way := range Ways() {
		compiled := must(ParseWay("", must(shippedFiles.ReadFile("ways/"+way.Name()+".yaml")), nil))
		var table bytes.Buffer
		must(0, way.WriteCSV(&table))
		if compiled.Digest() != way.Digest() || must(ParseWay("", table.Bytes(), nil)).Digest() != way.Digest() {
			t.Errorf("%s changes by being compiled or exported", way.Name())
		}
		if warnings := compiled.Warnings(); len(warnings) > 0 {
			t.Errorf("%q", warnings)
		}
	}
}

func TestLongATableOfNoiseIsTooLargeToStore(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	_, err := must(NewWay("noise", "", func(h Holding) (Setting, string) {
		settings := Rules{}.WorthPlaying(h)
		return settings[random.IntN(len(settings))], "At random"
	})).MarshalBinary()
	refused(t, err, "too irregular to store")
}
