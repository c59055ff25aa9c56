package poker

import (
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/waylang"
)

// say puts a rule as a pit boss would.
func say(w waylang.Wording) waylang.Sentence {
	var conditions []string
	if w.Tests != nil {
		conditions = append(conditions, "with "+strings.Join(w.Tests, ", and "))
	}
	if w.If != nil && w.UnderThen {
		conditions = append(conditions, "if that leaves "+waylang.Join(w.If))
	} else if w.If != nil {
		conditions = append(conditions, sayIf(w.If))
	}
	sentence := waylang.Sentence{Kind: w.Kind, Condition: strings.Join(conditions, ", "), Order: sayPlay(w.Play)}
	if w.Kind == "two pairs" {
		sentence.Condition = strings.Replace(sentence.Condition, "with two pairs that are both", "with both", 1)
	}
	// Nothing else beats a straight in these hands.
	if slices.Contains([]string{"no pair", "one pair", "two pairs", "three of a kind"}, w.Kind) {
		sentence.Condition = asStraightOrFlush.Replace(sentence.Condition)
		sentence.Order = asStraightOrFlush.Replace(sentence.Order)
	}
	return sentence
}

var asStraightOrFlush = strings.NewReplacer("a straight or better", "a straight or flush")

const keepOrder = "play the two highest single cards in front"

// usualPlays are those that dealers have their own words for.
var usualPlays = map[string]string{
	"keep":                            keepOrder,
	"keep, best front":                keepOrder,
	"keep, best front, worth playing": keepOrder + ", unless a straight or flush leaves a higher front",
	"keep or rear straight+, best front, rear pair": keepOrder + ", unless a straight or flush leaves as high a front",
	"split":                     "split the group, for the highest front that does not foul",
	"split, best front":         "split the group, for the highest front that does not foul",
	"best front":                "play the highest front that does not foul",
	"best rear":                 "play the highest rear",
	"pair in front, best front": "play the highest pair in front that does not foul",
	"front a-any, best front":   "play an ace in front, with the highest other card",
}

// picks are the terms that choose one setting, with the words for it.
var picks = map[string]string{"best front": "front", "best rear": "rear"}

// cutAtPick parts what a setting must have from the term that chooses among those, and from what the choice must then meet.
func cutAtPick(phrases []waylang.Phrase) (before []waylang.Phrase, hand string, after []waylang.Phrase) {
	i := slices.IndexFunc(phrases, func(p waylang.Phrase) bool { return picks[p.Text] != "" })
	if i < 0 {
		return phrases, "", nil
	}
	return phrases[:i], picks[phrases[i].Text], phrases[i+1:]
}

func sayPlay(phrases []waylang.Phrase) string {
	var texts []string
	for _, p := range phrases {
		texts = append(texts, p.Text)
	}
	if order := usualPlays[strings.Join(texts, ", ")]; order != "" {
		return order
	}
	before, hand, after := cutAtPick(phrases)
	var order string
	switch {
	case len(before) == 0:
		order = "play the highest " + hand + " that does not foul"
	case hand == "":
		order = "play " + sayRequirements(before)
	case len(before[len(before)-1].Alternatives) > 1:
		order = "play " + sayRequirements(before) + ", whichever gives the higher " + hand
	default:
		order = "play " + sayRequirements(before) + ", with the highest " + hand + " that this leaves"
	}
	// Once one setting has been picked, another pick changes nothing.
	after = slices.DeleteFunc(slices.Clone(after), func(p waylang.Phrase) bool { return picks[p.Text] != "" || p.Preferred })
	if len(after) > 0 {
		order += "; but only if that leaves " + sayRequirements(after)
	}
	return order
}

func sayRequirements(phrases []waylang.Phrase) string {
	if last := len(phrases) - 1; last > 0 && phrases[last].Text == "worth playing" {
		return waylang.Join(phrases[:last]) + ", unless another setting is as good in both hands"
	}
	return waylang.Join(phrases)
}

func sayIf(phrases []waylang.Phrase) string {
	before, hand, after := cutAtPick(phrases)
	switch {
	case hand == "front" && len(before) > 0 && len(after) > 0:
		return "if " + waylang.Join(before) + " leaves " + waylang.Join(after)
	case hand != "" && len(before) == 0 && len(after) > 0:
		return "if the highest " + hand + " would leave " + waylang.Join(after)
	}
	return "if you can play " + waylang.Join(phrases)
}

// words says the ranks: "sevens to tens", "sixes or lower", or "a king or ace".
func (r rankSet) words(plural bool) string {
	name := func(r rank) string {
		if r == 8 || r == ace {
			return "an " + r.String()
		}
		return "a " + r.String()
	}
	later := rank.String
	if plural {
		name, later = rank.plural, rank.plural
	}
	isSpan := r.count() > 2 && r == span(r.lowest(), r.highest())
	switch {
	case r == everyRank && plural:
		return "of any rank"
	case r == everyRank:
		return "any card"
	case isSpan && r.highest() == ace:
		return name(r.lowest()) + " or higher"
	case isSpan && r.lowest() == 2:
		return name(r.highest()) + " or lower"
	case isSpan:
		return name(r.lowest()) + " to " + later(r.highest())
	}
	names := []string{name(r.lowest())}
	for r &= r - 1; r != 0; r &= r - 1 {
		names = append(names, later(r.lowest()))
	}
	return waylang.List(names, "or")
}

// sayKickers says what the single cards must be, from the highest down.
func sayKickers(patterns []rankSet) string {
	var parts []string
	for i, ranks := range patterns {
		switch {
		case ranks == everyRank && i < len(patterns)-1:
		case i == 0:
			parts = append(parts, ranks.words(false)+" as the highest single card")
		case patterns[i-1] != everyRank:
			parts = append(parts, "then "+ranks.words(false))
		default:
			parts = append(parts, ranks.words(false)+" as the "+ordinals[i]+"-highest single card")
		}
	}
	return strings.Join(parts, ", ")
}

// sayGroups says that there must be a pair, or three or four of a kind, for each pattern.
func sayGroups(size int, patterns []rankSet) string {
	if size == 2 && len(patterns) == 2 && patterns[0] == patterns[1] && patterns[0] != everyRank {
		return "two pairs that are both " + patterns[0].words(true)
	}
	var parts []string
	for i, ranks := range patterns {
		count := map[int]string{3: "three", 4: "four"}[size]
		switch {
		case size == 2:
			which := "a pair of "
			if i > 0 {
				which = "another of "
			}
			parts = append(parts, which+strings.TrimPrefix(ranks.words(true), "of "))
		case ranks == everyRank:
			parts = append(parts, count+" of a kind")
		case ranks.count() == 1:
			parts = append(parts, count+" "+ranks.words(true))
		default:
			parts = append(parts, count+" of a kind in "+ranks.words(true))
		}
	}
	return strings.Join(parts, " and ")
}

// sayWithout follows "with", for a holding that has none of some hands.
func sayWithout(names []string) string {
	var bare []string
	for _, name := range names {
		if !strings.HasPrefix(name, "a ") {
			return "anything but " + waylang.List(names, "or")
		}
		bare = append(bare, strings.TrimPrefix(name, "a "))
	}
	return "no " + waylang.List(bare, "or")
}
