package history

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// A dayRow is a bet on a floor whose gaming day starts at 06:00, and whose rounds are numbered from 1 each day.
type dayRow struct {
	gamingDay, at time.Time
	number, seat  int
}

// gamingDays has two seats in each round from 20:00 until after 03:00, for some days from 10 March. With even, each day has as many.
func gamingDays(days int, even bool) (rows []dayRow) {
	for day := range days {
		opening := time.Date(2026, 3, 10+day, 20, 0, 0, 0, time.UTC)
		apart := 20 * time.Minute
		if !even {
			apart += time.Duration(day*day%7) * 3 * time.Minute
		}
		for n := 0; time.Duration(n)*apart < 8*time.Hour; n++ {
			for seat := 1; seat <= 2; seat++ {
				rows = append(rows, dayRow{opening, opening.Add(time.Duration(n) * apart), n + 1, seat})
			}
		}
	}
	return rows
}

func (r dayRow) bet() string {
	if r.seat == 1 {
		return fmt.Sprint(r.number, ",1,100", win, "95")
	}
	return fmt.Sprint(r.number, ",2,100", push, "0")
}

// daysAs writes the rows with some more columns.
func daysAs(rows []dayRow, header string, cells func(dayRow) string) string {
	file := columns + "," + header + "\n"
	for _, r := range rows {
		file += r.bet() + "," + cells(r) + "\n"
	}
	return file
}

// waysToDate are ways in which a floor's records say when.
var waysToDate = map[string]struct {
	header string
	cells  func(dayRow) string
}{
	"one column":     {"time", func(r dayRow) string { return r.at.Format("1/2/2006 3:04pm") }},
	"calendar dates": {"date,time", func(r dayRow) string { return r.at.Format("2006-01-02,15:04") }},
	"gaming dates":   {"date,time", func(r dayRow) string { return r.gamingDay.Format("2006-01-02,") + r.at.Format("15:04") }},
	"both dates":     {"date,time", func(r dayRow) string { return r.gamingDay.Format("2006-01-02,") + r.at.Format(time.DateTime) }},
	"serial numbers": {"time", func(r dayRow) string { return fmt.Sprintf("%.8f", 25569+float64(r.at.Unix())/86400) }},
	"a shift as well": {"time,shift", func(r dayRow) string {
		return r.at.Format(time.RFC3339) + map[bool]string{true: ",Grave", false: ",Swing"}[r.at.Hour() < 6]
	}},
	"a time once a round": {"date,time", func(r dayRow) string {
		return r.gamingDay.Format("2006-01-02,") + map[int]string{1: r.at.Format("15:04")}[r.seat]
	}},
	"a date once a day": {"date,time", func(r dayRow) string {
		return map[bool]string{true: r.gamingDay.Format(time.DateOnly)}[r.number == 1 && r.seat == 1] + r.at.Format(",15:04")
	}},
	"no time of day": {"date", func(r dayRow) string { return r.gamingDay.Format(time.DateOnly) }},
}

func TestNumbersMayStartAgainEachDay(t *testing.T) {
	t.Parallel()
	if report := mustAudit(t, testdata("daily-numbers.csv"), under(t)); report.Rounds != 2 || len(report.Findings) > 0 {
		t.Errorf("got %+v", report)
	}
	for _, even := range []bool{false, true} {
		rows := gamingDays(6, even)
		// One round is lost before midnight and one after, and one row comes twice.
		damaged := slices.DeleteFunc(slices.Clone(rows), func(r dayRow) bool {
			return r.gamingDay.Day() == 12 && (r.number == 3 || r.number == 13)
		})
		damaged = slices.Insert(damaged, 5, damaged[4])
		for name, way := range waysToDate {
			report := mustAudit(t, daysAs(rows, way.header, way.cells), under(t))
			if len(report.Findings) > 0 || report.Rounds != int64(len(rows)/2) {
				t.Errorf("%s: %d rounds of %d gave %v", name, report.Rounds, len(rows)/2, report.Findings)
			}
			report = mustAudit(t, daysAs(damaged, way.header, way.cells), under(t))
			if len(report.Findings) != 3 {
				t.Errorf("%s: got %v", name, report.Findings)
			}
			wantSays(t, report.Findings, "repeats line 6", "round 3 is missing", "round 13 is missing")
		}
	}
}

