package history

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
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
	slices.Sort(named)
	if !slices.Equal(named, []string{"p-0 chosen", "p-0 winnings"}) || len(got.Findings) > 0 || !got.Failed() {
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
		if len(free.Suspects) == 0 || !reflect.DeepEqual(free.Suspects, paced.Suspects) || brief(free) != brief(paced) || calls != free.Rounds {
			t.Errorf("%s: %d calls in %d rounds gave %v, not %v", name, calls, free.Rounds, paced.Suspects, free.Suspects)
		}
		options.Pace = func() error { return context.Canceled }
		if _, err := Audit(strings.NewReader(file), options); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: stopped, it gave %v", name, err)
		}
	}
}
