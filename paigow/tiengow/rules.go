package tiengow

import (
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

// Rules are what differs from one table to the next. Begin with [DefaultRules] or [ParseRules].
type Rules struct {
	bankRun bool
	bankCap int

	lastTrickRule, civilSupreme, overParFinish, dealtWins bool
	// capture is 0 where there are no captures.
	capture, quartetFinish, quartetBonus int
}

// DefaultRules are the usual ones.
func DefaultRules() Rules {
	return Rules{bankRun: true, bankCap: 8, lastTrickRule: true, capture: 4, quartetFinish: 4, quartetBonus: 4}
}

// ParseRules reads options by their keys. [Rules.Sheet] lists them.
func ParseRules(options map[string]string) (Rules, error) {
	rules := DefaultRules()
	if err := rules.Sheet().Read(options); err != nil {
		return Rules{}, err
	}
	return rules, nil
}

// Sheet binds the game's options to these rules.
func (r *Rules) Sheet() option.Sheet {
	return option.Sheet{
		Title:   phrase.Term("game", "Tien Gow"),
		Summary: phrase.Of("打天九: tricks of civil and military tiles, for four. Whoever takes the last trick is paid by the rest."),
		Options: option.Set{
			option.Flag("bank-run", &r.bankRun, "The banker's factor rises by 1 with each deal that the banker wins."),
			option.Number("bank-cap", &r.bankCap, firstFactor, 100, "The highest that the banker's factor goes."),
			option.Flag("last-trick-rule", &r.lastTrickRule, "A player with no stack cannot take a last trick of single tiles."),
			option.Flag("civil-supreme", &r.civilSupreme,
				"A led pair of 1-5 is a second Gee Joon, which only the pair of 1-6 beats, and a single 1-5 finishes as the 1-2 does."),
			option.Named("capture", &r.capture, []int{4, 2, 0}, []string{"4", "2", "off"},
				"The factor for taking a led 1-2 with the 2-4 in the last trick. Its leader pays for every loser."),
			option.Named("quartet-finish", &r.quartetFinish, []int{4, 2}, []string{"4", "2"},
				"The factor for taking the last trick with a quartet."),
			option.Named("quartet-bonus", &r.quartetBonus, []int{4, 2}, []string{"4", "2"},
				"What each other player pays for an earlier trick taken with a quartet."),
			option.Flag("over-par-finish", &r.overParFinish, "The finish also multiplies what a loser with more than four stacks is paid."),
			option.Flag("dealt-wins", &r.dealtWins,
				"A hand with one red pip or none, or with seven or eight military tiles, wins at once."),
		},
		Describe: func() []phrase.Phrase { return r.describe() },
	}
}

// firstFactor is the banker's factor in their first deal.
const firstFactor = 2

// A Bank is who banks a deal, and the factor on what they pay and are paid.
// The zero Bank is that of a first deal, whose banker is drawn by lot.
type Bank struct{ Seat, Factor int }

// Factor is a bank's factor under these rules, which may have a lower cap than those that it ran up under.
func (r Rules) Factor(bank Bank) int {
	if !r.bankRun {
		return firstFactor
	}
	return max(firstFactor, min(bank.Factor, r.bankCap))
}

func (r Rules) nextBank(bank Bank, winner int) Bank {
	if winner != bank.Seat {
		return Bank{winner, firstFactor}
	}
	return Bank{winner, r.Factor(Bank{winner, bank.Factor + 1})}
}

// MostLoss is the most that one seat can lose in a deal with this bank, bonuses included.
func (r Rules) MostLoss(bank Bank) int {
	pair := 0 // the bonus for a supreme pair that the finish does not use up
	if r.civilSupreme {
		pair = supremeBonus
	}
	// Each is a deal that the banker wins, having taken every bonus that the earlier tricks have room for.
	sweptByQuartet := noStacks*r.quartetFinish*fullSweep + max(r.quartetBonus, supremeBonus+pair)
	sweptBySupreme := noStacks*supremeFinish*fullSweep + r.quartetBonus + pair
	// A captured leader has the stack that gave them the lead, and pays for two losers with none.
	captured := (par-1+2*noStacks)*r.capture + r.quartetBonus + pair
	return max(sweptByQuartet, sweptBySupreme, captured) * r.Factor(bank)
}
