package game

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// An Alternative is terms that a table may have been dealt by, in place of those that it is held to.
type Alternative struct {
	Terms
	// Words say what was done. Flags, if there are any, would hold a file to these terms.
	Words, Flags string
	// OfWay says that it bears on the house's settings, and not on payouts.
	OfWay bool
	// Unmistakable says that one finding is enough for a hint, since no dealer's mistake would look like it.
	Unmistakable bool
}

func otherWay(g Game, name, given string) Alternative {
	return Alternative{
		Terms: Terms{Game: g},
		Words: fmt.Sprintf("The house's hands were set by the way %s, not %s", name, given),
		Flags: "--way " + name,
		OfWay: true,
	}
}

// sidesSwapped is a game judged as if the player were the banker.
type sidesSwapped struct{ Game }

func (g sidesSwapped) Outcome(player, banker Setting) paigow.Outcome {
	return -g.Game.Outcome(banker, player)
}

func copiesToPlayer(g Game, money paigow.Rules) Alternative {
	return Alternative{Terms: Terms{sidesSwapped{g}, money}, Words: "Copies were given to the player, not the banker"}
}

// FlagsFor gives the flags that turn one set of options into another.
func FlagsFor(want, have map[string]string) string {
	fee, _ := paigow.ParseCents(want["fee"]) // 0 if there is none
	var flags []string
	for _, key := range slices.Sorted(maps.Keys(want)) {
		switch {
		case want[key] == have[key], key == "commission" && fee > 0:
		case key == "commission", key == "commission-step":
			flags = append(flags, "--"+key+" "+want[key])
		default:
			flags = append(flags, "--option "+key+"="+want[key])
		}
	}
	return strings.Join(flags, " ")
}
