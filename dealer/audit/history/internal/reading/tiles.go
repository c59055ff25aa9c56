package reading

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/paigow"
)

// A tileReader reads hands of tiles, and learns from them whether 11 and 12 are halves or pips.
type tileReader struct {
	// known has each text that has been read, up to maxKnown, since a file writes its hands in few ways.
	known map[string][2]game.Piece
	// notation is zero until it is given, or the file has shown it.
	notation paigow.Notation
	isGiven  bool
	clues    paigow.Clues
	// putOff counts the hands that were not read for want of a notation.
	putOff int
}

const (
	maxKnown = 1 << 16
	// maxPutOff bounds the memory of the rows that wait. Past it, halves are tried, and the rest of the file must bear that out.
	maxPutOff = 20_000
)

func newTileReader(given paigow.Notation) tileReader {
	return tileReader{known: map[string][2]game.Piece{}, notation: given, isGiven: given != 0}
}

// errAmbiguousTile means that the row is read again once the file's notation is known.
var errAmbiguousTile = errors.New("11 and 12 could be halves (1-1 and 1-2) or pips (Foo and Teen)")

// parse reads a front and a rear. With an error, wrong is the index of the text at fault.
func (r *tileReader) parse(texts [2]string) (pieces game.Pieces, wrong int, err error) {
	front, err := r.read(texts[0])
	if err != nil {
		return pieces, 0, err
	}
	rear, err := r.read(texts[1])
	if err != nil {
		return pieces, 1, err
	}
	return game.Pieces{front[0], front[1], rear[0], rear[1]}, 0, nil
}

// parseWithHolding reads one hand and then all four tiles. With an error, wrong is the index of the text at fault.
func (r *tileReader) parseWithHolding(texts [2]string) (pieces game.Pieces, wrong int, err error) {
	hand, err := r.read(texts[0])
	if err != nil {
		return pieces, 0, err
	}
	holding, err := r.readHolding(texts[1])
	if err != nil {
		return pieces, 1, err
	}
	rest, ok := game.OtherTiles(holding, hand)
	if !ok {
		return pieces, 0, errNotHeld
	}
	return game.Pieces{hand[0], hand[1], rest[0], rest[1]}, 0, nil
}

// readHolding reads four tiles as two hands.
func (r *tileReader) readHolding(text string) (holding [4]game.Piece, _ error) {
	if len(text) > 2*longestHand {
		return holding, errors.New("it is too long to be four tiles")
	}
	// The cut is mostly in the middle, and trying a wrong one is slow.
	unevenness := func(halves [2]string) int { return max(len(halves[0])-len(halves[1]), len(halves[1])-len(halves[0])) }
	for _, halves := range slices.SortedFunc(cuts(text), func(a, b [2]string) int { return unevenness(a) - unevenness(b) }) {
		first, second := strings.Trim(halves[0], " "+separators), strings.Trim(halves[1], " "+separators)
		if !r.isHand(first) || !r.isHand(second) {
			continue
		}
		pieces, _, err := r.parse([2]string{first, second})
		if err != nil {
			_, _ = r.read(second) // for its clues
		}
		return [4]game.Piece(pieces[:4]), err
	}
	tiles, err := paigow.ParseTiles(text)
	if err != nil {
		return holding, err
	}
	if len(tiles) != 4 {
		return holding, fmt.Errorf("a holding has 4 tiles, not %d", len(tiles))
	}
	return holding, errors.New("put spaces between the tiles")
}

func (r *tileReader) isHand(text string) bool {
	if _, known := r.known[text]; known {
		return true
	}
	_, err := splitHand(text)
	return err == nil
}

func (r *tileReader) read(text string) ([2]game.Piece, error) {
	if hand, ok := r.known[text]; ok {
		return hand, nil
	}
	tiles, err := splitHand(text)
	if err != nil {
		return [2]game.Piece{}, err
	}
	doubtfulBefore := r.clues.Doubtful
	r.clues.Add(tiles[:]...)
	if r.notation == 0 {
		r.notation = r.clues.Notation()
	}
	if r.notation == 0 && r.clues.Doubtful > doubtfulBefore {
		r.putOff++
		if r.putOff > maxPutOff {
			r.notation = paigow.InHalves
		}
		return [2]game.Piece{}, errAmbiguousTile
	}
	hand := [2]game.Piece{pieceOf(r.notation.Rewrite(tiles[0])), pieceOf(r.notation.Rewrite(tiles[1]))}
	if len(r.known) < maxKnown {
		r.known[strings.Clone(text)] = hand
	}
	return hand, nil
}

// checkNotation refuses a file that has an 11 or a 12, unless all its clues agree on what they are. Every hand must have been seen.
func (r *tileReader) checkNotation() error {
	shown := r.clues.Notation()
	if r.isGiven || r.clues.Doubtful == 0 || shown != 0 && shown == r.notation {
		return nil
	}
	why := "nothing in the file shows which"
	switch {
	case r.clues.Pips > 0 && r.clues.Halves > 0:
		why = "some other tiles are written as pips (9) and some as halves (45)"
	case shown != 0:
		why = "nothing in the first rows shows which"
	}
	return errors.New("the tiles are ambiguous: " + errAmbiguousTile.Error() + ", and " + why +
		"; say which with --notation halves or --notation pips")
}

const (
	longestHand = 80
	separators  = ",;/+&|、"
)

// cuts yields a text in two parts, at each place where one tile could end and the next begin.
func cuts(text string) iter.Seq[[2]string] {
	return func(yield func([2]string) bool) {
		for i, c := range text {
			after := i + utf8.RuneLen(c)
			var parts [2]string
			switch {
			case unicode.IsSpace(c) || strings.ContainsRune(separators, c):
				parts = [2]string{text[:i], text[after:]}
			case c == ']' || c >= utf8.RuneSelf && c != utf8.RuneError:
				// A bracket, a Chinese name and a drawn domino need nothing after them.
				parts = [2]string{text[:after], text[after:]}
			default:
				continue
			}
			if !yield(parts) {
				return
			}
		}
	}
}

// splitHand finds each tile alone, so that a hand such as 1-2 1-2 is found impossible, not unreadable.
func splitHand(text string) ([2]string, error) {
	if text == "" {
		return [2]string{}, errors.New("there are no tiles")
	}
	if len(text) > longestHand {
		return [2]string{}, errors.New("it is too long to be two tiles")
	}
	for tiles := range cuts(text) {
		if isTile(tiles[0]) && isTile(tiles[1]) {
			return tiles, nil
		}
	}
	if _, err := paigow.ParseHand(text); err != nil {
		return [2]string{}, err
	}
	return [2]string{}, errors.New("put a space between the two tiles")
}

func isTile(text string) bool {
	_, err := paigow.ParseTile(text)
	return err == nil || errors.Is(err, paigow.ErrAmbiguous)
}

// pieceOf takes text that is known to be a tile.
func pieceOf(text string) game.Piece {
	tile, _ := paigow.ParseTile(text)
	// The two tiles of a mixed pair differ. The text is a name if it can stand beside the face that it was read as.
	if tile.Kind() >= paigow.ChopGow {
		if _, err := paigow.ParseTiles(tile.String() + " " + text); err == nil {
			return game.TileByName(tile)
		}
	}
	return game.TileByFace(tile)
}
