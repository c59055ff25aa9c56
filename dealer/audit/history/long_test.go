//go:build long

package history

import (
	"flag"
	"testing"
)

var (
	honestMonths  = flag.Int("months", 40, "the honest months of each game in TestLongMonths")
	plottedMonths = flag.Int("plotted", 6, "the months of each plot and game in TestLongMonths")
)

func TestLongMonths(t *testing.T) {
	t.Parallel()
	for name, game := range floors {
		for _, plot := range plots {
			t.Run(name+"/"+string(plot), func(t *testing.T) {
				t.Parallel()
				months := *plottedMonths
				named := 0
				wronged := 0
				if plot == honest {
					months = *honestMonths
				}
				for seed := range uint64(months) {
					report := mustAudit(t, game(month{plot: plot, seed: seed}), under(t))
					found, innocents := judge(report, plot)
					if found {
						named++
					}
					if innocents > 0 {
						wronged++
						t.Logf("month %d: %q", seed, messages(report.Suspects))
					}
				}
				t.Logf("of %d months, the culprit is named in %d, and someone else in %d", months, named, wronged)
				mayMiss := max(1, months/20)
				if plot == paysPush {
					mayMiss = max(1, months/10) // in some months the dealer overpays only a few times
				}
				if plot != honest && named < months-mayMiss || wronged > max(1, months/100) {
					t.Fail()
				}
			})
		}
	}
}
