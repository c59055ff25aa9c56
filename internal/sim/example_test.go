package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paigow/paigow/internal/sim"
	"github.com/paigow/paigow/paigow"
)

func Example() {
	result, err := sim.Simulation{
		Game:  sim.Tiles{},
		Rules: paigow.DefaultRules(),
		Plan:  sim.Plan{Rounds: 1_000_000, Seed: 1, Seats: 1, Wager: 25_00},
	}.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	low, high := result.HouseEdge().Interval()
	fmt.Printf("the house edge is between %.3f and %.3f\n", low, high)
	// Output: the house edge is between 0.024 and 0.027
}
