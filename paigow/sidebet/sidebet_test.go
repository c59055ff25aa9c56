package sidebet_test

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

func Example() {
	bet, err := sidebet.New(paigow.PayTable{Name: "dragon", PayLines: []paigow.PayLine{
		{Name: "Teen and Day", Pays: "7 to 2", When: map[string]string{"tiles": "teen, day"}},
	}})
	if err != nil {
		log.Fatal(err)
	}
	holding, _ := paigow.ParseHolding("6-6 1-1 4-5 2-6")
	line, _ := bet.OnTiles(holding, paigow.Holding{})
	fmt.Println(line.Name, "wins", line.Pays.On(1_01))
	// Output: Teen and Day wins 3.53
}

func TestPayouts(t *testing.T) {
	for text, want := range map[string]string{
		"3": "3 to 1", "7 to 2": "7 to 2", "14:4": "7 to 2", "7/2": "7 to 2", "3.5": "7 to 2", "1.25": "5 to 4", "Push": "push",
		"025": "25 to 1",
		"0":   "", "-1": "", "7 for 2": "", "1.000": "", "7,5": "", "1 to 0": "", "100001": "", "": "",
	} {
		if got, err := sidebet.ParsePayout(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q is read as %v, %v", text, got, err)
		}
	}
}

// paying gives a shipped line other pays.
func paying(table paigow.PayTable, line, pays string) paigow.PayTable {
	table.PayLines = slices.DeleteFunc(table.PayLines, func(l paigow.PayLine) bool { return l.Name == line })
	table.PayLines = append(table.PayLines, paigow.PayLine{Name: line, Pays: pays})
	return table
}

func fortune() paigow.PayTable { return sidebet.Shipped("poker")[0] }

func holdingsOf(t *testing.T, table paigow.PayTable) (counts []int64) {
	price, err := odds.Price(table)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range price.Lines {
		counts = append(counts, line.Holdings)
	}
	return counts
}

func TestFortuneCountedByClassIsAsPublished(t *testing.T) {
	want := holdingsOf(t, fortune())
	// With a line added, the published counts are not used.
	if got := holdingsOf(t, paying(fortune(), "three-pair", "push")); !slices.Equal(got[:len(want)], want) {
		t.Errorf("got %v, want %v", got, want)
	}
	kept := int64(poker.Holdings)
	for i, line := range betOf(t, fortune()).Lines() {
		kept -= want[i] * (line.Pays.Win + 1)
	}
	if kept != 11_970_096 {
		t.Errorf("the house keeps %d of %d, want the published 11970096", kept, poker.Holdings)
	}
}

func TestADroppedLineFallsToTheNextThatFits(t *testing.T) {
	if got := holdingsOf(t, paying(fortune(), "royal-flush", "drop")); got[4] != 26_020+184_644 {
		t.Errorf("got %v", got)
	}
	if got := holdingsOf(t, paying(sidebet.Shipped("tiles")[0], "mixed-pair", "drop")); got[3] != 1_680+4_620 {
		t.Errorf("got %v", got)
	}
}

func TestAnOwnBetIsPricedExactly(t *testing.T) {
	price, err := odds.Price(paigow.PayTable{Name: "ours", PayLines: []paigow.PayLine{
		{Name: "Teen and Day", Pays: "7 to 2", When: map[string]string{"tiles": "teen day"}},
		{Name: "Teen", Pays: "push", When: map[string]string{"tiles": "12"}},
	}})
	// C(32,4) - 2 C(30,4) + C(28,4) have both, and C(30,4) have no Teen.
	const both, noTeen = 35_960 - 2*27_405 + 20_475, 27_405
	if err != nil || price.Wins != both || price.Pushes != 35_960-both-noTeen ||
		math.Abs(price.HouseEdge-(noTeen-3.5*both)/35_960) > 1e-15 {
		t.Errorf("got %+v, %v", price, err)
	}
}

func TestFaultyBets(t *testing.T) {
	gong := paigow.PayLine{Name: "Gong", Pays: "2", When: map[string]string{"if": "making gong"}}
	for want, table := range map[string]paigow.PayTable{
		"two lines named":      {PayLines: []paigow.PayLine{gong, gong}},
		"which holdings make":  {PayLines: []paigow.PayLine{gong, {Name: "Wong", Pays: "3"}}},
		"not both":             {Bet: "bonanza", PayLines: []paigow.PayLine{gong}},
		`unknown play "making`: {Game: "poker", PayLines: []paigow.PayLine{gong}},
		"needs game: poker": {PayLines: []paigow.PayLine{{Name: "Three pairs", Pays: "3",
			When: map[string]string{"hand": "three pairs"}}}},
		"at most 24 lines": {PayLines: slices.Repeat([]paigow.PayLine{gong}, 25)},
		"write drop":       {Bet: "fortune"},
	} {
		table.Name = "ours"
		if _, err := sidebet.New(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
