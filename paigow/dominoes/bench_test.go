package dominoes

import (
	"math/rand/v2"
	"testing"
)

// BenchmarkPartnershipDeal reports what a random deal costs, from the shuffle to
// the score, in shuffles of 28 tiles. It times the two by turns, so that a busy
// machine slows both alike.
func BenchmarkPartnershipDeal(b *testing.B) {
	const batch = 1000
	rules, random := rulesOf("partnership"), seeded(1)
	tiles, below := rules.Set().Tiles(), random.IntN
	var legal []Move
	var dealing, shuffling float64
	for b.Loop() {
		start := b.Elapsed()
		for range batch {
			deal, err := rules.Deal(Match{}, below)
			for err == nil && !deal.Over() {
				legal = deal.AppendLegal(legal[:0])
				err = deal.Apply(deal.Turn(), legal[random.IntN(len(legal))])
			}
			if err != nil {
				b.Fatal(err)
			}
		}
		dealt := b.Elapsed()
		for range batch {
			random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
		}
		dealing, shuffling = dealing+float64(dealt-start), shuffling+float64(b.Elapsed()-dealt)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(dealing/batch/float64(b.N), "ns/deal")
	b.ReportMetric(shuffling/batch/float64(b.N), "ns/shuffle")
	b.ReportMetric(dealing/shuffling, "shuffles/deal")
}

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
