package counting

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

func tell(c *Counts, outcome paigow.Outcome) {
	*map[paigow.Outcome]*int64{paigow.Win: &c.Wins, paigow.Push: &c.Pushes, paigow.Lose: &c.Losses}[outcome]++
}

func TestEverySplitOfEveryHoldingIsAmongItsOptions(t *testing.T) {
	house := Against(houseway.Standard, fivePercent)
	for holding := range paigow.Holdings() {
		options := house.options(holding, func(paigow.Setting) Counts { return Counts{Pushes: 1} })
		for _, split := range holding.Settings() {
			for _, tapped := range []paigow.Hand{split.Front(), split.Rear()} {
				matches := 0
				for _, o := range options {
					if o.Setting.Front().Faces() == tapped.Faces() || o.Setting.Rear().Faces() == tapped.Faces() {
						matches++
					}
				}
				if matches != 1 {
					t.Fatalf("%v of %v is in %d of its options", tapped, holding, matches)
				}
			}
		}
	}
}

func TestTileOptionsGivenWhatWasSeenMatchThePlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for i, game := range everyGame() {
		var tiles []paigow.Tile
		for _, n := range random.Perm(paigow.TileCount) {
			tiles = append(tiles, paigow.Tile(n))
		}
		holding, seen, shown := must(paigow.NewHolding(tiles[:4]...)), tiles[4:4+5*i], tiles[32-i:]
		for _, o := range must(Against(houseway.Standard, game).OptionsGiven(holding, seen, shown)) {
			var want Counts
			for other := range paigow.Holdings() {
				held := other.TileSet()
				if slices.ContainsFunc(tiles[:4+len(seen)], held.Has) ||
					slices.ContainsFunc(shown, func(t paigow.Tile) bool { return !held.Has(t) }) {
					continue
				}
				if theirs := houseway.Standard.Set(other); game.Banking {
					tell(&want, -game.Rules.Ranking.Outcome(theirs, o.Setting))
				} else {
					tell(&want, game.Rules.Ranking.Outcome(o.Setting, theirs))
				}
			}
			if o.Counts != want {
				t.Errorf("%v, having seen %v and %v: got %+v, want %+v", o.Setting, seen, shown, o.Counts, want)
			}
		}
	}
}

func TestPokerOptionsGivenWhatWasSeenMatchThePlainLoop(t *testing.T) {
	for _, c := range []struct {
		rules                poker.Rules
		banking              bool
		holding, left, shown string
	}{
		{poker.Rules{}, true, "Kc Kd 9h 9s 5c 4d Ah", "Jo Ks Kh 9c 9d 2s 3s 4s 5s 7s As 2h 3h", ""},
		{poker.Rules{WheelLowest: true}, false, "Ac 2d 3h 4s 5c Qd 9h", "As 2s 3s 4h 5h 6h 7h Jo Qc Qh Td 8d", "2c 3d"},
		{poker.Rules{Variant: poker.EZ}, false, "Jo Kd 9h 7s 5c 3d 2h", "Qs Js 8s 6s 4s 2c 3c 7d 9d Th Qh Ah", "5d"},
	} {
		holding, left, shown := must(poker.ParseHolding(c.holding)), must(poker.ParseCards(c.left)), must(poker.ParseCards(c.shown))
		seen := slices.DeleteFunc(poker.Deck(), func(card poker.Card) bool {
			return slices.Contains(slices.Concat(holding.Cards(), left, shown), card)
		})
		house := must(AgainstPoker(poker.Foxwoods, c.rules, Game{Banking: c.banking}))
		options := must(house.Options(holding, seen, shown))
		want := make([]Counts, len(options))
		for chosen := range 1 << len(left) {
			cards := slices.Clone(shown)
			for i, card := range left {
				if chosen>>i&1 != 0 {
					cards = append(cards, card)
				}
			}
			if len(cards) != 7 {
				continue
			}
			theirs, _ := poker.Foxwoods.Set(must(poker.NewHolding(cards...)), c.rules)
			for i, o := range options {
				if c.banking {
					tell(&want[i], -c.rules.Outcome(theirs, o.Setting))
				} else {
					tell(&want[i], c.rules.Outcome(o.Setting, theirs))
				}
			}
		}
		for i, o := range options {
			if o.Counts != want[i] {
				t.Errorf("%v: got %+v, want %+v", o.Setting, o.Counts, want[i])
			}
		}
		if deals := must(house.Options(holding, nil, nil))[0].Counts.Deals(); deals != opposingPokerHoldings {
			t.Errorf("with nothing seen there are %d deals", deals)
		}
		if _, err := house.Options(holding, holding.Cards()[:1], nil); err == nil || !strings.Contains(err.Error(), "appears twice") {
			t.Errorf("a card both held and seen gave %v", err)
		}
	}
}
