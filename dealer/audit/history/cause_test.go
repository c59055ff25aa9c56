package history

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer/audit"
)

func TestCausesAreFoundAndPlaced(t *testing.T) {
	t.Parallel()
	astray := month{
		plot: paysPush, seed: 4,
		rules: func(table, dealer, day int) []string {
			switch {
			case table == 1 && (day >= 10 && day <= 14 || day == 25):
				return []string{"commission=4%"}
			case table == 3 && day == 20:
				return []string{"fee=1.00"}
			case dealer == 5 && day >= 3 && day <= 8:
				return []string{"commission-step=1.00", "commission-rounding=down"}
			}
			return nil
		},
		otherWay: func(table, _, day int) bool { return table == 2 && day >= 16 },
	}
	for name, game := range floors {
		file := game(astray)
		lines := strings.SplitAfter(file, "\n")
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(lines)-1, func(i, j int) { lines[i+1], lines[j+1] = lines[j+1], lines[i+1] })
		report := mustAudit(t, file, under(t))
		shuffled := mustAudit(t, strings.Join(lines, ""), under(t))
		if !slices.Equal(report.Causes, shuffled.Causes) ||
			!reflect.DeepEqual(withoutLines(report.Suspects), withoutLines(shuffled.Suspects)) {
			t.Errorf("%s: the order of the rows matters:\n%+v\n%+v", name, report.Causes, shuffled.Causes)
		}
		for _, want := range []Cause{
			{Message: "took 4% commission in place of 5% commission at table PG2", Table: "PG2", From: "2026-03-10", To: "2026-03-14"},
			{Message: "took 4% commission", Table: "PG2", From: "2026-03-25", To: "2026-03-25"},
			{Message: "took a flat fee of 1.00", Table: "PG4", From: "2026-03-20", To: "2026-03-20"},
			{Message: "rounded down to 1.00, not up to 0.01 by dealer d-5", Dealer: "d-5", From: "2026-03-03", To: "2026-03-08"},
			{Message: "set by the way", Table: "PG3", From: "2026-03-16"},
			{Message: "Pushes were paid as wins by dealer d-0, always for player p-0", Dealer: "d-0"},
		} {
			if !slices.ContainsFunc(report.Causes, func(c Cause) bool {
				return strings.Contains(c.Message, want.Message) && c.Table == want.Table && c.Dealer == want.Dealer &&
					strings.HasPrefix(c.From, want.From) &&
					strings.HasPrefix(c.To, want.To)
			}) {
				t.Errorf("%s: no cause is like %+v among\n%+v", name, want, report.Causes)
			}
		}
		// Overpaying everyone must neither hide a friend nor make one.
		if named, innocents := judge(report, paysPush); !named || innocents > 0 || len(report.Causes) > 12 || report.Causes[5].Scattered {
			t.Errorf("%s: got %+v, and %d causes", name, report.Suspects, len(report.Causes))
		}

		members := make([]Cause, len(report.Causes)+1)
		for _, f := range report.Findings {
			members[f.Cause].Findings++
			members[f.Cause].Cents += f.DifferenceCents
			if f.Dealer == "" || f.Time == "" || (f.Player == "") != (f.Kind == audit.HouseWay) {
				t.Fatalf("%s: got %+v", name, f)
			}
		}
		for i, cause := range report.Causes {
			own := members[i+1]
			if own.Findings != cause.Findings || own.Cents != cause.Cents && own.Cents > 0 ||
				i > 0 && cause.Scattered == report.Causes[i-1].Scattered && cause.Cents > report.Causes[i-1].Cents {
				t.Errorf("%s: %+v has the findings %+v", name, cause, own)
			}
		}
	}
}

func TestCopiesGivenToThePlayerAreOneCause(t *testing.T) {
	t.Parallel()
	const both, rear = ",1-6 2-6,5-5 2-5,1-6 3-5,5-5 3-4,19\n", ",4-6 5-6,5-5 2-5,1-6 3-5,5-5 3-4,0\n"
	got := mustAudit(t, columns+"\n1,1,20"+both+"2,1,20"+rear+"3,1,20"+lose+"-20\n4,1,20"+both, under(t))
	if len(got.Causes) != 1 || got.Causes[0].Findings != 3 ||
		!strings.HasPrefix(got.Causes[0].Message, "Copies were given to the player") ||
		len(got.Hints) > 0 {
		t.Errorf("got %+v and %q", got.Causes, got.Hints)
	}
}

func TestASideBetPaidAtOtherOddsIsOneCause(t *testing.T) {
	t.Parallel()
	file := columns + ",bet\n"
	for round := 1; round <= 4; round++ {
		file += fmt.Sprint(round, ",1,5", win, "100,pair-fortunes-a\n")
	}
	got := mustAudit(t, file, under(t)).Causes
	if len(got) != 1 || got[0].Findings != 4 || got[0].Cents != 100_00 ||
		!strings.Contains(got[0].Message, "paid 20 to 1, not 25 to 1") {
		t.Errorf("got %+v", got)
	}
}

func TestTimesAreOrderedAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		header string
		// The times are from first to last, and the rows are in no order.
		times []string
		note  string
	}{
		{"time", []string{"2026-03-09T23:00:00Z", "2026-03-10T01:00:00Z", "2026-03-10T11:00:00Z"}, ""},
		{"time", []string{"3/9/2026 11:00 PM", "3/13/2026 9:00 AM", "3/13/2026 1:00 PM"}, ""},
		{"time", []string{"30/03/2026 20:00", "31/03/2026 20:00", "01/04/2026 20:00"}, ""},
		{"time", []string{"09.03.2026 20:00", "10.03.2026 9:00", "10.03.2026 20:00"}, ""},
		{"time", []string{"01/11/2026 20:00", "02/11/2026 20:00", "03/11/2026 20:00"}, "No result depends on which"},
		{"date,time", []string{"9-Mar-26,20:00", "10-Mar-26,08:00", "10-Mar-26,19:00"}, ""},
		{"date", []string{"2026/3/9", "2026/3/10", "2026/4/1"}, ""},
	} {
		file := columns + "," + c.header + "\n"
		for round, i := range []int{1, 2, 0} {
			file += fmt.Sprint(round+1, ",1,20", push, "19,", c.times[i], "\n")
		}
		got := mustAudit(t, file, under(t))
		written := strings.NewReplacer(",", " ").Replace
		if len(got.Causes) != 1 || got.Causes[0].From != written(c.times[0]) || got.Causes[0].To != written(c.times[2]) ||
			(len(got.Notes) == 0) != (c.note == "") ||
			!strings.Contains(fmt.Sprint(got.Notes), c.note) {
			t.Errorf("%q: got %+v and %q", c.times, got.Causes, got.Notes)
		}
	}
}

func TestADateAndATimeInTwoColumnsMakeOne(t *testing.T) {
	t.Parallel()
	for cells, want := range map[string]string{
		"2026-03-14 00:00:00,20:15:00":   "2026-03-14 20:15:00",
		"2026-03-14,1899-12-30 20:15:00": "2026-03-14 20:15:00",
		"3/14/2026,1/1/1900 8:15 PM":     "3/14/2026 8:15 PM",
		"2026-03-14,2015":                "2026-03-14 20:15",
		"14.03.2026,20.15":               "14.03.2026 20:15",
		"2026-03-14,2026-03-15 02:00":    "2026-03-15 02:00",
	} {
		got := mustAudit(t, columns+",date,time\n1,1,20"+push+"19,"+cells+"\n", under(t)).Findings
		if len(got) != 1 || got[0].Time != want {
			t.Errorf("%s: got %+v, want the time %s", cells, got, want)
		}
	}
}

func TestADealerAndATimeMayBeWrittenOnceARound(t *testing.T) {
	t.Parallel()
	file := columns + ",dealer,time,status\n1,1,20,,,,,0,Mei,20:15,void\n1,2,20" + push + "19,,,\n2,2,20" + push + "19,,,\n"
	got := mustAudit(t, file, under(t)).Findings
	if len(got) != 2 || got[0].Dealer != "Mei" || got[0].Time != "20:15" || got[1].Dealer != "" || got[1].Time != "" {
		t.Errorf("got %+v", got)
	}
}

func TestADealerIsOneInAnyCase(t *testing.T) {
	t.Parallel()
	file := columns + ",dealer\n"
	for round, dealer := range []string{"Mei", "MEI", "mei"} {
		file += fmt.Sprint(round+1, ",1,20", push, "19,", dealer, "\n")
	}
	if got := mustAudit(t, file, under(t)).Causes; len(got) != 1 || got[0].Dealer != "Mei" {
		t.Errorf("got %+v", got)
	}
}

func TestAShiftsNameThatComesAgainWithNoDateIsExplained(t *testing.T) {
	t.Parallel()
	file := columns + ",shift\n1,1,20" + push + "0,Day\n1,1,30" + push + "0,Day\n"
	if got := mustAudit(t, file, under(t)).Findings; len(got) != 1 || !strings.Contains(got[0].Message, "needs a date and a time") {
		t.Errorf("got %+v", got)
	}
}

func TestThePageNeverDropsTheCostliest(t *testing.T) {
	t.Parallel()
	file := columns + "\n"
	for round := 1; round <= 3000; round++ {
		file += fmt.Sprint(round, ",1,100", win, "96\n")
	}
	var html strings.Builder
	must(0, mustAudit(t, file+"3001,1,7000"+win+"6720\n3002,1,5000"+push+"4750\n", under(t)).WriteHTML(&html, "x"))
	summary, detail, _ := strings.Cut(html.String(), "</section>")
	if !strings.Contains(summary, "4% commission") || !strings.Contains(detail, "overpaid 70.00") ||
		!strings.Contains(detail, "overpaid 4,750.00") ||
		html.Len() > 100_000 {
		t.Errorf("the page has %d bytes, and begins %s", html.Len(), summary)
	}
}