func TestTheOrderOfTheRowsDoesNotChangeTheDays(t *testing.T) {
	t.Parallel()
	rows := gamingDays(6, false)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	for _, name := range []string{"one column", "calendar dates", "gaming dates", "no time of day"} {
		report := mustAudit(t, daysAs(rows, waysToDate[name].header, waysToDate[name].cells), under(t))
		if len(report.Findings) > 0 || report.Rounds != int64(len(rows)/2) {
			t.Errorf("%s: %d rounds gave %v", name, report.Rounds, report.Findings)
		}
	}
}

func TestAHistoryMayBeginLateInADay(t *testing.T) {
	t.Parallel()
	rows := gamingDays(2, true)
	way := waysToDate["one column"]
	if report := mustAudit(t, daysAs(rows[36:60], way.header, way.cells), under(t)); len(report.Findings) > 0 {
		t.Errorf("got %v", report.Findings)
	}
}

func TestOneMistypedDateDoesNotStartTheNumbersAgain(t *testing.T) {
	t.Parallel()
	rows := gamingDays(1, true)
	for i := range rows {
		file := daysAs(append(slices.Clone(rows[:20]), rows[22:]...), "time", func(r dayRow) string {
			if r == rows[i] {
				return r.at.AddDate(0, 0, []int{-5, 5}[i%2]).Format(time.DateTime)
			}
			return r.at.Format(time.DateTime)
		})
		if report := mustAudit(t, file, under(t)); len(report.Findings) != 1 || report.Findings[0].Round != 11 {
			t.Errorf("with row %d mistyped: %v", i, report.Findings)
		}
	}
}

func TestNumbersMayStartAgainInEachFile(t *testing.T) {
	t.Parallel()
	first, second := dealt(30, 1, under(t).House), dealt(30, 2, under(t).House)
	if report := must(auditFolder(t, under(t), "1.csv", first, "2.csv", second)); len(report.Findings) > 0 {
		t.Errorf("got %v", report.Findings)
	}
	overlapping := must(auditFolder(t, under(t), "1.csv", first, "2.csv", first+"\n"))
	wantSays(t, overlapping.Kinds, fmt.Sprint("[{duplicate ", overlapping.Rows/2, " "))
}

func TestACauseRunsForwards(t *testing.T) {
	t.Parallel()
	cause := mustAudit(t, testdata("clock-unread.csv"), under(t)).Causes[0]
	if cause.From != "3/14/2026 12:30 AM" || cause.To != "3/14/2026 9:05 PM" {
		t.Errorf("got %+v", cause)
	}
	file := columns + ",time,table\n"
	for i, time := range []string{"2026-03-14 21:00+08", "2026-03-14T14:00Z", "2026-03-14 20:00 HKT", "after tea"} {
		file += fmt.Sprint("1,1,100", win, "100,", time, ",", i, "\n")
	}
	report := mustAudit(t, file, under(t))
	wantSays(t, report.Causes, "from 2026-03-14 20:00 HKT to 2026-03-14T14:00Z")
	wantSays(t, report.Notes, `The time could not be read on 1 row, such as "after tea" at line 5`)
}

func changingAt(t *testing.T, from string) Options {
	options := under(t)
	later := under(t, "commission=4%").House
	later.From = from
	options.House.Changes = []House{later}
	return options
}

func TestRulesApplyFromTheirTime(t *testing.T) {
	t.Parallel()
	change := time.Date(2026, 3, 13, 6, 0, 0, 0, time.UTC)
	rows := gamingDays(6, true)
	for name, way := range waysToDate {
		// After the change, the dealer Old still takes 5%.
		file := columns + ",dealer," + way.header + "\n"
		stale := 0
		for _, r := range rows {
			bet, dealer := r.bet(), []string{"Old", "New"}[r.number/4%2]
			if r.at.After(change) && dealer == "New" {
				bet = strings.Replace(bet, ",95", ",96", 1)
			} else if r.at.After(change) && r.seat == 1 {
				stale++
			}
			file += bet + "," + dealer + "," + way.cells(r) + "\n"
		}
		options := changingAt(t, "2026-03-13 06:00")
		if name == "no time of day" {
			wantRefused(t, file, options, `changed at 2026-03-13 06:00, and this round has only the time "2026-03-13"`)
			options = changingAt(t, "2026-03-13")
		}
		report := mustAudit(t, file, options)
		if len(report.Findings) != stale || len(report.Causes) != 1 || report.Causes[0].Dealer != "Old" || len(report.Scope.Rules) != 2 {
			t.Fatalf("%s: %d findings for %d, with the causes %+v", name, len(report.Findings), stale, report.Causes)
		}
		wantSays(t, report.Causes[0].Message, "took 5% commission in place of 4%")
		wantSays(t, report.Scope.Rules[1].When(), "as changed on 2026-03-13", ": 72 rounds")
	}
}

