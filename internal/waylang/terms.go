package waylang

import (
	"cmp"
	"fmt"
	"strings"
)

// A clause is what stands between two commas of a play. It keeps the settings that meet any of its terms.
type clause[S Situation] struct {
	terms []Term[S]
	// If it is Preferred it keeps them all, when no proper setting meets it.
	Phrase
}

// clauses apply one after another.
type clauses[S Situation] []clause[S]

// apply also counts the terms that it tries.
func (all clauses[S]) apply(s S, among Settings, current int, tried *int) Settings {
	for i := 0; i < len(all) && among != 0; i++ {
		var kept Settings
		for _, term := range all[i].terms {
			kept |= term.Narrow(s, among, current)
		}
		*tried += len(all[i].terms)
		if !all[i].Preferred || kept&s.Proper() != 0 {
			among = kept
		}
	}
	return among
}

func (all clauses[S]) phrases() (phrases []Phrase) {
	for _, c := range all {
		phrases = append(phrases, c.Phrase)
	}
	return phrases
}

// readClauses reads the value of play, consider or if. Only a rule under then has a result to compare with.
func (l *Language[H, S]) readClauses(text string, underThen bool) (all clauses[S], _ error) {
	for _, part := range l.SplitTerms(text) {
		c, err := l.readClause(part, underThen)
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return all, nil
}

func (l *Language[H, S]) readClause(text string, underThen bool) (c clause[S], _ error) {
	c.Text = text
	text, c.Preferred = strings.CutPrefix(text, "prefer ")
	text, orBetter := strings.CutSuffix(text, " or better")
	for part := range strings.SplitSeq(text, " or ") {
		part, negated := strings.CutPrefix(part, "not ")
		term, err := l.ReadTerm(part, orBetter)
		if err != nil {
			return c, err
		}
		if term.Relative && !underThen {
			return c, fmt.Errorf("%q compares with an earlier result, so its rule belongs under then", part)
		}
		if negated {
			term = negate(term)
		}
		c.terms = append(c.terms, term)
		c.Alternatives = append(c.Alternatives, term.Words)
	}
	if orBetter {
		c.Alternatives = append(c.Alternatives, "better")
	}
	return c, nil
}

func negate[S any](term Term[S]) Term[S] {
	return Term[S]{
		Words:    cmp.Or(term.Negated, "anything but "+term.Words),
		Relative: term.Relative,
		Narrow:   func(s S, among Settings, current int) Settings { return among &^ term.Narrow(s, among, current) },
	}
}
