package odds_test

import (
	"fmt"
	"log"

	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/sidebet"
)

func Example() {
	fortune := sidebet.Shipped("poker")[0]
	price, err := odds.Price(fortune)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s keeps %.4f%%\n", fortune.Name, 100*price.HouseEdge)
	// Output: fortune keeps 7.7656%
}
