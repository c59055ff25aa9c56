package option_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/paigow/paigow/internal/option"
)

func newSheet() option.Sheet {
	return option.Sheet{
		Options: option.Set{
			option.Flag("flag", new(bool), ""),
			option.Choice("choice", new("one"), []string{"one", "two"}, ""),
			option.Named("named", new(true), []bool{false, true}, []string{"up", "down"}, ""),
			option.Number("number", new(3), 2, 9, ""),
			option.Number("only", new(4), 4, 4, ""),
			option.Limit("limit", new(0), 100, ""),
			option.Text("text", new("x"), ""),
			option.Number("later", new(0), 0, 9, ""),
		},
		Presets: map[string]map[string]string{"big": {"number": "9", "limit": "100"}, "usual": {}},
	}
}

func pairs(text string) map[string]string {
	given := map[string]string{}
	for pair := range strings.SplitSeq(text, ",") {
		key, value, _ := strings.Cut(pair, "=")
		given[key] = value
	}
	return given
}

func TestWhatIsReadIsWrittenOneWay(t *testing.T) {
	for given, want := range map[string]string{
		"flag=1": "flag=true", "flag=YES": "flag=true", "flag=T": "flag=true", "flag=off": "flag=false",
		"choice= Two ": "choice=two", "named=UP": "named=up", "number=+09": "number=9", "text= A b": "text=A b",
		"limit=7": "limit=7", "preset=big,limit=None": "limit=none,number=9", "preset= BIG": "limit=100,number=9",
		"later=5": "later=5", "later=0": "later=0", "preset=usual": "flag=false",
	} {
		sheet, written := newSheet(), pairs("flag=false,choice=one,named=down,number=3,only=4,limit=none,text=x,later=0,"+want)
		if err := sheet.Read(pairs(given)); err != nil || fmt.Sprint(sheet.Options.Values()) != fmt.Sprint(written) {
			t.Errorf("%s gave %v, %v; want %v", given, sheet.Options.Values(), err, written)
		}
	}
}

func TestARefusalNamesTheOptionAndWhatItTakes(t *testing.T) {
	for given, want := range map[string]string{
		"flag=maybe":   `option flag: "maybe" is not true or false`,
		"choice=":      `option choice: "" is not one of one, two`,
		"number=1":     `option number: "1" is not a number from 2 to 9`,
		"number=2.5":   `option number: "2.5" is not a number from 2 to 9`,
		"only=3":       `option only: it can only be 4, not "3"`,
		"limit=0":      `option limit: "0" is not a number from 1 to 100, or none`,
		"preset=small": `option preset: "small" is not one of big, usual`,
		"colour=red":   `there is no option "colour": choose from choice, flag, later, limit, named, number, only, preset, text`,
	} {
		if err := newSheet().Read(pairs(given)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", given, err, want)
		}
	}
}

func TestCompleteSeesAPresetsOptionsAndMayRefuse(t *testing.T) {
	sheet, given := newSheet(), pairs("preset=BIG,number=2")
	sheet.Complete = func(all map[string]string) error { return errors.New(fmt.Sprint(all)) }
	if err := sheet.Read(given); err == nil || err.Error() != "map[limit:100 number:2 preset:big]" {
		t.Errorf("got %v", err)
	}
	if fmt.Sprint(given) != "map[number:2 preset:BIG]" {
		t.Errorf("the caller's options became %v", given)
	}
}

func TestTheListHasDefaultsAndThePresets(t *testing.T) {
	list := newSheet().List()
	limit, preset := list[5], list[len(list)-1]
	if limit.Default != "none" || fmt.Sprint(preset.Values) != "[big usual]" ||
		!strings.HasSuffix(preset.Description, "big sets limit=100, number=9.") {
		t.Errorf("got %+v and %+v", limit, preset)
	}
}
