package waylang

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The keys of a rule whose values are terms.
const (
	ifKey       = "if"
	playKey     = "play"
	considerKey = "consider"
)

// A Rule is one entry of a way's rules or of its then.
type Rule[S Situation] struct {
	Name string
	// Texts and Lines are those of its conditions and its play, by key.
	Texts map[string]string
	Lines map[string]int
	// PlayKey is "play" or "consider".
	PlayKey string

	tests           []Test[S]
	condition, play clauses[S]
	then            []*Rule[S]
	// final keeps the way's own then from changing what the rule plays.
	final bool
	// depth is 0, or more under then. Index is the rule's place in [Way.Rules].
	line, depth, index int
}

// Covers reports whether a holding passes the rule's tests.
func (r *Rule[S]) Covers(s S) bool {
	for _, test := range r.tests {
		if !test.Fits(s) {
			return false
		}
	}
	return true
}

// CanPlay reports whether some setting could meet the rule's play. One that compares with an earlier result always could.
func (r *Rule[S]) CanPlay(s S) bool {
	for _, c := range r.play {
		if slices.ContainsFunc(c.terms, func(term Term[S]) bool { return term.Relative }) {
			return true
		}
	}
	return r.play.apply(s, s.All(), undecided, new(int)) != 0
}

func (r *Rule[S]) considers() bool { return r.PlayKey == considerKey }

// readKey reads one of a rule's conditions, or its play.
func (l *Language[H, S]) readKey(r *Rule[S], key, text string) (err error) {
	switch key {
	case ifKey:
		r.condition, err = l.readClauses(text, r.depth > 0)
	case playKey, considerKey:
		r.PlayKey = key
		r.play, err = l.readClauses(text, r.depth > 0)
	default:
		var tests []Test[S]
		tests, err = l.ReadTests(key, text)
		r.tests = append(r.tests, tests...)
	}
	return err
}

// keys are those of a rule's conditions and its play, in the order that they are printed.
func (l *Language[H, S]) keys() []string {
	keys := append(slices.Clip(l.ConditionKeys), ifKey, playKey)
	if l.Considers {
		keys = append(keys, considerKey)
	}
	return keys
}

// text is a rule's conditions and play as they were written, on one line.
func (l *Language[H, S]) text(r *Rule[S]) string {
	var parts []string
	for _, key := range l.keys() {
		if r.Texts[key] != "" {
			parts = append(parts, key+" "+r.Texts[key])
		}
	}
	return strings.Join(parts, "; ")
}

// Condition reads the conditions of a rule by their keys, and returns a test of whether a holding meets them all.
func (l *Language[H, S]) Condition(texts map[string]string) (func(H) bool, error) {
	r := new(Rule[S])
	keys := append(slices.Clip(l.ConditionKeys), ifKey)
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		if !slices.Contains(keys, key) {
			return nil, fmt.Errorf("unknown key %.40q: a condition on %s takes %s", key, l.Columns[0], strings.Join(keys, ", "))
		}
		text := tidy(texts[key])
		if text == "" {
			return nil, fmt.Errorf("%s has no value", key)
		}
		if err := l.readKey(r, key, text); err != nil {
			return nil, err
		}
	}
	return func(holding H) bool {
		s := l.Situation(holding)
		defer s.Release()
		var tried int
		return r.Covers(s) && (r.condition == nil || r.condition.apply(s, s.Proper(), undecided, &tried) != 0)
	}, nil
}

// tidy puts text on one line with single spaces.
func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }
