package paigow

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ParseTiles reads tiles separated by spaces or commas. A tile is typed as
// 4-5, 5-4, 4:5, [4|5] or 45, by name in any case (teen, gee, chop gow), or by
// a code with a letter (H8, l7, GJ). A name or code takes whichever of its two
// tiles is still free. The tiles must all fit in one set.
func ParseTiles(text string) ([]Tile, error) {
	var r tileReader
	if err := r.read(text); err != nil {
		return nil, err
	}
	if err := r.assign(); err != nil {
		return nil, err
	}
	return append([]Tile(nil), r.tiles[:r.count]...), nil
}

// ParseTile reads one tile, typed as for [ParseTiles].
func ParseTile(text string) (Tile, error) {
	var r tileReader
	err := r.readGroups(1, "expected one tile", text)
	return r.tiles[0], err
}

// ParseHand reads two tiles, typed as for [ParseTiles].
func ParseHand(text string) (Hand, error) {
	var r tileReader
	if err := r.readGroups(2, handSize, text); err != nil {
		return Hand{}, err
	}
	return handOf(r.tiles[0], r.tiles[1]), nil
}

// ParseHolding reads four tiles, typed as for [ParseTiles].
func ParseHolding(text string) (Holding, error) {
	var r tileReader
	if err := r.readGroups(4, holdingSize, text); err != nil {
		return Holding{}, err
	}
	return holdingOf([4]Tile(r.tiles[:4])), nil
}

// ParseView reads a holding, other tiles that were seen, and tiles that the banker shows, all from
// one set, so that a name or code stands for a tile that the rest leave free. The last two may be empty.
func ParseView(holding, seen, shown string) (h Holding, seenTiles, shownTiles []Tile, err error) {
	var r tileReader
	if err = r.readGroup(4, holdingSize, holding); err == nil {
		err = r.read(seen)
	}
	firstShown := r.count
	if err == nil {
		err = r.read(shown)
	}
	if err == nil {
		err = r.assign()
	}
	if err != nil {
		return Holding{}, nil, nil, err
	}
	return holdingOf([4]Tile(r.tiles[:4])), r.tiles[4:firstShown:firstShown], r.tiles[firstShown:r.count], nil
}

// ParseSetting reads a setting from its two hands, given in either order.
func ParseSetting(one, other string) (Setting, error) {
	var r tileReader
	if err := r.readGroups(2, handSize, one, other); err != nil {
		return Setting{}, err
	}
	return settingOf(handOf(r.tiles[0], r.tiles[1]), handOf(r.tiles[2], r.tiles[3])), nil
}

// ParseSplit reads two of the holding's tiles and sets them against the other
// two, as [Holding.Split] does. A name or code stands for a tile of that kind
// which is held.
func (h Holding) ParseSplit(text string) (Setting, error) {
	var r tileReader
	if err := r.readGroup(2, handSize, text); err != nil {
		return Setting{}, err
	}
	for i, t := range r.tiles[:2] {
		other := r.tiles[1-i]
		if r.isNamed(i) && h.TileSet().Has(t.mate()) && (!h.TileSet().Has(t) || t == other) {
			r.tiles[i] = t.mate()
		}
	}
	return h.Split(r.tiles[0], r.tiles[1])
}

const (
	handSize    = "a hand is two tiles"
	holdingSize = "a holding is four tiles"
)

// A tileReader collects typed tiles without allocating.
type tileReader struct {
	tiles [TileCount]Tile
	count int
	named uint32 // bit i: tile i was typed as a name or code, so either of its pair will do
}

func (r *tileReader) isNamed(i int) bool { return r.named>>i&1 != 0 }

// readGroups reads size tiles from each text, all from one set.
func (r *tileReader) readGroups(size int, rule string, texts ...string) error {
	for _, text := range texts {
		if err := r.readGroup(size, rule, text); err != nil {
			return err
		}
	}
	return r.assign()
}

func (r *tileReader) readGroup(size int, rule, text string) error {
	before := r.count
	if err := r.read(text); err != nil {
		return err
	}
	if got := r.count - before; got != size {
		return fmt.Errorf("%s, but %q has %d", rule, clip(strings.TrimSpace(text)), got)
	}
	return nil
}

