package history

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// overpaidIn lists what was overpaid in each currency.
func overpaidIn(r *Report) string {
	var parts []string
	for _, total := range r.Totals() {
		parts = append(parts, fmt.Sprint(total.Currency, ":", total.OverpaidCents/100))
	}
	return strings.Join(parts, " ")
}

func TestNoFigureAddsTwoCurrencies(t *testing.T) {
	t.Parallel()
	report := mustAudit(t, strings.ReplaceAll(testdata("two-currencies.csv"), "P2,1", "P1,2"), under(t))
	if overpaidIn(report) != "HKD:100 USD:100" || len(report.Tables) != 2 || report.Rows != 2 {
		t.Errorf("got %+v", report)
	}
	text := string(must(json.Marshal(report)))
	wantSays(t, text, `"currencies":[{"currency":"HKD","overpaid_cents":10000,`, `"difference_cents":10000,"currency":"USD"`,
		`"total":{"findings":2,"rows":2}`)
	for _, sum := range []string{":20000", ":39000", "200.00", "390.00"} {
		if strings.Contains(text+asHTML(report), sum) {
			t.Errorf("the report has %s", sum)
		}
	}
	wantSays(t, firstSheet(report), "<dd>HK$100.00</dd><dd>US$100.00</dd>")
}

func TestACauseAndAWrongSettingAreGivenInEachCurrency(t *testing.T) {
	t.Parallel()
	file := columns + ",currency\n"
	for round := range 6 {
		file += fmt.Sprint(round+1, ",1,100", win, "100,", []string{"MOP", "hkd"}[round%2], "\n")
	}
	file += "7,1,20,1-1 1-1,5-5 1-6,6-6 2-2,6-6 1-3,19,MOP\n7,2,40,3-3 3-3,4-4 4-4,6-6 2-2,6-6 1-3,38,HKD\n"
	report := mustAudit(t, file, under(t))
	wantSays(t, []string{report.Causes[0].Size(), report.Causes[1].Size()}, "3 findings, worth MOP 15.00", "3 findings, worth HK$15.00")
	wantSays(t, report.Findings, "it cost the house MOP 39.00", "it cost the house HK$38.00")
}

func TestAmountsThatDoNotNameTheirCurrency(t *testing.T) {
	t.Parallel()
	// Each bet is a table's name and a sign, and is overpaid by 1.
	history := func(bets string) string {
		file := columns + ",table\n"
		for round, bet := range strings.Fields(bets) {
			file += fmt.Sprint(round+1, ",1,", bet[1:], "20", win, "20,", bet[:1], "\n")
		}
		return file
	}
	for _, c := range []struct{ first, second, given, want string }{
		{first: "A$ A A", want: "$:3"},
		{first: "AUS$ AUSD A$ A", want: "USD:4"},
		{first: "AHK$", second: "B B", want: "HKD:3"},
		{first: "AHK$ BUS$", second: "A A B$", want: "HKD:3 USD:2"},
		{first: "AHK$ BUS$", second: "C C C", want: ":3 HKD:1 USD:1"},
		{first: "AHK$ BUS$", second: "C C C", given: "usd", want: "USD:4 HKD:1"},
		{first: "A A AUS$", want: ":2 USD:1"},
		{first: "A€ A€ A$", want: "EUR:2 $:1"},
		{first: "A A$", given: "MOP", want: "MOP:2"},
	} {
		options := under(t)
		options.Currency = c.given
		report := must(auditFolder(t, options, "1.csv", history(c.first), "2.csv", strings.ReplaceAll(history(c.second), ",1,", ",2,")))
		if got := overpaidIn(report); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestACellsFormatGivesItsCurrency(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]string{
		`[$HK$-C04]#,##0.00`: "HKD", `"HK$"#,##0.00_);[Red]\("HK$"#,##0.00\)`: "HKD", `[$$-409]#,##0.00`: "USD", `[$MOP]\ #,##0`: "MOP",
		`#,##0.00\ [$€-407]`: "EUR", `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`: "$", `\U\S\$0.00`: "USD",
		`#,##0.00\ "CHF"`: "CHF", `[$-409]#,##0.00;[Red]0`: "", `General`: "", `0.00E+00`: "",
	} {
		book := must(excelize.OpenReader(strings.NewReader(asWorkbook(columns + "\n1,1,20" + win + "20\n2,1,£20" + win + "£21"))))
		style := must(book.NewStyle(&excelize.Style{CustomNumFmt: &code}))
		must(0, book.SetCellStyle("Day 1", "C2", "H2", style))
		report := mustAudit(t, must(book.WriteToBuffer()).String(), under(t))
		if want == "" {
			want = "GBP" // the only one that its table has
		}
		if len(report.Findings) != 2 || report.Findings[0].Currency != want {
			t.Errorf("%s: got %+v, want %s", code, report.Findings, want)
		}
	}
}

func TestACurrencyWithNoDecimalsIsPaidAndWrittenWhole(t *testing.T) {
	t.Parallel()
	file := strings.Replace(columns, "wager", "Wager JPY", 1) + "\n1,1,1010" + win + "959\n2,1,1010" + win + "1010"
	report := mustAudit(t, file, under(t))
	if len(report.Findings) != 1 {
		t.Errorf("got %v", report.Findings)
	}
	wantSays(t, report.Findings, "a win on JP¥1,010, less JP¥51, nets JP¥959,")
	wantSays(t, firstSheet(report), "<dd>JP¥51</dd>")
}

func TestOneTablesDollarsAreNotTakenForAnothers(t *testing.T) {
	t.Parallel()
	file := pokerRounds("round,table,net", "1,Vegas,$195", "1,Macau,HK$195")
	if report := mustAudit(t, file, under(t)); len(report.Currencies) != 2 {
		t.Errorf("got the currencies %+v", report.Currencies)
	}
}
