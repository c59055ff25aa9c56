package houseway

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// A narrowing is what a term does: see [waylang.Term].
type narrowing = func(s *situation, among options, current int) options

// splitTerms cuts at the commas, and drops the words that mean nothing.
func splitTerms(text string) (parts []string) {
	for part := range strings.SplitSeq(strings.ToLower(halfWidth(text)), ",") {
		words := slices.DeleteFunc(strings.Fields(part), func(word string) bool {
			return word == "the" || word == "a" || word == "tile"
		})
		parts = append(parts, strings.Join(words, " "))
	}
	return parts
}

func readTerm(text string, orBetter bool) (term, error) {
	narrow, err := readNarrowing(text, orBetter)
	if err != nil {
		return term{}, err
	}
	return term{Words: sayTerm(text), Narrow: narrow, Relative: relativeTerms[text] != nil}, nil
}

func require(fits func(*situation, option) bool) narrowing {
	return func(s *situation, among options, _ int) options {
		return s.filter(among, func(o option) bool { return fits(s, o) })
	}
}

func highest(score func(option) int) narrowing {
	return func(s *situation, among options, _ int) options { return s.highest(among, score) }
}

func total(o option) int { return o.front.value + o.rear.value }

var fixedTerms = map[string]narrowing{
	"best front":           highest(frontLevel),
	"best rear":            highest(rearLevel),
	"most points":          highest(total),
	"most points in front": highest(func(o option) int { return o.front.value }),
	"most points in rear":  highest(func(o option) int { return o.rear.value }),
	"worth playing":        func(s *situation, among options, _ int) options { return among & s.worthPlaying },
	"keep":                 require(func(_ *situation, o option) bool { return o.rear.value == paigow.Pair }),
	"split":                require(func(s *situation, o option) bool { return len(s.pairs) > 0 && o.rear.value != paigow.Pair }),
}

var relativeTerms = map[string]func(o, current option) bool{
	"same points":          func(o, c option) bool { return o.front.value == c.front.value && o.rear.value == c.rear.value },
	"more points in front": func(o, c option) bool { return o.front.value > c.front.value },
	"more points in rear":  func(o, c option) bool { return o.rear.value > c.rear.value },
}

func readNarrowing(text string, orBetter bool) (narrowing, error) {
	if t, err := readHighOrLow(text); t != nil && !orBetter {
		return t, err
	}
	t, err := readStrength(text, orBetter)
	switch {
	case t != nil:
		return t, err
	case orBetter:
		return nil, fmt.Errorf("\"or better\" goes after points, such as 7/9, and not after %.40q", text)
	case fixedTerms[text] != nil:
		return fixedTerms[text], nil
	case relativeTerms[text] == nil:
		return readPlacing(text)
	}
	fits := relativeTerms[text]
	return func(s *situation, among options, current int) options {
		return s.filter(among, func(o option) bool { return fits(o, s.options[current]) })
	}, nil
}

// highOrLow finds "high 7" and its like. High Nine is a hand of its own.
var highOrLow = regexp.MustCompile(`\b(?:(high) ([0-8]|gong|wong)|(low) ([0-9]|gong|wong))\b`)

// readHighOrLow reads points such as "high 7/9": of the settings that make them, the one
// with the best tile in that hand, or the worst. It returns nil for any other term.
func readHighOrLow(text string) (narrowing, error) {
	found := highOrLow.FindAllStringSubmatchIndex(text, -1)
	if found == nil || strings.HasPrefix(text, "making ") || strings.ContainsAny(text, "|+") {
		return nil, nil
	}
	points, err := readStrength(highOrLow.ReplaceAllString(text, "$2$4"), false)
	if points == nil {
		return nil, nil
	}
	steps := []narrowing{points}
	for _, at := range found {
		inRear := strings.HasPrefix(text, "rear ") || strings.Contains(text[:at[0]], "/")
		high := at[2] >= 0
		steps = append(steps, highest(func(o option) int {
			h := o.front
			if inRear {
				h = o.rear
			}
			if high {
				return int(h.grade)
			}
			return int(gradeCount - h.grade)
		}))
	}
	// The comparison is with every setting, so that it holds of a lone one under if.
	return func(s *situation, among options, current int) options {
		kept := s.distinct
		for _, narrow := range steps {
			kept = narrow(s, kept, current)
		}
		return among & kept
	}, err
}

// readStrength reads a term about what the hands are worth, and returns nil for any other.
func readStrength(text string, orBetter bool) (narrowing, error) {
	var faults []error
	read := func(text string, parse func(string) (span, error)) spans {
		all, err := parseSpans(text, parse)
		if err != nil {
			faults = append(faults, err)
		}
		for i := range all {
			if orBetter {
				all[i].high = gradeCount
			}
		}
		return all
	}
	var fits func(*situation, option) bool
	word, rest, _ := strings.Cut(text, " ")
	front, rear, hasSlash := strings.Cut(text, "/")
	switch {
	case word == "total":
		totals := read(rest, parseTotal)
		fits = func(_ *situation, o option) bool { return totals.has(total(o)) }
	case word == "front" || word == "rear" || word == "making":
		hands := read(rest, parseHand)
		fits = func(_ *situation, o option) bool {
			return word != "rear" && hands.has(int(o.front.grade)) || word != "front" && hands.has(int(o.rear.grade))
		}
	case hasSlash && !strings.Contains(text, "t/d"):
		fronts, rears := read(front, parseHand), read(rear, parseHand)
		fits = func(_ *situation, o option) bool {
			return fronts.has(int(o.front.grade)) && rears.has(int(o.rear.grade))
		}
	default:
		return nil, nil
	}
	if len(faults) > 0 {
		return require(fits), faults[0]
	}
	return require(fits), nil
}

// readPlacing reads a term about where tiles go.
func readPlacing(text string) (narrowing, error) {
	if one, other, ok := strings.Cut(text, " apart from "); ok {
		p, err := parseTilePatterns([]string{one, other})
		return require(func(s *situation, o option) bool {
			a, b := p[0].in(s), p[1].in(s)
			return a&o.front.places != 0 && b&o.rear.places != 0 || b&o.front.places != 0 && a&o.rear.places != 0
		}), err
	}
	tiles, inFront := strings.CutSuffix(text, " in front")
	tiles, inRear := strings.CutSuffix(tiles, " in rear")
	tiles, value, making := strings.Cut(tiles, " making ")
	names := strings.SplitN(tiles, " with ", 2)
	if text == "" {
		return nil, errors.New("a comma has nothing before or after it")
	}
	if !inFront && !inRear && !making && len(names) == 1 {
		return nil, fmt.Errorf("unknown play %.60q: use terms such as 7/9, split, keep, best front, best rear, "+
			"rear 7+, H4 in front or largest with smallest, separated by commas", text)
	}
	if !making {
		value = "any"
	}
	hands, err := parseSpans(value, parseHand)
	if err != nil {
		return nil, err
	}
	patterns, err := parseTilePatterns(names)
	return require(func(s *situation, o option) bool {
		fits := func(h hand) bool { return hands.has(int(h.grade)) && matchAll(s, patterns, h.places) }
		return !inRear && fits(o.front) || !inFront && fits(o.rear)
	}), err
}

func parseTilePatterns(words []string) (patterns []tilePattern, err error) {
	patterns = make([]tilePattern, len(words))
	for i, word := range words {
		if patterns[i], err = parseTilePattern(word); err != nil {
			return nil, err
		}
	}
	return patterns, nil
}
