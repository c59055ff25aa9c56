package poker

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func overFoxwoods(rules ...string) []byte {
	return []byte("extends: foxwoods\nrules:\n  - " + strings.Join(rules, "\n  - ") + "\n")
}

func TestClassesPartTheHoldings(t *testing.T) {
	total := 0
	for class := range Class(ClassCount) {
		if total += class.Size(); class.Holding().Class() != class || class.Size() < 1 {
			t.Fatalf("class %d has %d holdings, such as %v", class, class.Size(), class.Holding())
		}
	}
	if total != Holdings {
		t.Errorf("the classes have %d holdings", total)
	}
}

func TestTheFilesSetAndSayAsTheReleasedCodeDid(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for i := range 30_000 {
		holding, rules := Holding{randomSet(random, 7)}, bothWheels[i%2]
		for way, released := range map[*Way]*releasedWay{Foxwoods: releasedFoxwoods, TrumpPlaza: releasedTrumpPlaza} {
			got, rule := way.Set(holding, rules)
			if want, wantRule := released.Set(holding, rules); got != want || rule != wantRule {
				t.Fatalf("%s: got %v (%s), want %v (%s)", way.Name(), got, rule, want, wantRule)
			}
		}
	}
}

func TestTheLanguage(t *testing.T) {
	for _, c := range []struct{ rule, cards, front string }{
		{"{pairs: [high, low], kicker: Q or better, play: keep}", "Jc Jd 3h 3s Qc 9d 7h", "Q9"},
		{"{pairs: [high, low], kicker: Q or better, play: keep}", "Jc Jd 3h 3s Tc 9d 7h", ""},
		{"{pairs: 'sevens to tens and 2–6', kicker: [A, K], play: keep}", "8c 8d 3h 3s Ac Kd 5h", "AK"},
		{"{pairs: 'sevens to tens and 2–6', kicker: [A, K], play: keep}", "8c 8d 3h 3s Ac Qd 5h", ""},
		{"{hand: 'two pair, a straight', play: rear straight+}", "5c 5d 6h 6s 7c 8d 9h", "65"},
		{"{hand: 'two pairs, not straight or flush', play: keep}", "5c 5d 6h 6s 7c 8d 9h", ""},
		{"{hand: full house, if: front A-K, play: full house in the rear}", "9c 9d 9h 4s 4c Ad Kh", "AK"},
		{"{three: K|A, play: 'front K-any, best front'}", "Kc Kd Kh 9s 7c 4d 2h", "K9"},
		{"{joker: yes, hand: flush, play: 'rear flush, best rear'}", "Jo Kh 9h 7h 4h 3h 2c", "32"},
		{"{joker: no, play: best rear}", "Jo Kh 9h 7h 4h 3h 2c", ""},
		{"{cards: [A, A, 9], play: [prefer front Q-J+, best rear]}", "Jo Ac Qd Jh 9s 4c 2d", "QJ"},
		{"{four: any, play: split}", "3c 3d 3h 3s Ac Kd 9h", "33"},
		{"{hand: no pair, play: the third and fourth cards in front}", "Ac Qd Th 8s 6c 4d 2h", "T8"},
		{"{hand: three pairs, play: best front, then: [{if: front pair of J+, play: lowest pair in front}]}", "Qc Qd 8h 8s 3c 3d 2h", "33"},
	} {
		way := must(language.Lazy("", "rules:\n  - "+c.rule+"\n  - {name: Any other, play: best front}\n"))
		var got string
		if setting, rule := (&Way{compiled: way}).Set(must(ParseHolding(c.cards)), Rules{}); rule != "Any other" {
			for _, card := range setting.front.Cards() {
				got += card.String()[:1]
			}
		}
		if got != c.front {
			t.Errorf("%s puts %q of %s in front, want %q", c.rule, got, c.cards, c.front)
		}
	}
}

func TestFaultyWaysAreRefusedWithFileLineAndExample(t *testing.T) {
	for text, want := range map[string]string{
		string(overFoxwoods("{hand: two pairs, play: higher pair in front}")): "w: line 3: rule \"hand two pairs; play higher pair " +
			"in front\" sets Jo",
		string(overFoxwoods("{hand: no pair, play: first and second in front}")): "as a foul: the front",
		"rules:\n  - {hand: five aces, play: best front}":                        "w: line 2: no rule covers ",
		string(overFoxwoods("{hand: two trips, play: keep}")):                    `line 3: unknown hand "two trips"`,
		string(overFoxwoods("{pair: A-5, play: keep}")):                          "could count the ace high or low",
		string(overFoxwoods("{pair: 11, play: keep}")):                           `unknown rank "11"`,
		string(overFoxwoods("{tiles: 11, play: keep}")):                          `unknown key "tiles"`,
		string(overFoxwoods("{hand: flush}")):                                    "needs a play",
		"game: tiles\nextends: standard":                                         `is for the game "tiles"`,
		"cards,front\nAc Ad 9h 7s 5c 3d 2h,Ac Ad":                                "w: line 2: foul",
		"cards,front\nAc Ad 9h 7s 5c 3d 2h,9h 7s\n" +
			"As Ah 9h 7s 5c 3d 2h,9h 5c": "line 3: 9h 5c (Nine-five) / As Ah 7s 3d 2h (Pair of aces) conflicts with line 2",
		"cards;front\nAc Ad 9h 7s 5c 3d 2h;9h 7s": "292252 of the 292253 classes missing: ",
	} {
		_, err := ParseWay("w", []byte(text), nil)
		refused(t, err, want)
	}
}
