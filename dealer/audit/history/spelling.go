package history

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

// A handReader remembers each spelling of a hand, since a file has few, and learns from them how 11 and 12 are meant.
type handReader struct {
	known map[string][2]piece
	// notation is zero until it is given, or the file has shown it.
	notation paigow.Notation
	clues    paigow.Clues
	// doubtful are the spellings that were put off for want of a notation, and putOff is how often.
	doubtful map[string]bool
	putOff   int
}

// errDoubtful has a row wait, as an ambiguous amount does.
var errDoubtful = fmt.Errorf("11 and 12 could be halves or pips%.0w", cell.ErrAmbiguous)

func (r *handReader) read(text string) ([2]piece, error) {
	if hand, ok := r.known[text]; ok {
		return hand, nil
	}
	const mostKnown = 1 << 16
	tiles, err := splitHand(text)
	if err != nil {
		return [2]piece{}, err
	}
	var own paigow.Clues
	if own.Add(tiles[:]...); !r.doubtful[text] {
		r.learn(tiles)
	}
	if own.Doubtful > 0 && r.notation == 0 {
		r.doubtful[strings.Clone(text)] = true
		r.putOff++
		// Rows that wait take memory, and a file that has shown nothing in so many will not.
		if r.putOff > 20_000 {
			r.notation = r.likeliest()
		}
		return [2]piece{}, errDoubtful
	}
	hand := [2]piece{pieceOf(r.notation.Respell(tiles[0])), pieceOf(r.notation.Respell(tiles[1]))}
	if len(r.known) < mostKnown {
		r.known[strings.Clone(text)] = hand
	}
	return hand, nil
}

// learn waits for a clear lead, since one clue may be a slip of the finger.
func (r *handReader) learn(tiles [2]string) {
	const lead = 20
	if r.clues.Add(tiles[:]...); r.notation == 0 && max(r.clues.Pips-r.clues.Halves, r.clues.Halves-r.clues.Pips) >= lead {
		r.notation = r.likeliest()
	}
}

func (r *handReader) likeliest() paigow.Notation {
	if r.clues.Pips > r.clues.Halves {
		return paigow.InPips
	}
	return paigow.InHalves
}

// settle fixes the notation once every hand has been seen. It returns a note if that took a guess.
func (r *handReader) settle() (note string, _ error) {
	const readings = "11 and 12 could be halves (1-1 and 1-2) or pips (Foo and Teen)"
	const advice = "say which with --notation halves or --notation pips"
	if r.notation == 0 {
		r.notation = r.likeliest()
	}
	fewer, more := min(r.clues.Pips, r.clues.Halves), max(r.clues.Pips, r.clues.Halves)
	switch {
	case r.clues.Doubtful == 0:
	case more == 0 && r.clues.Codes > 0:
		return "", errors.New("the tiles are ambiguous: beside codes such as H8, " + readings + "; " + advice)
	case 4*fewer > more || r.notation != r.likeliest():
		return "", errors.New("the tiles are ambiguous: some are written as pips (9) and some otherwise (45), so " + readings + "; " + advice)
	case more == 0 || fewer > 0:
		reading := map[paigow.Notation]string{paigow.InHalves: "halves", paigow.InPips: "pips"}[r.notation]
		return readings + ", and were read as " + reading + "; " + advice + ".", nil
	}
	return "", nil
}

// splitHand finds each tile alone, so that a hand such as 1-2 1-2 is found impossible, not unreadable.
func splitHand(text string) (tiles [2]string, _ error) {
	const longest = 80
	if text == "" {
		return tiles, errors.New("there are no tiles")
	}
	if len(text) > longest {
		return tiles, errors.New("it is too long to be two tiles")
	}
	isTile := func(text string) bool {
		_, err := paigow.ParseTile(text)
		return err == nil || errors.Is(err, paigow.ErrAmbiguous)
	}
	for i, c := range text {
		end, start := i, i+utf8.RuneLen(c)
		if !unicode.IsSpace(c) && !strings.ContainsRune(",;/+&|", c) {
			// A bracket, a Chinese name and a drawn domino need nothing after them.
			if c != ']' && (c < utf8.RuneSelf || c == utf8.RuneError) {
				continue
			}
			end = start
		}
		if isTile(text[:end]) && isTile(text[start:]) {
			return [2]string{text[:end], text[start:]}, nil
		}
	}
	_, err := paigow.ParseHand(text)
	if err == nil {
		err = errors.New("put a space between the two tiles")
	}
	return tiles, err
}

// pieceOf takes text that is known to be a tile.
func pieceOf(text string) piece {
	tile, _ := paigow.ParseTile(text)
	// Of the two unlike tiles of a mixed pair, only a name can give way to the face.
	if tile.Kind() >= paigow.ChopGow {
		if _, err := paigow.ParseTiles(tile.String() + " " + text); err == nil {
			return piece(tile) | named
		}
	}
	return piece(tile.Face())
}
