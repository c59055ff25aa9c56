package poker

import (
	"errors"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

func parseSetting(rules Rules, text string) (Setting, error) {
	front, rear, _ := strings.Cut(text, "/")
	return rules.SettingOf(must(rules.ParseHand(front)), must(rules.ParseHand(rear)))
}

func TestSettingsAndFouls(t *testing.T) {
	for text, foul := range map[string]bool{
		"Kc Kd / Qc Qd 9h 4s 2c": true, "Kc Kd / Kh Ks 4h 3s 2c": false,
		"Ac Kd / Ad Qd 9h 4s 2c": true, "Ac Kd / Jo Kh 9h 4s 2c": false,
		"2c 2d / Ad Qd 9h 4s 3c": true, "Ac Ad / 3c 3d 2h 2s 4c": false,
	} {
		if _, err := parseSetting(Rules{}, text); errors.Is(err, ErrFoul) != foul {
			t.Errorf("%s: got %v, want foul %t", text, err, foul)
		}
		if got := must(parseSetting(Rules{FoulLoses: true}, text)).Foul(); (got != nil) != foul {
			t.Errorf("%s, where fouls stand: got %v, want foul %t", text, got, foul)
		}
	}
	holding := must(ParseHolding("Kc Kd Qc Qd 9h 4s 2c"))
	for front, want := range map[string]string{
		"Kc Kd": "the front, Kd Kc (Pair of kings), outranks the rear, Qd Qc 9h 4s 2c (Pair of queens)",
		"Kc As": "As is not among the cards held", "Kc": "two cards, not 1", "Kc Kc": "Kc appears twice",
	} {
		_, err := Rules{}.NewSetting(holding, must(ParseCards(front))...)
		refused(t, err, want)
	}
	_, err := parseSetting(Rules{}, "Kc 2d / Kc Ks 4h 3s 2c")
	refused(t, err, "Kc appears twice")
	_, err = parseSetting(Rules{}, "Kh Ks 4h 3s 2c / Kc 2d")
	refused(t, err, "not 5 and 2")

	splits := map[Setting]bool{}
	for _, split := range (Rules{}).Splits(holding) {
		splits[split] = split.Holding() == holding
	}
	if len(splits) != 21 || !splits[must(parseSetting(Rules{}, "Qc Qd / Kc Kd 9h 4s 2c"))] {
		t.Errorf("got %d different splits: %v", len(splits), splits)
	}
}

func TestOutcome(t *testing.T) {
	const (
		strong    = "Th Ts / Ah As 9h 4s 2h"
		foul      = "Ah As / Th Ts 9h 4s 2h"
		queenHigh = "Jc 9d / Qc 7d 5h 3s 2c"
		aceHigh   = "Jc 9d / Jo 7d 6h 3s 2c"
	)
	for _, c := range []struct {
		variant        Variant
		player, banker string
		want           paigow.Outcome
	}{
		{Standard, strong, queenHigh, paigow.Win},
		{Standard, queenHigh, strong, paigow.Lose},
		{Standard, strong, "3c 2d / 5c 5d 5h 8s 7c", paigow.Push},
		{Standard, strong, "Tc Td / Kc Kd 5h 8s 7c", paigow.Push},
		{Standard, strong, "Tc Td / Ac Ad 9c 4c 2d", paigow.Lose},
		{Standard, foul, queenHigh, paigow.Lose},
		{Standard, queenHigh, foul, paigow.Win},
		{Standard, foul, foul, paigow.Lose},
		{EZ, strong, queenHigh, paigow.Push},
		{EZ, foul, queenHigh, paigow.Push},
		{EZ, strong, aceHigh, paigow.Win},
		{EZ, strong, "Jc 9c / Qc 7c 5c 3s 2d", paigow.Win}, // a flush among the seven
		{FaceUp, strong, aceHigh, paigow.Push},
		{FaceUp, strong, queenHigh, paigow.Win},
	} {
		rules := Rules{Variant: c.variant, FoulLoses: true}
		if got := rules.Outcome(must(parseSetting(rules, c.player)), must(parseSetting(rules, c.banker))); got != c.want {
			t.Errorf("%s: %s against %s: got %v, want %v", c.variant, c.player, c.banker, got, c.want)
		}
	}
}

func TestOptions(t *testing.T) {
	for _, want := range []Rules{{}, {WheelLowest: true, Variant: EZ}, {FoulLoses: true, Variant: FaceUp}} {
		got, _, err := ParseRules(want.Options())
		if got != want || err != nil {
			t.Errorf("%v came back as %+v, %v", want.Options(), got, err)
		}
	}
	_, _, err := ParseRules(map[string]string{"variant": "easy"})
	refused(t, err, "standard, ez, face-up")
	_, _, err = ParseRules(map[string]string{"joker": "wild"})
	refused(t, err, `no option "joker"`)
}

func TestDeal(t *testing.T) {
	holdings := must(Deal(Deck(), 2, 9))
	for position, want := range map[int]string{3: "3h 3d 3c 2s 2h 2d 2c", 4: "5d 5c 4s 4h 4d 4c 3s", 2: "Ac Ks Kh Kd Kc Qs Qh"} {
		if got := holdings[position].String(); got != want {
			t.Errorf("position %d has %s, want %s", position, got, want)
		}
	}
	_, err := Deal(Deck()[1:], 0, 9)
	refused(t, err, "53 cards, not 52")
	_, err = Deal(append(Deck()[1:], Joker), 0, 9)
	refused(t, err, "Jo appears twice")
	_, err = Deal(Deck(), 7, 9)
	refused(t, err, "0 to 6, not 7")
	_, err = Deal(Deck(), 0, 2)
	refused(t, err, "3 to 18, not 2")
}

func TestFortune(t *testing.T) {
	for text, want := range map[string]string{
		"Ac 2c 3c 4c 5c 6c 7c": "seven-card-straight-flush",
		"Jo Ac Qc Jc Tc Kd Qd": "royal-flush-and-royal-match",
		"Jo Ac Kc Qc Jc Tc 9c": "seven-card-straight-flush-with-joker",
		"Jo Ac Ad Ah As 2c 3c": "five-aces",
		"Ac Kc Qc Jc Tc Kd Jo": "royal-flush",
		"Jo Ac 2c 3c 4c Kd Qd": "straight-flush",
		"Jo Ac Ad Ah 4c Kd Qd": "four-of-a-kind",
		"3c 3d 3h 4c 4d 4h Qd": "full-house",
		"Jo 2c 5c 9c Kc Kd Kh": "flush",
		"5c 5d 5h 6s 7c 8d 9h": "three-of-a-kind",
		"Jo 5d 2h 6s 7c Kd 9h": "straight",
		"Jo Kc Kd 7s 7c 2d 2h": "",
	} {
		if got := fortuneLine(must(ParseHolding(text))); got != want {
			t.Errorf("%s makes %q, want %q", text, got, want)
		}
	}
}

// fortuneLine names the first line that a holding makes, if any.
func fortuneLine(holding Holding) string {
	for _, line := range fortuneLines {
		if line.Makes(holding) {
			return line.Name
		}
	}
	return ""
}
