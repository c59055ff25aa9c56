package paigow

// A Class is the holdings that are the same once the two tiles of a pair are
// treated alike. Classes are numbered from 0 by the kinds of their tiles, best
// tile first. Stored house ways depend on that numbering, so it never changes.
type Class uint16

// ClassCount is the number of classes.
const ClassCount = 3620

var (
	firstOfClass [ClassCount]Holding
	classOfKinds [KindCount][KindCount][KindCount][KindCount]Class
)

func init() {
	var next Class
	for a := range Kind(KindCount) {
		for b := a; b < KindCount; b++ {
			for c := b; c < KindCount; c++ {
				for d := c; d < KindCount; d++ {
					if a == c || b == d {
						continue // three of a kind
					}
					tiles := [4]Tile{Tile(2 * a), Tile(2 * b), Tile(2 * c), Tile(2 * d)}
					for i := 1; i < len(tiles); i++ {
						if tiles[i] == tiles[i-1] {
							tiles[i]++
						}
					}
					firstOfClass[next], classOfKinds[a][b][c][d] = Holding{tiles}, next
					next++
				}
			}
		}
	}
}

// Class returns the holding's class. The holdings of a class list their
// [Holding.Settings] in the same order.
func (h Holding) Class() Class {
	t := h.tiles
	return classOfKinds[t[0].Kind()][t[1].Kind()][t[2].Kind()][t[3].Kind()]
}

// Holding returns the first holding of the class.
func (c Class) Holding() Holding { return firstOfClass[c] }

// Size is the number of holdings in the class: 16 with no pair, 4 with one, 1 with two.
func (c Class) Size() int { return 16 >> (2 * len(c.Holding().pairs(make([]Kind, 0, 2)))) }

// pairs appends the kinds of which both tiles are held.
func (h Holding) pairs(found []Kind) []Kind {
	for i, t := range h.tiles[1:] {
		if t == h.tiles[i].mate() {
			found = append(found, t.Kind())
		}
	}
	return found
}
