package chance_test

import (
	"fmt"

	"github.com/paigow/paigow/internal/chance"
)

func Example() {
	// Each place, from the last, swaps with the one that the source names.
	below := chance.Source(func(n int) int {
		fmt.Print(n, " ")
		return 0
	})
	things := []string{"a", "b", "c", "d"}
	below.Shuffle(len(things), func(i, j int) { things[i], things[j] = things[j], things[i] })
	fmt.Println(things)
	// Output: 4 3 2 [b c d a]
}
