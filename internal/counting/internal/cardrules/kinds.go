// Package cardrules fits a few rules, such as a printed sheet has, to what each class of poker holding gains by each play.
//
// A rule is for one kind of hand and one play. It may limit the ranks of the groups and of the two highest single cards,
// whether there is a straight or a flush, and the front that would go with that.
package cardrules

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/paigow/paigow/internal/waylang"
)

// A kind is a kind of hand, with the plays that a rule for it may ask for.
type kind struct {
	hand string
	// groups are the keys that name the ranks of its groups, the largest or the highest first.
	groups []string
	plays  []string
}

const (
	// keep and secondAndThird pass over a holding for which another setting is plainly better.
	secondAndThird = "second and third in front, worth playing"
	keep           = "keep, best front, worth playing"
	keepStraight   = "rear straight+, best front"
	keepFlush      = "rear flush+, best front"
)

// plainPlays are for a rule that has no holding to pass over.
var plainPlays = map[string]string{keep: "keep", secondAndThird: "second and third in front"}

var kinds = []kind{
	{"no pair", nil, []string{secondAndThird, keepStraight, keepFlush}},
	{"one pair", []string{"pair"}, []string{keep, keepStraight, keepFlush}},
	{"two pairs", []string{"pairs", "pairs"}, []string{keep, "lower pair in front", keepStraight}},
	{"three pairs", nil, []string{"highest pair in front"}},
	{"three of a kind", []string{"three"}, []string{keep, "split, best front", keepStraight}},
	{"full house", []string{"three", "pair"}, []string{keep, "highest pair in front"}},
	{"four of a kind", []string{"four"}, []string{keep, "pair from the four in front", "four of a kind in the rear, best front"}},
}

// mostPlays is the most that a kind has.
const mostPlays = 3

// The things that a rule can ask of a holding.
const (
	firstGroup = iota
	secondGroup
	firstSingle
	secondSingle
	straightOrFlush
	frontWithStraight
	featureCount
)

// features have a bit for each value that a holding has, or that a rule allows. A rank's bit is its number, with 14 for an ace.
type features [featureCount]uint16

const (
	anything = 0xffff
	// none is the value of something that a holding lacks.
	none = 1 << 0

	straightOnly = 1 << 1
	flush        = 1 << 2

	pairInFront = 1 << 15
)

const (
	two, ace = 2, 14
	// Rules do not tell apart single cards, or fronts, that are this high or lower.
	lowSingle = 9
)

func (allowed *features) allow(held *features) bool {
	for i := range allowed {
		if allowed[i]&held[i] == 0 {
			return false
		}
	}
	return true
}

// A limit is what a rule may allow of one feature, and how that is written.
type limit struct {
	allowed uint16
	text    string
}

func ranks(from, to int) uint16 { return 1<<(to+1) - 1<<from }

func rankName(rank int) string {
	if rank > 10 {
		return string("JQKA"[rank-11])
	}
	return fmt.Sprint(rank)
}

func rankLimit(from, to int) limit {
	text := rankName(from) + "-" + rankName(to)
	if from == to {
		text = rankName(from)
	} else if to == ace {
		text = rankName(from) + "+"
	}
	return limit{ranks(from, to), text}
}

// limits has every one for each feature. The first allows anything.
var limits = func() (all [featureCount][]limit) {
	var groups, singles, fronts []limit
	for from := two; from <= ace; from++ {
		for to := from; to <= ace; to++ {
			if from > two || to < ace {
				groups = append(groups, rankLimit(from, to))
			}
		}
	}
	for rank := lowSingle + 1; rank <= ace; rank++ {
		singles = append(singles, rankLimit(rank, ace), rankLimit(two, rank-1))
		front := "front " + rankName(rank) + "-any+"
		fronts = append(fronts,
			limit{ranks(two, rank-1), keepStraight + ", not " + front},
			limit{ranks(rank, ace) | pairInFront, "rear straight+, " + front})
	}
	fronts = append(fronts, limit{pairInFront, "rear straight+, pair in front"})
	made := []limit{
		{straightOnly | flush, "straight or flush"}, {none, "not straight or flush"},
		{flush, "flush"}, {straightOnly, "straight, not flush"},
	}
	for feature, some := range [featureCount][]limit{groups, groups, singles, singles, made, fronts} {
		all[feature] = append([]limit{{anything, ""}}, some...)
	}
	return all
}()

// limits are those that a rule for the kind may put on a feature.
func (k kind) limits(feature int) []limit {
	lacksGroup := feature <= secondGroup && feature >= len(k.groups)
	if lacksGroup || feature == frontWithStraight && !slices.Contains(k.plays, keepStraight) {
		return limits[feature][:1]
	}
	return limits[feature]
}

// textOf is empty for a feature that is not limited.
func textOf(feature int, allowed uint16) string {
	return limits[feature][slices.IndexFunc(limits[feature], func(l limit) bool { return l.allowed == allowed })].text
}

// keys writes a rule in the language of house ways.
func (r rule) keys() waylang.RuleKeys {
	k := kinds[r.kind]
	keys := waylang.RuleKeys{Hand: k.hand, Play: k.plays[r.play], If: textOf(frontWithStraight, r.allowed[frontWithStraight])}
	if made := textOf(straightOrFlush, r.allowed[straightOrFlush]); made != "" {
		keys.Hand += ", " + made
	}
	for i, key := range k.groups {
		text := textOf(firstGroup+i, r.allowed[firstGroup+i])
		switch key {
		case "four":
			keys.Four = text
		case "three":
			keys.Three = text
		case "pair":
			keys.Pair = text
		default:
			keys.Pairs = pairsOf(r.allowed[firstGroup], r.allowed[secondGroup])
		}
	}
	first, second := textOf(firstSingle, r.allowed[firstSingle]), textOf(secondSingle, r.allowed[secondSingle])
	switch {
	case first == "" && second != "":
		keys.Kicker = []string{"any", second}
	case second != "":
		keys.Kicker = []string{first, second}
	case first != "":
		keys.Kicker = []string{first}
	}
	return keys
}

// pairsOf writes the ranks of the higher pair and the lower. A way takes two pairs in either order,
// which comes to the same once the higher's ranks start and end no lower than the other's.
func pairsOf(higher, lower uint16) []string {
	ends := func(allowed uint16) (from, to int) {
		allowed &= ranks(two, ace)
		return bits.TrailingZeros16(allowed), bits.Len16(allowed) - 1
	}
	higherFrom, higherTo := ends(higher)
	lowerFrom, lowerTo := ends(lower)
	higherFrom = max(higherFrom, lowerFrom)
	lowerTo = min(lowerTo, higherTo)
	// The higher pair is above the lowest of the lower's ranks anyway, and the lower below the highest of the higher's.
	if higherFrom == lowerFrom+1 && lowerTo >= higherTo-1 {
		higherFrom--
	}
	if higherFrom == lowerFrom && lowerTo == higherTo-1 {
		lowerTo++
	}
	text := func(from, to int) string {
		if from == two && to == ace {
			return "any"
		}
		return rankLimit(from, to).text
	}
	if pairs := []string{text(higherFrom, higherTo), text(lowerFrom, lowerTo)}; pairs[0] != "any" || pairs[1] != "any" {
		return pairs
	}
	return nil
}
