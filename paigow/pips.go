package paigow

// A real tile, stood upright, has its pips on a grid of this size. The middle
// row stays empty: there is no dividing line.
const (
	PipColumns = 3
	PipRows    = 7
)

// A Pip is one spot on a tile.
type Pip struct {
	Column, Row int  // from the top left, starting at 0
	Red         bool // otherwise white
}

// endPips places each half's pips at the top end, as {column, row}.
var endPips = [...][][2]int{
	1: {{1, 0}},
	2: {{0, 0}, {2, 0}},
	3: {{0, 0}, {1, 1}, {2, 2}},
	4: {{0, 0}, {2, 0}, {0, 1}, {2, 1}},
	5: {{0, 0}, {2, 0}, {1, 1}, {0, 2}, {2, 2}},
	6: {{0, 0}, {2, 0}, {0, 1}, {2, 1}, {0, 2}, {2, 2}},
}

// Layout returns the pips as they lie on a real tile, smaller half at the top.
// Ones and fours are red, and so is half of each six of the Teen.
func (t Tile) Layout() []Pip {
	small, large := t.Halves()
	pips := make([]Pip, 0, small+large)
	for end, half := range [2]int{small, large} {
		for _, at := range endPips[half] {
			pip := Pip{at[0], at[1], half == 1 || half == 4 || t.Kind() == Teen && at[0] == 0}
			if end == 1 {
				pip.Column, pip.Row = PipColumns-1-pip.Column, PipRows-1-pip.Row
			}
			pips = append(pips, pip)
		}
	}
	return pips
}
