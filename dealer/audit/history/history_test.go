package history

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/history-" + name + ".csv")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// under reads options written as "key=value".
func under(t testing.TB, options ...string) Options {
	t.Helper()
	byKey := map[string]string{}
	for _, option := range options {
		key, value, _ := strings.Cut(option, "=")
		byKey[key] = value
	}
	rules, err := paigow.ParseRules(byKey)
	if err != nil {
		t.Fatal(err)
	}
	return Options{House: House{Rules: rules}}
}

func quarters(t testing.TB) Options { return under(t, "commission-step=0.25") }

func mustAudit(t testing.TB, file string, options Options) *Report {
	t.Helper()
	report, err := Audit(strings.NewReader(file), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// brief is each finding as "line,kind,difference".
func brief(r *Report) string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%d,%s,%d", f.Line, f.Kind, f.DifferenceCents), ",0"))
	}
	return strings.Join(lines, " ")
}

func TestVectors(t *testing.T) {
	t.Parallel()
	clean := mustAudit(t, sample(t, "clean"), quarters(t))
	if clean.Rows != 95 || clean.Rounds != 40 ||
		len(clean.Findings)+len(clean.Hints)+len(clean.Notes) > 0 {
		t.Errorf("the clean file gave %+v", clean)
	}
	faulty := mustAudit(t, sample(t, "faulty"), quarters(t))
	want := strings.Join(strings.Fields(strings.ReplaceAll(sample(t, "faulty-findings"), ",\n", "\n"))[1:], " ")
	if got := brief(faulty); got != want || faulty.OverpaidCents != 525 || faulty.UnderpaidCents != 3500 || len(faulty.Hints) > 0 {
		t.Errorf("got %s\nwant %s\n%+v", got, want, faulty)
	}
}

// Hands against a banker's 5 and 7, which is the house way.
const (
	columns = "round,seat,wager,front,rear,banker_front,banker_rear,net"
	win     = ",1-1 1-1,6-6 6-6,1-6 3-5,5-5 3-4,"
	push    = ",2-2 1-5,4-4 4-4,1-6 3-5,5-5 3-4,"
	lose    = ",4-6 5-6,2-6 1-3,1-6 3-5,5-5 3-4,"
)

