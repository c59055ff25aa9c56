// Package poker holds the rules of Pai Gow Poker: the 53 cards, the ranking of
// hands with the joker, settings and fouls, the house ways, the EZ and Face Up
// variants, and the Fortune side bet.
//
// The zero [Rules] is the usual game. Chance is an argument: shuffle a [Deck]
// and hand it to [Deal].
package poker

import (
	"fmt"
	"strings"
	"unicode"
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

// ParseCard reads a card such as As, Td, 10d or Jo, in any case.
func ParseCard(text string) (Card, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	if word == "jo" || word == "joker" {
		return Joker, nil
	}
	if suit, ok := strings.CutPrefix(word, "10"); ok {
		word = "t" + suit
	}
	if len(word) == 2 {
		r := strings.IndexByte(strings.ToLower(rankLetters), word[0])
		suit := strings.IndexByte(suitLetters, word[1])
		if r >= 0 && suit >= 0 {
			return Card(4*r + suit), nil
		}
	}
	return 0, fmt.Errorf("%q is not a card: write a rank (2 to 10, J, Q, K, A) and a suit (c, d, h, s), such as As or 10d, or Jo for the joker", text)
}

// ParseCards reads cards separated by spaces or commas.
func ParseCards(text string) ([]Card, error) {
	var cards []Card
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		card, err := ParseCard(word)
		if err != nil {
			return nil, err
		}
		cards = append(cards, card)
	}
	return cards, nil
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

func (r rank) plural() string {
	if r == 6 {
		return "sixes"
	}
	return r.String() + "s"
}
