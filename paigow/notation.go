package paigow

import "strings"

// A Notation says what the bare numbers 11 and 12 mean. The zero Notation does not say.
type Notation uint8

const (
	// InHalves reads 11 as 1-1, and 12 as 1-2.
	InHalves Notation = iota + 1
	// InPips reads 11 as Foo and 12 as Teen, as printed house ways do.
	InPips
)

// read takes 11 or 12, given as the tile with those halves.
func (n Notation) read(halves Tile) Tile {
	switch {
	case n != InPips:
		return halves
	case halves.Kind() == Day:
		return Foo.Tiles()[0]
	}
	return Teen.Tiles()[0]
}

// Rewrite writes each 11 and 12 among some tiles as a face, which has one reading.
// Text that has neither, or is not tiles, comes back as it is.
func (n Notation) Rewrite(text string) string {
	var words []string
	changed := false
	for rest := normalised(text); n != 0; {
		typed, after, err := nextTile(rest)
		switch {
		case err != nil, typed.text == "" && !changed:
			return text
		case typed.text == "":
			return strings.Join(words, " ")
		case typed.form == asEither:
			typed.text, changed = n.read(typed.tile).String(), true
		}
		words, rest = append(words, typed.text), after
	}
	return text
}

// Clues count the tiles whose spelling bears on a text's [Notation].
type Clues struct {
	// Pips are 2, 5 and 9; Halves are such as 45; Codes are such as H8; Doubtful are 11 and 12.
	Pips, Halves, Codes, Doubtful int
}

// Add counts the tiles of each text, as far as it can be read.
func (c *Clues) Add(texts ...string) {
	for _, text := range texts {
		for typed, rest, err := nextTile(normalised(text)); err == nil && typed.text != ""; typed, rest, err = nextTile(rest) {
			c.count(typed.form)
		}
	}
}

func (c *Clues) count(f form) {
	switch f {
	case asPips:
		c.Pips++
	case asDigits:
		c.Halves++
	case asCode:
		c.Codes++
	case asEither:
		c.Doubtful++
	}
}

// Notation is the one that the clues show, or zero if they show neither or both.
func (c Clues) Notation() Notation {
	switch {
	case c.Pips > 0 && c.Halves == 0:
		return InPips
	case c.Halves > 0 && c.Pips == 0:
		return InHalves
	}
	return 0
}
