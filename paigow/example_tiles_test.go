package paigow_test

import (
	"fmt"
	"log"

	"github.com/paigow/paigow/paigow"
)

func Example() {
	holding, err := paigow.ParseHolding("6-6 4-5 2-6 5-6")
	if err != nil {
		log.Fatal(err)
	}
	player, err := holding.ParseSplit("teen 4-5")
	if err != nil {
		log.Fatal(err)
	}
	banker, err := paigow.ParseSetting("1-6 1-1", "4-6 3-6")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(player)
	fmt.Println(paigow.GeeLast.Reason(player.Front(), banker.Front()))
	fmt.Println(paigow.GeeLast.Outcome(player, banker) == paigow.Win)
	// Output:
	// 5-6 2-6 (9) / 6-6 4-5 (Teen Wong)
	// both are 9, and Foo (5-6) outranks Ping (4-6)
	// true
}
