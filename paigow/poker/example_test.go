package poker_test

import (
	"fmt"
	"log"

	"github.com/paigow/paigow/paigow/poker"
)

func Example() {
	holding, err := poker.ParseHolding("8c 8d 4h 4s Kc Jd 2h")
	if err != nil {
		log.Fatal(err)
	}
	setting, rule := poker.Foxwoods.Set(holding, poker.Rules{})
	fmt.Println(setting)
	fmt.Println(rule)
	// Output:
	// 4s 4h (Pair of fours) / 8d 8c Kc Jd 2h (Pair of eights)
	// two pairs: split them, with the lower in front
}
