package fair_test

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/paigow"
)

func TestVectors(t *testing.T) {
	var vectors []struct {
		Table, Commitment, Woodpile string
		Round                       int64
		ServerSeed                  string   `json:"server_seed"`
		ClientSeeds                 []string `json:"client_seeds"`
		Dice                        paigow.Dice
		First                       int `json:"first_position_when_the_house_banks"`
	}
	text, err := os.ReadFile("testdata/shuffle.json")
	if err != nil || json.Unmarshal(text, &vectors) != nil || len(vectors) != 3 {
		t.Fatalf("read %d vectors: %v", len(vectors), err)
	}
	for _, want := range vectors {
		seed, err := fair.ParseSeed(want.ServerSeed)
		if commitment := seed.Commitment(); err != nil || hex.EncodeToString(commitment[:]) != want.Commitment {
			t.Errorf("round %d: commitment %x, %v", want.Round, commitment, err)
		}
		stream := seed.Stream(want.Table, want.Round, want.ClientSeeds)
		woodpile := paigow.ShuffleWoodpile(stream.Shuffle)
		dice := paigow.Dice{stream.Below(6) + 1, stream.Below(6) + 1, stream.Below(6) + 1}
		if woodpile.String() != want.Woodpile || dice != want.Dice || dice.First(paigow.House, paigow.Positions) != want.First {
			t.Errorf("round %d: got %s and %s", want.Round, woodpile, dice)
		}
	}
}

// With n at three eighths of 2³², a plain remainder would put 3/4 of the draws below 2³⁰, not 2/3.
func TestBelowHasNoBias(t *testing.T) {
	const n, draws = 3 << 29, 20_000
	stream, low := fair.Seed{}.Stream("tiles", 1, nil), 0
	for range draws {
		if stream.Below(n) < 1<<30 {
			low++
		}
	}
	if share := float64(low) / draws; share < 0.65 || share > 0.68 {
		t.Errorf("%.3f of the draws were low", share)
	}
}

func TestClientSeeds(t *testing.T) {
	for seed, good := range map[string]bool{
		"": true, "lucky-8_Z": true, strings.Repeat("a", 64): true,
		strings.Repeat("a", 65): false, "a b": false, "1:2": false, "é": false, "a\n": false,
	} {
		if err := fair.CheckClientSeed(seed); (err == nil) != good {
			t.Errorf("%q: %v", seed, err)
		}
	}
}

func Example() {
	seed, _ := fair.ParseSeed("8ee89711330c1ccf39a2e65ad12bbd7df4a4a2ee857f53b4823f00fecb7bd252")
	stream := seed.Stream("tiles", 1, []string{fair.Field(1, "")})
	tiles := paigow.ShuffleWoodpile(stream.Shuffle).Tiles()
	fmt.Println("first stack:", tiles[0], tiles[1], tiles[2], tiles[3])
	fmt.Println("dice:", stream.Below(6)+1, stream.Below(6)+1, stream.Below(6)+1)
	// Output:
	// first stack: 1-6 4-4 3-3 1-3
	// dice: 4 5 6
}
