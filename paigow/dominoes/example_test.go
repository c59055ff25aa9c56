package dominoes_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/paigow/paigow/paigow/dominoes"
)

func Example() {
	rules, err := dominoes.ParseRules("block", map[string]string{"hand-size": "4"})
	if err != nil {
		log.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 5))
	deal, err := rules.Deal(dominoes.Match{}, random.IntN)
	if err != nil {
		log.Fatal(err)
	}
	for !deal.Over() {
		seat := deal.Turn()
		move := dominoes.DefaultBot.Move(rules, deal.View(seat), random)
		if err := deal.Apply(seat, move); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("seat %d: %s\n", seat, move)
	}
	result, _ := deal.Result()
	fmt.Println("left", result.Hands, "points", result.Points)
	// Output:
	// seat 1: lead 1-1
	// seat 2: play 1-3 on the left end, leaving 3 open
	// seat 1: play 3-4 on the left end, leaving 4 open
	// seat 2: play 1-6 on the right end, leaving 6 open
	// seat 1: play 2-6 on the right end, leaving 2 open
	// seat 2: play 2-5 on the right end, leaving 5 open
	// seat 1: pass
	// seat 2: play 3-5 on the right end, leaving 3 open
	// left [[0-1] []] points [0 1]
}
