package tiengow

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

// dealOf gives each seat the tiles named, and fills its hand from the rest. Seat 1 banks.
func dealOf(options string, hands ...string) *Deal {
	rest, named := ^paigow.TileSet(0), [Seats][]paigow.Tile{}
	for i, hand := range hands {
		if hand != "" {
			named[i] = tilesOf(hand)
		}
		taken, _, _ := pick(rest, named[i])
		rest &^= taken
	}
	var order []paigow.Tile
	spare := listed(rest)
	for _, hand := range named {
		short := HandSize - len(hand)
		order, spare = slices.Concat(order, hand, spare[:short]), spare[short:]
	}
	return must(rulesOf(options).DealFrom(Bank{1, 2}, order))
}

func moveOf(text string) Move {
	return Move{tilesOf(strings.Trim(text, "[] ")), strings.Contains(text, "[")}
}

// run makes moves, with commas between them and discards in brackets. A dot discards
// tiles that the script does not name later, and each trick ends with as many as it needs.
func run(t *testing.T, d *Deal, tricks ...string) {
	t.Helper()
	for i, trick := range tricks {
		moves := strings.Split(trick, ", ")
		for _, text := range append(moves, ".", ".", ".")[:Seats] {
			var move Move
			if text != "." {
				move = moveOf(text)
			} else {
				later := strings.Join(tricks[i+1:], " ")
				legal := slices.DeleteFunc(d.View(d.Turn()).Legal, func(m Move) bool { return !m.FaceDown })
				needed := func(m Move) int {
					return len(slices.DeleteFunc(slices.Clone(m.Tiles), func(tile paigow.Tile) bool {
						return !strings.Contains(later, tile.String())
					}))
				}
				move = slices.MinFunc(legal, func(a, b Move) int { return needed(a) - needed(b) })
			}
			if err := d.Apply(d.Turn(), move); err != nil {
				t.Fatalf("%s in %q: %v", text, trick, err)
			}
		}
	}
}

func workedDeal(options string) *Deal {
	return dealOf(options, "6-6 1-1 4-4 5-5 3-3 4-6 4-5 2-6", "5-5 2-2 5-6 4-6 1-6 1-5 2-5 1-4", "4-4 1-3 3-3 1-6 1-5 3-5 3-4 2-3",
		"6-6 1-1 1-3 2-2 5-6 3-6 2-4 1-2")
}

var workedTricks = []string{
	"1-1 2-6, [1-6 4-6], [2-3 4-4], 6-6 3-6",
	"2-2, 6-6, [2-2], [3-4]",
	"4-4, [5-6], [1-6], 1-1",
	"1-2 2-4, [3-3 5-5], [1-5 5-5], [1-5 3-5]",
	"1-3, [4-5], [2-5], [1-3]",
	"5-6, [4-6], [1-4], [3-3]",
}

func TestTheWorkedDeal(t *testing.T) {
	d := workedDeal("")
	run(t, d, workedTricks[:4]...)
	if view := d.View(2); view.Bonuses != (seats{-4, -2, -2, 8}) || view.Stacks != (seats{1, 0, 0, 5}) {
		t.Errorf("after Gee Joon: %+v", view)
	}
	run(t, d, workedTricks[4:]...)
	result, over := d.Result()
	if !over || result.Stacks != (seats{1, 0, 0, 7}) || result.Net != (seats{-10, -7, -7, 24}) || result.NextBank != (Bank{4, 2}) ||
		net(result.Payments[3:]) != (seats{-6, -5, -5, 16}) {
		t.Errorf("got %+v", result)
	}
}

func TestTheLastTrickRule(t *testing.T) {
	for options, refused := range map[string]bool{"": true, "last-trick-rule=off": false} {
		d := workedDeal(options)
		run(t, d, workedTricks[:5]...)
		for _, move := range []string{"5-6", "[4-6]", "[1-4]"} {
			_ = d.Apply(d.Turn(), moveOf(move))
		}
		must := d.View(3).MustDiscard
		err := d.Apply(3, moveOf("3-3"))
		if must != refused || (err != nil) != refused || refused && !strings.Contains(err.Error(), "no stack") {
			t.Errorf("%q: %v", options, err)
		}
	}
}

