// Package suspecting looks for patterns that chance is unlikely to explain: in payouts, in the deal, and in each player's luck and play.
package suspecting

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// A Suspect is a pattern that chance is unlikely to explain. It is a reason to look, not proof.
type Suspect struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// PValue is adjusted for all the tests made: an honest history has any suspect this strong no more often than this.
	PValue float64 `json:"p_value"`
	// FailsAudit says that the p-value is under one in a million.
	FailsAudit bool `json:"fails_audit"`
	// Cents is about how much money the pattern moved in Currency, which is that of most of its bets.
	Cents    int64  `json:"cents"`
	Currency string `json:"currency,omitempty"`
	Table    string `json:"table,omitempty"`
	Dealer   string `json:"dealer,omitempty"`
	Player   string `json:"player,omitempty"`
	// Partner is the other of a pair: who swapped with Player, or won from them.
	Partner string `json:"partner,omitempty"`
	// From and To are the first and the last day on which it was seen.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Tables are those where it was seen, and Rounds are the most telling, for surveillance to look at.
	Tables []string       `json:"tables"`
	Rounds []TellingRound `json:"rounds"`
}

// A TellingRound is one that shows a suspect's pattern.
type TellingRound struct {
	Table string `json:"table,omitempty"`
	Round int64  `json:"round"`
	// Time is as it was written.
	Time   string `json:"time,omitempty"`
	Dealer string `json:"dealer,omitempty"`
	Seat   int    `json:"seat,omitempty"`
	File   string `json:"file,omitempty"`
	Sheet  string `json:"sheet,omitempty"`
	Line   int    `json:"line,omitempty"`
	// Message says what to look for.
	Message string `json:"message"`
}

// Odds puts the p-value into words, such as "1 in 2,500".
func (s Suspect) Odds() string {
	if s.PValue < 1e-9 {
		return "under 1 in a billion"
	}
	return "1 in " + words.Grouped(int64(rounded(1/s.PValue)))
}

// AnyFails reports whether any of some suspects fails an audit.
func AnyFails(suspects []Suspect) bool {
	return slices.ContainsFunc(suspects, func(s Suspect) bool { return s.FailsAudit })
}

// The kinds of suspect. Package history describes each.
const (
	Payouts       = "payouts"
	Deal          = "deal"
	Holdings      = "holdings"
	Chosen        = "chosen"
	Foreknowledge = "foreknowledge"
	Winnings      = "winnings"
	Wagers        = "wagers"
	Swapping      = "swapping"
	Dumping       = "dumping"
)

// These are the shares of [stats.FalseAlarms] that each family of tests has. They add up to 1.
const (
	// usualShare is that of holdings, chosen, foreknowledge and winnings, and of each of the deal's three families.
	usualShare = 0.1
	// A favour in payouts is a handful of bets, and so needs the most. A cheat at wagers or swapping leaves hundreds.
	payoutsShare  = 0.2
	dumpingShare  = 0.05
	wagersShare   = 0.025
	swappingShare = 0.025
)

// failingOdds is the p-value under which a suspect fails an audit.
const failingOdds = 1e-6

// adjust is Bonferroni's correction, for one of so many tests in a family with some share.
func adjust(p float64, tests int, share float64) (adjusted float64, suspicious bool) {
	adjusted = max(p*float64(tests)/share, 1e-300)
	return adjusted, adjusted <= stats.FalseAlarms
}

// rounded keeps three digits, so that the order of a file's rows does not show in the last ones.
func rounded(p float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(p, 'g', 3, 64), 64)
	return short
}

// whole is the nearest whole number.
func whole(x float64) int64 { return int64(math.Round(x)) }

// Rank returns the suspects that a report with this filter shows, the strongest first.
func Rank(leads []*Lead, only checking.Filter) []Suspect {
	shown := []Suspect{}
	for _, lead := range leads {
		// One round shows no pattern, and the deal is no one player's.
		if only.Round != 0 || only.Player != "" && lead.Kind == Deal {
			continue
		}
		s := lead.suspect()
		s.PValue = rounded(s.PValue)
		s.FailsAudit = s.PValue < failingOdds
		shown = append(shown, s)
	}
	slices.SortFunc(shown, func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(a.PValue, b.PValue), cmp.Compare(b.Cents, a.Cents), cmp.Compare(a.Message, b.Message))
	})
	return shown
}
