package houseway_test

import (
	"fmt"
	"log"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

func Example() {
	holding, err := paigow.ParseHolding("6-6 4-5 2-6 5-6")
	if err != nil {
		log.Fatal(err)
	}
	setting := houseway.Standard.Set(holding)
	fmt.Println(setting.Front(), "/", setting.Rear())
	// Output: 5-6 2-6 (9) / 6-6 4-5 (Teen Wong)
}

func ExampleParse() {
	way, err := houseway.Parse("riverside.yaml", []byte(`
extends: standard
rules:
  - name: Split sevens with two tens
    tiles: [7, 7, H10, L10]
    play: split
`), nil)
	if err != nil {
		log.Fatal(err)
	}
	holding, err := paigow.ParseHolding("H7 H7 H10 L10")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(way.Set(holding), way.Rule(holding))
	// Output: 4-6 1-6 (7) / 5-5 1-6 (7) Split sevens with two tens
}
