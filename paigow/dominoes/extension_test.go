package dominoes

import "testing"

// fives is not shipped. It shows that a game which scores during play and
// branches at its first double, as Bergen, Sebastopol and All Fives do between
// them, needs nothing but its own file.
type fives struct{ *line }

func (f fives) apply(d *Deal, m Move) {
	seat := d.turn
	if m.Kind == Lead && m.Tile.IsDouble() {
		d.ends = append(lineEnds[:2:2], End{Train: SharedTrain + 1}, End{Train: SharedTrain + 2})
		d.shows[SharedTrain+1][Tip], d.shows[SharedTrain+2][Tip] = m.Tile, m.Tile
	}
	f.line.apply(d, m)
	var total int32
	for _, at := range d.ends {
		total += int32(d.showing(at))
	}
	if m.lays() && total%5 == 0 {
		d.points[seat] += total
	}
}

func TestANewLineGameConforms(t *testing.T) {
	g := *drawGame
	g.referee, g.anyMatchPlays = fives{&line{matching{}}}, false
	conform(t, &g, 12)
}
