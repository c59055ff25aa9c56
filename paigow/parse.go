package paigow

import (
	"strings"
	"unicode/utf8"

	"github.com/paigow/paigow/paigow/phrase"
)

// ParseTiles reads tiles separated by spaces or commas. A tile is typed as 4-5, 5-4, 4:5, 4/5, [4|5],
// 45 or its Unicode domino, by name in any case (teen, heaven, chop gow, 天), or by its code (H8, l7,
// GJ, 9). A name or code takes whichever of its two tiles is still free. The tiles must all fit in
// one set. 11 and 12 are halves or pips, as the [Clues] beside them show. With none, they are [ErrAmbiguous].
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
	err := r.readGroups(1, tileSize, text)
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
	if err := r.resolveDoubtful(); err != nil {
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

var (
	tileSize    = phrase.Of("expected one tile")
	handSize    = phrase.Of("a hand is two tiles")
	holdingSize = phrase.Of("a holding is four tiles")
)

// A tileReader collects typed tiles without allocating.
type tileReader struct {
	tiles [TileCount]Tile
	count int
	named uint32 // bit i: tile i was typed as a name or code, so either of its pair will do
	// doubtful has bit i if tile i was typed as 11 or 12.
	doubtful uint32
	clues    Clues
}

func (r *tileReader) isNamed(i int) bool { return r.named>>i&1 != 0 }

// readGroups reads size tiles from each text, all from one set.
func (r *tileReader) readGroups(size int, rule phrase.Phrase, texts ...string) error {
	for _, text := range texts {
		if err := r.readGroup(size, rule, text); err != nil {
			return err
		}
	}
	return r.assign()
}

func (r *tileReader) readGroup(size int, rule phrase.Phrase, text string) error {
	before := r.count
	if err := r.read(text); err != nil {
		return err
	}
	if got := r.count - before; got != size {
		return phrase.Errorf("%s, but %q has %d", rule, clip(strings.TrimSpace(text)), got)
	}
	return nil
}

func (r *tileReader) read(text string) error {
	for text = normalised(text); ; r.count++ {
		typed, rest, err := nextTile(text)
		if err != nil || typed.text == "" {
			return err
		}
		if r.count == TileCount {
			return phrase.Errorf("the set has only %d tiles", TileCount)
		}
		r.tiles[r.count] = typed.tile
		text = rest
		r.clues.count(typed.form)
		if typed.isNamed() {
			r.named |= 1 << r.count
		} else if typed.form == asEither {
			r.doubtful |= 1 << r.count
		}
	}
}

// ErrAmbiguous refuses an 11 or a 12 when nothing beside it shows which tile is meant.
var ErrAmbiguous = phrase.Errorf("11 and 12 could be halves or pips here: write 1-1 or 5-6 for 11, and 1-2 or 6-6 for 12")

// resolveDoubtful reads 11 and 12 as the other tiles are written.
func (r *tileReader) resolveDoubtful() error {
	if r.doubtful == 0 {
		return nil
	}
	notation := r.clues.Notation()
	if notation == 0 {
		return ErrAmbiguous
	}
	for i, t := range r.tiles[:r.count] {
		if r.doubtful>>i&1 != 0 {
			r.tiles[i] = notation.read(t)
		}
	}
	return nil
}

// assign gives every tile read a tile of its own from one set. Faces choose
// first, so that "gee 1-2" leaves the 2-4 to the name.
func (r *tileReader) assign() error {
	if err := r.resolveDoubtful(); err != nil {
		return err
	}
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
			return phrase.Errorf("the set has only two %s tiles", t.Kind())
		}
		r.tiles[i], _ = taken.Take(t)
	}
	return nil
}

// clip keeps an error short when it quotes its input.
func clip(text string) string {
	const most = 40
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return string([]rune(text)[:most]) + "…"
}
