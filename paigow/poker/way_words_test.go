package poker

import "testing"

func TestARuleIsSaidAsAPitBossWould(t *testing.T) {
	t.Parallel()
	for rule, want := range map[string]string{
		`hand: two pairs, pairs: [J-K, low], kicker: [A, Q+], play: keep`: "Two pairs, with a pair of jacks to kings and another of " +
			"sixes or lower, and an ace as the highest single card, then a queen or higher: play the two highest single cards in front.",
		`hand: "one pair, not straight or flush", kicker: [any, 2-J], play: best front`: "One pair, with no straight or flush, and " +
			"a jack or lower as the second-highest single card: play the highest front that does not foul.",
		`four: 7-10, play: "pair from the four in front"`: "With four of a kind in sevens to tens: " +
			"play a pair from the four of a kind in front.",
		`hand: flush, play: "rear flush or pair in front, best front, front K-any+"`: "With a flush: play a flush in the rear, or a " +
			"pair in front, whichever gives the higher front; but only if that leaves king-high or better in front.",
		`hand: no pair, if: "rear straight+, front A-K", play: "rear straight+, best rear"`: "No pair, if you can play a straight or " +
			"flush in the rear, with ace-king in front: play a straight or flush in the rear, with the highest rear that this leaves.",
	} {
		way := must(language.Lazy("", "rules: [{"+rule+"}]"))
		if got := way.Rules[0].Words; got != want {
			t.Errorf("%s\ngot  %s\nwant %s", rule, got, want)
		}
	}
}
