package dominoes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func tilesOf(text string) []Tile {
	var tiles []Tile
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "/", " ")) {
		tiles = append(tiles, must(ParseTile(word)))
	}
	return tiles
}

// stacked returns the chance that makes successive shuffles of a set begin with
// the given tiles, and leaves the rest in start order.
func stacked(set []Tile, shuffles ...string) func(int) int {
	var answers []int
	for _, text := range shuffles {
		want := tilesOf(text)
		rest := slices.Clone(set)
		now := slices.Clone(set)
		for _, tile := range want {
			i := slices.Index(rest, tile)
			rest = slices.Delete(rest, i, i+1)
		}
		want = append(want, rest...)
		for i := len(now) - 1; i > 0; i-- {
			j := slices.Index(now, want[i])
			now[i], now[j] = now[j], now[i]
			answers = append(answers, j)
		}
	}
	return func(int) int {
		next := answers[0]
		answers = answers[1:]
		return next
	}
}

// moveOf reads draw, pass, end, up, a lead such as 6-6, or a play such as 3-5@L. A
// play goes on L, R, a seat's train (2, 2L, 2R), the shared one (S) or an arm (top-5), and >3
// names the half left open where there is a choice.
func moveOf(d *Deal, text string) Move {
	if kind, ok := map[string]Kind{"draw": Draw, "pass": Pass, "end": EndTurn}[text]; ok {
		return Move{Kind: kind}
	}
	if text == "up" {
		return turnUpFirst
	}
	text, open, named := strings.Cut(text, ">")
	tile, place, _ := strings.Cut(text, "@")
	m := Move{Kind: Lead, Tile: must(ParseTile(tile))}
	if place == "" && d.rules.game == basicTrainsGame {
		m.At.Train = trainOf(d.turn)
	}
	if strings.Contains(place, "-") {
		m.Kind, m.At.Train = Play, firstArm
		for m.At.ID() != place {
			m.At.Train++
		}
		place = ""
	}
	for _, c := range place {
		m.Kind = Play
		switch c {
		case 'L':
			m.At.Side = Left
		case 'R':
			m.At.Side = Right
		case 'S':
			m.At.Train = SharedTrain
		default:
			m.At.Train = TrainID(c - '0')
		}
	}
	if named {
		m.Open = open[0] - '0'
		return m
	}
	for _, legal := range d.Legal() {
		if legal.Kind == m.Kind && legal.Tile == m.Tile && legal.At == m.At {
			return legal
		}
	}
	return m
}

// A script deals the hands and then the top of the boneyard, and follows steps
// separated by commas or lines. Each is "SEAT MOVE", "SEAT MOVE +POINTS" if it scores,
// or "SEAT MOVE ! REASON" for
// one that must be refused.
type script struct {
	name, table, tiles, steps string
	result                    string // empty if the deal goes on
}

func (s script) play(t *testing.T) *Deal {
	t.Helper()
	rules := rulesOf(s.table)
	set := rules.Set().Tiles()
	if rules.game.centre {
		top := uint8(rules.set.Highest)
		i := slices.Index(set, Tile{top, top})
		set = slices.Delete(set, i, i+1)
	}
	d := must(rules.Deal(Match{}, stacked(set, s.tiles)))
	follow(t, d, s.steps)
	var got string
	if r, over := d.Result(); over {
		got = fmt.Sprintf("out %d, winners %v, pips %v, points %v", r.Out, r.Winners, r.Pips, r.Points)
	}
	if got != s.result {
		t.Errorf("got result %q, want %q", got, s.result)
	}
	return d
}

func playScripts(t *testing.T, scripts []script) {
	for _, s := range scripts {
		t.Run(s.name, func(t *testing.T) { s.play(t) })
	}
}

func dealStacked(rules *Rules, match Match, shuffles ...string) *Deal {
	return must(rules.Deal(match, stacked(rules.tiles, shuffles...)))
}

// follow takes the steps of a script.
func follow(t *testing.T, d *Deal, steps string) {
	t.Helper()
	for step := range strings.FieldsFuncSeq(steps, func(r rune) bool { return r == ',' || r == '\n' }) {
		step, reason, refuse := strings.Cut(strings.TrimSpace(step), " ! ")
		step, points, _ := strings.Cut(step, " +")
		err := d.Apply(int(step[0]-'0'), moveOf(d, step[2:]))
		if refuse {
			refused(t, err, reason)
			continue
		}
		if err != nil {
			t.Fatalf("%s: %v", step, err)
		}
		history := d.View(0).History
		if got, want := history[len(history)-1].Points, cmp.Or(points, "0"); fmt.Sprint(got) != want {
			t.Errorf("%s scored %d, want %s", step, got, want)
		}
	}
}

// drawn writes a layout out as a client would, from the view alone.
func drawn(view View) string {
	var lines []string
	for _, train := range view.Trains {
		text := train.ID.String()
		if from := train.From; from != nil {
			text += fmt.Sprintf(", from tile %d of %s at %d", from.Index, from.Train, from.Angle)
		}
		text += ":"
		for _, laid := range train.Tiles {
			text += fmt.Sprintf(when(laid.Spinner, " *%d|%d*", when(laid.Crosswise, " [%d|%d]", " %d|%d")), laid.Left, laid.Right)
		}
		var ends []string
		for _, end := range train.Ends {
			ends = append(ends, fmt.Sprint(end.At.ID(), " ", end.Shows[0]))
		}
		lines = append(lines, text+", open at "+strings.Join(ends, " and "))
	}
	return strings.Join(lines, "\n")
}
