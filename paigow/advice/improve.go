package advice

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"go.yaml.in/yaml/v4"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/internal/waylang"
)

// A Goal says what [Adviser.Improve] is to look for.
type Goal struct {
	// Rules is the most to propose.
	Rules int
	// ForPlayer asks for a player's card against the way. Otherwise the edge is raised, against an expert who knows the new rules.
	ForPlayer bool
	// Extends is how the new file finds the old way. By default it is the old way's name.
	Extends string
}

// An Improvement is a way that puts a few exceptions ahead of the rules of the way that it extends.
type Improvement struct {
	Name        string      `json:"name" yaml:"name"`
	Description string      `json:"description" yaml:"description"`
	Extends     string      `json:"extends" yaml:"extends"`
	Rules       []Exception `json:"rules" yaml:"rules"`
	// Before and After are the house edge with none of the exceptions, and with all.
	Before float64 `json:"house_edge_before" yaml:"-"`
	After  float64 `json:"house_edge" yaml:"-"`
	// YAML is the new way's file, and Way is that compiled.
	YAML string `json:"yaml" yaml:"-"`
	Way  Way    `json:"-" yaml:"-"`
}

// RuleKeys are a rule's conditions and its Play, as a way's file has them.
type RuleKeys = waylang.RuleKeys

// An Exception is one proposed rule.
type Exception struct {
	Name     string `json:"name" yaml:"name"`
	RuleKeys `yaml:",inline"`
	// Words are the rule as a dealer would say it.
	Words string `json:"words" yaml:"-"`
	// HouseEdge is with this rule and all before it, and Worth is what this one adds.
	HouseEdge float64 `json:"house_edge" yaml:"-"`
	Worth     float64 `json:"worth" yaml:"-"`
	// IsEstimate is set for the house at poker, where only the edge with all the rules is counted exactly.
	IsEstimate bool `json:"estimate,omitempty" yaml:"-"`
	// Frequency is the share of holdings whose setting it changes.
	Frequency float64 `json:"frequency" yaml:"-"`
}

// Improve proposes a few rules to put ahead of the house way's own, the best first.
func (a *Adviser) Improve(ctx context.Context, goal Goal, work Work) (*Improvement, error) {
	before, proposals, err := a.counter.propose(ctx,
		counting.Improvement{Rules: goal.Rules, ForPlayer: goal.ForPlayer, Work: counting.Work(work)})
	if err != nil {
		return nil, err
	}
	im := &Improvement{Extends: cmp.Or(goal.Extends, a.way.Name()), Rules: []Exception{}, Before: before, After: before}
	for i, p := range proposals {
		worth := math.Abs(p.HouseEdge - im.After)
		im.After = p.HouseEdge
		im.Rules = append(im.Rules, Exception{
			Name: fmt.Sprint("Exception ", i+1), RuleKeys: p.RuleKeys,
			HouseEdge: p.HouseEdge, Worth: worth, IsEstimate: p.IsEstimate, Frequency: p.Frequency,
		})
	}
	im.describe(a, goal.ForPlayer)

	if err := im.compile(a); err != nil {
		return nil, err
	}
	for i, rule := range im.Way.Rules()[:len(im.Rules)] {
		im.Rules[i].Words = rule.Words
	}
	return im, nil
}

// compile writes the new way's file, and reads it.
func (im *Improvement) compile(old *Adviser) (err error) {
	var file yaml.Node
	if err := file.Encode(im); err != nil {
		return err
	}
	noteWorths(valueOf(&file, "rules"), im.Rules)
	if im.YAML, err = writeYAML(&file); err != nil {
		return err
	}
	im.Way, err = old.terms.Game.ParseWay("", []byte(im.YAML), func(string) (Way, error) { return old.way, nil })
	return err
}

// noteWorths puts each rule's worth in a comment, which no sheet prints.
func noteWorths(written *yaml.Node, rules []Exception) {
	for i, rule := range rules {
		about := ""
		if rule.IsEstimate {
			about = "about "
		}
		written.Content[i].HeadComment = fmt.Sprintf("Worth %s%s, for an edge of %s%s.",
			about, percentage(rule.Worth), about, percentage(rule.HouseEdge))
	}
}

func (im *Improvement) describe(old *Adviser, forPlayer bool) {
	name := old.way.Name()
	im.Name = fmt.Sprintf("%.100s-improved", name)
	against := "against an expert"
	if forPlayer {
		im.Name = fmt.Sprintf("against-%.100s", name)
		against = "on a player who follows them"
	}
	im.Description = fmt.Sprintf("Exceptions to %s that take the house edge %s from %s to %s (%v).",
		name, against, percentage(im.Before), percentage(im.After), old.terms)
	if len(im.Rules) == 0 {
		im.Description = fmt.Sprintf("No rule was found that improves on %s, whose house edge is %s (%v).", name, percentage(im.Before),
			old.terms)
	}
}

func percentage(share float64) string { return fmt.Sprintf("%.3f%%", 100*share) }

func writeYAML(value any) (string, error) {
	text, err := yaml.Dump(value, yaml.WithV3Defaults(), yaml.WithIndent(2), yaml.WithLineWidth(-1))
	return string(text), err
}
