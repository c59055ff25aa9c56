package houseway

import (
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/wayfile"
	"github.com/paigow/paigow/paigow"
)

type rule struct {
	*wayfile.Rule

	pair      func(*situation) bool
	tiles     []tilePattern
	condition terms
	play      terms
	playKey   string
	narrows   bool // the play is a consider
	relative  bool // the play compares with an earlier result
	then      []*rule

	fired   bool
	poor    poorPlays
	undoing wayfile.Undoing
}

const undecided = -1

func (r *rule) covers(s *situation) bool {
	return (r.pair == nil || r.pair(s)) && matchAll(s, r.tiles, allFour)
}

// try returns the settings that the rule would play, or none if it does not fit.
func (r *rule) try(s *situation, among options, current int) options {
	subject := among
	if current != undecided {
		subject = 1 << current
	}
	if !r.covers(s) || r.condition.apply(s, subject, current) == 0 {
		return 0
	}
	return r.play.apply(s, among, current)
}

// A decision is one class on its way through the rules.
type decision struct {
	*situation
	among   options
	setting int
	by      *rule
	final   bool // a final rule has played
}

// decide tries the rules in order until one plays.
func (d *decision) decide(rules []*rule) {
	for _, r := range rules {
		kept := r.try(d.situation, d.among, undecided)
		if kept == 0 {
			continue
		}
		if r.narrows {
			r.fired = r.fired || kept != d.among
			if d.among = kept; kept&^d.equalTo(kept.first()) != 0 {
				continue // there is still a choice to make
			}
		}
		r.fired, d.setting, d.by = true, d.pick(kept), r
		d.adjust(r.then)
		d.final = d.final || r.Final
		return
	}
}

// adjust lets each rule in turn change the result.
func (d *decision) adjust(rules []*rule) {
	for _, r := range rules {
		if d.final {
			return
		}
		kept := r.try(d.situation, d.among, d.setting)
		if kept != 0 && kept>>d.setting&1 == 0 {
			r.fired, d.setting, d.by = true, d.pick(kept), r
			d.adjust(r.then)
		}
		d.final = d.final || r.Final && kept != 0
	}
}

// finish applies the sheet's then, and notes whether that undid the rule that had decided.
func (d *decision) finish(then []*rule) {
	first, before := d.by, d.setting
	d.adjust(then)
	if first == nil || first.narrows {
		return
	}
	first.undoing.Decided++
	if d.equalTo(before)>>d.setting&1 != 0 || first.play.apply(d.situation, d.among, before)&d.equalTo(d.setting) != 0 {
		return
	}
	if first.undoing.Undone++; first.undoing.Undone == 1 {
		first.undoing.Example = fmt.Sprintf("%q turns %v into %v", d.by.Name, d.holding.Setting(before), d.holding.Setting(d.setting))
	}
}

func compileYAML(src wayfile.Source, text string, resolve func(string) (*Way, error)) (*table, error) {
	s, err := readSheet(src, text)
	if err != nil {
		return nil, err
	}
	for _, r := range s.all {
		if err := r.checkPossible(src); err != nil {
			return nil, err
		}
	}
	var base *table
	if s.Extends != "" {
		way, err := resolve(s.Extends)
		if err != nil {
			return nil, src.Fault(s.ExtendsLine, "extends %.100s: %w", s.Extends, err)
		}
		base = way.table()
	}
	return s.compile(base)
}

func (s *sheet) compile(base *table) (*table, error) {
	t := &table{name: s.Name, description: s.Description}
	// The extended way's rules are listed between this one's rules and its then.
	inherited, places := len(s.all)-len(s.outline(s.then)), map[*rule]int{}
	for i, r := range s.all {
		places[r] = i
		if base != nil && i >= inherited {
			places[r] += len(base.rules)
		}
	}
	var uncovered []paigow.Class
	for class := range paigow.Class(paigow.ClassCount) {
		situation := &situations()[class]
		d := decision{situation: situation, among: situation.distinct, setting: undecided}
		d.decide(s.rules)
		// The extended way was compiled alone, so it may play what a consider here ruled out.
		if d.by == nil && base != nil && d.among&d.equalTo(base.choices[class].setting) != 0 {
			t.choices[class], d.setting = base.choices[class], base.choices[class].setting
			t.deciders[class] = inherited + base.deciders[class]
		}
		if d.setting == undecided {
			uncovered = append(uncovered, class)
			continue
		}
		d.finish(s.then)
		if d.by != nil {
			t.choices[class], t.deciders[class] = choice{d.setting, d.by.Name}, places[d.by]
			d.by.poor.note(situation, d.setting)
		}
	}
	if len(uncovered) > 0 {
		advice := "end with a rule for every holding, such as \"play: best front\", or extend another way"
		if base != nil {
			advice = base.name + " plays a setting there that a consider rules out, so add a rule that plays one of those left"
		}
		return nil, s.Fault(s.RulesLine, "no rule covers %s; %s", listClasses(uncovered), advice)
	}

	t.rules = s.outline(s.rules)
	if base != nil {
		t.rules, t.warnings = append(t.rules, base.rules...), slices.Clone(base.warnings)
	}
	t.rules = append(t.rules, s.outline(s.then)...)
	for _, r := range s.all {
		if !r.fired {
			t.warnings = append(t.warnings, s.Fault(r.Line, "rule %q never fires", r.Name).Error())
		} else if undone := r.undoing.Warning(r.Rule, r.tiles != nil || r.pair != nil); undone != "" {
			t.warnings = append(t.warnings, s.Fault(r.Line, "%s", undone).Error())
		} else if r.poor.count > 0 {
			t.warnings = append(t.warnings, s.Fault(r.Line, "rule %q %v", r.Name, r.poor).Error())
		}
	}
	return t, nil
}

func (s *sheet) outline(rules []*rule) (lines []Rule) {
	for _, r := range rules {
		line := Rule{Name: r.Name, Text: r.Text, Depth: r.Depth, Way: s.Name, Words: r.words(), Undone: r.undoing.Whole()}
		lines = append(append(lines, line), s.outline(r.then)...)
	}
	return lines
}

// checkPossible catches the slips of a printed sheet: tiles that nobody can
// hold, or four named tiles that cannot make the play.
func (r *rule) checkPossible(src wayfile.Source) error {
	if len(r.tiles) == 0 {
		return nil
	}
	named := len(r.tiles) == 4 && !r.relative && !slices.ContainsFunc(r.tiles, func(p tilePattern) bool { return p.vague })
	var possible []string
	for class := range situations() {
		s := &situations()[class]
		if !r.covers(s) {
			continue
		}
		if !named || r.play.apply(s, s.distinct, undecided) != 0 {
			return nil
		}
		if len(possible) < 4 {
			possible = append(possible, s.holding.String()+" can make "+s.plays())
		}
	}
	if possible == nil {
		return src.Fault(r.Lines["tiles"], "no holding has the tiles of rule %q", r.Name)
	}
	return src.Fault(r.Lines[r.playKey], "the tiles of rule %q cannot make %s: %s", r.Name, r.Texts[r.playKey], strings.Join(possible, "; "))
}
