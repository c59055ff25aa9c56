package history

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

func testdata(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

func wantRefused(t *testing.T, file string, options Options, says string) {
	t.Helper()
	if _, err := Audit(strings.NewReader(file), options); err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("%.200q gave %v, want %q", file, err, says)
	}
}

func TestBig5IsRefusedUntilItIsNamed(t *testing.T) {
	t.Parallel()
	options := under(t)
	wantRefused(t, testdata("big5.csv"), options, "--encoding")
	options.Encoding = "big5"
	if report := mustAudit(t, testdata("big5.csv"), options); report.Rows != 1 || len(report.Findings) > 0 {
		t.Errorf("got %+v", report)
	}
}

func TestAFileWithNoRowThatCanBeReadIsRefused(t *testing.T) {
	t.Parallel()
	for file, says := range map[string]string{
		columns:                              "a header and no bets",
		columns + "\nTotal,,500,,,,,-25":     "a header and no bets",
		asWorkbook(columns, columns):         "a header and no bets",
		columns + "\n1,1,x" + win + "19":     `no row can be read; the first is on line 2: wager "x" is not an amount`,
		columns + "\n2,1,20,,,,,0\n1,9,20,,": "no row can be read; the first is on line 2: front and rear are empty",
	} {
		wantRefused(t, file, under(t), says)
	}
}

func TestCellsWithAnEmptyStyleAreAudited(t *testing.T) {
	t.Parallel()
	if report := mustAudit(t, testdata("empty-style-attribute.xlsx"), under(t)); report.Rows != 2 || brief(report) != "3,overpaid,40500" {
		t.Errorf("got %d rows, and %v", report.Rows, report.Findings)
	}
}

func TestAFormulaThatWasNeverCalculatedIsRefusedWhereItWouldBeRead(t *testing.T) {
	t.Parallel()
	wantRefused(t, testdata("formula-not-calculated.xlsx"), under(t), "cell H2 has a formula that was never calculated: open")

	book := asWorkbook(columns + ",running\n1,1,20" + win + "19,19\nTotal,,20,,,,,19")
	uncalculated := replacing(`(<c r="(?:I2|C3|H3)"[^>]*>)<v>[^<]*</v>`, "$1<f>SUM(H2:H2)</f>")
	if report := mustAudit(t, repacked(book, betsPart, uncalculated), under(t)); report.Rows != 1 || len(report.Findings) > 0 {
		t.Errorf("with formulas in the totals and in an unread column, got %+v", report)
	}
}

func TestAnODSFileIsNamed(t *testing.T) {
	t.Parallel()
	wantRefused(t, testdata("one-bet.ods"), under(t), "(ODS): save it as XLSX or CSV")
}

func TestElevenAndTwelveAreNeverGuessed(t *testing.T) {
	t.Parallel()
	const doubtful = "1,1,20,11 11,6-6 6-6,1-6 3-5,5-5 3-4,19\n"
	const inPips, inHalves = "2,1,20,2 2,6-6 6-6,1-6 3-5,5-5 3-4,19\n", "3,1,20,11 11,66 66,16 35,55 34,19\n"
	many := strings.Repeat(doubtful, 30_000)
	for rows, why := range map[string]string{
		doubtful:                              "nothing in the file shows which",
		many:                                  "nothing in the file shows which",
		strings.Repeat(inHalves, 50) + inPips: "some as halves",
		many + inPips:                         "nothing in the first rows shows which",
	} {
		wantRefused(t, columns+"\n"+rows, under(t), why)
	}
	options := under(t)
	options.Notation = paigow.InHalves
	if report := mustAudit(t, columns+"\n"+doubtful, options); len(report.Findings)+len(report.Notes) > 0 {
		t.Errorf("got %+v", report)
	}
}

func TestAnAuditStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, file := range []string{sample(t, "clean"), asWorkbook(sample(t, "clean"))} {
		if _, err := AuditContext(ctx, strings.NewReader(file), under(t)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
