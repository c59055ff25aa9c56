package waylang

// RuleKeys are a rule that is to be written to a file. Each game uses some of them.
type RuleKeys struct {
	Tiles  []string `json:"tiles,omitempty" yaml:"tiles,flow,omitempty"`
	Hand   string   `json:"hand,omitempty" yaml:"hand,omitempty"`
	Four   string   `json:"four,omitempty" yaml:"four,omitempty"`
	Three  string   `json:"three,omitempty" yaml:"three,omitempty"`
	Pair   string   `json:"pair,omitempty" yaml:"pair,omitempty"`
	Pairs  []string `json:"pairs,omitempty" yaml:"pairs,flow,omitempty"`
	Kicker []string `json:"kicker,omitempty" yaml:"kicker,flow,omitempty"`
	If     string   `json:"if,omitempty" yaml:"if,omitempty"`
	Play   string   `json:"play" yaml:"play"`
}
