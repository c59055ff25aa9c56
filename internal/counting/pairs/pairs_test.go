package pairs

import (
	"reflect"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// sevenCardStraightFlushes lists all 228, each with a bit for each of its cards.
func sevenCardStraightFlushes(t *testing.T) map[poker.Holding]uint64 {
	all := map[poker.Holding]uint64{}
	for suit := range 4 {
		for lowest := -1; lowest <= 6; lowest++ {
			for wild := range 8 {
				var cards []poker.Card
				var set uint64
				for i := range 7 {
					card := poker.Card((lowest+i+13)%13*4 + suit)
					if i == wild {
						card = poker.Joker
					}
					cards = append(cards, card)
					set |= 1 << card
				}
				holding, err := poker.NewHolding(cards...)
				if err != nil {
					t.Fatal(err)
				}
				all[holding] = set
			}
		}
	}
	return all
}

func TestDealsOfCardsAreAsCountedOneByOne(t *testing.T) {
	t.Parallel()
	rare := sevenCardStraightFlushes(t)
	kinds := make(Kinds, poker.ClassCount)
	for holding, set := range rare {
		kinds[holding.Class()] = 1 + int(set>>poker.Joker)
	}
	// Each row and each column adds up to its holdings, times those of the 46 cards that are left.
	const left = 53_524_680
	want := [][]int64{{(poker.Holdings - 2*228) * left, 32 * left, 196 * left}, {32 * left, 0, 0}, {196 * left, 0, 0}}
	for one, oneSet := range rare {
		for other, otherSet := range rare {
			if oneSet&otherSet == 0 {
				i, j := kinds[one.Class()], kinds[other.Class()]
				want[i][j]++
				want[i][0]--
				want[0][j]--
				want[0][0]++
			}
		}
	}
	if got := OfCards(kinds, kinds); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDealsOfTiles(t *testing.T) {
	t.Parallel()
	teen, _ := paigow.ParseTile("6-6")
	teens := make(Kinds, paigow.ClassCount)
	for class := range paigow.Class(paigow.ClassCount) {
		for _, tile := range class.Holding().Tiles() {
			if tile.Face() == teen.Face() {
				teens[class]++
			}
		}
	}
	// One Teen each: 2 ways to share them, C(30,3) for the player's other tiles and C(27,3) for the banker's.
	got := OfTiles(teens, teens)
	if got[1][1] != 2*4060*2925 || got[2][1] != 0 || got[0][0] != 27_405*14_950 || got[0][2] != 27_405*325 {
		t.Errorf("got %v", got)
	}
}
