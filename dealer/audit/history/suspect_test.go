package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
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
	slices.Sort(named)
	if !slices.Equal(named, []string{"p-0 wagers", "p-0 winnings"}) || len(got.Findings) > 0 || !got.Failed() {
		t.Errorf("got %+v", got.Suspects)
	}
}

func TestFaceUpPlayersMaySeeTheBank(t *testing.T) {
	t.Parallel()
	options := under(t, "commission=0")
	options.House.Cards.Variant = poker.FaceUp
	file := write(
		cardDealing(options.House.Cards),
		month{plot: seesBank, rows: 10_000, faultless: true, rules: func(int, int, int) []string { return []string{"commission=0"} }},
	)
	if got := mustAudit(t, file, options); len(got.Suspects)+len(got.Findings) > 0 {
		t.Errorf("got %+v and %d findings", got.Suspects, len(got.Findings))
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
		file := game(month{plot: seesBank})
		options := under(t)
		calls := int64(0)
		free := mustAudit(t, file, options)
		options.Pace = func() error { calls++; return nil }
		paced := mustAudit(t, file, options)
		if len(free.Suspects) == 0 || !reflect.DeepEqual(free.Suspects, paced.Suspects) ||
			brief(free) != brief(paced) || calls != free.Rounds {
			t.Errorf("%s: %d calls in %d rounds gave %v, not %v", name, calls, free.Rounds, paced.Suspects, free.Suspects)
		}
		options.Pace = func() error { return context.Canceled }
		if _, err := Audit(strings.NewReader(file), options); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: stopped, it gave %v", name, err)
		}
	}
}

// The columns of a month.
const (
	playerColumn = 5
	wagerColumn  = 6
	netColumn    = 11
)

// rewrite changes the cells of each row of a month, and may add columns.
func rewrite(file, moreColumns string, change func(cells []string) []string) string {
	lines := strings.Split(strings.TrimSpace(file), "\n")
	lines[0] += moreColumns
	for i := 1; i < len(lines); i++ {
		lines[i] = strings.Join(change(strings.Split(lines[i], ",")), ",")
	}
	return strings.Join(lines, "\n") + "\n"
}

// bet changes a row's wager, and its net to match.
func bet(cells []string, wager paigow.Cents) {
	outcome := min(max(must(paigow.ParseCents(cells[netColumn])), -1), 1)
	cells[wagerColumn] = wager.String()
	cells[netColumn] = (wager*outcome - paigow.DefaultRules().Charge(wager*outcome)).String()
}

func withoutLines(suspects []Suspect) []Suspect {
	suspects = slices.Clone(suspects)
	for i := range suspects {
		suspects[i].Rounds = slices.Clone(suspects[i].Rounds)
		for j := range suspects[i].Rounds {
			suspects[i].Rounds[j].Line = 0
		}
	}
	return suspects
}

func onlySuspect(t *testing.T, r *Report, kind string) Suspect {
	t.Helper()
	if len(r.Suspects) != 1 || r.Suspects[0].Kind != kind || r.Suspects[0].Player != "p-0" || len(r.Findings) > 0 {
		t.Fatalf("got %q and %d findings; want p-0 for %s", messages(r.Suspects), len(r.Findings), kind)
	}
	return r.Suspects[0]
}

func TestACapperIsNamedByTheirRecord(t *testing.T) {
	t.Parallel()
	// Nothing but the outcome decides which bets are the larger.
	left := map[paigow.Cents]*[2]int{1: {157, 356}, -1: {26, 526}, 0: {90, 650}}
	random := rand.New(rand.NewPCG(1, 1))
	file := rewrite(floors["tiles"](month{rows: 6000, faultless: true, alone: true}), "", func(cells []string) []string {
		counts := left[min(max(must(paigow.ParseCents(cells[netColumn])), -1), 1)]
		skill := must(strconv.Atoi(strings.TrimPrefix(cells[playerColumn], "p-"))) % 4
		cells[playerColumn] = ""
		if setsWell := skill == 0 || skill == 3; setsWell && counts[0]+counts[1] > 0 {
			i := 0
			if random.IntN(counts[0]+counts[1]) >= counts[0] {
				i = 1
			}
			counts[i]--
			cells[playerColumn] = "p-0"
			bet(cells, []paigow.Cents{75_00, 50_00}[i])
		}
		return cells
	})
	s := onlySuspect(t, mustAudit(t, file, under(t)), Wagers)
	if !strings.Contains(s.Message, "and lost 26.") || !strings.Contains(s.Message, "and lost 526.") || !s.FailsAudit {
		t.Errorf("got %+v", s)
	}
}

