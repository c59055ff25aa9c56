package history

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mathext"
)

// A Suspect is a pattern that chance is unlikely to explain. It is a reason to look, not proof.
type Suspect struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// PValue is adjusted for all the tests made: an honest history has any suspect this strong no more often than this.
	PValue float64 `json:"p_value"`
	// FailsAudit says that the p-value is under one in a million.
	FailsAudit bool `json:"fails_audit"`
	// Cents is about how much money the pattern moved.
	Cents  int64  `json:"cents"`
	Table  string `json:"table,omitempty"`
	Dealer string `json:"dealer,omitempty"`
	Player string `json:"player,omitempty"`
	// From and To are the first and the last day of a period.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

// Odds puts the p-value into words, such as "1 in 2,500".
func (s Suspect) Odds() string {
	if s.PValue < 1e-9 {
		return "under 1 in a billion"
	}
	return "1 in " + grouped(int64(rounded(1/s.PValue)))
}

// Failing counts the suspects that fail an audit.
func Failing(suspects []Suspect) (count int) {
	for _, s := range suspects {
		count += oneIf(s.FailsAudit)
	}
	return count
}

// The kinds of suspect.
const (
	Payouts       = "payouts"       // errors favour one player, or one player with one dealer
	Deal          = "deal"          // the pieces are uneven for a dealer, a table or a period
	Holdings      = "holdings"      // a player is dealt better holdings than chance allows
	Chosen        = "chosen"        // a player is dealt side bets' wins, top holdings or winning ones too often
	Foreknowledge = "foreknowledge" // a player's settings fit the banker's hidden hands too well
	Winnings      = "winnings"      // a player wins more than even the best play explains
)

const (
	// falseAlarms is the most of all honest histories that may have a suspect.
	falseAlarms = 0.01
	// That is shared evenly by the families of tests: one for each kind, and for the deal three.
	families = 8
	// failingOdds is the p-value under which a suspect fails an audit.
	failingOdds = 1e-6
)

// adjust is Bonferroni's correction, for one of so many tests in its family.
func adjust(p float64, tests int) (adjusted float64, suspicious bool) {
	adjusted = max(p*float64(tests)*families, 1e-300)
	return adjusted, adjusted <= falseAlarms
}

func (c *checker) strongestFirst(suspects []Suspect) []Suspect {
	// One round shows no pattern, and the deal is no one player's.
	suspects = slices.DeleteFunc(append([]Suspect{}, suspects...), func(s Suspect) bool {
		return c.options.Round != 0 || c.shownPlayers != nil && s.Kind == Deal
	})
	for i, s := range suspects {
		suspects[i].FailsAudit = s.PValue < failingOdds
	}
	slices.SortFunc(suspects, func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(a.PValue, b.PValue), cmp.Compare(b.Cents, a.Cents), cmp.Compare(a.Message, b.Message))
	})
	return suspects
}

// isOfInterest reports whether the report has any of a player's rows.
func (c *checker) isOfInterest(player uint32) bool { return c.byPlayer[player].Rows > 0 }

// binomialTail is the chance of k or more in n tries.
func binomialTail(k, n int, chance float64) float64 {
	if k <= 0 || chance >= 1 {
		return 1
	}
	return mathext.RegIncBeta(float64(k), float64(n-k+1), chance)
}

// tail bounds the chance that n fair holdings have grades that add up to as much, or as
// little, as these. It is Chernoff's bound, from the exact shares of the grades.
func (w *worths) tail(n int, sum float64) float64 {
	excess := sum/float64(n) - w.mean
	var variance float64
	for grade, share := range w.shares {
		variance += share * (float64(grade) - w.mean) * (float64(grade) - w.mean)
	}
	if excess*excess*float64(n) < 4*variance {
		return 1 // not worth working out
	}
	// Every slope gives a bound. The best lies near that of a normal distribution.
	least := 0.0
	for _, scale := range []float64{0.6, 0.8, 0.9, 1, 1.1, 1.25, 1.6} {
		slope, moment := scale*excess/variance, 0.0
		for grade, share := range w.shares {
			moment += share * math.Exp(slope*(float64(grade)-w.mean-excess))
		}
		least = min(least, math.Log(moment))
	}
	return math.Exp(float64(n) * least)
}

// rounded keeps three digits, so that the order of a file's rows does not show in the last ones.
func rounded(p float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(p, 'g', 3, 64), 64)
	return short
}