func TestARefusalGivesItsReasonAndChangesNothing(t *testing.T) {
	d := workedDeal("")
	refuses := func(seat int, move Move, words string) {
		t.Helper()
		before := *d
		err := d.Apply(seat, move)
		if err == nil || !strings.Contains(err.Error(), words) || *d != before ||
			errors.Is(err, ErrNotHeld) != strings.Contains(words, "hold") {
			t.Errorf("%v: %v", move, err)
		}
	}
	refuses(2, moveOf("5-5"), "seat 1's turn")
	refuses(0, moveOf("5-5"), "seat 1's turn")
	refuses(1, moveOf("6-6 2-6"), "6-6 2-6 cannot be led")
	refuses(1, moveOf("6-6 1-1 4-4 5-5 3-3"), "one to four tiles, not 5")
	refuses(1, Move{}, "one to four tiles, not 0")
	refuses(1, moveOf("[6-6]"), "face up")
	refuses(1, moveOf("1-2"), "do not hold 1-2")
	refuses(1, moveOf("6-6 6-6"), "do not hold another 6-6")
	refuses(1, Move{Tiles: []paigow.Tile{200}}, "do not hold")
	_ = d.Apply(1, moveOf("1-1 2-6"))
	refuses(2, moveOf("[1-6]"), "2, not 1")
	refuses(2, moveOf("5-5 2-5"), "only a higher mixed pair")
}

func TestNoPairBeatsTheCivilSupremesCaptor(t *testing.T) {
	for options, refused := range map[string]bool{"": false, "civil-supreme=on": true} {
		d := dealOf(options, "1-5 1-5", "1-6 1-6", "6-6 6-6")
		if err := errors.Join(d.Apply(1, moveOf("1-5 1-5")), d.Apply(2, moveOf("1-6 1-6"))); err != nil {
			t.Fatal(err)
		}
		if err := d.Apply(3, moveOf("6-6 6-6")); (err != nil) != refused {
			t.Errorf("%q: %v", options, err)
		}
	}
}

