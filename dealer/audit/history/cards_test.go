package history

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/paigow/poker"
)

func TestAPokerHistoryFromAnotherSystem(t *testing.T) {
	t.Parallel()
	got := mustAudit(t, sample(t, "poker"), under(t)).Findings
	want := audit.Finding{
		Kind: audit.Overpaid, Message: "a loss on 200.00 nets -200.00, and the player got 190.00", Table: "PP1", Round: 1, Seat: 1, Line: 2,
		DifferenceCents: 390_00, Dealer: "d-12", Player: "p-7777", Time: "11/01/2026 20:00",
	}
	if len(got) != 1 || got[0] != want {
		t.Errorf("got %+v", got)
	}
}

func TestPokerChecks(t *testing.T) {
	t.Parallel()
	const (
		nines     = ",Ah Qd,9c 9d 7h 6s 2c,"
		queenHigh = ",Jd 9h,Qc 7d 5h 4s 2c,"
		aceHigh   = ",Kd 9h,Ac 7d 5h 4s 2c,"
		twoPair   = ",4c 4h,Kc Ks 8d 3h Ts"
		weak      = ",8c 6h,Tc 4d 3h 2d 7s"
		foul      = ",Kc Ks,4c 4h 8d 3h Ts"
		wheel     = ",Kc Ks,As 2d 3h 4c 5s"
		sevenHigh = ",Qh Qd,9c 8d 7h 6s 5c,"
	)
	for _, c := range []struct {
		name, more, options string
		rows                []string
		want, says          string
	}{
		{name: "a win, either way round", rows: []string{"1,1,20" + twoPair + nines + "19", "2,1,20,Kc Ks 8d 3h Ts,4h 4c" + nines + "19"}},
		{
			name: "a foul loses",
			rows: []string{"1,1,20" + foul + nines + "-20", "2,1,20" + foul + nines + "0"},
			want: "3,overpaid,2000", says: "a foul on 20.00 nets -20.00",
		},
		{
			name: "the house fouls",
			rows: []string{"1,1,20" + weak + ",9c 9d,Ah Qd 7h 6s 2c,19"},
			want: "2,house-way", says: "it cost the house 39.00",
		},
		{
			name: "a card twice",
			rows: []string{"1,1,20,4c 4h,Kc Ks 8d 3h Ah" + nines + "19"},
			want: "2,impossible-tiles", says: "the deck has only one Ah, and the round shows more (the banker, seat 1)",
		},
		{name: "a card twice in a hand", rows: []string{"1,1,20,4c 4c,Kc Ks 8d 3h Ts" + nines + "19"}, want: "2,impossible-tiles"},
		{
			name: "a card short",
			rows: []string{"1,1,20,4c 4h,Kc Ks 8d 3h" + nines + "19", "2,1,20" + twoPair + nines + "19"},
			want: "2,unreadable", says: "takes 5 cards, not 4",
		},
		{
			name: "tiles at a poker table",
			rows: []string{"1,1,20" + twoPair + nines + "19", "2,1,20" + win + "19"},
			want: "3,unreadable", says: "the row is of tiles",
		},
		{name: "tiles' codes are no cards", rows: []string{"1,1,20,H4 H4,H8 H8,H7 L8,H10 L7,19"}},
		{name: "each table has its game", more: ",table", rows: []string{"1,1,20" + twoPair + nines + "19,A", "1,1,20" + win + "19,B"}},
		{
			name: "EZ", options: "variant=ez",
			rows: []string{
				"1,1,20" + twoPair + queenHigh + "0", "2,1,20" + twoPair + aceHigh + "20", "3,1,20" + twoPair + queenHigh + "20",
			},
			want: "4,overpaid,2000",
		},
		{
			name: "Face Up", options: "variant=face-up",
			rows: []string{"1,1,20" + weak + aceHigh + "0", "2,1,20" + twoPair + queenHigh + "20"},
		},
		{name: "the wheel is second", rows: []string{"1,1,20" + wheel + sevenHigh + "19"}},
		{
			name: "the wheel is lowest", options: "wheel=lowest",
			rows: []string{"1,1,20" + wheel + sevenHigh + "19"},
			want: "2,overpaid,1900",
		},
		{
			name: "Fortune", more: ",bet",
			rows: []string{
				"1,1,5" + wheel + nines + "10,fortune", "2,1,5" + twoPair + nines + "0,Fortune",
				"3,1,5" + twoPair + nines + "-5,pair-fortunes-a",
			},
			want: "3,overpaid,500 4,unreadable",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			given, options := map[string]string{}, under(t)
			if key, value, ok := strings.Cut(c.options, "="); ok {
				given[key] = value
				options.House = must(ParsePokerHouse(given, nil, nil))
			}
			report := mustAudit(t, columns+c.more+"\n"+strings.Join(c.rows, "\n"), options)
			if got := brief(report); got != c.want || !strings.Contains(fmt.Sprint(report.Findings), c.says) {
				t.Errorf("got %v, want %s saying %q", report.Findings, c.want, c.says)
			}
			var html strings.Builder
			must(0, report.WriteHTML(&html, "x"))
			if strings.Contains(html.String(), `class="card`) != (c.want != "" && c.want[2:] != "unreadable") {
				t.Errorf("the page is %s", html.String())
			}
		})
	}
}

func TestAnEZTableHeldToTheUsualGame(t *testing.T) {
	t.Parallel()
	file := write(
		cardDealing(poker.Rules{Variant: poker.EZ}),
		month{rows: 4000, faultless: true, rules: func(int, int, int) []string { return []string{"commission=0"} }},
	)
	got := mustAudit(t, file, under(t))
	if len(got.Causes) != 1 || got.Causes[0].Findings != int64(len(got.Findings)) ||
		!strings.Contains(got.Causes[0].Message, "the ez game") ||
		!strings.Contains(got.Hints[0], "--option variant=ez would fit: none") {
		t.Errorf("got %+v and %q", got.Causes, got.Hints)
	}
}

// The exact edges are what `paigow odds --game poker` counts, with the player optimal at Face Up.
func TestThePokerSampleGivesTheEdge(t *testing.T) {
	t.Parallel()
	for variant, want := range map[poker.Variant]float64{poker.Standard: 2.7211, poker.EZ: 2.7863, poker.FaceUp: 1.9946} {
		money := must(ParsePokerHouse(map[string]string{"variant": variant.String()}, nil, nil)).Rules
		theory := game.Cards(poker.Rules{Variant: variant}, poker.Foxwoods).Theory()
		if got := theory.Risk(100_00, money).Mean / 100; math.Abs(got-want) > 0.1 || theory.Best < theory.Win-theory.Lose {
			t.Errorf("%v: the edge is %.3f%%, want %v%%; the best play gains %v", variant, got, want, theory.Best)
		}
	}
}
