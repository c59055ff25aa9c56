package waylang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/textfile"
)

// maxTermsTried is 60 for each of poker's classes, which is over ten times what a shipped way takes.
const maxTermsTried = 60 * 292_253

// faultAt is an error at a line of the file that is being read.
func faultAt(line int, format string, args ...any) error {
	return &textfile.LineError{Line: line, Err: fmt.Errorf(format, args...)}
}

// list adds rules to a way's, each followed by those under its then, and returns them in that order.
func (s *sheet[H, S]) list(w *Way[H], rules []*Rule[S]) (listed []*Rule[S]) {
	for _, r := range rules {
		r.index = len(w.Rules)
		sentence := s.say(r)
		w.Rules = append(w.Rules, Line{
			Name: r.Name, Text: s.text(r), Words: sentence.String(), Parts: sentence, Depth: r.depth, Way: s.name,
		})
		listed = append(listed, r)
		listed = append(listed, s.list(w, r.then)...)
	}
	return listed
}

// Lazy reads rules that extend no way and are known to be sound. Each class is worked out when it is first asked for.
func (l *Language[H, S]) Lazy(file, text string) (*Way[H], error) {
	s, err := l.readSheet(file, text)
	if err != nil {
		return nil, err
	}
	w := l.newWay(s.name, s.description)
	s.list(w, s.rules)
	s.list(w, s.then)
	w.decide = func(holding H) Choice {
		d := decision[S]{situation: l.Situation(holding), setting: undecided}
		defer d.situation.Release()
		d.decide(s.rules)
		d.adjust(s.then)
		return Choice{Code: d.situation.Code(d.setting), Rule: d.by.index}
	}
	return w, nil
}

// A compiler puts every class through a sheet's rules.
type compiler[H fmt.Stringer, S Situation] struct {
	*sheet[H, S]
	// base is the way that is extended, if any. Its rules are listed from firstInherited, before the sheet's then.
	way, base      *Way[H]
	firstInherited int
	// fired and records are by the index of a rule.
	fired     []bool
	records   []record
	uncovered []H
	tried     int
}

func (s *sheet[H, S]) compile(file string, base *Way[H]) (*Way[H], error) {
	w := s.newWay(s.name, s.description)
	own := s.list(w, s.rules)
	c := compiler[H, S]{sheet: s, way: w, base: base, firstInherited: len(w.Rules)}
	if base != nil {
		w.Rules = append(w.Rules, base.Rules...)
		w.Warnings = slices.Clone(base.Warnings)
	}
	own = append(own, s.list(w, s.then)...)
	if len(w.Rules) > MaxRuleNames {
		return nil, faultAt(s.extendsLine, "a way and those it extends have at most %d rules", MaxRuleNames)
	}

	c.fired = make([]bool, len(w.Rules))
	c.records = make([]record, len(w.Rules))
	for class := range s.Classes {
		if err := c.compileClass(s.Holding(class)); err != nil {
			return nil, err
		}
	}
	if c.uncovered != nil {
		advice := `end with a rule for every holding, such as "play: best front", or extend another way`
		if base != nil {
			advice = base.Name + " plays a setting there that a consider rules out, so add a rule that plays one of those left"
		}
		return nil, faultAt(s.rulesLine, "no rule covers %s; %s", firstFew(c.uncovered), advice)
	}

	for _, r := range own {
		w.Rules[r.index].Undone = c.records[r.index].whollyUndone()
		if warning := c.records[r.index].warning(c.fired[r.index], len(r.tests) > s.GeneralTests); warning != "" {
			w.Warnings = append(w.Warnings, inFile(file, faultAt(r.line, "rule %q %s", r.Name, warning)).Error())
		}
	}
	return w, nil
}

func (c *compiler[H, S]) compileClass(holding H) error {
	s := c.Situation(holding)
	defer s.Release()
	d := decision[S]{situation: s, setting: undecided, fired: c.fired, tried: c.tried}
	d.decide(c.rules)

	var choice Choice
	if d.by == nil && c.base != nil {
		choice = c.base.Choice(holding)
		choice.Rule += c.firstInherited
		if d.ruledOut != 0 || c.then != nil {
			d.setting = s.Find(choice.Code)
		}
	}
	// The extended way was compiled alone, so it may play what a consider here ruled out.
	if d.by == nil && (c.base == nil || d.ruledOut != 0 && d.among()&s.EqualTo(d.setting) == 0) {
		c.uncovered = append(c.uncovered, holding)
	} else {
		c.applyThen(&d)
	}

	c.tried = d.tried
	if c.tried > maxTermsTried {
		return faultAt(c.rulesLine,
			"too many terms are tried on each holding: say which holdings each rule is for, or write the way as a table")
	}
	if d.by != nil {
		if err := s.Foul(d.setting); err != nil {
			return faultAt(d.by.Lines[d.by.PlayKey], "rule %q sets %v as a %w", d.by.Name, holding, err)
		}
		choice = Choice{Code: s.Code(d.setting), Rule: d.by.index}
		c.records[d.by.index].poor.note(s, d.setting)
	}
	c.way.Put(holding, choice)
	return nil
}

// applyThen applies the sheet's then, and notes whether that undid the rule that had decided.
func (c *compiler[H, S]) applyThen(d *decision[S]) {
	decider := d.by
	before := d.setting
	d.adjust(c.then)
	if decider == nil || decider.considers() {
		return
	}
	record := &c.records[decider.index]
	record.decided++
	if d.setting == before {
		return
	}
	s := d.situation
	stillMeets := decider.play.apply(s, d.among(), before, &d.tried)&s.EqualTo(d.setting) != 0
	if stillMeets || s.EqualTo(before).Has(d.setting) {
		return
	}
	record.undone++
	if record.undone == 1 {
		record.undoneExample = fmt.Sprintf("%q turns %s into %s", d.by.Name, s.Describe(before), s.Describe(d.setting))
	}
}

// firstFew names the first few of some holdings.
func firstFew[H fmt.Stringer](holdings []H) string {
	const most = 3
	var names []string
	for _, holding := range holdings[:min(len(holdings), most)] {
		names = append(names, holding.String())
	}
	if len(holdings) > most {
		names = append(names, fmt.Sprintf("and %d more", len(holdings)-most))
	}
	return strings.Join(names, ", ")
}
