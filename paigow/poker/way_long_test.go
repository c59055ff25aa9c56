//go:build long

package poker

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestLongShippedFilesAndTheirTablesCompileClean(t *testing.T) {
	for _, way := range Ways() {
		compiled := must(ParseWay("", must(shippedFiles.ReadFile("ways/"+way.Name()+".yaml")), nil))
		if compiled.Digest() != way.Digest() {
			t.Errorf("%s changes by being compiled", way.Name())
		}
		if warnings := compiled.Warnings(); len(warnings) > 0 {
			t.Errorf("%q", warnings)
		}
	}
	var table bytes.Buffer
	must(0, Foxwoods.WriteCSV(&table))
	if must(ParseWay("", table.Bytes(), nil)).Digest() != Foxwoods.Digest() {
		t.Error("foxwoods changes by being exported")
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

func TestLongAFinalRuleStandsAndAnUndoneOneIsWarnedOf(t *testing.T) {
	const then = "then: [{name: Split them, four: any, play: pair in front}]"
	holding := must(ParseHolding("Kc Kd Kh Ks Ac Qd 2h"))
	for final, want := range map[string]Category{"true": HighCard, "false": Pair} {
		way := must(ParseWay("", append(overFoxwoods("{name: Keep, four: K, kicker: A, play: keep, final: "+final+"}"), then...), nil))
		setting, _ := way.Set(holding, Rules{})
		warned := strings.Contains(strings.Join(way.Warnings(), ""), `rule "Keep" is undone by then`)
		if setting.front.Category() != want || warned != (want == Pair) || way.Rules()[0].Undone != warned {
			t.Errorf("final: %s gives %v, and %q", final, setting, way.Warnings())
		}
	}
}

func TestLongAStoredWayIsTheSameWay(t *testing.T) {
	data := must(TrumpPlaza.MarshalBinary())
	stored := must(ParseWay("", data, nil))
	holding := must(ParseHolding("9c 9d 9h 2s 2c Ad Kh"))
	if stored.Digest() != TrumpPlaza.Digest() || stored.Name() != "trump-plaza" ||
		stored.RuleIndex(holding) != TrumpPlaza.RuleIndex(holding) {
		t.Errorf("%s came back changed", stored.Name())
	}
	for _, damaged := range [][]byte{data[:len(data)/2], slices.Concat(data[:99], []byte{^data[99]}, data[100:]),
		bytes.TrimPrefix(data, []byte{0})} {
		refused(t, new(Way).UnmarshalBinary(damaged), "the stored way is")
	}
}
