package houseway

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// A tilePattern describes a tile: "H8", "12|2", "small", "largest".
type tilePattern struct {
	kinds                   kindSet
	largest, smallest, best places // allFour if the pattern has that word
	// vague marks a description, as against a list of named tiles.
	vague bool
}

type kindSet uint16

func kindsWhere(fits func(paigow.Kind) bool) (set kindSet) {
	for kind := range paigow.Kind(paigow.KindCount) {
		if fits(kind) {
			set |= 1 << kind
		}
	}
	return set
}

// pips gives either Gee Joon tile three, since a way cannot tell them apart.
func pips(kind paigow.Kind) int { return kind.Tiles()[0].Pips() }

func parseTilePattern(text string) (p tilePattern, err error) {
	for word := range strings.SplitSeq(text, "|") {
		var kinds kindSet
		switch word = strings.TrimSpace(word); strings.ToLower(word) {
		case "largest":
			p.largest = allFour
		case "smallest":
			p.smallest = allFour
		case "best":
			p.best = allFour
		case "any", "*":
			kinds = ^kindSet(0)
		case "small":
			kinds = kindsWhere(func(k paigow.Kind) bool { return pips(k) <= 6 })
		case "big":
			kinds = kindsWhere(func(k paigow.Kind) bool { return pips(k) > 6 })
		default:
			name, orBetter := strings.CutSuffix(word, "+")
			if kinds, err = parseKinds(name); err != nil {
				return p, err
			}
			if !orBetter {
				p.kinds |= kinds
				continue
			}
			kinds = kindsWhere(func(k paigow.Kind) bool { return kinds>>k != 0 })
		}
		p.kinds, p.vague = p.kinds|kinds, true
	}
	return p, nil
}

// parseKinds reads a named tile. Here, as on a casino's sheet, a bare number is its pips.
func parseKinds(word string) (kindSet, error) {
	if strings.EqualFold(word, "t/d") {
		return 1<<paigow.Teen | 1<<paigow.Day, nil
	}
	if n, err := strconv.Atoi(word); err == nil {
		if kinds := kindsWhere(func(k paigow.Kind) bool { return k != paigow.GeeJoon && pips(k) == n }); kinds != 0 {
			return kinds, nil
		}
	}
	tile, err := paigow.ParseTile(word)
	if err != nil {
		return 0, fmt.Errorf("unknown tile %.40q: use pips (2, or 4 to 12), a code (H8, GJ), a name (teen), a face (4-5), or any", word)
	}
	return 1 << tile.Kind(), nil
}

// in returns the tiles of the holding that fit.
func (p tilePattern) in(s *situation) (fit places) {
	for i, kind := range s.kinds {
		fit |= places(p.kinds>>kind&1) << i
	}
	return fit | p.largest&s.largest | p.smallest&s.smallest | p.best&s.best
}

// matchAll reports whether each of up to four patterns can have a tile of its own from those free.
func matchAll(s *situation, patterns []tilePattern, free places) bool {
	var fits [4]places
	for i, p := range patterns {
		fits[i] = p.in(s) & free
		if fits[i] == 0 {
			return false
		}
	}
	return assignable(fits[:len(patterns)], free)
}

func assignable(fits []places, free places) bool {
	if len(fits) == 0 {
		return true
	}
	for fit := fits[0] & free; fit != 0; fit &= fit - 1 {
		if assignable(fits[1:], free&^(fit&-fit)) {
			return true
		}
	}
	return false
}

// A grade orders hands by value and then by best tile. Unlike a level, it
// exists even for a threshold that no two tiles make.
type grade int

const gradeCount = (paigow.Pair + 1) * paigow.KindCount

func gradeOf(value int, best paigow.Kind) grade {
	place := int(best)
	if value == paigow.Pair {
		place = (place + 1) % paigow.KindCount // Gee Joon moves from last to first
	}
	return grade((value+1)*paigow.KindCount - 1 - place)
}

var valueNames = []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "Gong", "Wong", "pair"}

// A span is the grades, or totals of points, from low to high.
type span struct{ low, high int }

// spans describe a hand ("7", "chong 3+", "gong|wong") or a total ("17+").
type spans []span

func (all spans) has(n int) bool {
	return slices.ContainsFunc(all, func(s span) bool { return s.low <= n && n <= s.high })
}

// parseSpans reads alternatives of the forms X, X+, "below X" and "X to Y".
func parseSpans(text string, parse func(string) (span, error)) (all spans, err error) {
	for part := range strings.SplitSeq(text, "|") {
		var s span
		part = strings.TrimSpace(part)
		if limit, ok := strings.CutPrefix(part, "below "); ok {
			s, err = parse(limit)
			s = span{0, s.low - 1}
		} else if least, ok := strings.CutSuffix(part, "+"); ok {
			s, err = parse(strings.TrimSpace(least))
			s.high = gradeCount
		} else if from, to, ok := strings.Cut(part, " to "); ok {
			var end span
			if s, err = parse(from); err == nil {
				end, err = parse(to)
			}
			s = span{min(s.low, end.low), max(s.high, end.high)}
		} else {
			s, err = parse(part)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

func parseTotal(text string) (span, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > 2*paigow.Pair {
		return span{}, fmt.Errorf("%.40q is not a total of points", text)
	}
	return span{n, n}, nil
}

func parseHand(text string) (span, error) {
	switch text {
	case "any":
		return span{0, gradeCount}, nil
	case "high nine", "high 9":
		return span{int(gradeOf(9, paigow.Day)), int(gradeOf(9, paigow.Teen))}, nil
	case "h3":
		return parseHand("chong 3")
	case "strong":
		return span{int(gradeOf(9, paigow.Day)), int(gradeOf(paigow.Wong, paigow.Teen))}, nil
	}
	space := strings.LastIndexByte(text, ' ')
	value := slices.IndexFunc(valueNames, func(name string) bool { return strings.EqualFold(name, text[space+1:]) })
	if value >= 0 && space < 0 {
		return span{value * paigow.KindCount, (value+1)*paigow.KindCount - 1}, nil
	}
	if value >= 0 {
		kinds, _ := parseKinds(text[:space])
		for best := range paigow.Kind(paigow.KindCount) {
			if kinds == 1<<best {
				return span{int(gradeOf(value, best)), int(gradeOf(value, best))}, nil
			}
		}
	}
	return span{}, fmt.Errorf("unknown hand %.40q: use points (0 to 9), gong, wong, pair, high nine, strong, any, "+
		"or one best tile and a value (chong 3)", text)
}