func TestChecks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, more string
		rows       []string
		options    []string
		want, says string
	}{
		{name: "win, push and loss", rows: []string{"1,1,20" + win + "19", "1,2,20" + push + "0", "1,3,20" + lose + "-20"}},
		{
			name: "no commission taken",
			rows: []string{"1,1,20" + win + "20"},
			want: "2,overpaid,100", says: "a win on 20.00, less 1.00, nets 19.00, and the player got 20.00",
		},
		{name: "a push taken", rows: []string{"1,1,20" + push + "-20"}, want: "2,underpaid,2000"},
		{name: "a copy goes to the banker", rows: []string{"1,1,20,1-6 2-6,5-5 2-5,1-6 3-5,5-5 3-4,0"}, want: "2,overpaid,2000"},
		{
			name: "a repeat is counted once",
			rows: []string{"1,1,20" + win + "20", "2,1,20" + win + "19", "1,1,20" + win + "20"},
			want: "2,overpaid,100 4,duplicate", says: "repeats line 2",
		},
		{
			name: "a seat twice, differently",
			rows: []string{"1,1,20" + win + "19", "1,1,20" + push + "5"},
			want: "3,duplicate 3,overpaid,500",
		},
		{
			name: "gaps",
			rows: []string{"9,1,20" + win + "19", "3,1,20" + win + "19", "5,1,20" + win + "19"},
			want: "2,missing-round 4,missing-round", says: "rounds 6 to 8",
		},
		{name: "a vast gap", rows: []string{"1,1,20" + win + "19", "9000000000000000000,1,20" + win + "19"}, want: "3,missing-round"},
		{
			name: "rounds with no rows", more: ",previous_round",
			rows: []string{"1,1,20" + win + "19,0", "3,1,20" + win + "19,1", "6,1,20" + win + "19,4"},
			want: "4,missing-round", says: "round 4 is",
		},
		{
			name: "shifts that start again", more: ",shift",
			rows: []string{"1,1,20" + win + "19,a", "1,1,20" + win + "19,b", "2,1,20" + win + "19,a", "3,1,20" + win + "19,b"},
			want: "5,missing-round",
		},
		{
			name: "shifts that count on", more: ",shift",
			rows: []string{"1,1,20" + win + "19,day", "2,1,20" + win + "19,night", "3,1,20" + win + "19,day"},
		},
		{name: "tables apart", more: ",table", rows: []string{"1,1,20" + win + "19,A", "1,1,20" + win + "19,B", "2,1,20" + win + "19,a"}},
		{name: "rounds with letters", rows: []string{"R-001,1,20" + win + "19", "R-003,1,20" + win + "19"}, want: "3,missing-round"},
		{
			name: "a tile three times",
			rows: []string{"1,1,20" + win + "19", "1,2,20,6-6 2-2,4-4 4-4,1-6 3-5,5-5 3-4,19"},
			want: "3,impossible-tiles", says: "two 6-6 tiles, and the round shows more (seat 1, seat 2)",
		},
		{
			name: "a lone tile twice in a hand",
			rows: []string{"1,1,20,1-2 1-2,6-6 6-6,1-6 3-5,5-5 3-4,19"},
			want: "2,impossible-tiles", says: "only one 1-2",
		},
		{
			name: "the banker's tile again",
			rows: []string{"1,1,20,3-5 1-1,6-6 6-6,1-6 3-5,5-5 3-4,19"},
			want: "2,impossible-tiles", says: "the banker, seat 1",
		},
		{
			name: "names take the free tile",
			rows: []string{"1,1,20,l8 day,teen teen,1-6 3-5,5-5 3-4,19", "1,2,20,gee ping,gee foo,tit L8,mooy l7,0"},
		},
		{
			name: "a name too many",
			rows: []string{"1,1,20,l8 l8,teen teen,1-6 3-5,5-5 3-4,19"},
			want: "2,impossible-tiles", says: "two Chop Bot",
		},
		{
			name: "two bankers' hands",
			rows: []string{"1,1,20" + win + "19", "1,2,20,2-2 1-5,4-4 4-4,1-6 2-6,5-5 3-4,0"},
			want: "3,impossible-tiles",
		},
		{
			name: "a wrong setting",
			rows: []string{"1,1,20,1-1 1-1,5-5 1-6,6-6 2-2,6-6 1-3,19"},
			want: "2,house-way", says: "6-6 6-6 (Teen pair); it cost the house 39.00",
		},
		{name: "a player sets freely", more: ",banker", rows: []string{"1,1,20,1-1 1-1,5-5 1-6,6-6 2-2,6-6 1-3,19,4"}},
		{
			name: "the banker has no bet", more: ",banker",
			rows: []string{"1,4,20" + win + "19,4", "2,1,20" + win + "19,4"},
			want: "2,unreadable",
		},
		{
			name: "a player's bank", more: ",banker,bet,action,house_net",
			rows: []string{
				"1,1,20" + lose + "-20,4,,,", "1,4,100,,,,,28.50,4,bank,20,-10", "2,1,20" + win + "19,4,,,", "2,4,100,,,,,-10,4,co-bank,,",
			},
		},
		{
			name: "a player's bank overpaid", more: ",banker,bet",
			rows: []string{"1,1,20" + lose + "-20,4,", "1,4,100,,,,,20,4,Bank"},
			want: "3,overpaid,100", says: "the bank, by the bets against it, nets 19.00",
		},
		{name: "a bank whose bets are elsewhere", more: ",banker,bet,action", rows: []string{"1,4,100,,,1-6 3-5,5-5 3-4,19,4,bank,20"}},
		{
			name: "a short bank", more: ",banker,action",
			rows: []string{"1,1,70" + win + "38,4,40", "1,3,20" + lose + "0,4,0", "2,1,20" + win + "19,4,21"},
			want: "4,unreadable",
		},
		{
			name: "a fee", more: ",banker,action", options: []string{"fee=1"},
			rows: []string{"1,1,20" + win + "19,4,20", "1,2,20" + push + "-1,4,20", "1,3,20" + lose + "-1,4,0"},
		},
		{
			name: "misdeals", more: ",status",
			rows: []string{
				"1,1,20" + win + "19,", "2,1,20,,,,,0,VOID", "3,,,,,,,,misdeal", "4,1,20,,,,,-20,void", "4,1,20" + win + "19,ok",
			},
			want: "5,underpaid,2000",
		},
		{name: "no tiles", rows: []string{"1,1,20,,,,,0", "2,1,20" + win + "19"}, want: "2,unreadable"},
		{
			name: "side bets", more: ",bet",
			rows: []string{
				"1,1,20" + win + "19,main", "1,1,5" + win + "150,bonanza-melbourne", "1,1,5,,,,,120,Pair Fortunes A",
				"1,3,5" + lose + "-5,pair-fortunes-a", "1,1,5" + win + "0,dragon",
			},
			want: "4,underpaid,500 6,unreadable",
		},
		{
			name: "other columns disagree", more: ",outcome,commission",
			rows: []string{"1,1,20" + win + "19,Win,1", "1,2,20" + push + "0,lose,0", "2,1,20" + win + "19,win,2"},
			want: "3,misrecorded 4,misrecorded",
		},
		{
			name: "unreadable rows fill their rounds",
			rows: []string{
				"1,1,20" + win + "19", "2,1,2O" + win + "19", "3,1,20,5-7 1-1,6-6 6-6,1-6 3-5,5-5 3-4,19", "4,9,20" + win + "19",
				"5,1,1,250" + win + "19", "6,1,20" + win + "20", "x,1,20" + win + "19", "7,1",
			},
			want: "3,unreadable 4,unreadable 5,unreadable 6,unreadable 7,overpaid,100 8,unreadable 9,unreadable",
			says: "5-7 is not a Chinese tile",
		},
		{
			name: "stray quotes swallow nothing", more: ",player",
			rows: []string{"1,1,20" + win + `20,O"Hara`, "2,1,20" + win + "20,Bo", "3,1,20" + win + `20,Cy"`},
			want: "2,overpaid,100 3,overpaid,100 4,overpaid,100",
		},
		{
			name: "a cell over two lines", more: ",note",
			rows: []string{"1,1,20" + win + "20,\"one,\n\"\"two\"\"\"", "2,1,20" + win + "20,"},
			want: "2,overpaid,100 4,overpaid,100",
		},
		{
			name: "a row with another delimiter",
			rows: []string{strings.ReplaceAll("1,1,20"+win+"19", ",", ";"), "2,1,20" + win + "19"},
			want: "2,unreadable",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := mustAudit(t, columns+c.more+"\n"+strings.Join(c.rows, "\n"), under(t, c.options...))
			if got := brief(report); got != c.want || !strings.Contains(fmt.Sprint(report.Findings), c.says) {
				t.Errorf("got %v, want %s saying %q", report.Findings, c.want, c.says)
			}
			if report.Rows != int64(len(c.rows)) || report.Total.Rows != report.Rows ||
				report.Total.Findings != int64(len(report.Findings)) {
				t.Errorf("%d rows were counted as %d, with the total %+v", len(c.rows), report.Rows, report.Total)
			}
		})
	}
}

