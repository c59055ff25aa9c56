package dominoes

import "math/bits"

// A hand is indexed by half, so that the tiles that fit an end are one lookup.
type hand struct {
	// Bit b of with[a] says that a-b is held, and bit 32+b that its twin is too.
	// The spare row is the half that would add up with a blank in Matador.
	with [maxHalf + 2]uint64
	size int32
	pips int32
}

const twinBit = 1 << 32

func handOf(tiles []Tile) hand {
	var h hand
	for _, tile := range tiles {
		h.add(tile)
	}
	return h
}

func (h *hand) add(t Tile) {
	if h.with[t.Low]&(1<<(t.High&31)) != 0 {
		h.with[t.Low] |= twinBit << t.High
		h.with[t.High] |= twinBit << t.Low
	}
	h.with[t.Low] |= 1 << (t.High & 31)
	h.with[t.High] |= 1 << (t.Low & 31)
	h.size++
	h.pips += int32(t.Low + t.High)
}

func (h *hand) remove(t Tile) {
	h.with[t.Low] &^= 1 << (t.High & 31)
	h.with[t.High] &^= 1 << (t.Low & 31)
	if h.with[t.Low]&(twinBit<<(t.High&31)) != 0 { // the twin takes its place
		h.with[t.Low] = h.with[t.Low]&^(twinBit<<t.High) | 1<<t.High
		h.with[t.High] = h.with[t.High]&^(twinBit<<t.Low) | 1<<t.Low
	}
	h.size--
	h.pips -= int32(t.Low + t.High)
}

func (h *hand) has(t Tile) bool {
	return t.Low <= t.High && t.High <= maxHalf && h.with[t.Low]>>t.High&1 != 0
}

// count is 2 for twins.
func (h *hand) count(t Tile) int { return bits.OnesCount64(h.with[t.Low] & ((1 | twinBit) << t.High)) }

// partners returns the other halves of the tiles that have this one.
func (h *hand) partners(half uint8) halves { return halves(h.with[half]) }

// suit counts the tiles that have this half.
func (h *hand) suit(half uint8) int { return bits.OnesCount64(h.with[half]) }

// tiles lists the hand in start order, twins side by side.
func (h *hand) tiles() []Tile {
	tiles := make([]Tile, 0, h.size)
	for low := range uint8(maxHalf + 1) {
		for rest := h.partners(low).from(low); rest != 0; rest = rest.rest() {
			tile := Tile{low, rest.first()}
			tiles = append(tiles, tile)
			if h.with[low]>>(32+tile.High)&1 != 0 {
				tiles = append(tiles, tile)
			}
		}
	}
	return tiles
}

// appendMatches adds a play for each tile that has the half an end shows.
func (h *hand) appendMatches(moves []Move, ends ...end) []Move {
	for _, e := range ends {
		for rest := h.partners(e.shows.Low); rest != 0; rest = rest.rest() {
			open := rest.first()
			moves = append(moves, Move{Play, tileOf(e.shows.Low, open), e.at, open})
		}
	}
	return moves
}

// halves is a set of halves, a bit for each.
type halves uint32

func (s halves) first() uint8          { return uint8(bits.TrailingZeros32(uint32(s))) }
func (s halves) rest() halves          { return s & (s - 1) }
func (s halves) from(low uint8) halves { return s >> (low & 31) << (low & 31) }
func (s halves) count() int            { return bits.OnesCount32(uint32(s)) }
