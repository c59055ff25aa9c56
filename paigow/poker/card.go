// Package poker holds the rules of Pai Gow Poker: the 53 cards, the ranking of
// hands with the joker, settings and fouls, the house ways, the EZ and Face Up
// variants, and the Fortune side bet.
//
// The zero [Rules] is the usual game. Chance is an argument: shuffle a [Deck]
// and hand it to [Deal].
package poker

import (
	"fmt"

	"github.com/paigow/paigow/paigow/phrase"
)

// A Card is its place in the start order: 2c 2d 2h 2s 3c … As, then the joker.
type Card uint8

// Joker completes a straight or a flush, and is otherwise an ace.
const Joker Card = 52

const (
	deckSize    = 53
	rankLetters = "23456789TJQKA"
	suitLetters = "cdhs"
)

// A rank counts from 2 to 14, the ace.
type rank uint8

const (
	ten rank = iota + 10
	jack
	queen
	king
	ace
)

// Deck returns the 53 cards in their start order.
func Deck() []Card {
	deck := make([]Card, deckSize)
	for i := range deck {
		deck[i] = Card(i)
	}
	return deck
}

// String writes the card as As, Td or Jo.
func (c Card) String() string {
	switch {
	case c == Joker:
		return "Jo"
	case c > Joker:
		return fmt.Sprintf("Card(%d)", uint8(c))
	}
	return string([]byte{rankLetters[c/4], suitLetters[c%4]})
}

// MarshalText writes the card as String does.
func (c Card) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads the card as ParseCard does.
func (c *Card) UnmarshalText(text []byte) error {
	card, err := ParseCard(string(text))
	if err == nil {
		*c = card
	}
	return err
}

var rankNames = [...]string{2: "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"}

func (r rank) String() string { return rankNames[r] }

func (r rank) Say() phrase.Phrase { return phrase.Term("rank", r.String()) }

func (r rank) sayPlural() phrase.Phrase { return phrase.Term("rank", r.plural()) }

func (r rank) plural() string {
	if r == 6 {
		return "sixes"
	}
	return r.String() + "s"
}
