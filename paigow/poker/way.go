package poker

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/paigow/paigow/internal/wayfile"
)

// A Way is a house's fixed method of setting seven cards: one front for each [Class], with the
// best rear that goes with it. It is safe for concurrent use.
type Way struct{ *wayTable }

type wayTable struct {
	name, description string
	rules             []WayRule
	warnings          []string
	// choices are filled as they are asked for in a shipped way, so that one holding is set at once.
	choices [rankLists + ClassCount]atomic.Uint32
	sheet   *sheet
}

// A choice is the ranks of a front and the index of the rule that decided. None is zero.
type choice uint32

func choiceOf(front Hand, rule int) choice {
	a, b := front.cards.firstRank(), front.cards.rest().firstRank()
	return choice(max(a, b))<<4 | choice(min(a, b)) | choice(rule)<<8
}

func (c choice) ranks() (high, low rank) { return rank(c >> 4 & 15), rank(c & 15) }
func (c choice) rule() int               { return int(c >> 8) }

// A WayRule is one line of a way, for printing.
type WayRule struct {
	Name string
	// Text is the rule's conditions and play, and Words are the same as a dealer would say it.
	// A way that came from a table has neither.
	Text, Words string
	// Depth is 0, or more for a rule that adjusts an earlier result.
	Depth int
	// Way names the way that the rule is written in, which may be an extended one.
	Way string
	// Undone marks a rule whose every result is changed again by the way's then.
	Undone bool
}

//go:embed ways
var shippedFiles embed.FS

// The shipped ways. Both are readings of texts published by Wizard of Odds.
var (
	// Foxwoods is the default.
	Foxwoods = shippedWay("foxwoods.yaml")
	// TrumpPlaza keeps two pairs together more often.
	TrumpPlaza = shippedWay("trump-plaza.yaml")
)

// shippedWay panics on a fault, which the package's tests rule out.
func shippedWay(file string) *Way {
	data, err := shippedFiles.ReadFile("ways/" + file)
	if err != nil {
		panic(err)
	}
	s, err := readSheet(wayfile.Source(file), string(data))
	if err != nil {
		panic(err)
	}
	return &Way{&wayTable{name: s.Name, description: s.Description, rules: s.outline(), sheet: s}}
}

// Ways returns the shipped ways, the default first.
func Ways() []*Way { return []*Way{Foxwoods, TrumpPlaza} }

// WayNamed finds a shipped way: foxwoods or trump-plaza.
func WayNamed(name string) (*Way, error) {
	var names []string
	for _, way := range Ways() {
		if strings.EqualFold(way.name, name) {
			return way, nil
		}
		names = append(names, way.name)
	}
	return nil, fmt.Errorf("there is no poker house way %.60q: choose from %s", name, strings.Join(names, ", "))
}

// NewWay makes a way from a function, which is asked once about each class and returns its
// setting and the name of the deciding rule. Only the ranks of the front are kept.
func NewWay(name, description string, set func(Holding) (setting Setting, rule string)) (*Way, error) {
	t, numbers := &wayTable{name: name, description: description}, map[string]int{}
	for class := range Class(ClassCount) {
		setting, rule := set(class.Holding())
		if setting.Holding() != class.Holding() {
			return nil, fmt.Errorf("%v is not a setting of %v", setting, class.Holding())
		}
		if err := t.put(setting, rule, numbers); err != nil {
			return nil, err
		}
	}
	return &Way{t}, wayfile.CheckName("a way's", name)
}

// maxRuleNames is more than eight files of rules can have between them.
const maxRuleNames = 5000

// put fills in one class of a way that has only a table.
func (t *wayTable) put(setting Setting, rule string, numbers map[string]int) error {
	number, known := numbers[rule]
	if !known {
		if err := wayfile.CheckName("a rule's", rule); err != nil {
			return err
		}
		if number = len(t.rules); number == maxRuleNames {
			return fmt.Errorf("a way names at most %d rules", maxRuleNames)
		}
		numbers[rule], t.rules = number, append(t.rules, WayRule{Name: rule, Way: t.name})
	}
	t.slot(setting.Holding().cards).Store(uint32(choiceOf(setting.front, number)))
	return setting.Foul()
}

// slot keeps the classes with no flush together, since they are nearly all that is dealt.
func (t *wayTable) slot(cards cardSet) *atomic.Uint32 {
	if cards.flush() == 0 {
		return &t.choices[cards.ranksNumber()]
	}
	return &t.choices[rankLists+Holding{cards}.Class()]
}

func (t *wayTable) choice(cards cardSet) choice {
	if c := t.slot(cards).Load(); c != 0 {
		return choice(c)
	}
	s := situations.Get().(*situation)
	defer situations.Put(s)
	s.reset(cards)
	d := t.sheet.decide(s)
	d.adjust(t.sheet.then)
	c := choiceOf(s.settings[d.setting].front, d.by.number)
	t.slot(cards).Store(uint32(c))
	return c
}

var situations = sync.Pool{New: func() any { return new(situation) }}

// Name returns the way's name.
func (w *Way) Name() string { return w.name }

// Description says where the way comes from. It may be empty.
func (w *Way) Description() string { return w.description }

// Rules lists the way's rules in the order they are tried.
func (w *Way) Rules() []WayRule { return slices.Clone(w.rules) }

// RuleIndex finds among [Way.Rules] the one that decides a holding. Two rules may have one name.
func (w *Way) RuleIndex(holding Holding) int { return w.choice(holding.cards).rule() }

// Warnings are what looked wrong in the way's file, each with its line.
func (w *Way) Warnings() []string { return slices.Clone(w.warnings) }

// Set sets a holding, and says in plain words which rule decided. It never
// fouls and does not allocate.
func (w *Way) Set(holding Holding, rules Rules) (setting Setting, rule string) {
	if holding.cards == 0 {
		return Setting{}, ""
	}
	c := w.choice(holding.cards)
	high, low := c.ranks()
	return rules.withFront(holding.cards, high, low), w.rules[c.rule()].Name
}

// Digest is the same for two ways exactly when they set every holding alike.
func (w *Way) Digest() [sha256.Size]byte {
	fronts := make([]byte, ClassCount)
	for class, cards := range &classes().cards {
		fronts[class] = byte(w.choice(cards))
	}
	return sha256.Sum256(fronts)
}
