package tileart_test

import (
	"encoding/xml"
	"fmt"
	"testing"

	"github.com/paigow/paigow/internal/tileart"
	"github.com/paigow/paigow/paigow"
)

func Example() {
	fmt.Println(tileart.Tiles(paigow.Teen.Tiles()[0]))
	// Output: <svg class="tiles" height="3em" viewBox="0 0 40 96" role="img" aria-label="6-6"><use href="#tile-6-6" x="0"/></svg>
}

func TestEveryFaceIsDefinedWithItsPips(t *testing.T) {
	var svg struct {
		Faces []struct {
			ID   string     `xml:"id,attr"`
			Pips []struct{} `xml:"circle"`
		} `xml:"defs>g"`
	}
	if err := xml.Unmarshal([]byte(tileart.Definitions()), &svg); err != nil || len(svg.Faces) != 21 {
		t.Fatalf("%d faces, %v", len(svg.Faces), err)
	}
	pips := map[string]int{}
	for _, face := range svg.Faces {
		pips[face.ID] = len(face.Pips)
	}
	for tile := range paigow.Tile(paigow.TileCount) {
		if got := pips["tile-"+tile.String()]; got != tile.Pips() {
			t.Errorf("%v is drawn with %d pips", tile, got)
		}
	}
}
