package poker

import (
	"fmt"
	"slices"

	"github.com/paigow/paigow/internal/wayfile"
)

var language = wayfile.Language{
	Game: "poker", Pieces: "ranks", Columns: "cards and front",
	Keys: append(slices.Clip(conditionKeys), "play"),
}

// A sheet is a way's rules, read but not yet compiled.
type sheet struct {
	*wayfile.Sheet
	rules, then []*rule
	all         []*rule // every rule, in the order written
}

type rule struct {
	*wayfile.Rule
	condition
	play   terms
	then   []*rule
	number int
}

func readSheet(src wayfile.Source, text string) (*sheet, error) {
	written, err := language.Read(src, text)
	if err != nil {
		return nil, err
	}
	s := &sheet{Sheet: written}
	if s.rules, err = s.readRules(s.Rules); err == nil {
		s.then, err = s.readRules(s.Then)
	}
	return s, err
}

func (s *sheet) readRules(written []*wayfile.Rule) (rules []*rule, err error) {
	for _, w := range written {
		r := &rule{Rule: w, number: len(s.all)}
		rules, s.all = append(rules, r), append(s.all, r)
		for _, key := range conditionKeys {
			if w.Texts[key] == "" {
				continue
			}
			if err := r.add(key, w.Texts[key]); err != nil {
				return nil, s.Fault(w.Lines[key], "%w", err)
			}
		}
		if w.Texts["play"] == "" {
			return nil, s.Fault(w.Line, "a rule needs a play")
		}
		if r.play, err = readTerms(w.Texts["play"]); err != nil {
			return nil, s.Fault(w.Lines["play"], "%w", err)
		}
		if r.then, err = s.readRules(w.Then); err != nil {
			return nil, err
		}
	}
	return rules, nil
}

func (s *sheet) outline() (lines []WayRule) {
	for _, r := range s.all {
		var condition string
		if r.terms != nil && r.Depth > 0 {
			condition = "if that leaves " + r.terms.String()
		} else if r.terms != nil {
			condition = "if you can make " + r.terms.String()
		}
		words := wayfile.Sentence(r.words, condition, "play "+r.play.String(), r.Final)
		lines = append(lines, WayRule{Name: r.Name, Text: r.Text, Words: words, Depth: r.Depth, Way: s.Name})
	}
	return lines
}

const undecided = -1

// A decision is one holding on its way through the rules.
type decision struct {
	*situation
	setting int
	// first is the rule that decided, and by the last to change the setting.
	first, by *rule
	final     bool
}

// try returns the settings that a rule would play, or none if it does not fit.
func (d *decision) try(r *rule) options {
	if !r.covers(d.situation) {
		return 0
	}
	all, subject := d.all(), d.proper
	if d.setting != undecided {
		subject = 1 << d.setting
	}
	if r.terms.apply(d.situation, subject) == 0 {
		return 0
	}
	return r.play.apply(d.situation, all)
}

// decide tries the rules in order until one plays.
func (s *sheet) decide(holding *situation) decision {
	d := decision{situation: holding, setting: undecided}
	for _, r := range s.rules {
		if kept := d.try(r); kept != 0 {
			d.setting, d.first, d.by = d.bestFront(kept).first(), r, r
			d.adjust(r.then)
			d.final = d.final || r.Final
			break
		}
	}
	return d
}

// adjust lets each rule in turn change the result.
func (d *decision) adjust(rules []*rule) {
	for _, r := range rules {
		if d.final {
			return
		}
		kept := d.try(r)
		if kept != 0 && kept>>d.setting&1 == 0 {
			d.setting, d.by = d.bestFront(kept).first(), r
			d.adjust(r.then)
		}
		d.final = d.final || r.Final && kept != 0
	}
}

// maxSteps is over ten times what a shipped way takes.
const maxSteps = 60 * ClassCount

