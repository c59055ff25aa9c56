package advice_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paigow/paigow/paigow/advice"
)

func Example() {
	terms, err := advice.ReadTerms(advice.Tiles, map[string]string{"preset": "california"})
	if err != nil {
		log.Fatal(err)
	}
	adviser, err := advice.New(terms, nil) // the usual house way
	if err != nil {
		log.Fatal(err)
	}
	play, _ := adviser.Set("6-6 4-5 2-6 5-6")
	fmt.Println(play.Setting)

	odds, _ := adviser.Odds(context.Background(), advice.Player{}, advice.Work{})
	fmt.Printf("%.3f%% with %s\n", 100*odds.HouseEdge, adviser.Terms().Charge())
	// Output:
	// 5-6 2-6 (9) / 6-6 4-5 (Teen Wong)
	// 4.942% with a fee of 1.00 on a wager of 25.00, Gee Joon by face
}