func TestAChangeOfRulesKeepsGapsFeesAndZones(t *testing.T) {
	t.Parallel()
	options := under(t)
	later := under(t, "fee=1").House
	later.From = "2026-03-14T20:00+08:00"
	options.House.Changes = []House{later}
	file := strings.Replace(columns, "net", "returned", 1) + ",time\n1,1,100" + win + "195,\n2,1,100" + win + "195,2026-03-14T11:59Z\n" +
		"4,1,100" + win + "200,2026-03-14T12:00Z\n5,1,100" + win + "200,\n"
	if report := mustAudit(t, file, options); brief(report) != "4,missing-round" {
		t.Errorf("got %v", report.Findings)
	}
	wantRefused(t, strings.Replace(file, "2026-03-14T12:00Z", "", 1), options, "line 4: the table's rules changed at")
	for from, says := range map[string]string{
		"3/4/2026": "with the year first", "2026-03-14 06:00 CST": "zone that is not known", "": "needs a time",
	} {
		wantRefused(t, file, changingAt(t, from), says)
	}
}

func TestDatesThatCouldBeEitherWayRound(t *testing.T) {
	t.Parallel()
	on := func(dates ...string) string {
		file := columns + ",date,table\n"
		for i, date := range dates {
			file += fmt.Sprint("1,1,100", win, "95,", date, ",", date, i, "\n")
		}
		return file
	}
	wantSays(t, mustAudit(t, on("3/1/2026", "3/2/2026"), under(t)).Notes, "No result depends on which")
	wantRefused(t, on("3/4/2026", "4/3/2026"), under(t), "changes the order of the rounds: say which with --dates")

	options := changingAt(t, "2026-03-15")
	wantRefused(t, on("3/4/2026"), options, `"3/4/2026" could be 4 March 2026 or 3 April 2026, and that changes which rules applied`)
	for order, findings := range map[DateOrder]int{MonthFirst: 0, DayFirst: 1} {
		options.Dates = order
		if report := mustAudit(t, on("3/4/2026"), options); len(report.Findings) != findings {
			t.Errorf("in order %d: %v", order, report.Findings)
		}
	}

	// A file goes by its own dates, and failing those by the others'.
	options.Dates = 0
	report := must(auditFolder(t, options, "a.csv", on("3/4/2026"), "b.csv", on("13/1/2026")))
	if len(report.Findings) != 1 {
		t.Errorf("got %v", report.Findings)
	}
	report = must(auditFolder(t, options, "a.csv", on("3/4/2026", "1/13/2026"), "b.csv", on("13/1/2026")))
	if len(report.Findings) != 0 {
		t.Errorf("got %v", report.Findings)
	}
}

func TestANightShiftIsNotGuessedToBeBeforeAChangeOfRules(t *testing.T) {
	t.Parallel()
	file := pokerRounds("round,net,shift,Gaming Date,time", "1,95,swing,2026-03-01,20:01", "2,95,swing,2026-03-01,20:02",
		"1,96,grave,2026-03-01,00:11", "2,96,grave,2026-03-01,00:12")
	options := changingAt(t, "2026-03-02 00:00")
	wantRefused(t, file, options, "--day-starts")
	options.DayStarts = "06:00"
	if report := mustAudit(t, file, options); len(report.Findings) > 0 {
		t.Errorf("got %v", report.Findings)
	}
}

func TestTimesThatCouldFallEitherSideOfAChangeAreRefused(t *testing.T) {
	t.Parallel()
	wantRefused(t, pokerRounds("round,net,time", "1,96,2026-03-01 19:00 CST"), changingAt(t, "2026-03-02T00:00Z"), "its zone is not known")
	wantRefused(t, pokerRounds("round,net,date", "1,95,26/03/01", "2,96,26/03/02"), changingAt(t, "2026-03-02"), "--dates year-first")
}

func TestDatesAndZonesAreReadFromOtherHeaders(t *testing.T) {
	t.Parallel()
	file := pokerRounds("round,net,Date Played,Time (UTC)", "1,95,2026-03-01,11:59", "2,96,2026-03-01,12:00")
	if report := mustAudit(t, file, changingAt(t, "2026-03-01T20:00+08:00")); len(report.Findings) > 0 {
		t.Errorf("got %v", report.Findings)
	}
}
