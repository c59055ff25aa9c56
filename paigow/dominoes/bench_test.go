package dominoes

import (
	"math/rand/v2"
	"testing"
)

// matchesWon plays the default bot against random ones, moving it round the
// seats, and returns the share of matches that it won outright.
func matchesWon(rules *Rules, matches int, random *rand.Rand) float64 {
	won := 0
	for i := range matches {
		own := i%rules.Seats() + 1
		var match Match
		for rules.Winners(match) == nil {
			deal := must(rules.Deal(match, random.IntN))
			for seat := deal.Turn(); seat != 0; seat = deal.Turn() {
				bot := RandomBot
				if seat == own {
					bot = DefaultBot
				}
				if err := deal.Apply(seat, bot.Move(rules, deal.View(seat), random)); err != nil {
					panic(err)
				}
			}
			match = must(rules.Score(match, *deal.View(0).Result))
		}
		if winners := rules.Winners(match); len(winners) == 1 && winners[0] == own {
			won++
		}
	}
	return float64(won) / float64(matches)
}

func BenchmarkDrawMatchesAgainstRandom(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(100*matchesWon(rulesOf("draw"), 2000, seeded(1)), "%won")
	}
}

// BenchmarkDefaultBot times the moves that offer a choice, from ordinary tables
// to the largest.
func BenchmarkDefaultBot(b *testing.B) {
	for _, table := range append(Games(),
		"draw set=18 doubled=true seats=4 hand-size=60", "matador set=18 doubled=true seats=10",
		"basic-trains set=18 doubled=true seats=10", "mexican-train set=18 doubled=true seats=10 hand-size=30",
	) {
		b.Run(table, func(b *testing.B) {
			rules, random := rulesOf(table), seeded(1)
			var views []View
			for len(views) < 500 {
				deal := must(rules.Deal(Match{}, random.IntN))
				for !deal.Over() {
					legal := deal.Legal()
					if len(legal) > 1 {
						views = append(views, deal.View(deal.Turn()))
					}
					deal.apply(legal[random.IntN(len(legal))])
				}
			}
			for b.Loop() {
				DefaultBot.Move(rules, views[random.IntN(len(views))], random)
			}
		})
	}
}
