package scope

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// Rules are what some tables were held to, for some time.
type Rules struct {
	Tables []string `json:"tables"`
	// InForceFrom is the time that was given for a change. From and To are those of the first round and the last.
	InForceFrom string `json:"in_force_from,omitempty"`
	From        string `json:"from,omitempty"`
	To          string `json:"to,omitempty"`
	Rounds      int64  `json:"rounds"`
	// Terms are the game, its charges and its limits, each in a sentence.
	Terms []string `json:"terms"`
	// Way has the name of a shipped way, or the name and the start of the SHA-256 digest of any other.
	Way string `json:"way"`
	// PayTables are those that were bet on.
	PayTables []PayTable `json:"pay_tables"`
}

// A PayTable has each line in words.
type PayTable struct {
	Name  string   `json:"name"`
	Lines []string `json:"lines"`
}

// When says which tables had the rules, and when.
func (r Rules) When() string {
	text := "All tables"
	if len(r.Tables) == 1 {
		text = "Table " + r.Tables[0]
	} else if len(r.Tables) > 1 {
		text = "Tables " + words.List(r.Tables, 40)
	}
	if r.InForceFrom != "" {
		text += ", as changed on " + r.InForceFrom
	}
	text += ": " + words.CountOf(r.Rounds, "round")
	if r.From != "" {
		text += ", " + words.Period(r.From, r.To)
	}
	return text
}

func (r Rules) sameAs(other Rules) bool {
	for _, a := range r.PayTables {
		if slices.ContainsFunc(other.PayTables, func(b PayTable) bool { return a.Name == b.Name && !slices.Equal(a.Lines, b.Lines) }) {
			return false
		}
	}
	return r.InForceFrom == other.InForceFrom && r.Way == other.Way && slices.Equal(r.Terms, other.Terms)
}

func (gs *grouping) describe(t *record.Table) Rules {
	house := t.House
	amount := func(cents paigow.Cents) string { return money.Format(cents, gs.checked.Currencies[t.Currency]) }
	rules := Rules{Tables: []string{}, InForceFrom: words.Printable(house.From), Way: gs.wayOf(house), PayTables: []PayTable{}}
	rules.Terms = []string{gameInWords(house), chargeInWords(house.Rules, amount)}
	if text := limitsInWords("Wagers", house.Limits.MinWager, house.Limits.MaxWager, amount); text != "" {
		rules.Terms = append(rules.Terms, text)
	}
	if text := limitsInWords("Side bets", house.Limits.MinSideBet, house.Limits.MaxSideBet, amount); text != "" {
		rules.Terms = append(rules.Terms, text)
	}
	for _, bet := range t.SideBets() {
		payTable := PayTable{Name: words.Printable(bet.Name())}
		for _, line := range bet.Lines() {
			name := words.Printable(line.Name)
			if !strings.Contains(name, " ") {
				name = strings.ReplaceAll(name, "-", " ") // as the shipped lines have it
			}
			text := fmt.Sprintf("%s, %v", name, line.Pays)
			if line.Envy > 0 {
				text += fmt.Sprintf(", with envy of %s on a bet of %s or more", amount(line.Envy), amount(max(bet.EnvyFrom(), 1)))
			}
			payTable.Lines = append(payTable.Lines, text)
		}
		rules.PayTables = append(rules.PayTables, payTable)
	}
	return rules
}

var variants = map[poker.Variant]string{
	poker.EZ:     ", in which every bet pushes when the banker has queen high",
	poker.FaceUp: ", dealt face up, in which every bet pushes when the banker has ace high",
}

func gameInWords(house record.House) string {
	if house.Game != banked.Poker {
		if house.Rules.Ranking == paigow.GeeByFace {
			return "Pai Gow tiles, with a lone 2-4 ranked by its face."
		}
		return "Pai Gow tiles, with a lone 2-4 ranked last."
	}
	wheel := "second-highest"
	if house.Cards.WheelLowest {
		wheel = "lowest"
	}
	return fmt.Sprintf("Pai Gow Poker%s. A-2-3-4-5 is the %s straight.", variants[house.Cards.Variant], wheel)
}

func chargeInWords(rules paigow.Rules, amount func(paigow.Cents) string) string {
	commission := rules.Commission
	switch {
	case rules.Fee > 0:
		return "A flat fee of " + amount(rules.Fee) + " a hand."
	case commission.Rate == paigow.Rate{}:
		return "No commission."
	}
	direction := "up"
	if commission.RoundDown {
		direction = "down"
	}
	return fmt.Sprintf("Commission of %v on wins, rounded %s to %s.", commission.Rate, direction, amount(max(commission.Step, 1)))
}

func limitsInWords(what string, least, most paigow.Cents, amount func(paigow.Cents) string) string {
	parts := []string{what}
	if least > 0 {
		parts = append(parts, "from "+amount(least))
	}
	if most > 0 {
		parts = append(parts, "up to "+amount(most))
	}
	if len(parts) == 1 {
		return ""
	}
	return strings.Join(parts, " ") + "."
}

func (gs *grouping) wayOf(house record.House) string {
	var way, shipped advice.Way
	if house.Game == banked.Poker {
		way = cmp.Or(house.PokerWay, poker.Foxwoods)
		if named, err := poker.WayNamed(way.Name()); err == nil {
			shipped = named
		}
	} else {
		way = cmp.Or(house.Way, houseway.Standard)
		if named, err := houseway.Named(way.Name()); err == nil {
			shipped = named
		}
	}
	if gs.ways[way] == "" {
		gs.ways[way] = wayInWords(way, shipped)
	}
	return gs.ways[way]
}

// wayInWords takes the shipped way of the same name, or nil.
func wayInWords(way, shipped advice.Way) string {
	name := words.Printable(way.Name())
	if way == shipped {
		return name
	}
	digest := advice.Digest(way)
	if shipped != nil && digest == advice.Digest(shipped) {
		return name
	}
	return fmt.Sprintf("%s (digest %x)", name, digest[:8])
}
