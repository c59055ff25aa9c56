package poker

import (
	"strings"
	"testing"
)

func TestEveryWayOfTypingCards(t *testing.T) {
	for text, want := range map[string]string{
		"A♠ K♥ 10♥ 9♣ 7♦":          "As Kh Th 9c 7d",
		"A♠\ufe0f ♡k、♢10，♧２ q♤":    "As Kh Td 2c Qs",
		"🂡 🂾🃍 🃛 🃒 🂪":               "As Kh Qd Jc 2c Ts",
		"AsKhTh10c2DJoJs":          "As Kh Th Tc 2d Jo Js",
		"♠A♥K":                     "As Kh",
		"joker * JOKER 🃏\u00a0jo,": "Jo Jo Jo Jo Jo",
	} {
		if cards, err := ParseCards(text); err != nil || join(cards) != want {
			t.Errorf("%q: got %v, %v; want %s", text, cards, err, want)
		}
	}
	for _, word := range []string{"H8", "AsK", "1s", "🂬", "🂠", "♠", "A", "jok", "\xff"} {
		if cards, err := ParseCards("2c " + word + " 3c"); err == nil || !strings.Contains(err.Error(), "is not a card") {
			t.Errorf("%q: got %v, %v", word, cards, err)
		}
	}
}
