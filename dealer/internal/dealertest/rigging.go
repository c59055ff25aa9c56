package dealertest

import (
	"fmt"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// A Wish says whether a shuffle suits a player who is alone at a position, against the house.
type Wish func(chance *fair.Stream, position int) bool

// AnyDeal is the wish of an honest player.
func AnyDeal(*fair.Stream, int) bool { return true }

func throw(chance *fair.Stream) paigow.Dice {
	return paigow.Dice{chance.Below(6) + 1, chance.Below(6) + 1, chance.Below(6) + 1}
}

// ForTiles wishes for a deal of tiles, with both holdings set the house way.
func ForTiles(suits func(player, banker paigow.Setting) bool) Wish {
	return func(chance *fair.Stream, position int) bool {
		woodpile := paigow.ShuffleWoodpile(chance.Shuffle)
		holdings := woodpile.Deal(paigow.Plain, throw(chance).First(paigow.House, paigow.Positions))
		return suits(houseway.Standard.Set(holdings[position]), houseway.Standard.Set(holdings[paigow.House]))
	}
}

// ForCards is [ForTiles] for poker.
func ForCards(suits func(player, banker poker.Setting) bool) Wish {
	return func(chance *fair.Stream, position int) bool {
		deck := poker.Deck()
		chance.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		holdings, _ := poker.Deal(deck, paigow.House, throw(chance).Total()) // the deck is whole
		player, _ := poker.Foxwoods.Set(holdings[position], poker.Rules{})
		banker, _ := poker.Foxwoods.Set(holdings[paigow.House], poker.Rules{})
		return suits(player, banker)
	}
}

// GeeJoonAndTeen is the best line of Pair Fortunes.
var GeeJoonAndTeen = ForTiles(func(player, _ paigow.Setting) bool {
	return player.Front().Name() == "Teen pair" && player.Rear().Value() == paigow.Pair
})

// PlayKnowing plays a round as someone who knows the dealer's seed: it tries client seeds until the deal suits.
func (p *Player) PlayKnowing(seed fair.Seed, bet *pb.Move, wish Wish) {
	p.t.Helper()
	view := p.View()
	request, position := api.NewAct(view, bet), int(view.GetPosition())
	for try := 0; ; try++ {
		request.ClientSeed = fmt.Sprint(try)
		if wish(seed.Stream(p.Table, view.GetRound(), []string{fair.Field(position, request.GetClientSeed())}), position) {
			break
		}
	}
	dealt, err := p.Dealer.Act(p.t.Context(), request)
	Must(p.t, err)
	_, err = p.Dealer.Act(p.t.Context(), api.NewAct(dealt.GetView(), HouseWay))
	Must(p.t, err)
}
