//go:build long

package dominoes

import "testing"

func TestLongEveryGameConforms(t *testing.T) {
	for _, g := range games {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			conform(t, g, 1000)
		})
	}
}

func TestLongTheDefaultBotWinsDrawMatches(t *testing.T) {
	t.Parallel()
	won := matchesWon(rulesOf("draw"), 2000, seeded(1))
	t.Logf("%.2f%%", 100*won)
	if won < 0.9 {
		t.Errorf("the default bot won %.3f of its matches, want at least 0.9", won)
	}
}

func TestLongTheDefaultBotBeatsRandomInEveryGame(t *testing.T) {
	t.Parallel()
	for _, table := range append(Games(),
		"matador set=18 seats=10", "basic-trains set=18 seats=10", "mexican-train set=18 seats=10", "basic-trains preset=celko",
	) {
		own, others := againstRandom(t, table, 2000)
		t.Logf("%s: %.1f%% against %.1f%%; %.1f points against %.1f", table,
			100*own.WinRate(), 100*others.WinRate(), own.PointsPerDeal(), others.PointsPerDeal())
		if own.WinRate() < 1.2*others.WinRate() {
			t.Errorf("%s: default wins %.3f of its deals, and random %.3f", table, own.WinRate(), others.WinRate())
		}
	}
}

func TestLongMatchesAgainstRandom(t *testing.T) {
	for _, game := range Games() {
		rules := rulesOf(game)
		if rules.line == nil || rules.partners {
			continue
		}
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			matches := 500
			if rules.game == chickenFootGame {
				matches = 50 // its matches are long, and the manual gives no figure for it
			}
			won := matchesWon(rules, matches, seeded(1))
			own, others := againstRandom(t, game, 2000)
			t.Logf("%.1f%% of matches; %.1f%% of deals against %.1f%%; %.1f points a deal against %.1f",
				100*won, 100*own.WinRate(), 100*others.WinRate(), own.PointsPerDeal(), others.PointsPerDeal())
			if fair := 1 / float64(rules.seats); won < fair+0.1 {
				t.Errorf("the default bot won %.3f of its matches, and a fair share is %.3f", won, fair)
			}
		})
	}
}
