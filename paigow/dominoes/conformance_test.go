package dominoes

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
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
		"seats": {"2", "3", "4", "4", "5", "7", "10"}, "hand-size": {"1", "2", "3", "5", "7", "14"}, "deals": {"1", "2", "3"},
		"target": {"1", "30"},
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
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			conform(t, g, 12)
		})
	}
}

// playByDefaultBot has the default bot play every seat of a deal, at the usual table and at each preset's.
func playByDefaultBot(t *testing.T, g *game) {
	tables := []string{g.name}
	for preset := range g.presets {
		tables = append(tables, g.name+" preset="+preset)
	}
	for _, table := range tables {
		if _, err := (Simulation{Rules: rulesOf(table), Deals: 1, Seed: 1}).Run(t.Context()); err != nil {
			t.Errorf("%s: %v", table, err)
		}
	}
}

func conform(t *testing.T, g *game, matches int) {
	playByDefaultBot(t, g)
	for seed := range uint64(matches) {
		random := seeded(seed)
		rules := randomRules(g, random)
		if again := must(ParseRules(g.name, rules.Options())); !reflect.DeepEqual(again, rules) {
			t.Fatalf("%v came back as %v", rules.Options(), again.Options())
		}
		words := phrase.English.All(rules.describe())
		if len(words) < 4 || slices.Contains(words, "") || strings.Contains(fmt.Sprint(words), "%!") {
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
		if len(d.history) > max(30, len(rules.tiles))*len(rules.tiles) {
			return Result{}, fmt.Errorf("the deal does not end")
		}
		view := d.View(d.Turn())
		m := RandomBot.Move(rules, view, random)
		// About ten positions a deal get the full checks, whatever the set.
		if random.IntN(len(rules.tiles)) < 8 {
			for _, check := range []func(*Deal, *rand.Rand) error{
				checkTiles, checkEnds, checkPoints, checkMoves, checkHidden, checkRecall,
			} {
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
	r, view := d.rules, d.View(0)
	tiles := slices.Clone(d.tiles[d.next:])
	for seat := 1; seat <= r.seats; seat++ {
		tiles = append(tiles, d.View(seat).Hand...)
	}
	for _, row := range d.rows {
		for _, t := range row {
			tiles = append(tiles, t.tile)
		}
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

// checkEnds expects a client to be able to join every arm on, and to tell every end from the others.
func checkEnds(d *Deal, _ *rand.Rand) error {
	trains, names := map[TrainID]Train{}, map[string]bool{}
	for _, train := range d.View(0).Trains {
		if (train.From != nil) != (train.ID > SharedTrain) {
			return fmt.Errorf("%s grows from %v", train.ID, train.From)
		}
		if from := train.From; from != nil {
			spinner, joint := trains[from.Train].Tiles[from.Index], uint8(train.Ends[0].Shows[0])
			if len(train.Tiles) > 0 {
				joint = train.Tiles[0].Left
			}
			if !spinner.Spinner || spinner.Left != joint || from.Angle < 1 || from.Angle > 359 {
				return fmt.Errorf("%s does not join %v", train.ID, spinner)
			}
		}
		trains[train.ID] = train
		for _, end := range train.Ends {
			if names[end.At.ID()] || names[end.At.String()] {
				return fmt.Errorf("two ends are called %s", end.At)
			}
			names[end.At.ID()], names[end.At.String()] = true, true
		}
	}
	for _, m := range d.Legal() {
		if m.Kind == Play && !names[m.At.ID()] {
			return fmt.Errorf("the view does not show where to %s", m)
		}
	}
	return nil
}

// checkPoints expects the history to account for every point scored so far.
func checkPoints(d *Deal, _ *rand.Rand) error {
	view, sides := d.View(0), d.rules.sides()
	scored := make([]int, sides)
	for _, e := range view.History {
		scored[(e.Seat-1)%sides] += e.Points
	}
	if !slices.Equal(view.Points, slices.Repeat(scored, d.rules.seats/sides)) {
		return fmt.Errorf("the points are %v, and the history has %v", view.Points, scored)
	}
	return nil
}

// checkMoves tries each legal move, and moves a little different from them.
func checkMoves(d *Deal, random *rand.Rand) error {
	seat := d.Turn()
	legal := d.Legal()
	before := d.Clone()
	held := d.hand().tiles()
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
			m = Move{Kind: Kind(random.IntN(8))}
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
// same view, and the same answer to a move with any tile.
func checkHidden(d *Deal, random *rand.Rand) error {
	seat, other := random.IntN(d.rules.seats+1), d.Clone()
	hands := make([][]Tile, len(d.hands))
	var hidden []*Tile
	for i := range hands {
		hands[i] = d.hands[i].tiles()
		for j := range hands[i] {
			if d.rows == nil && i != seat-1 {
				hidden = append(hidden, &hands[i][j])
			} else if d.rows != nil && !d.rows[i][j].faceUp {
				hidden = append(hidden, &other.rows[i][j].tile)
			}
		}
	}
	for i := range other.tiles[other.next:] {
		hidden = append(hidden, &other.tiles[other.next+i])
	}
	random.Shuffle(len(hidden), func(i, j int) { *hidden[i], *hidden[j] = *hidden[j], *hidden[i] })
	for i := range hands {
		for j := 0; d.rows != nil && j < len(hands[i]); j++ {
			hands[i][j] = other.rows[i][j].tile
		}
		other.hands[i] = handOf(hands[i])
	}
	other.legal = d.rules.referee.appendLegal(nil, other)
	if got, want := other.View(seat), d.View(seat); !reflect.DeepEqual(got, want) {
		return fmt.Errorf("seat %d's view depends on hidden tiles: %+v, %+v", seat, got, want)
	}
	tile := d.rules.tiles[random.IntN(len(d.rules.tiles))]
	m := Move{Kind(1 + random.IntN(2)), tile, d.ends[random.IntN(len(d.ends))].at, tile.High}
	if got, want := fmt.Sprint(other.Apply(seat, m)), fmt.Sprint(d.Clone().Apply(seat, m)); got != want {
		return fmt.Errorf("the answer to seat %d depends on hidden tiles: %s, %s", seat, got, want)
	}
	return nil
}

// checkRecall expects the default bot to picture a line game as it stands, and to be told truly which tiles can be played.
func checkRecall(d *Deal, random *rand.Rand) error {
	r := d.rules
	if r.line == nil {
		return nil
	}
	known := r.line.recall(r, d.View(d.Turn()))
	known.guess(random)
	pictured := known.deal
	if !slices.Equal(pictured.ends, d.ends) || pictured.spinners != d.spinners || pictured.laid != d.laid {
		return fmt.Errorf("the bot pictures the ends %v as %v", d.ends, pictured.ends)
	}
	if !reflect.DeepEqual(pictured.own, d.own) {
		return fmt.Errorf("the bot pictures the game's own state %+v as %+v: change it only in place", d.own, pictured.own)
	}
	for seat := range d.hands {
		if pictured.hands[seat].size != d.hands[seat].size || pictured.drawable() != d.drawable() {
			return fmt.Errorf("the bot miscounts seat %d's tiles, or the boneyard", seat+1)
		}
	}
	if d.laid == 0 {
		return nil
	}
	for _, tile := range r.tiles {
		fits := len(r.line.appendPlays(nil, d, new(handOf([]Tile{tile})))) > 0
		if wanted := r.line.offers(r, tile)&r.line.wants(d) != 0; wanted != fits {
			return fmt.Errorf("appendPlays says %t of %s, and offers and wants say %t", fits, tile, wanted)
		}
	}
	return nil
}
