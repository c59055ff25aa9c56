package waysheet

import (
	"bytes"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/paigow/paigow/paigow/odds"
)

// Improved is a way that puts a few exceptions ahead of the rules of the way that it extends.
type Improved struct {
	Name        string      `json:"name" yaml:"name"`
	Description string      `json:"description" yaml:"description"`
	Extends     string      `json:"extends" yaml:"extends"`
	Rules       []Exception `json:"rules" yaml:"rules"`
	Before      float64     `json:"house_edge_before" yaml:"-"`
	After       float64     `json:"house_edge" yaml:"-"`
	YAML        string      `json:"yaml" yaml:"-"`
}

// An Exception is an [odds.Proposal] with a name, and with the edge that it adds to those before it.
type Exception struct {
	Name      string   `json:"name" yaml:"name"`
	Tiles     []string `json:"tiles" yaml:"tiles,flow"`
	Pair      string   `json:"pair" yaml:"pair"`
	Play      string   `json:"play" yaml:"play"`
	HouseEdge float64  `json:"house_edge" yaml:"-"`
	Worth     float64  `json:"worth" yaml:"-"`
	Frequency float64  `json:"frequency" yaml:"-"`
}

func percentage(share float64) string { return fmt.Sprintf("%.3f%%", 100*share) }

// OfProposals writes up what [odds.Improve] found for the way of some name. Extends is how the new file finds that way.
func OfProposals(way, extends string, game odds.Game, forPlayer bool, before float64, proposals []odds.Proposal) (Improved, error) {
	a := Improved{Extends: extends}
	a.Name, a.Before, a.After, a.Rules = fmt.Sprintf("%.100s-improved", way), before, before, []Exception{}
	against := "against an expert"
	if forPlayer {
		a.Name, against = fmt.Sprintf("against-%.100s", way), "on a player who follows them"
	}
	for i, p := range proposals {
		worth := max(p.HouseEdge-a.After, a.After-p.HouseEdge)
		name := fmt.Sprintf("Exception %d, worth %s (edge %s)", i+1, percentage(worth), percentage(p.HouseEdge))
		a.After, a.Rules = p.HouseEdge, append(a.Rules, Exception{name, p.Tiles, p.Pair, p.Play, p.HouseEdge, worth, p.Frequency})
	}
	a.Description = fmt.Sprintf("Exceptions to %s that take the house edge %s from %s to %s (%s).",
		way, against, percentage(a.Before), percentage(a.After), game.Terms())
	if len(proposals) == 0 {
		a.Description = fmt.Sprintf("No rule was found that improves on %s, whose house edge is %s (%s).", way, percentage(before), game.Terms())
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(a)
	a.YAML = text.String()
	return a, err
}
