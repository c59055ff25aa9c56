package dominoes

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow/option"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15)) }

// parseTable reads a game and its options, such as "draw seats=3".
func parseTable(table string) (*Rules, error) {
	words, options := strings.Fields(table), map[string]string{}
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		options[key] = value
	}
	return ParseRules(words[0], options)
}

func rulesOf(table string) *Rules { return must(parseTable(table)) }

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one that says %q", err, want)
	}
}

// randomRules gives about half of a game's options a value, and tries again until they work together.
func randomRules(g *game, random *rand.Rand) *Rules {
	numbers := map[string][]string{
		"seats": {"2", "3", "4", "4", "5", "7", "10"}, "hand-size": {"1", "2", "3", "5", "7", "14"}, "deals": {"1", "2", "3"}, "target": {"1", "30"},
	}
	for {
		rules, sheet, _ := g.newSheet()
		options := map[string]string{}
		for _, o := range sheet.List() {
			choices := numbers[o.Key]
			if choices == nil {
				choices = o.Values
			}
			if numbers[o.Key] == nil && o.Kind == option.KindNumber {
				choices = append([]string{"0", "1", "2", "5"}, o.Values...)
			}
			if random.IntN(2) == 0 || o.Key == "deals" {
				options[o.Key] = choices[random.IntN(len(choices))]
			}
		}
		if sheet.Read(options) == nil {
			return rules
		}
	}
}

func TestEveryGameConforms(t *testing.T) {
	for _, g := range games {
		t.Run(g.name, func(t *testing.T) { conform(t, g, 12) })
	}
}

func conform(t *testing.T, g *game, matches int) {
	for seed := range uint64(matches) {
		random := seeded(seed)
		rules := randomRules(g, random)
		if again := must(ParseRules(g.name, rules.Options())); !reflect.DeepEqual(again, rules) {
			t.Fatalf("%v came back as %v", rules.Options(), again.Options())
		}
		if words := rules.describe(); len(words) < 4 || slices.Contains(words, "") || strings.Contains(fmt.Sprint(words), "%!") {
			t.Fatalf("%v is described as %q", rules.Options(), words)
		}
		var match Match
		for rules.Winners(match) == nil {
			result, err := playChecked(rules, match, random)
			if err != nil {
				t.Fatalf("seed %d, %v: %v", seed, rules.Options(), err)
			}
			stored := must(json.Marshal(must(rules.Score(match, result))))
			match = Match{}
			if err := json.Unmarshal(stored, &match); err != nil {
				t.Fatal(err)
			}
		}
		_, err := rules.Deal(match, random.IntN)
		refused(t, err, "the match is over")
	}
}

func playChecked(rules *Rules, match Match, random *rand.Rand) (Result, error) {
	seed := random.Uint64()
	d := must(rules.Deal(match, seeded(seed).IntN))
	for !d.Over() {
		if len(d.history) > 30*len(rules.tiles) {
			return Result{}, fmt.Errorf("the deal does not end")
		}
		view := d.View(d.Turn())
		m := RandomBot.Move(rules, view, random)
		// About ten positions a deal get the full checks, whatever the set.
		if random.IntN(len(rules.tiles)) < 8 {
			for _, check := range []func(*Deal, *rand.Rand) error{checkTiles, checkMoves, checkHidden} {
				if err := check(d, random); err != nil {
					return Result{}, fmt.Errorf("after %v: %w", view.History, err)
				}
			}
			if random.IntN(10) == 0 {
				m = DefaultBot.Move(rules, view, random)
			}
		}
		if err := d.Apply(view.Seat, m); err != nil {
			return Result{}, err
		}
	}
	replay := must(rules.Deal(match, seeded(seed).IntN))
	for _, e := range d.View(0).History {
		if err := replay.Apply(e.Seat, e.Move); err != nil {
			return Result{}, err
		}
	}
	if !reflect.DeepEqual(replay.View(1), d.View(1)) {
		return Result{}, fmt.Errorf("a replay ends differently")
	}
	return *d.View(0).Result, checkTiles(d, random)
}