func (r *tileReader) read(text string) error {
	for {
		word, rest := nextWord(text)
		if word == "" {
			return nil
		}
		if r.count == TileCount {
			return fmt.Errorf("the set has only %d tiles", TileCount)
		}
		if x, y, ok := readHalves(word); ok {
			if x > 6 || y > 6 || tileWithHalves[x][y] == 0 {
				return fmt.Errorf("%d-%d is not a Chinese tile", x, y)
			}
			r.tiles[r.count] = tileWithHalves[x][y] - 1
		} else {
			// Some names are two words.
			second, after := nextWord(rest)
			kind, ok := kindNamed(word, second)
			if ok {
				rest = after
			} else if kind, ok = kindNamed(word, ""); !ok {
				return fmt.Errorf("%q is not a tile: type its halves (4-5), its name (teen) or a code with a letter (H8)", clip(word))
			}
			r.tiles[r.count] = kind.Tiles()[0]
			r.named |= 1 << r.count
		}
		r.count++
		text = rest
	}
}

// assign gives every tile read a tile of its own from one set. Faces choose
// first, so that "gee 1-2" leaves the 2-4 to the name.
func (r *tileReader) assign() error {
	var taken TileSet
	for i, t := range r.tiles[:r.count] {
		if r.isNamed(i) {
			continue
		}
		var ok bool
		if r.tiles[i], ok = taken.Take(t); !ok {
			return tooMany(t)
		}
	}
	for i, t := range r.tiles[:r.count] {
		if !r.isNamed(i) {
			continue
		}
		if taken.Has(t) {
			t = t.mate()
		}
		if taken.Has(t) {
			return fmt.Errorf("the set has only two %s tiles", t.Name())
		}
		r.tiles[i], _ = taken.Take(t)
	}
	return nil
}

func isSeparator(c rune) bool { return c == ',' || unicode.IsSpace(c) }

// nextWord cuts the first word from text. Brackets hold a word together.
func nextWord(text string) (word, rest string) {
	start := -1
	for i, c := range text {
		switch {
		case isSeparator(c):
			if start >= 0 {
				return text[start:i], text[i:]
			}
		case start >= 0:
		case c == '[':
			if length := strings.IndexByte(text[i:], ']') + 1; length > 0 {
				return text[i : i+length], text[i+length:]
			}
			return text[i:], ""
		default:
			start = i
		}
	}
	if start < 0 {
		return "", ""
	}
	return text[start:], ""
}

func readHalves(word string) (x, y byte, ok bool) {
	if word[0] == '[' && word[len(word)-1] == ']' {
		word = strings.TrimSpace(word[1 : len(word)-1])
	}
	if len(word) < 2 {
		return 0, 0, false
	}
	x, y = word[0]-'0', word[len(word)-1]-'0'
	switch strings.TrimSpace(word[1 : len(word)-1]) {
	case "-", "", ":", "|", "\u2010", "\u2011", "\u2013", "\u2014", "\u2212": // word processors swap in their own dashes
		return x, y, x <= 9 && y <= 9
	}
	return 0, 0, false
}

// tileWithHalves holds one more than the first tile with those halves, and 0 if there is none.
var tileWithHalves = func() (table [7][7]Tile) {
	for t := range Tile(TileCount) {
		x, y := t.Halves()
		table[x][y], table[y][x] = t.Face()+1, t.Face()+1
	}
	return table
}()

var kindsByName = func() map[string]Kind {
	names := map[string]Kind{"gee": GeeJoon}
	for k := range Kind(KindCount) {
		names[strings.ToLower(strings.ReplaceAll(k.String(), " ", ""))] = k
		// A bare number would be ambiguous: 12 is the tile 1-2.
		if code := k.Code(); code[0] > '9' {
			names[strings.ToLower(code)] = k
		}
	}
	return names
}()

// kindNamed looks up a name of one word, or of two of which the first is "gee" or "chop".
func kindNamed(first, second string) (Kind, bool) {
	var buffer [16]byte
	if len(first)+len(second) > len(buffer) ||
		second != "" && !strings.EqualFold(first, "gee") && !strings.EqualFold(first, "chop") {
		return 0, false
	}
	key := buffer[:0]
	for _, word := range [...]string{first, second} {
		for _, c := range []byte(word) {
			switch {
			case 'A' <= c && c <= 'Z':
				key = append(key, c+'a'-'A')
			case c != '-' && c != '_':
				key = append(key, c)
			}
		}
	}
	kind, ok := kindsByName[string(key)]
	return kind, ok
}

// clip keeps an error short when it quotes its input.
func clip(text string) string {
	const most = 40
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return string([]rune(text)[:most]) + "…"
}