func TestEachTableHasItsRules(t *testing.T) {
	t.Parallel()
	free := under(t, "commission=0").House
	file := dealt(300, 1, under(t).House) + strings.ReplaceAll(strings.SplitN(dealt(300, 2, free), "\n", 2)[1], "PG1", "PG2")
	options := under(t)
	options.Tables = map[string]House{"pg2": free}
	if report := mustAudit(t, file, options); len(report.Findings) > 0 || len(report.Tables) != 2 || len(report.Notes) != 1 {
		t.Errorf("got %v, %v", report.Findings, report.Notes)
	}
}

func TestHints(t *testing.T) {
	t.Parallel()
	for want, options := range map[string][]string{
		"--commission 4% would":    {"commission=4%"},
		"--commission 0% would":    {"commission=0"},
		"--commission 1/21 would":  {"commission=1/21"},
		"--commission-step 0.25 w": {"commission-step=0.25"},
		"--option fee=1.00 would":  {"fee=1"},
		"--option commission-rounding=down --commission-step 1.00 would": {"commission-step=1", "commission-rounding=down"},
	} {
		report := mustAudit(t, dealt(300, 1, under(t, options...).House), under(t))
		if len(report.Hints) != 1 || !strings.Contains(report.Hints[0], "PG1, "+want) || !strings.Contains(report.Hints[0], "none of") {
			t.Errorf("%v: got %q", options, report.Hints)
		}
	}
	house := under(t).House
	house.Way, _ = houseway.Named("best-rear")
	if hints := mustAudit(t, dealt(300, 1, house), under(t)).Hints; len(hints) != 1 || !strings.Contains(hints[0], "--way best-rear") {
		t.Errorf("got %q", hints)
	}
	byFace := columns + ",banker\n1,1,20,2-4 1-4,6-6 6-6,1-2 2-3,1-1 1-1,19,2"
	if hints := mustAudit(t, byFace, under(t)).Hints; len(hints) != 1 || !strings.Contains(hints[0], "gee-by-face=true") {
		t.Errorf("got %q", hints)
	}
}

