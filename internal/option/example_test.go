package option_test

import (
	"fmt"

	"github.com/paigow/paigow/internal/option"
)

func Example() {
	seats, jokers := 2, false
	sheet := option.Sheet{
		Options: option.Set{
			option.Number("seats", &seats, 2, 6, "The number of players."),
			option.Flag("jokers", &jokers, "Jokers are wild."),
		},
		Presets: map[string]map[string]string{"party": {"seats": "6", "jokers": "true"}},
	}
	err := sheet.Read(map[string]string{"preset": "party", "seats": "5"})
	fmt.Println(sheet.Options.Values(), err)
	fmt.Println(sheet.Read(map[string]string{"seats": "9"}))
	// Output:
	// map[jokers:true seats:5] <nil>
	// option seats: "9" is not a number from 2 to 6
}
