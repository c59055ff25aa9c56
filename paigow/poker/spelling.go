package poker

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/paigow/paigow/paigow/phrase"
)

// ParseCard reads a card in any case: As, Td, 10d, A♠, ♠A or its Unicode playing card, and Jo, joker or * for the joker.
func ParseCard(text string) (Card, error) {
	cards, err := ParseCards(text)
	if err != nil || len(cards) != 1 {
		return 0, notACard(text)
	}
	return cards[0], nil
}

// ParseCards reads cards as [ParseCard] does, separated by spaces or commas, or run together.
func ParseCards(text string) ([]Card, error) {
	return appendCards(make([]Card, 0, 8), text) // short enough to inline, so a caller's cards can stay on its stack
}

func appendCards(cards []Card, text string) ([]Card, error) {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			text = strings.Map(plainRune, norm.NFKC.String(text))
			break
		}
	}
	for at, word := 0, 0; at < len(text); {
		if isSeparator(rune(text[at])) {
			at++
			word = at
			continue
		}
		card, size := cutCard(text[at:])
		if size == 0 {
			return nil, notACard(strings.FieldsFunc(text[word:], isSeparator)[0])
		}
		cards, at = append(cards, card), at+size
	}
	if len(cards) == 0 {
		return nil, nil
	}
	return cards, nil
}

func notACard(text string) error {
	return phrase.Errorf("%.40q is not a card: write a rank (2 to 10, J, Q, K, A) and a suit (c, d, h, s), such as As or 10d, or "+
		"Jo for the joker", text)
}

func isSeparator(c rune) bool { return c == ' ' || c == ',' || c == ';' || '\t' <= c && c <= '\r' }

// plainRune drops the selectors that have a suit drawn as text or as an emoji.
func plainRune(c rune) rune {
	switch {
	case c == '\ufe0e' || c == '\ufe0f':
		return -1
	case c == '、' || c == '\u200b' || unicode.IsSpace(c):
		return ' '
	}
	return c
}

// cutCard reads the card that text starts with. Its size is 0 if there is none.
func cutCard(text string) (card Card, size int) {
	if r, n := cutRank(text); n > 0 {
		if suit, m := cutSuit(text[n:]); m > 0 {
			return 4*r + suit, n + m
		}
	}
	// Only a symbol may come first, since H8 is a tile.
	if suit, n := cutSuit(text); n > 1 {
		if r, m := cutRank(text[n:]); m > 0 {
			return 4*r + suit, n + m
		}
	}
	for _, name := range [...]string{"joker", "jo", "*", "🃏", "🃟", "🂿"} {
		if len(text) >= len(name) && strings.EqualFold(text[:len(name)], name) {
			return Joker, len(name)
		}
	}
	// Unicode has sixteen places for each suit, from spades down: a back, the ace, and a knight after the jack.
	c, size := utf8.DecodeRuneInString(text)
	if n := c - '\U0001F0A0'; 0 <= n && n < 64 {
		if r := strings.IndexByte(rankLetters, "-A23456789TJ-QK-"[n%16]); r >= 0 {
			return Card(4*r) + Card(3-n/16), size
		}
	}
	return 0, 0
}

// rankPlaces and suitPlaces hold one more than a letter's place, in either case.
var rankPlaces, suitPlaces = placesOf(rankLetters), placesOf(suitLetters)

func placesOf(letters string) (places [256]Card) {
	for i, c := range letters {
		places[unicode.ToLower(c)], places[unicode.ToUpper(c)] = Card(i+1), Card(i+1)
	}
	return places
}

func cutRank(text string) (place Card, size int) {
	switch {
	case text != "" && rankPlaces[text[0]] > 0:
		return rankPlaces[text[0]] - 1, 1
	case strings.HasPrefix(text, "10"):
		return rankPlaces['T'] - 1, 2
	}
	return 0, 0
}

func cutSuit(text string) (place Card, size int) {
	if text != "" && suitPlaces[text[0]] > 0 {
		return suitPlaces[text[0]] - 1, 1
	}
	c, size := utf8.DecodeRuneInString(text)
	for place, symbols := range [...]string{"♣♧", "♦♢", "♥♡❤", "♠♤"} {
		if strings.ContainsRune(symbols, c) {
			return Card(place), size
		}
	}
	return 0, 0
}
