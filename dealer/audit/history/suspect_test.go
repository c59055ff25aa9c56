package history

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

func TestEachCheatIsNamed(t *testing.T) {
	for name, game := range floors {
		for _, plot := range []plot{honest, paysPush, bestOfAll, seesBank, redeals} {
			t.Run(name+"/"+string(plot), func(t *testing.T) {
				report := mustAudit(t, game(month{plot: plot, seed: 1}), under(t))
				if named, innocents := judge(report, plot); named == (plot == honest) || innocents > 0 {
					t.Errorf("got %+v", report.Suspects)
				}
				for _, s := range report.Suspects {
					if s.PValue <= 0 || s.PValue > falseAlarms || s.Cents <= 0 || !strings.Contains(s.Message, cmp.Or(s.Player, s.Dealer)) {
						t.Errorf("got %+v", s)
					}
				}
			})
		}
	}
}

func TestARiggedSpellIsPlaced(t *testing.T) {
	file := floors["tiles"](month{rigged: func(table, _, day int) bool { return table == 2 && day >= 12 && day <= 15 }})
	got := mustAudit(t, file, under(t)).Suspects
	if len(got) != 1 || got[0].Kind != Deal || got[0].Table != "PG3" || got[0].Dealer != "" || got[0].From < "2026-03-10" || got[0].To > "2026-03-17" || !strings.Contains(got[0].Message, "a Teen or Day") {
		t.Errorf("got %+v", got)
	}
}

func TestAPlayerWhoBetsBigOnlyOnWinsIsNamed(t *testing.T) {
	var file strings.Builder
	for line := range strings.Lines(floors["tiles"](month{rows: 10_000, faultless: true})) {
		if cells := strings.Split(strings.TrimSpace(line), ","); cells[5] == "p-0" && must(paigow.ParseCents(cells[11])) > 0 {
			cells[6], cells[11] = "500.00", "475.00"
			line = strings.Join(cells, ",") + "\n"
		}
		file.WriteString(line)
	}
	if got := mustAudit(t, file.String(), under(t)); len(got.Suspects) != 1 || got.Suspects[0].Kind != Winnings || got.Suspects[0].Player != "p-0" || len(got.Findings) > 0 {
		t.Errorf("got %+v", got.Suspects)
	}
}

func TestFaceUpPlayersMaySeeTheBank(t *testing.T) {
	options := under(t, "commission=0")
	options.House.Cards.Variant = poker.FaceUp
	file := write(cardDealing(options.House.Cards), month{plot: seesBank, rows: 10_000, faultless: true, rules: func(int, int, int) []string { return []string{"commission=0"} }})
	if got := mustAudit(t, file, options); len(got.Suspects)+len(got.Findings) > 0 {
		t.Errorf("got %+v and %d findings", got.Suspects, len(got.Findings))
	}
}

// Whatever is chosen, each chance is the share of the banker's holdings for which it happens.
func TestHindsightIsExactForTiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, ranking := range []paigow.Ranking{paigow.GeeLast, paigow.GeeByFace} {
		g := newTileGame(ranking, houseway.Standard)
		// The last two are of one class, and must not share an answer.
		holdings := append(tileDealing().deal(random), must(paigow.ParseHolding("1-2 2-3 6-6 3-4")), must(paigow.ParseHolding("2-4 2-3 6-6 3-4")))
		for _, holding := range holdings {
			for _, chosen := range holding.Settings() {
				player := setting{tiles: chosen, held: uint64(holding.TileSet()), class: int32(holding.Class())}
				var deals float64
				var said, seen, chances [2]float64
				for other := range paigow.Holdings() {
					if other.TileSet()&holding.TileSet() != 0 {
						continue
					}
					banker := houseway.Standard.Set(other)
					h := g.hindsight(player, setting{tiles: banker}, 0)
					deals++
					outcome := ranking.Outcome(chosen, banker)
					seen[0] += float64(oneIf(slices.ContainsFunc(new(holding.Settings())[:], func(s paigow.Setting) bool { return ranking.Outcome(s, banker) > outcome })))
					seen[1] += float64(oneIf(outcome > ranking.Outcome(houseway.Standard.Set(holding), banker)))
					for i, e := range []event{h.bettered, h.gained} {
						said[i], chances[i] = said[i]+float64(oneIf(e.happened)), e.chance
					}
				}
				if said != seen || math.Abs(chances[0]-seen[0]/deals)+math.Abs(chances[1]-seen[1]/deals) > 1e-6 {
					t.Errorf("%v is bettered and gains in %v of %v; the audit says %v, and the chances %v", chosen, seen, deals, said, chances)
				}
			}
		}
	}
}

