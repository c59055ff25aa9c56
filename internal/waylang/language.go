// Package waylang is the language of house ways, for tiles and for poker. It reads a way's rules or its table,
// compiles them to one choice for each class of holding, and says each rule in a dealer's words.
// A side bet's lines are conditions in the same language.
//
// A game gives it a [Language]: the words for its holdings and hands. docs/manager/tile-ways.md describes the rest.
package waylang

import (
	"fmt"
	"math/bits"
)

// A Language is one game's vocabulary. H is a holding, and S is what the game's rules can ask about one.
type Language[H fmt.Stringer, S Situation] struct {
	// Game is the name that a file's game key has. Pieces is what its rules name, for messages.
	Game, Pieces string

	// Classes is the number of classes of holding. A way sets every holding of a class alike.
	Classes int
	// Class is a holding's class, and Holding is one holding of a class.
	Class   func(H) int
	Holding func(class int) H
	// Slot is where a way keeps a holding's choice, from 0 up to Slots. Two classes never share one.
	Slot  func(H) int
	Slots int
	// Situation works out a holding for rules to ask about.
	Situation func(H) S

	// ConditionKeys are the keys of a rule that ask about the holding, in the order that they are printed.
	ConditionKeys []string
	// ReadTests reads the value of one of those.
	ReadTests func(key, text string) ([]Test[S], error)
	// GeneralTests is how many tests a rule may have and not be an exception. It is a mistake for then to undo an exception.
	GeneralTests int
	// Considers means that a rule may have consider in place of play.
	Considers bool
	// SplitTerms cuts a play at its commas, in lower case, and drops the words that mean nothing.
	SplitTerms func(text string) []string
	// ReadTerm reads one term, such as "best front". OrBetter means that its part of the play ends in "or better".
	ReadTerm func(text string, orBetter bool) (Term[S], error)
	// Say puts a rule into a dealer's words.
	Say func(Wording) Sentence
	// CheckRule, if set, looks for slips that only the game can see.
	CheckRule func(*Rule[S]) error

	// Columns are those that a way written as a table must have, the holding first.
	Columns []string
	// RowReaders are the readings that a table may have. The first that gives every class is taken.
	RowReaders func(Table) []RowReader[H]
	// MaxFileSize is the most bytes that a way's file may have.
	MaxFileSize int
}

// A RowReader reads the cells of a row, and gives its holding and the [Situation.Code] of its setting.
type RowReader[H any] func(cells []string) (holding H, code uint8, err error)

// A Situation is one holding and the ways to set it, which are numbered from 0.
type Situation interface {
	// All are the settings that a play chooses among. Proper are those of them that are not foul.
	All() Settings
	Proper() Settings
	// Pick chooses among the settings that a rule leaves: the best front, and then the best rear.
	Pick(among Settings) int
	// EqualTo gives the settings that are as strong as this one in both hands.
	EqualTo(setting int) Settings
	// Better finds a setting that beats this one in one hand, and at least equals it in the other.
	Better(setting int) (better int, found bool)
	// Foul is nil for a proper setting, and otherwise says why it is not.
	Foul(setting int) error
	// Describe writes a setting for a message.
	Describe(setting int) string
	// Code is what a compiled way keeps of a setting. Find gives the setting back.
	Code(setting int) uint8
	Find(code uint8) int
	// Release says that the situation will not be used again.
	Release()
}

// Settings is a set of a situation's settings, with a bit for each.
type Settings uint32

// Has reports whether a setting is in the set.
func (s Settings) Has(setting int) bool { return s>>setting&1 != 0 }

// First is the lowest setting in the set.
func (s Settings) First() int { return bits.TrailingZeros32(uint32(s)) }

// A Test is something that a rule asks of a holding, however it is set.
type Test[S any] struct {
	// Words follow "with" on a dealer's sheet, such as "a pair of nines".
	Words []string
	Fits  func(S) bool
	// IsKind marks a test for the one kind of hand that a sheet would list the rule under.
	IsKind bool
}

// A Term narrows the settings that are left, perhaps to none.
type Term[S any] struct {
	// Words follow "play" on a dealer's sheet, such as "the best front hand".
	Words string
	// Negated are the words for its opposite, if "anything but" would not do.
	Negated string
	// Narrow is also given the setting chosen so far, which only a Relative term may look at.
	Narrow   func(s S, among Settings, current int) Settings
	Relative bool
}
