package dominoes

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestEveryTileThatCannotBeLaidHasAReasonAndEveryPlayMeetsItsEndsNeeds(t *testing.T) {
	for _, game := range Games() {
		rules, err := ParseRules(game, nil)
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 20 {
			deal, err := rules.Deal(Match{}, random.IntN)
			if err != nil {
				t.Fatal(err)
			}
			for !deal.Over() {
				view := deal.View(deal.Turn())
				for _, tile := range view.Hand {
					lays := slices.ContainsFunc(view.Legal, func(m Move) bool { return m.lays() && m.Tile == tile })
					if why := deal.WhyNot(tile); lays != (why == "") || strings.Contains(why, "you must play when you can") {
						t.Fatalf("%s: of %s it says %q, where the moves are %v", game, tile, why, view.Legal)
					}
				}
				move := RandomBot.Move(rules, view, random)
				needs, words := deal.Needs(move.At)
				wild := strings.HasSuffix(words, "matador") && rules.isMatador(move.Tile)
				if move.Kind == Play && !wild && !slices.Contains(needs, int(move.Tile.other(move.Open))) {
					t.Fatalf("%s: one may %s, which is said to take %s", game, move, words)
				}
				if why := deal.Why(move); !strings.HasSuffix(why, ".") || strings.Contains(why, " 0 pips") {
					t.Fatalf("%s: what speaks for %s is %q", game, move, why)
				}
				if err := deal.Apply(view.Seat, move); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