func TestASuspectComesWithItsRoundsInAnyOrderOfRows(t *testing.T) {
	t.Parallel()
	for _, p := range []plot{caps, swaps} {
		file := floors["tiles"](month{plot: p, rows: 16_000, faultless: true})
		s := onlySuspect(t, mustAudit(t, file, under(t)), culprits[p].Kind)
		if len(s.Rounds) != 20 || fmt.Sprint(s.Tables) != "[PG1 PG2 PG3 PG4]" || s.From != "2026-03-01" || s.To < "2026-03-31" {
			t.Errorf("got %+v", s)
		}
		lines := strings.SplitAfter(file, "\n")
		for _, r := range s.Rounds {
			at := fmt.Sprintf("%s,%d,%s,%s,%d,p-", r.Table, r.Round, r.Time, r.Dealer, r.Seat)
			if !strings.HasPrefix(lines[r.Line-1], at) || !strings.Contains(r.Message, "Look for") {
				t.Errorf("%+v is not %s", r, lines[r.Line-1])
			}
		}
		slices.Reverse(lines[1:])
		options := under(t)
		options.Player = cmp.Or(s.Partner, s.Player)
		again := mustAudit(t, strings.Join(lines, ""), options).Suspects
		if !reflect.DeepEqual(withoutLines(again), withoutLines([]Suspect{s})) {
			t.Errorf("backwards, and for %s alone: got %+v, want %+v", options.Player, again, s)
		}
	}
}

func TestASuspectsMoneyIsInOneCurrency(t *testing.T) {
	t.Parallel()
	file := floors["tiles"](month{plot: caps, rows: 16_000, faultless: true})
	// One table plays for another currency, at some multiple of the wagers.
	audit := func(times paigow.Cents) Suspect {
		return onlySuspect(t, mustAudit(t, rewrite(file, ",currency", func(cells []string) []string {
			if cells[0] != "PG1" {
				return append(cells, "USD")
			}
			bet(cells, times*must(paigow.ParseCents(cells[wagerColumn])))
			return append(cells, "HKD")
		}), under(t)), Wagers)
	}
	small, large := audit(1), audit(100)
	if small.Currency != "USD" || large.Currency != "USD" ||
		small.Cents != large.Cents || small.Cents <= 0 || small.PValue != large.PValue {
		t.Errorf("got %+v and %+v", small, large)
	}
}

func TestASideBetThatIsPlacedLateIsNoChosenDeal(t *testing.T) {
	t.Parallel()
	fortunes := must(sidebet.New(sidebet.Shipped("tiles")[slices.IndexFunc(sidebet.Shipped("tiles"), func(p paigow.PayTable) bool {
		return p.Name == "pair-fortunes-a"
	})]))
	var late strings.Builder
	file := rewrite(floors["tiles"](month{rows: 6000, faultless: true}), ",bet", func(cells []string) []string {
		line, made := fortunes.OnTiles(must(paigow.ParseHolding(cells[7]+" "+cells[8])), paigow.Holding{})
		if made && cells[playerColumn] == "p-0" {
			side := slices.Clone(cells)
			side[wagerColumn] = "10.00"
			side[netColumn] = line.Pays.On(10_00).String()
			late.WriteString(strings.Join(side, ",") + ",pair-fortunes-a\n")
		}
		return append(cells, "main")
	})
	s := onlySuspect(t, mustAudit(t, file+late.String(), under(t)), Wagers)
	if !strings.Contains(s.Message, "side bets on pair-fortunes-a") {
		t.Errorf("got %+v", s)
	}
}

func TestWhatAShortBankCoversIsNoWager(t *testing.T) {
	t.Parallel()
	file := rewrite(floors["tiles"](month{plot: caps, rows: 16_000, faultless: true}), ",action", func(cells []string) []string {
		action := cells[wagerColumn]
		cells[wagerColumn] = "5000.00"
		return append(cells, action)
	})
	if got := mustAudit(t, file, under(t)); len(got.Suspects)+len(got.Findings) > 0 {
		t.Errorf("got %q and %d findings", messages(got.Suspects), len(got.Findings))
	}
}
