// Package houseway sets holdings by a house way.
//
// A way is written as YAML rules or as a CSV table, and compiled to one choice
// for each of the 3,620 classes of holding, with the rule that decided it. The
// shipped ways are such files. docs/manager/tile-ways.md describes the language.
package houseway

import (
	"fmt"
	"slices"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow"
)

// A Way says how to set every holding. It is safe for concurrent use.
type Way struct {
	// A function, so that a shipped way is compiled on first use.
	compiled func() compiled
}

type compiled struct {
	*waylang.Way[paigow.Holding]
	base *Way
}

func wayOf(c compiled) *Way { return &Way{func() compiled { return c }} }

// A Rule is one line of a way, for printing.
type Rule = waylang.Line

// Parse compiles a way from YAML rules or a CSV table, told apart by content.
// File names the way in errors, and names the way itself if it has no name of
// its own; it may be empty. Resolve finds the way that this one extends; nil
// means [Named]. An error gives the file, the line and the cause.
func Parse(file string, data []byte, resolve func(name string) (*Way, error)) (*Way, error) {
	if resolve == nil {
		resolve = Named
	}
	var base *Way
	way, err := language.Parse(file, data, func(name string) (_ *waylang.Way[paigow.Holding], err error) {
		if base, err = resolve(name); err != nil {
			return nil, err
		}
		return base.compiled().Way, nil
	})
	if err != nil {
		return nil, err
	}
	return wayOf(compiled{way, base}), nil
}

// New compiles a way from a function, which is asked once about each class and
// returns its setting and the name of the deciding rule.
func New(name, description string, set func(paigow.Holding) (setting paigow.Setting, rule string)) (*Way, error) {
	way, err := language.Tabulate(name, description, func(holding paigow.Holding) (uint8, string, error) {
		setting, rule := set(holding)
		if setting.Holding() != holding {
			return 0, "", fmt.Errorf("%v is not a setting of %v", setting, holding)
		}
		return uint8(settingIndex(setting)), rule, nil
	})
	if err != nil {
		return nil, err
	}
	return wayOf(compiled{Way: way}), nil
}

// Set returns the way's setting of a holding.
func (w *Way) Set(h paigow.Holding) paigow.Setting {
	return h.Setting(int(w.compiled().Choice(h).Code))
}

// Rule names the rule that decides a holding.
func (w *Way) Rule(h paigow.Holding) string { return w.compiled().Rules[w.RuleIndex(h)].Name }

// RuleIndex finds among [Way.Rules] the one that decides a holding. Two rules may have one name.
func (w *Way) RuleIndex(h paigow.Holding) int { return w.compiled().Choice(h).Rule }

// Name is the way's name.
func (w *Way) Name() string { return w.compiled().Name }

// Description says where the way comes from. It may be empty.
func (w *Way) Description() string { return w.compiled().Description }

// Extends is the way that this one's file extends, or nil.
func (w *Way) Extends() *Way { return w.compiled().base }

// Rules lists the way's rules in the order they are tried.
func (w *Way) Rules() []Rule { return slices.Clone(w.compiled().Rules) }

// Warnings are what looked wrong in the way's file, each with its line: a rule
// that never fires, one that then undoes, or one that plays a setting which is not worth playing.
func (w *Way) Warnings() []string { return slices.Clone(w.compiled().Warnings) }