func TestFinishesSweepsAndTheMostThatCanBeLost(t *testing.T) {
	const heaven, earth = "6-6 6-6 3-6 4-5", "1-1 1-1 2-6 3-5"
	// The banker takes six stacks, and seat 2 the seventh.
	capture := func(lead, captor, pair string) ([]string, []string) {
		return []string{
			heaven + " " + pair + " 2-2 " + captor, "1-1 " + lead, "1-1",
		}, []string{heaven, pair, "2-2, 1-1", lead + ", ., ., " + captor}
	}
	threeHands, threeTricks := capture("1-2", "2-4", "5-5 5-5")
	malletHands, malletTricks := capture("1-5", "1-6", "1-2 2-4")
	higherHands, higherTricks := capture("1-2", "2-5", "5-5 5-5")
	for _, c := range []struct {
		options       string
		hands, tricks []string
		finish        Finish
		sweep         Sweep
		want          seats
		worst         bool
	}{
		{"", []string{heaven + " " + earth}, []string{heaven, earth}, QuartetFinish, FullSweep, seats{504, -168, -168, -168}, true},
		{
			"", []string{earth + " 5-5 5-5 2-2 2-2", heaven}, []string{earth + ", " + heaven, "4-4 4-4", "1-3 1-3"}, "", FullSweep,
			seats{-48, 96, -24, -24}, false,
		},
		{
			"", []string{earth + " 5-5 5-5 6-6 4-4"}, []string{earth, "5-5 5-5", "6-6", "4-4"}, "", HalfSweep,
			seats{84, -28, -28, -28}, false,
		},
		{
			"", []string{heaven + " 5-5 5-5 2-2 1-1"}, []string{heaven, "5-5 5-5", "2-2", "1-1"}, "", FullSweep,
			seats{144, -48, -48, -48}, false,
		},
		{
			"", []string{heaven + " 5-5 5-5 2-2 1-2"}, []string{heaven, "5-5 5-5", "2-2", "1-2"}, LowestFinish, FullSweep,
			seats{264, -88, -88, -88}, false,
		},
		{
			"", []string{heaven + " 5-5 5-5 2-2 1-5"}, []string{heaven, "5-5 5-5", "2-2", "1-5"}, "", HalfSweep,
			seats{84, -28, -28, -28}, false,
		},
		{
			"civil-supreme=on", []string{heaven + " 5-5 5-5 2-2 1-5"}, []string{heaven, "5-5 5-5", "2-2", "1-5"}, LowestFinish, FullSweep,
			seats{264, -88, -88, -88}, false,
		},
		{
			"quartet-finish=2 capture=2 civil-supreme=on", []string{heaven + " 1-5 1-5 1-2 2-4"}, []string{heaven, "1-5 1-5", "1-2 2-4"},
			SupremeFinish, FullSweep, seats{276, -92, -92, -92}, true,
		},
		{
			"quartet-bonus=2 civil-supreme=on", []string{heaven + " 1-5 1-5 1-2 2-4"}, []string{"1-5 1-5", "1-2 2-4", heaven},
			QuartetFinish, FullSweep, seats{504, -168, -168, -168}, true,
		},
		{"quartet-finish=2", threeHands, threeTricks, Capture, "", seats{128, -112, -8, -8}, true},
		{"capture=off", threeHands, threeTricks, "", "", seats{50, -14, -18, -18}, false},
		{"", higherHands, higherTricks, "", "", seats{50, -14, -18, -18}, false},
		{"quartet-finish=2 civil-supreme=on", malletHands, malletTricks, Capture, "", seats{140, -116, -12, -12}, true},
		// The pair of 1-6 takes the bonus, or in the last trick captures.
		{
			"civil-supreme=on", []string{"1-5 1-5", "1-6 1-6 " + heaven + " 5-5 5-5"}, []string{"1-5 1-5, 1-6 1-6", heaven, "5-5 5-5"},
			"", FullSweep, seats{-52, 104, -26, -26}, false,
		},
		{
			"civil-supreme=on", []string{heaven + " 5-5 5-5 1-5 1-5", "1-6 1-6"}, []string{heaven, "5-5 5-5", "1-5 1-5, 1-6 1-6"},
			Capture, "", seats{-14, 30, -8, -8}, false,
		},
	} {
		d := dealOf(c.options, c.hands...)
		run(t, d, c.tricks...)
		result, _ := d.Result()
		if result.Finish != c.finish || result.Sweep != c.sweep || result.Net != c.want {
			t.Errorf("%s %q: finish %q, sweep %q, %v", c.options, c.tricks, result.Finish, result.Sweep, result.Net)
		}
		if most := d.rules.MostLoss(d.bank); c.worst && most != -slices.Min(c.want[:]) {
			t.Errorf("%s: the most that can be lost is given as %d", c.options, most)
		}
	}
}

func TestADealtWinIsShownAndTheBankerComesFirst(t *testing.T) {
	const oneRed, noRed, military = "6-6 6-6 5-5 5-5 3-3 3-3 2-2 1-5", "6-6 6-6 5-5 5-5 3-3 3-3 2-2 2-2", "3-6 4-5 2-6 3-5 2-5 3-4 1-4 2-3"
	for _, c := range []struct {
		hands []string
		sweep Sweep
		want  seats
	}{
		{[]string{oneRed, military}, OneRedPip, seats{60, -20, -20, -20}},
		{[]string{"1-1", "4-4 4-4", military, noRed}, EightMilitary, seats{-40, -20, 80, -20}},
	} {
		d := dealOf("dealt-wins=on", c.hands...)
		view := d.View(d.Turn())
		if err := d.Apply(d.Turn(), Move{Tiles: view.Hand[:1]}); err == nil || len(view.Legal) != 1 {
			t.Errorf("a dealt win may be played on: %v", view.Legal)
		}
		_ = d.Apply(d.Turn(), view.Legal[0])
		if result, _ := d.Result(); result.Sweep != c.sweep || result.Net != c.want {
			t.Errorf("got %+v", result)
		}
		if plain := dealOf("", c.hands...); len(plain.View(1).Legal) < 2 {
			t.Error("a hand wins as dealt without the option")
		}
	}
}

func randomRules(random *rand.Rand) Rules {
	rules, given := DefaultRules(), map[string]string{}
	for _, o := range rules.Sheet().Options {
		given[o.Key] = fmt.Sprint(2 + random.IntN(9))
		if o.Values != nil {
			given[o.Key] = o.Values[random.IntN(len(o.Values))]
		}
	}
	return must(ParseRules(given))
}

