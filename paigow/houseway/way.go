// Package houseway sets holdings by a house way.
//
// A way is written as YAML rules or as a CSV table, and compiled to one choice
// for each of the 3,620 classes of holding, with the rule that decided it. The
// shipped ways are such files. docs/house-ways.md describes the language.
package houseway

import (
	"fmt"
	"slices"

	"github.com/paigow/paigow/internal/wayfile"
	"github.com/paigow/paigow/paigow"
)

// A Way says how to set every holding. It is safe for concurrent use.
type Way struct {
	// A function, so that a shipped way is compiled on first use.
	table func() *table
}

type table struct {
	name, description string
	rules             []Rule
	warnings          []string
	choices           [paigow.ClassCount]choice
	// deciders index rules, by class.
	deciders [paigow.ClassCount]int
}

type choice struct {
	setting int // an index into Holding.Settings
	rule    string
}

// A Rule is one line of a way, for printing.
type Rule struct {
	Name string
	// Text is the rule's conditions and play. A way that came from a table has none.
	Text string
	// Depth is 0, or more for a rule that adjusts an earlier result.
	Depth int
	// Way names the way that the rule is written in, which may be an extended one.
	Way string
	// Words are the Text as a dealer would say it.
	Words string
	// Undone marks a rule whose every result is changed again by the way's then.
	Undone bool
}

func (t *table) way() *Way { return &Way{func() *table { return t }} }

// New compiles a way from a function, which is asked once about each class and
// returns its setting and the name of the deciding rule.
func New(name, description string, set func(paigow.Holding) (setting paigow.Setting, rule string)) (*Way, error) {
	t := &table{name: name, description: description}
	for class := range paigow.Class(paigow.ClassCount) {
		setting, rule := set(class.Holding())
		if setting.Holding() != class.Holding() {
			return nil, fmt.Errorf("%v is not a setting of %v", setting, class.Holding())
		}
		t.choices[class] = choice{settingIndex(setting), rule}
	}
	if err := t.listRules(); err != nil {
		return nil, err
	}
	return t.way(), nil
}

// settingIndex finds a setting among its class's. Where two are the same but
// for the tiles of a pair it gives the first, which puts the 2-4 with a five.
func settingIndex(s paigow.Setting) int {
	settings := s.Holding().Settings()
	return slices.IndexFunc(settings[:], func(other paigow.Setting) bool {
		a, b, c := kindsOf(other.Front()), kindsOf(s.Front()), kindsOf(s.Rear())
		return a == b || a == c
	})
}

func kindsOf(h paigow.Hand) [2]paigow.Kind {
	return [2]paigow.Kind{h.Tiles()[0].Kind(), h.Tiles()[1].Kind()}
}

// listRules fills in the rules of a way that has only a table, and checks its names.
func (t *table) listRules() error {
	if err := wayfile.CheckName("a way's", t.name); err != nil {
		return err
	}
	places := map[string]int{}
	for i, name := range t.ruleNames() {
		places[name] = i
		if err := wayfile.CheckName("a rule's", name); err != nil {
			return err
		}
		t.rules = append(t.rules, Rule{Name: name, Way: t.name})
	}
	for class, c := range &t.choices {
		t.deciders[class] = places[c.rule]
	}
	return nil
}

// ruleNames lists the deciding rules in the order of the classes they first decide.
func (t *table) ruleNames() (names []string) {
	seen := map[string]bool{}
	for _, c := range &t.choices {
		if !seen[c.rule] {
			seen[c.rule], names = true, append(names, c.rule)
		}
	}
	return names
}

// Set returns the way's setting of a holding.
func (w *Way) Set(h paigow.Holding) paigow.Setting {
	return h.Setting(w.table().choices[h.Class()].setting)
}

// Rule names the rule that decides a holding.
func (w *Way) Rule(h paigow.Holding) string { return w.table().choices[h.Class()].rule }

// RuleIndex finds among [Way.Rules] the one that decides a holding. Two rules may have one name.
func (w *Way) RuleIndex(h paigow.Holding) int { return w.table().deciders[h.Class()] }

// Name is the way's name.
func (w *Way) Name() string { return w.table().name }

// Description says where the way comes from. It may be empty.
func (w *Way) Description() string { return w.table().description }

// Rules lists the way's rules in the order they are tried.
func (w *Way) Rules() []Rule { return slices.Clone(w.table().rules) }

// Warnings are what looked wrong in the way's file, each with its line: a rule
// that never fires, one that then undoes, or one that plays a setting which is not worth playing.
func (w *Way) Warnings() []string { return slices.Clone(w.table().warnings) }
