package waylang

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxNameLength is that of a way or a rule, in characters.
	MaxNameLength = 200
	// MaxRuleNames is more than eight files of rules can have between them.
	MaxRuleNames = 5000
	// ByTable names the rule of a row that names none.
	ByTable = "By the table"
	// CompiledPokerPrefix starts a stored way for poker, and none for tiles.
	CompiledPokerPrefix = "\x00poker"
)

// A Way has one choice for each class of holding. Once made, it is safe for concurrent use.
type Way[H any] struct {
	Name, Description string
	Rules             []Line
	// Warnings are what looked wrong in the way's file, each with its line.
	Warnings []string

	slot func(H) int
	// choices are by slot. One that is zero has not been worked out yet.
	choices []atomic.Uint32
	// decide is set in a way whose choices are worked out as they are asked for.
	decide func(H) Choice
}

// A Line is one rule of a way, for printing.
type Line struct {
	Name string
	// Text is the rule's conditions and play, and Words are the same as a dealer would say it.
	// A way that came from a table has neither.
	Text, Words string
	// Parts are those of Words.
	Parts Sentence
	// Depth is 0, or more for a rule that adjusts an earlier result.
	Depth int
	// Way names the way that the rule is written in, which may be an extended one.
	Way string
	// Undone marks a rule whose every result is changed again by the way's then.
	Undone bool
}

// A Choice is how a way sets a class.
type Choice struct {
	// Code is the setting's [Situation.Code], and Rule is the index of the rule that decided.
	Code uint8
	Rule int
}

// Choice finds how the way sets a holding.
func (w *Way[H]) Choice(holding H) Choice {
	if packed := w.choices[w.slot(holding)].Load(); packed != 0 {
		return Choice{Code: uint8(packed), Rule: int(packed>>8) - 1}
	}
	choice := w.decide(holding)
	w.Put(holding, choice)
	return choice
}

// Put fills in the class of a holding, in a way that is being made.
func (w *Way[H]) Put(holding H, c Choice) {
	w.choices[w.slot(holding)].Store(uint32(c.Rule+1)<<8 | uint32(c.Code))
}

func (l *Language[H, S]) newWay(name, description string) *Way[H] {
	return &Way[H]{Name: name, Description: description, slot: l.Slot, choices: make([]atomic.Uint32, l.Slots)}
}

// Blank starts a way whose rules have only names. The caller must [Way.Put] every class.
func (l *Language[H, S]) Blank(name string, rules []string) (*Way[H], error) {
	w := l.newWay(name, "")
	for _, rule := range rules {
		if err := w.addRule(rule); err != nil {
			return nil, err
		}
	}
	return w, CheckName("a way's", name)
}

func (w *Way[H]) addRule(name string) error {
	if len(w.Rules) == MaxRuleNames {
		return fmt.Errorf("a way names at most %d rules", MaxRuleNames)
	}
	w.Rules = append(w.Rules, Line{Name: name, Way: w.Name})
	return CheckName("a rule's", name)
}

// Tabulate makes a way from a function, which is asked once about each class.
// The way's rules are the names that it gives, in the order first given.
func (l *Language[H, S]) Tabulate(name, description string, set func(H) (code uint8, rule string, err error)) (*Way[H], error) {
	w := l.newWay(name, description)
	indexes := map[string]int{}
	for class := range l.Classes {
		holding := l.Holding(class)
		code, rule, err := set(holding)
		if err != nil {
			return nil, err
		}
		index, known := indexes[rule]
		if !known {
			index = len(w.Rules)
			indexes[rule] = index
			if err := w.addRule(rule); err != nil {
				return nil, err
			}
		}
		w.Put(holding, Choice{Code: code, Rule: index})
	}
	return w, CheckName("a way's", name)
}

// NameOfFile is the name of a way that gives itself none.
func NameOfFile(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if file == "" || CheckName("", name) != nil {
		return "unnamed"
	}
	return name
}

// CheckName refuses a name that would not print on one line.
func CheckName(whose, name string) error {
	length := utf8.RuneCountInString(name)
	if length == 0 || length > MaxNameLength || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%s name is one line of 1 to %d characters", whose, MaxNameLength)
	}
	return nil
}