// checkTiles finds every tile once, and every joint as the game requires.
func checkTiles(d *Deal, _ *rand.Rand) error {
	r, view, tiles := d.rules, d.View(0), d.Boneyard()
	for seat := 1; seat <= r.seats; seat++ {
		tiles = append(tiles, d.View(seat).Hand...)
	}
	if view.Centre != nil {
		tiles = append(tiles, *view.Centre)
	}
	for _, train := range view.Trains {
		for i, laid := range train.Tiles {
			tiles = append(tiles, tileOf(laid.Left, laid.Right))
			if i == 0 {
				continue
			}
			before := train.Tiles[i-1]
			joined := before.Right == laid.Left
			if r.game == matadorGame {
				joined = before.Right+laid.Left == r.jointTotal() ||
					r.isMatador(tileOf(laid.Left, laid.Right)) || r.isMatador(tileOf(before.Left, before.Right))
			}
			if !joined {
				return fmt.Errorf("%s has a bad joint: %v", train.ID, train.Tiles)
			}
		}
	}
	if len(tiles) != len(r.tiles) || handOf(tiles) != handOf(r.tiles) {
		return fmt.Errorf("the tiles are now %v", tiles)
	}
	return nil
}

// checkMoves tries each legal move, and moves a little different from them.
func checkMoves(d *Deal, random *rand.Rand) error {
	seat, legal, before := d.Turn(), d.Legal(), d.Clone()
	held := d.View(seat).Hand
	for i, m := range legal {
		if slices.Contains(legal[:i], m) {
			return fmt.Errorf("%s is listed twice", m)
		}
		if err := d.Clone().Apply(seat, m); err != nil {
			return err
		}
	}
	for range 20 {
		m, mover := legal[random.IntN(len(legal))], seat
		switch random.IntN(7) {
		case 0:
			mover = random.IntN(13) - 1
		case 1:
			m = Move{Kind: Kind(random.IntN(7))}
		case 2:
			m.Tile = Tile{uint8(random.IntN(256)), uint8(random.IntN(256))}
		case 3:
			m.At = End{TrainID(random.IntN(20)), Side(random.IntN(4))}
		case 4:
			m.Open = uint8(random.IntN(256))
		default:
			if len(held) > 0 {
				tile := held[random.IntN(len(held))]
				m = Move{Kind(1 + random.IntN(2)), tile, d.ends[random.IntN(len(d.ends))].at, tile.High}
			}
		}
		if (mover != seat || !slices.Contains(legal, m)) && d.Apply(mover, m) == nil {
			return fmt.Errorf("seat %d was allowed to %s", mover, m)
		}
	}
	if !reflect.DeepEqual(before, d.Clone()) {
		return fmt.Errorf("a refusal or a clone's move changed the deal")
	}
	return nil
}

// checkHidden deals the tiles that a seat cannot see afresh, and expects the
// same view.
func checkHidden(d *Deal, random *rand.Rand) error {
	seat, other, hidden := random.IntN(d.rules.seats+1), d.Clone(), d.Boneyard()
	for i := range d.hands {
		if i != seat-1 {
			hidden = append(hidden, d.hands[i].tiles()...)
		}
	}
	shuffle(hidden, random.IntN)
	for i, h := range d.hands {
		if i != seat-1 {
			other.hands[i], hidden = handOf(hidden[:h.size]), hidden[h.size:]
		}
	}
	copy(other.tiles[other.next:], hidden)
	other.legal = d.rules.referee.appendLegal(nil, other)
	if got, want := other.View(seat), d.View(seat); !reflect.DeepEqual(got, want) {
		return fmt.Errorf("seat %d's view depends on hidden tiles: %+v, %+v", seat, got, want)
	}
	return nil
}
