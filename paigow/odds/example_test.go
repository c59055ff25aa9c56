package odds_test

import (
	"fmt"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
)

func Example() {
	game := odds.Game{Rules: paigow.DefaultRules()}
	house := odds.Against(houseway.Standard, game)
	fmt.Printf("house way: %.4f\n", game.HouseEdge(house.Exact(houseway.Standard)))
	fmt.Printf("expert:    %.4f\n", game.HouseEdge(house.Exact(house.BestReply())))
	// Output:
	// house way: 0.0242
	// expert:    0.0157
}
