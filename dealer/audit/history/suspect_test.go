package history

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

func TestAPlayerWhoBetsBigOnlyOnWinsIsNamed(t *testing.T) {
	t.Parallel()
	var file strings.Builder
	for line := range strings.Lines(floors["tiles"](month{rows: 10_000, faultless: true})) {
		if cells := strings.Split(strings.TrimSpace(line), ","); cells[5] == "p-0" && must(paigow.ParseCents(cells[11])) > 0 {
			cells[6], cells[11] = "500.00", "475.00"
			line = strings.Join(cells, ",") + "\n"
		}
		file.WriteString(line)
	}
	got := mustAudit(t, file.String(), under(t))
	var named []string
	for _, s := range got.Suspects {
		named = append(named, s.Player+" "+s.Kind)
	}
	if slices.Sort(named); !slices.Equal(named, []string{"p-0 chosen", "p-0 winnings"}) || len(got.Findings) > 0 || !got.Failed() {
		t.Errorf("got %+v", got.Suspects)
	}
}

func TestFaceUpPlayersMaySeeTheBank(t *testing.T) {
	t.Parallel()
	options := under(t, "commission=0")
	options.House.Cards.Variant = poker.FaceUp
	file := write(cardDealing(options.House.Cards), month{plot: seesBank, rows: 10_000, faultless: true, rules: func(int, int, int) []string { return []string{"commission=0"} }})
	if got := mustAudit(t, file, options); len(got.Suspects)+len(got.Findings) > 0 {
		t.Errorf("got %+v and %d findings", got.Suspects, len(got.Findings))
	}
}

// Whatever is chosen, each chance is the share of the banker's holdings for which it happens.
func TestHindsightIsExactForTiles(t *testing.T) {
	t.Parallel()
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

func TestAFriendIsNamedWhereEachRoundHasOnePlayer(t *testing.T) {
	t.Parallel()
	report := mustAudit(t, floors["tiles"](month{plot: paysPush, alone: true}), under(t))
	if named, innocents := judge(report, paysPush); !named || innocents > 0 {
		t.Errorf("got %+v", report.Suspects)
	}
}

func TestAPacedAuditFindsTheSameAndCanBeStopped(t *testing.T) {
	t.Parallel()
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
