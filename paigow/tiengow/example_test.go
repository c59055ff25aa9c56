package tiengow_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/tiengow"
)

func Example() {
	rules, random := tiengow.DefaultRules(), rand.New(rand.NewPCG(1, 2))
	deal, _ := rules.Deal(tiengow.Bank{}, random.IntN)
	for seat := deal.Turn(); seat != 0; seat = deal.Turn() {
		_ = deal.Apply(seat, tiengow.DefaultBot.Move(rules, deal.View(seat), random))
	}
	result, _ := deal.Result()
	fmt.Println(result.NextBank.Seat == result.Winner, result.Net[0]+result.Net[1]+result.Net[2]+result.Net[3])
	// Output: true 0
}

func ExampleRules_Beats() {
	combine := func(text string) tiengow.Combination {
		tiles, _ := paigow.ParseTiles(text)
		combination, _ := tiengow.Combine(tiles...)
		return combination
	}
	play, lead := combine("6-6 4-5"), combine("1-1 2-6")
	fmt.Println(play, "beats", lead, tiengow.DefaultRules().Beats(play, lead))
	// Output: Heaven and nine 天九 beats Earth and eight 地八 true
}
