package houseway

import (
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
)

type rule struct {
	Rule
	line, tilesLine, playLine int

	pair      func(*situation) bool
	tiles     []tilePattern
	condition terms
	play      terms
	playText  string
	narrows   bool // the play is a consider
	relative  bool // the play compares with an earlier result
	then      []*rule

	fired bool
	poor  poorPlays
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
		return
	}
}

// adjust lets each rule in turn change the result.
func (d *decision) adjust(rules []*rule) {
	for _, r := range rules {
		kept := r.try(d.situation, d.among, d.setting)
		if kept != 0 && kept>>d.setting&1 == 0 {
			r.fired, d.setting, d.by = true, d.pick(kept), r
			d.adjust(r.then)
		}
	}
}

func compileYAML(src source, text string, resolve func(string) (*Way, error)) (*table, error) {
	s, err := readSheet(src, text)
	if err != nil {
		return nil, err
	}
	for _, r := range s.all {
		r.Way = s.name
		if err := r.checkPossible(src); err != nil {
			return nil, err
		}
	}
	var base *table
	if s.extends != "" {
		way, err := resolve(s.extends)
		if err != nil {
			return nil, src.fault(s.extendsLine, "extends %.100s: %w", s.extends, err)
		}
		base = way.table()
	}
	return s.compile(base)
}

func (s *sheet) compile(base *table) (*table, error) {
	t := &table{name: s.name, description: s.description}
	var uncovered []paigow.Class
	for class := range paigow.Class(paigow.ClassCount) {
		situation := &situations()[class]
		d := decision{situation: situation, among: situation.distinct, setting: undecided}
		d.decide(s.rules)
		// The extended way was compiled alone, so it may play what a consider here ruled out.
		if d.by == nil && base != nil && d.among&d.equalTo(base.choices[class].setting) != 0 {
			t.choices[class], d.setting = base.choices[class], base.choices[class].setting
		}
		if d.setting == undecided {
			uncovered = append(uncovered, class)
			continue
		}
		if d.adjust(s.then); d.by != nil {
			t.choices[class] = choice{d.setting, d.by.Name}
			d.by.poor.note(situation, d.setting)
		}
	}
	if len(uncovered) > 0 {
		advice := "end with a rule for every holding, such as \"play: best front\", or extend another way"
		if base != nil {
			advice = base.name + " plays a setting there that a consider rules out, so add a rule that plays one of those left"
		}
		return nil, s.src.fault(s.rulesLine, "no rule covers %s; %s", listClasses(uncovered), advice)
	}

	t.rules = outline(s.rules)
	if base != nil {
		t.rules, t.warnings = append(t.rules, base.rules...), slices.Clone(base.warnings)
	}
	t.rules = append(t.rules, outline(s.then)...)
	for _, r := range s.all {
		if !r.fired {
			t.warnings = append(t.warnings, s.src.fault(r.line, "rule %q never fires", r.Name).Error())
		} else if r.poor.count > 0 {
			t.warnings = append(t.warnings, s.src.fault(r.line, "rule %q %v", r.Name, r.poor).Error())
		}
	}
	return t, nil
}

func outline(rules []*rule) (lines []Rule) {
	for _, r := range rules {
		lines = append(append(lines, r.Rule), outline(r.then)...)
	}
	return lines
}

// checkPossible catches the slips of a printed sheet: tiles that nobody can
// hold, or four named tiles that cannot make the play.
func (r *rule) checkPossible(src source) error {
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
		return src.fault(r.tilesLine, "no holding has the tiles of rule %q", r.Name)
	}
	return src.fault(r.playLine, "the tiles of rule %q cannot make %s: %s", r.Name, r.playText, strings.Join(possible, "; "))
}