// A ruleRecord is what became of one rule over all classes.
type ruleRecord struct {
	fired   bool
	poor    poorPlays
	undoing wayfile.Undoing
}

func (s *sheet) compile(base *Way) (*Way, error) {
	t := &wayTable{name: s.Name, description: s.Description, rules: s.outline()}
	// The extended way's rules are listed between this one's rules and its then.
	inherited := len(s.all)
	if len(s.then) > 0 {
		inherited = s.then[0].number
	}
	if base != nil {
		t.rules, t.warnings = slices.Insert(t.rules, inherited, base.rules...), slices.Clone(base.warnings)
		for _, r := range s.all[inherited:] {
			r.number += len(base.rules)
		}
	}
	if len(t.rules) > maxRuleNames {
		return nil, s.Fault(s.ExtendsLine, "a way and those it extends have at most %d rules", maxRuleNames)
	}
	records, holding := make([]ruleRecord, len(t.rules)), new(situation)
	var uncovered []Class
	for class := range Class(ClassCount) {
		holding.reset(class.Holding().cards)
		d, number := s.decide(holding), 0
		switch {
		case holding.steps > maxSteps:
			return nil, s.Fault(s.RulesLine, "too many terms are tried on each holding: say with hand which holdings each rule is for, or write the way as a table")
		case d.by == nil && base == nil:
			uncovered = append(uncovered, class)
			continue
		case d.by == nil:
			c := base.choice(holding.cards)
			if number = inherited + c.rule(); len(s.then) == 0 {
				t.slot(holding.cards).Store(uint32(c&0xff) | uint32(number)<<8)
				continue
			}
			d.setting = holding.find(c)
		}
		d.finish(s.then, records)
		setting := holding.settings[d.setting]
		if d.by != nil {
			if err := setting.Foul(); err != nil {
				return nil, s.Fault(d.by.Lines["play"], "rule %q sets %v as a %w", d.by.Name, class.Holding(), err)
			}
			number = d.by.number
			records[number].poor.note(holding, d.setting)
		}
		t.slot(holding.cards).Store(uint32(choiceOf(setting.front, number)))
	}
	if len(uncovered) > 0 {
		return nil, s.Fault(s.RulesLine, "no rule covers %v (%d classes in all); end with a rule for every holding, such as \"play: best front\", or extend another way",
			uncovered[len(uncovered)/2].Holding(), len(uncovered))
	}
	for _, r := range s.all {
		record := records[r.number]
		t.rules[r.number].Undone = record.undoing.Whole()
		if warning := record.warning(r); warning != "" {
			t.warnings = append(t.warnings, s.Fault(r.Line, "%s", warning).Error())
		}
	}
	return &Way{t}, nil
}

// finish applies the sheet's then, and notes whether that undid the rule that had decided.
func (d *decision) finish(then []*rule, records []ruleRecord) {
	decider, before := d.by, d.setting
	d.adjust(then)
	for _, r := range [...]*rule{d.first, decider, d.by} {
		if r != nil {
			records[r.number].fired = true
		}
	}
	if decider == nil {
		return
	}
	undoing := &records[decider.number].undoing
	undoing.Decided++
	if d.setting == before || decider.play.apply(d.situation, d.all())>>d.setting&1 != 0 {
		return
	}
	if undoing.Undone++; undoing.Undone == 1 {
		undoing.Example = fmt.Sprintf("%q turns %v into %v", d.by.Name, d.settings[before], d.settings[d.setting])
	}
}

func (record ruleRecord) warning(r *rule) string {
	// A rule that says more than the kind of hand is an exception, and is meant to stand.
	switch undone := record.undoing.Warning(r.Rule, len(r.tests) > 1); {
	case !record.fired:
		return fmt.Sprintf("rule %q never fires", r.Name)
	case undone == "" && record.poor.count > 0:
		return fmt.Sprintf("rule %q %v", r.Name, record.poor)
	default:
		return undone
	}
}
