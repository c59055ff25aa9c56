package waysheet_test

import (
	"fmt"

	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow/houseway"
)

func Example() {
	rule := waysheet.Of(houseway.Standard).Rules[1]
	fmt.Printf("%d. %s\n", rule.Number, rule.Heading())
	// Output: 2. Split Gee Joon for 7/9
}
