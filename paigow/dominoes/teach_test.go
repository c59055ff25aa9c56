package dominoes

import (
	"fmt"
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
					if why := deal.WhyNot(tile).String(); lays != (why == "") || strings.Contains(why, "you must play when you can") {
						t.Fatalf("%s: of %s it says %q, where the moves are %v", game, tile, why, view.Legal)
					}
				}
				move := RandomBot.Move(rules, view, random)
				needs, words := deal.Needs(move.At)
				wild := strings.HasSuffix(words.String(), "matador") && rules.isMatador(move.Tile)
				if move.Kind == Play && !wild && !slices.Contains(needs, int(move.Tile.other(move.Open))) {
					t.Fatalf("%s: one may %s, which is said to take %s", game, move, words)
				}
				if why := deal.Why(move).String(); !strings.HasSuffix(why, ".") || strings.Contains(why, " 0 pips") {
					t.Fatalf("%s: what speaks for %s is %q", game, move, why)
				}
				if err := deal.Apply(view.Seat, move); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestAnEndOfTheLineIsNamedByATileThatOnlyItHas(t *testing.T) {
	for _, game := range Games() {
		rules, err := ParseRules(game, nil)
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(3, 4))
		for range 10 {
			deal, err := rules.Deal(Match{}, random.IntN)
			if err != nil {
				t.Fatal(err)
			}
			for !deal.Over() {
				view := deal.View(deal.Turn())
				checkEndNames(t, deal, view)
				if err := deal.Apply(view.Seat, RandomBot.Move(rules, view, random)); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func checkEndNames(t *testing.T, deal *Deal, view View) {
	t.Helper()
	named := map[string]bool{}
	for _, train := range view.Trains {
		for _, end := range train.Ends {
			name := deal.SayEnd(end.At).String()
			if named[name] {
				t.Fatalf("two ends are %s in\n%s", name, drawn(view))
			}
			named[name] = true
			if train.ID != Line && train.From == nil || len(train.Tiles) == 0 {
				continue
			}
			outer := train.Tiles[when(end.At.Side == Left, 0, len(train.Tiles)-1)]
			byTile := fmt.Sprintf("the %d-%d end", min(outer.Left, outer.Right), max(outer.Left, outer.Right))
			// Only the first tile, or a spinner with a free arm, is at two ends.
			if isShared := train.ID == Line && len(train.Tiles) == 1 || outer.Spinner; name != byTile && !isShared {
				t.Fatalf("%s is called %s in\n%s", end.At, name, drawn(view))
			}
		}
	}
}
