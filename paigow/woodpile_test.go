package paigow

import (
	"math/rand/v2"
	"testing"
)

func TestEachDeliveryDealsEveryTileOnce(t *testing.T) {
	pile := ShuffleWoodpile(rand.New(rand.NewPCG(1, 2)).Shuffle)
	for _, delivery := range Deliveries() {
		for first := range Positions {
			var dealt TileSet
			for _, holding := range pile.Deal(must(ParseDelivery(delivery.String())), first) {
				dealt |= holding.TileSet()
			}
			if dealt != 1<<TileCount-1 {
				t.Errorf("%v from %d dealt %032b", delivery, first, dealt)
			}
		}
	}
}

func TestDeliveriesTakeTheRightTiles(t *testing.T) {
	unshuffled := ShuffleWoodpile(func(int, func(int, int)) {})
	for delivery, want := range map[Delivery][3][4]Tile{
		Plain:    {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}},
		CupSay:   {{0, 1, 4, 5}, {2, 3, 6, 7}, {8, 9, 12, 13}},
		JungQuat: {{12, 13, 16, 17}, {14, 15, 18, 19}, {8, 9, 20, 21}},
		CheeYee:  {{0, 1, 28, 29}, {2, 3, 30, 31}, {4, 5, 24, 25}},
		PaiYow:   {{0, 4, 8, 12}, {16, 20, 24, 28}, {1, 5, 9, 13}},
	} {
		dealt := unshuffled.Deal(delivery, 6)
		if got := [3][4]Tile{dealt[6].tiles, dealt[7].tiles, dealt[0].tiles}; got != want {
			t.Errorf("%v: got %v, want %v", delivery, got, want)
		}
	}
}

func TestAWoodpileIsTheWholeSet(t *testing.T) {
	pile := ShuffleWoodpile(rand.New(rand.NewPCG(3, 4)).Shuffle)
	tiles := must(ParseTiles(pile.String()))
	if got := must(NewWoodpile(tiles)); got.String() != pile.String() {
		t.Errorf("got %v, want %v", got, pile)
	}
	if _, err := NewWoodpile(make([]Tile, TileCount)); err == nil {
		t.Error("32 Teens made a woodpile")
	}
}

func TestDiceCountFromTheBanker(t *testing.T) {
	for dice, want := range map[Dice]int{{3, 5, 1}: 2, {6, 6, 5}: 2, {1, 1, 1}: 4, {4, 5, 6}: 0} {
		if got := dice.First(2, Positions); got != want {
			t.Errorf("%v: got %d, want %d", dice, got, want)
		}
	}
}

func TestPipLayout(t *testing.T) {
	pips, red := 0, 0
	for tile := range Tile(TileCount) {
		places := map[[2]int]bool{}
		for _, pip := range tile.Layout() {
			places[[2]int{pip.Column, pip.Row}] = true
			if pip.Red {
				red++
			}
		}
		if len(places) != tile.Pips() {
			t.Errorf("%v has %d pips", tile, len(places))
		}
		pips += len(places)
	}
	// Twelve ones, ten fours, and half of each Teen.
	if pips != 227 || red != 12+10*4+2*6 {
		t.Errorf("%d pips, %d of them red", pips, red)
	}
}