// stacked is the set with a few runs of it moved, which keeps pairs and families together, as a shuffle seldom does.
func stacked(random *rand.Rand) []paigow.Tile {
	order := tilesOf("6-6 6-6 3-6 4-5 1-1 1-1 2-6 3-5 4-4 4-4 2-5 3-4 1-3 1-3 1-4 2-3 1-2 2-4 1-5 1-5 1-6 1-6 5-5 5-5 3-3 3-3 2-2 " +
		"2-2 5-6 5-6 4-6 4-6")
	for range random.IntN(12) {
		size := 1 << random.IntN(3)
		a, b := size*random.IntN(len(order)/size), size*random.IntN(len(order)/size)
		for i := range size {
			order[a+i], order[b+i] = order[b+i], order[a+i]
		}
	}
	return order
}

func TestAnyDealSumsToZeroAndTakesNoMoreThanTheEscrow(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(7, 7)), map[any]bool{}
	for n := range 40_000 {
		rules, bank := randomRules(random), Bank{1 + random.IntN(Seats), 2 + random.IntN(12)}
		d := must(rules.Deal(bank, random.IntN))
		if n%4 != 0 {
			d = must(rules.DealFrom(bank, stacked(random)))
		}
		most := rules.MostLoss(bank)
		for d.turn != 0 {
			legal := d.legal()
			if up := d.faceUp(nil); len(up) > 0 && d.dealtWin == "" && random.IntN(3) > 0 {
				legal = up[len(up)-1:]
			}
			if err := d.Apply(d.turn, legal[random.IntN(len(legal))].move()); err != nil {
				t.Fatalf("deal %d: a legal move is refused: %v", n, err)
			}
		}
		result, _ := d.Result()
		lost := -slices.Min(result.Net[:])
		if sum := result.Net[0] + result.Net[1] + result.Net[2] + result.Net[3]; sum != 0 || lost > most {
			t.Fatalf("deal %d under %+v, with %d in escrow: %+v", n, rules, most, result)
		}
		if rules.lastTrickRule && result.Stacks[result.Winner-1] < 2 {
			t.Fatalf("deal %d is won with one stack: %+v", n, result)
		}
		seen[result.Finish] = true
		seen[result.Sweep] = true
		seen[lost == most] = true
	}
	if len(seen) != 5+7+2 {
		t.Errorf("not every finish, sweep and the whole escrow came up: %v", seen)
	}
}

func TestJustTheListedMovesAreLegal(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 60 {
		for d := must(randomRules(random).DealFrom(Bank{1, 2}, stacked(random))); d.turn != 0; {
			legal := d.View(d.turn).Legal
			hand := d.hands[d.turn-1]
			accepted := map[string]bool{}
			for part := hand; part != 0; part = (part - 1) & hand {
				for _, move := range []Move{{listed(part), false}, {listed(part), true}} {
					if trial := *d; trial.Apply(d.turn, move) == nil {
						accepted[fmt.Sprint(move)] = true
					}
				}
			}
			if len(accepted) != len(legal) || slices.ContainsFunc(legal, func(m Move) bool { return !accepted[fmt.Sprint(m)] }) {
				t.Fatalf("listed are %v, and accepted %v", legal, accepted)
			}
			_ = d.Apply(d.turn, legal[random.IntN(len(legal))])
		}
	}
}

func TestDiscardsAreHiddenUntilTheDealEnds(t *testing.T) {
	// Seat 2 throws the same tiles away in another order.
	swap := strings.NewReplacer("[2-2], [3-4]", "[5-6], [3-4]", "4-4, [5-6]", "4-4, [2-2]")
	one, other := workedDeal(""), workedDeal("")
	for i, trick := range workedTricks {
		run(t, one, trick)
		run(t, other, swap.Replace(trick))
		for seat := range Seats + 1 {
			if hidden := i == 0 || seat != 2 && i < len(workedTricks)-1; reflect.DeepEqual(one.View(seat), other.View(seat)) != hidden {
				t.Errorf("after trick %d, seat %d sees %v and %v", i+1, seat, one.View(seat), other.View(seat))
			}
		}
	}
}
