//go:build long

package history

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

func TestLongEachCheatIsNamed(t *testing.T) {
	t.Parallel()
	for name, game := range floors {
		for _, plot := range plots {
			t.Run(name+"/"+string(plot), func(t *testing.T) {
				report := mustAudit(t, game(month{plot: plot, seed: 1}), under(t))
				if named, innocents := judge(report, plot); named == (plot == honest) || innocents > 0 {
					t.Errorf("got %+v", report.Suspects)
				}
				for _, s := range report.Suspects {
					if s.PValue <= 0 || s.PValue > 0.01 || s.Cents <= 0 || !strings.Contains(s.Message, cmp.Or(s.Player, s.Dealer)) ||
						len(s.Tables) == 0 || s.From < "2026-03-01" || s.To <= s.From || len(s.Rounds) < 10 || len(s.Rounds) > 20 {
						t.Errorf("got %+v", s)
					}
				}
			})
		}
	}
}

func TestLongAReportOfOnePlayerOrRound(t *testing.T) {
	t.Parallel()
	file := floors["tiles"](month{plot: paysPush, seed: 1})
	all, options := mustAudit(t, file, under(t)), under(t)
	options.Player = "P-0"
	one := mustAudit(t, file, options)
	own := slices.DeleteFunc(slices.Clone(all.Findings), func(f audit.Finding) bool { return f.Player != "p-0" })
	if len(one.Players) != 1 || one.Rows != 1500 || one.Rounds != 1500 || one.Total.NetCents != all.Players[0].NetCents ||
		len(one.Findings) != len(own) ||
		len(one.Suspects) != 1 {
		t.Errorf("got %+v, with %d findings of %d and %+v", one.Players, len(one.Findings), len(own), one.Suspects)
	}
	options.Player = ""
	options.Table = own[0].Table
	options.Round = own[0].Round
	round := mustAudit(t, file, options)
	if round.Rounds != 1 || len(round.Findings) != 1 || round.Findings[0].Line != own[0].Line ||
		len(round.Causes) != 1 ||
		round.Findings[0].Cause != 1 {
		t.Errorf("got %+v", round)
	}
	for says, options := range map[string]Options{
		"there are p-0, p-1": {Player: "nobody"}, "there are PG1": {Table: "PG9"}, "of round 99999": {Round: 99_999},
	} {
		if _, err := Audit(strings.NewReader(file), options); !errors.Is(err, ErrNoRows) || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestLongASlipForEveryoneMakesNoSuspectOfWhoeverWasThere(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		report := mustAudit(
			t,
			floors["tiles"](month{seed: seed, sessions: true, slips: func(table, day int, outcome paigow.Outcome) paigow.Outcome {
				if table == 1 && (day == 9 || day == 10) && outcome == paigow.Push {
					return paigow.Win
				}
				return outcome
			}}),
			under(t),
		)
		favoured := slices.ContainsFunc(report.Suspects, func(s Suspect) bool { return s.Kind == Payouts })
		if first := report.Causes[0]; favoured || first.Table != "PG2" || first.Dealer != "" || first.Findings < 200 {
			t.Errorf("got %+v and %+v", report.Suspects, first)
		}
	}
}

func TestLongAtFaceUpAWagerMayNotFollowTheBankersCards(t *testing.T) {
	t.Parallel()
	options := under(t, "commission=0")
	options.House.Cards.Variant = poker.FaceUp
	m := month{plot: capsOnBank, faultless: true, rules: func(int, int, int) []string { return []string{"commission=0"} }}
	s := onlySuspect(t, mustAudit(t, write(cardDealing(options.House.Cards), m), options), Wagers)
	if !strings.Contains(s.Message, "the banker's cards were poor") {
		t.Errorf("got %+v", s)
	}
}

func TestLongARiggedPeriodIsPlaced(t *testing.T) {
	t.Parallel()
	file := floors["tiles"](month{rigged: func(table, _, day int) bool { return table == 2 && day >= 12 && day <= 15 }})
	got := mustAudit(t, file, under(t)).Suspects
	if len(got) != 1 || got[0].Kind != Deal || got[0].Table != "PG3" || got[0].Dealer != "" || got[0].From < "2026-03-10" ||
		got[0].To > "2026-03-17" ||
		!strings.Contains(got[0].Message, "a Teen or Day") {
		t.Errorf("got %+v", got)
	}
}
