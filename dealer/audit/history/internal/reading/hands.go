package reading

import (
	"errors"
	"fmt"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/paigow/poker"
)

// handColumns are in the order in which they best tell the game.
var handColumns = []column{colRear, colFront, colBankerRear, colBankerFront}

// gameOf tells a line's game by its first hand that can be read. It is empty if none can.
func (r *reader) gameOf(l *line) string { return r.gameIn(l, handColumns...) }

func (r *reader) gameIn(l *line, columns ...column) string {
	for _, c := range columns {
		text := l.text(c)
		if cards, err := poker.ParseCards(text); err == nil && (len(cards) == 2 || len(cards) == 5) {
			return banked.Poker
		}
		if _, err := r.tiles.read(text); err == nil || errors.Is(err, errAmbiguousTile) {
			return banked.Tiles
		}
	}
	return ""
}

// parseHands reports false if the cells are empty: another row of the round may have the pieces.
func (r *reader) parseHands(l *line, at handsAt) (pieces game.Pieces, given bool, err error) {
	columns := [2]column{at.front, at.rear}
	switch {
	case !l.header.has(at.rear):
		columns = [2]column{at.front, at.holding}
	case !l.header.has(at.front):
		columns = [2]column{at.rear, at.holding}
	}
	texts := [2]string{l.text(columns[0]), l.text(columns[1])}
	if texts == [2]string{} {
		return pieces, false, nil
	}
	table := l.at.Table
	if table.Terms == nil {
		if name := r.gameOf(l); name != "" {
			r.history.SetGame(table, name)
		}
	}
	held := table.House.Game
	var wrong int
	switch hasHolding := columns[1] == at.holding; {
	case held == banked.Poker:
		pieces, wrong, err = parseCards(texts, hasHolding)
	case hasHolding:
		pieces, wrong, err = r.tiles.parseWithHolding(texts)
	default:
		pieces, wrong, err = r.tiles.parse(texts)
	}
	if err == nil && columns[1] != at.holding {
		return pieces, true, r.checkHolding(l, at.holding, pieces)
	} else if err == nil {
		return pieces, true, nil
	}
	if name := r.gameOf(l); name != "" && name != held {
		err = fmt.Errorf("the row is of %s, and its table is held to the rules of %s", name, held)
	}
	return pieces, false, fmt.Errorf("%v %s: %w", columns[wrong], words.Quote(texts[wrong]), err)
}

// checkHolding holds two hands to any holding that is written beside them, since a piece may have been switched.
func (r *reader) checkHolding(l *line, holding column, set game.Pieces) error {
	text := l.optional(holding)
	if text == "" {
		return nil
	}
	var isSame bool
	if l.at.Table.House.Game == banked.Poker {
		cards, err := poker.ParseCards(text)
		if err != nil {
			return fmt.Errorf("%v %s: %w", holding, words.Quote(text), err)
		}
		isSame = len(cards) == len(set) &&
			!slices.ContainsFunc(set[:], func(p game.Piece) bool { return !slices.Contains(cards, poker.Card(p)) })
	} else {
		tiles, err := r.tiles.readHolding(text)
		if err != nil {
			return fmt.Errorf("%v %s: %w", holding, words.Quote(text), err)
		}
		isSame = game.AreTilesOf(tiles, set)
	}
	if !isSame {
		return l.cellError(holding, "is not the pieces that were set in the two hands")
	}
	return nil
}

var errNotHeld = errors.New("it is not a part of the holding")

// parseCards reads a front and a rear either way round, or else one of them and the holding.
// With an error, wrong is the index of the text at fault.
func parseCards(texts [2]string, hasHolding bool) (pieces game.Pieces, wrong int, err error) {
	const longest = 200
	var hands [2][]poker.Card
	for i, text := range texts {
		if len(text) > longest {
			return pieces, i, errors.New("it is too long to be a hand")
		}
		if hands[i], err = poker.ParseCards(text); err != nil {
			return pieces, i, err
		}
	}
	front, rear := hands[0], hands[1]
	if hasHolding {
		if len(rear) != 7 {
			return pieces, 1, fmt.Errorf("a holding has 7 cards, not %d", len(rear))
		}
		rear = slices.DeleteFunc(rear, func(card poker.Card) bool { return slices.Contains(front, card) })
		if len(front)+len(rear) != 7 {
			return pieces, 0, errNotHeld
		}
	}
	switch {
	case len(front) == 5 && len(rear) == 2:
		front, rear = rear, front
	case len(front) != 2:
		return pieces, 0, fmt.Errorf("this hand takes 2 cards, not %d", len(front))
	case len(rear) != 5:
		return pieces, 1, fmt.Errorf("this hand takes 5 cards, not %d", len(rear))
	}
	return game.CardPieces(front, rear), 0, nil
}
