package advice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/internal/waylang"
)

const (
	mostRounds = 10
	// mostQuestions is where a drill stops adding rounds.
	mostQuestions = 1000
	// tableQuestions is how often a round asks about a table of holdings, which stands for many rules.
	tableQuestions = 20
)

// A Drill tests a dealer on the rules of a way. It is safe for concurrent use.
type Drill struct {
	way   Way
	rules []DrillRule
	// pools has the holdings to draw from, for each of those rules.
	pools []pool
}

// A DrillRule is a rule that decides some holding.
type DrillRule struct {
	// Number is its place among the way's rules, from 1. Two rules may have one name.
	Number int
	// Name is empty if the rule was given none, and Words if it is a table or its text is not known.
	Name, Words string
}

// A Question is a holding to set by the way.
type Question struct {
	// Rule is the Number of the rule that decides it.
	Rule int
	// Holding is in shuffled order.
	Holding []string
	// Setting is the way's.
	Setting Setting
	// Right has each hand of two pieces that makes a setting as strong as the way's, in front and in the rear.
	// At poker it is the front, and at tiles either hand.
	Right []Hand
}

// A pool draws classes as often as a deal would bring them.
type pool struct {
	classes []int32
	// ends has the number of holdings in each class and in those before it.
	ends []int32
}

func (p *pool) add(class, size int) {
	p.ends = append(p.ends, int32(p.holdings()+size))
	p.classes = append(p.classes, int32(class))
}

func (p *pool) holdings() int {
	if len(p.ends) == 0 {
		return 0
	}
	return int(p.ends[len(p.ends)-1])
}

func (p *pool) draw(below chance.Source) int {
	i, _ := slices.BinarySearch(p.ends, int32(below(p.holdings())+1))
	return int(p.classes[i])
}

// NewDrill sorts every holding under its rule, which for poker takes about a second.
// Holdings that leave no choice are kept only for a rule that has no others.
func NewDrill(way Way) (*Drill, error) {
	game := GameOf(way)
	if err := game.check(way); err != nil {
		return nil, err
	}
	kit := game.kit()
	rules := way.Rules()
	telling := make([]pool, len(rules))
	plain := make([]pool, len(rules))
	for class := range kit.classes() {
		pools := plain
		if kit.hasChoice(way, class) {
			pools = telling
		}
		pools[kit.ruleIndex(way, class)].add(class, kit.classSize(class))
	}

	d := &Drill{way: way}
	for i, rule := range rules {
		holdings := telling[i]
		if holdings.holdings() == 0 {
			holdings = plain[i]
		}
		if holdings.holdings() == 0 {
			continue
		}
		if rule.Text != "" && strings.HasPrefix(rule.Text, rule.Name) {
			rule.Name = ""
		}
		d.rules = append(d.rules, DrillRule{Number: i + 1, Name: rule.Name, Words: rule.Words})
		d.pools = append(d.pools, holdings)
	}
	return d, nil
}

// Rules lists those that the drill asks about, in the way's order.
func (d *Drill) Rules() []DrillRule { return slices.Clone(d.rules) }

// Draw draws from 1 to 10 rounds of questions. A round asks about every rule once, or a table 20 times, in shuffled order.
// No round is added that would take them past 1,000 questions. Below is a source of chance, such as [math/rand/v2.IntN].
func (d *Drill) Draw(terms Terms, rounds int, below func(n int) int) ([]Question, error) {
	terms, err := terms.complete()
	if err != nil {
		return nil, err
	}
	if err := terms.Game.check(d.way); err != nil {
		return nil, err
	}
	if rounds < 1 || rounds > mostRounds {
		return nil, fmt.Errorf("a drill has 1 to %d rounds, not %d", mostRounds, rounds)
	}
	questions := d.round(terms, below)
	for range min(rounds, mostQuestions/len(questions)) - 1 {
		questions = append(questions, d.round(terms, below)...)
	}
	return questions, nil
}

func (d *Drill) round(terms Terms, source chance.Source) (round []Question) {
	for i, rule := range d.rules {
		times := 1
		if rule.Name == waylang.ByTable {
			times = tableQuestions
		}
		for range times {
			q := terms.Game.kit().question(terms, d.way, d.pools[i].draw(source), source)
			q.Rule = rule.Number
			shuffle(q.Holding, source)
			round = append(round, q)
		}
	}
	shuffle(round, source)
	return round
}

func shuffle[Item any](items []Item, source chance.Source) {
	source.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