func TestNarrowing(t *testing.T) {
	file := floors["tiles"](month{plot: paysPush, seed: 1})
	all, options := mustAudit(t, file, under(t)), under(t)
	options.Player = "P-0"
	one := mustAudit(t, file, options)
	own := slices.DeleteFunc(slices.Clone(all.Findings), func(f audit.Finding) bool { return f.Player != "p-0" })
	if len(one.Players) != 1 || one.Rows != 1500 || one.Rounds != 1500 || one.Total.NetCents != all.Players[0].NetCents || len(one.Findings) != len(own) || len(one.Suspects) != 1 {
		t.Errorf("got %+v, with %d findings of %d and %+v", one.Players, len(one.Findings), len(own), one.Suspects)
	}
	options.Player, options.Table, options.Round = "", own[0].Table, own[0].Round
	if round := mustAudit(t, file, options); round.Rounds != 1 || len(round.Findings) != 1 || round.Findings[0].Line != own[0].Line || len(round.Causes) != 1 || round.Findings[0].Cause != 1 {
		t.Errorf("got %+v", round)
	}
	for says, options := range map[string]Options{"there are p-0, p-1": {Player: "nobody"}, "there are PG1": {Table: "PG9"}, "of round 99999": {Round: 99_999}} {
		if _, err := Audit(strings.NewReader(file), options); !errors.Is(err, ErrNoRows) || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestASlipForEveryoneMakesNoSuspectOfWhoeverWasThere(t *testing.T) {
	for seed := range uint64(3) {
		report := mustAudit(t, floors["tiles"](month{seed: seed, sessions: true, slips: func(table, day int, outcome paigow.Outcome) paigow.Outcome {
			if table == 1 && (day == 9 || day == 10) && outcome == paigow.Push {
				return paigow.Win
			}
			return outcome
		}}), under(t))
		favoured := slices.ContainsFunc(report.Suspects, func(s Suspect) bool { return s.Kind == Payouts })
		if first := report.Causes[0]; favoured || first.Table != "PG2" || first.Dealer != "" || first.Findings < 200 {
			t.Errorf("got %+v and %+v", report.Suspects, first)
		}
	}
}

func TestAFriendIsNamedWhereEachRoundHasOnePlayer(t *testing.T) {
	report := mustAudit(t, floors["tiles"](month{plot: paysPush, alone: true}), under(t))
	if named, innocents := judge(report, paysPush); !named || innocents > 0 {
		t.Errorf("got %+v", report.Suspects)
	}
}

func TestAPacedAuditFindsTheSameAndCanBeStopped(t *testing.T) {
	for name, game := range floors {
		file, options, calls := game(month{plot: seesBank}), under(t), int64(0)
		free := mustAudit(t, file, options)
		options.Pace = func() error { calls++; return nil }
		paced := mustAudit(t, file, options)
		if len(free.Suspects) == 0 || !slices.Equal(free.Suspects, paced.Suspects) || brief(free) != brief(paced) || calls != free.Rounds {
			t.Errorf("%s: %d calls in %d rounds gave %v, not %v", name, calls, free.Rounds, paced.Suspects, free.Suspects)
		}
		options.Pace = func() error { return context.Canceled }
		if _, err := Audit(strings.NewReader(file), options); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: stopped, it gave %v", name, err)
		}
	}
}
