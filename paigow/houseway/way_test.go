package houseway

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"math/bits"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// differences counts the classes that two ways set to different strengths.
func differences(a, b *Way) (count int) {
	for class := range paigow.Class(paigow.ClassCount) {
		if !paigow.GeeLast.Equal(a.Set(class.Holding()), b.Set(class.Holding())) {
			count++
		}
	}
	return count
}

func TestStandardMatchesItsVectorsInEveryOrder(t *testing.T) {
	rows := must(csv.NewReader(bytes.NewReader(must(os.ReadFile("testdata/standard-way.csv")))).ReadAll())[1:]
	if len(rows) != paigow.ClassCount {
		t.Fatalf("%d rows", len(rows))
	}
	for _, row := range rows {
		tiles, want := must(paigow.ParseTiles(row[0])), must(paigow.ParseSetting(row[1], row[2]))
		for n := range 256 {
			a, b, c, d := n&3, n>>2&3, n>>4&3, n>>6
			if 1<<a|1<<b|1<<c|1<<d != 15 {
				continue
			}
			holding := must(paigow.NewHolding(tiles[a], tiles[b], tiles[c], tiles[d]))
			if got := Standard.Set(holding); !paigow.GeeLast.Equal(got, want) {
				t.Fatalf("%v: got %v by %q, want %v", holding, got, Standard.Rule(holding), want)
			}
		}
	}
}

func TestSettingsWorthPlaying(t *testing.T) {
	var classes [4]int
	for _, s := range situations() {
		var strengths options
		for i := range s.options {
			if s.worthPlaying>>i&1 != 0 {
				strengths |= 1 << s.EqualTo(i).First()
			}
		}
		classes[bits.OnesCount8(uint8(strengths))]++
	}
	if classes != [4]int{0, 1719, 1247, 654} {
		t.Errorf("got %v", classes)
	}
}

func TestShippedWaysAreSound(t *testing.T) {
	if files := must(shippedFiles.ReadDir("ways")); len(files) != len(Names()) {
		t.Errorf("%d files for %d names", len(files), len(Names()))
	}
	for _, name := range Names() {
		way := must(Named(name))
		if way.Name() != name || way.Description() == "" || len(way.Warnings()) > 0 {
			t.Errorf("%s: named %s, described %q, warnings:\n%s", name, way.Name(), way.Description(), strings.Join(way.Warnings(), "\n"))
		}
	}
}

func TestASplitGeeJoonPutsTheTwoFourWithTheFive(t *testing.T) {
	way := must(Parse("", []byte("{extends: standard, rules: [{pair: GJ, play: split}]}"), nil))
	if got := way.Set(must(paigow.ParseHolding("gee gee 1-4 5-5"))).Rear().Faces(); got != "1-4 2-4" {
		t.Errorf("got %s", got)
	}
}

func choicesOf(way *Way) (choices []string) {
	for class := range paigow.Class(paigow.ClassCount) {
		choices = append(choices, fmt.Sprint(way.Set(class.Holding()), way.Rule(class.Holding())))
	}
	return choices
}

func TestBinaryRoundTrip(t *testing.T) {
	for _, name := range Names() {
		way, back := must(Named(name)), new(Way)
		data := must(way.MarshalBinary())
		if err := back.UnmarshalBinary(data); err != nil || back.Name() != name || !slices.Equal(choicesOf(back), choicesOf(way)) {
			t.Errorf("%s did not come back: %v", name, err)
		}
		for _, damaged := range [][]byte{nil, data[:5], data[:len(data)-1], append(data[:len(data):len(data)], 0),
			append([]byte{2}, data[1:]...)} {
			if new(Way).UnmarshalBinary(damaged) == nil {
				t.Errorf("%s: %d damaged bytes were accepted", name, len(damaged))
			}
		}
	}
}

// Journals hold these bytes for good. Neither digest may ever change.
func TestStoredFormatIsPinned(t *testing.T) {
	order := sha256.New()
	for class := range paigow.Class(paigow.ClassCount) {
		for _, setting := range class.Holding().Settings() {
			fmt.Fprintln(order, setting.Front().Faces(), setting.Rear().Faces())
		}
	}
	if got := fmt.Sprintf("%.8x", order.Sum(nil)); got != "4a0cf8b3cfc5b691" {
		t.Errorf("the order of classes and settings has digest %s", got)
	}
	if got := fmt.Sprintf("%.8x", sha256.Sum256(must(must(Named("best-rear")).MarshalBinary()))); got != "8d0d7bf31812f2ac" {
		t.Errorf("best-rear has digest %s", got)
	}
}