func TestSummaries(t *testing.T) {
	t.Parallel()
	report := mustAudit(t, columns+",dealer,player\n1,1,20"+win+"20,Di,Al\n2,1,30"+win+"28,Ed,Al\n3,2,10"+win+"9.50,Ed,Bo\n", under(t))
	for i := range report.Players {
		report.Players[i].Hold = nil
	}
	want := []Summary{
		{Name: "Al", Rows: 2, WageredCents: 50_00, NetCents: 48_00, Findings: 2, OverpaidCents: 1_00, UnderpaidCents: 50},
		{Name: "Bo", Rows: 1, WageredCents: 10_00, NetCents: 9_50},
	}
	if diff := cmp.Diff(want, report.Players); diff != "" {
		t.Error(diff)
	}
	if ed := report.Dealers[1]; ed.Name != "Ed" || ed.Rows != 2 || ed.Hold.Actual != -37.5/40 {
		t.Errorf("got %+v", ed)
	}
}

func TestPage(t *testing.T) {
	t.Parallel()
	const script = "<script>alert(1)</script>"
	file := strings.NewReplacer("PG1", script, "p-2177", script, "d-11", script).
		Replace(sample(t, "faulty")) +
		script + ",61,,,1,,<img src=x>,6-6 6-6,1-1 1-1,,,0\n"
	var html strings.Builder
	if err := mustAudit(t, file, quarters(t)).WriteHTML(&html, script); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{
		"<script": 0, "<img": 0, "ZgotmplZ": 0, "NaN": 0, "http:": 0, `<article`: 11, `class="tiles"`: 40, "<polygon": 1,
	} {
		if got := strings.Count(html.String(), text); got != want {
			t.Errorf("the page has %q %d times, want %d", text, got, want)
		}
	}
}

// Whatever is muddled, the counts agree with the findings, and a report can be written.
func TestMuddledRowsStillAddUp(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	var sources [][]string
	for _, game := range []string{"tiles", "poker"} {
		sources = append(sources, strings.Split(strings.TrimSpace(floors[game](month{rows: 60})), "\n"))
	}
	extras := [][]string{
		{"", "", "0", "1", "2"},
		{"", "main", "bank", "co-bank", "fortune", "pair-fortunes-a"},
		{"", "", "", "void"},
		{"", "0", "11", "900"},
	}
	for range 40 {
		lines := sources[random.IntN(2)]
		file := lines[0] + ",banker,bet,status,action\n"
		for _, line := range lines[1:] {
			cells := append(strings.Split(line, ","), "", "", "", "")
			for random.IntN(2) == 0 {
				switch i := random.IntN(len(cells)); {
				case i >= 12:
					cells[i] = extras[i-12][random.IntN(len(extras[i-12]))]
				case random.IntN(3) == 0:
					cells[i], cells[min(i+1, 11)] = "", ""
				default:
					cells[i] = strings.Split(sources[random.IntN(2)][1+random.IntN(60)], ",")[i]
				}
			}
			file += strings.Join(cells, ",") + "\n"
		}
		options := under(t)
		if random.IntN(3) == 0 {
			options.Table = "PG2"
		}
		report := mustAudit(t, file, options)
		explained := make([]int64, len(report.Causes)+1)
		for _, f := range report.Findings {
			explained[f.Cause]++
		}
		for i, cause := range report.Causes {
			if cause.Findings != explained[i+1] {
				t.Fatalf("%+v explains %d findings of\n%s", cause, explained[i+1], file)
			}
		}
		if err := report.WriteHTML(io.Discard, "x"); err != nil || report.Total.Findings != int64(len(report.Findings)) {
			t.Fatalf(
				"%d findings were counted as %d, and the page gave %v, for\n%s",
				len(report.Findings),
				report.Total.Findings,
				err,
				file,
			)
		}
	}
}
