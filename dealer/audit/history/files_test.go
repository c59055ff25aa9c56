package history

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// inFolder saves some texts, each after its name.
func inFolder(t *testing.T, namesAndTexts ...string) string {
	t.Helper()
	folder := t.TempDir()
	for pair := range slices.Chunk(namesAndTexts, 2) {
		path := filepath.Join(folder, pair[0])
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		must(0, os.WriteFile(path, []byte(pair[1]), 0o600))
	}
	return folder
}

// auditFolder names each file by its path in the folder.
func auditFolder(t *testing.T, options Options, namesAndTexts ...string) (*Report, error) {
	t.Helper()
	folder := inFolder(t, namesAndTexts...)
	files := must(FilesAt(folder))
	for i := range files {
		files[i].Name = filepath.ToSlash(must(filepath.Rel(folder, files[i].Name)))
	}
	return AuditFiles(t.Context(), files, options)
}

func wantSays(t *testing.T, got any, says ...string) {
	t.Helper()
	for _, want := range says {
		if text := fmt.Sprint(got); !strings.Contains(text, want) {
			t.Errorf("got %s\nwant %q", text, want)
		}
	}
}

func asHTML(r *Report) string {
	var page strings.Builder
	must(0, r.WriteHTML(&page, "March"))
	return page.String()
}

func firstSheet(r *Report) string {
	summary, _, _ := strings.Cut(asHTML(r), "</section>")
	return summary
}

func TestAFolderIsOneHistory(t *testing.T) {
	t.Parallel()
	first := columns + "\n1,1,20" + win + "19\n2,1,20" + win + "19\n"
	book := asWorkbook("Hand,Box,Bet,Low,High,Dealer Low,Dealer High,Payout,Pit boss\n2,2,20" + push + "40,Mei\n5,1,20" + win + "39,Mei")
	options := under(t)
	options.Columns = map[string]string{"returned": "Payout"}
	report := must(auditFolder(t, options,
		"a.csv", first, "copy of a.csv", first, "week 2/b.xlsx", book, "week 2/~$b.xlsx", "lock", ".DS_Store", "\x00",
		"closed.csv", columns, "cover.pdf", "%PDF-1.7\n\xff\xfe\x80", "notes.txt", "Dear auditor, here is the month.",
		"z.txt", columns+"\n1,1,20"+win+"19",
	))
	wantSays(t, report.Findings,
		`week 2/b.xlsx, sheet "Day 1", line 2, round 2, seat 2: overpaid`,
		`week 2/b.xlsx, sheet "Day 1", line 3, round 3: missing-round: rounds 3 to 4`,
		"z.txt, line 2, round 1, seat 1: duplicate: the row repeats line 2 of a.csv")
	if report.Rows != 5 || report.Rounds != 3 || len(report.Findings) != 3 {
		t.Errorf("%d rows in %d rounds gave %v", report.Rows, report.Rounds, report.Findings)
	}
	wantSays(t, report.Notes, "copy of a.csv is the same file as a.csv, and counts once")
	wantSays(t, report.Scope.Files, fmt.Sprintf("[{a.csv %x 2 0} {closed.csv", sha256.Sum256([]byte(first))),
		fmt.Sprintf("{week 2/b.xlsx %x 2 0}", sha256.Sum256([]byte(book))))
	wantSays(t, firstSheet(report), "not read:</b> Pit boss.", "cover.pdf and notes.txt",
		"2 rounds missing (1 gap in the numbering)", "1 bet recorded twice")
}

func TestAFolderIsRefusedForAnyTableThatCannotBeRead(t *testing.T) {
	t.Parallel()
	good := columns + "\n1,1,20" + win + "19\n"
	for says, file := range map[string][2]string{
		"b.csv: no header was found":              {"b.csv", "2,1,20" + win + "19"},
		"b.txt: line 1: there is no column":       {"b.txt", strings.Replace(good, "seat", "chair", 1)},
		"b.dat: line 3: this is not UTF-8":        {"b.dat", good + "\xff"},
		"b.ods: this is an OpenDocument":          {"b.ods", testdata("one-bet.ods")},
		`no header "Paid" to be the column wager`: {"b.csv", good + "\n"},
	} {
		options := under(t)
		if strings.Contains(says, "Paid") {
			options.Columns = map[string]string{"wager": "Paid"}
		}
		_, err := auditFolder(t, options, "a.csv", good, file[0], file[1])
		wantSays(t, err, says)
	}
	_, err := auditFolder(t, under(t), "cover.pdf", "%PDF")
	wantSays(t, err, "no file is a hand history; there are only cover.pdf")
}

func TestALinkBackIntoAFolderEnds(t *testing.T) {
	t.Parallel()
	folder := inFolder(t, "in/a.csv", columns+"\n1,1,20"+win+"19")
	if err := os.Symlink(folder, filepath.Join(folder, "in", "up")); err != nil {
		t.Skip(err)
	}
	if report := must(AuditFiles(t.Context(), must(FilesAt(folder)), under(t))); report.Rows != 1 {
		t.Errorf("got %+v", report)
	}
}

func TestAHistoryInManyFilesGivesWhatItGivesInOne(t *testing.T) {
	t.Parallel()
	text := floors["tiles"](month{rows: 6000, rules: func(table, _, day int) []string {
		return map[bool][]string{true: {"commission=4%"}}[table == 1 && day > 20]
	}})
	header, body, _ := strings.Cut(text, "\n")
	var parts []string
	for lines := range slices.Chunk(strings.SplitAfter(body, "\n"), 199) {
		parts = append(parts, fmt.Sprintf("%02d.csv", 99-len(parts)), header+"\n"+strings.Join(lines, ""))
	}
	one, many := mustAudit(t, text, under(t)), must(auditFolder(t, under(t), parts...))
	if len(one.Causes) == 0 || !reflect.DeepEqual([]any{one.Causes, one.Total, one.Dealers, one.Kinds, one.Notes, one.Scope.Rules},
		[]any{many.Causes, many.Total, many.Dealers, many.Kinds, many.Notes, many.Scope.Rules}) {
		t.Errorf("in one: %+v\nin many: %+v, %q", one.Causes, many.Causes, many.Notes)
	}
}

func TestWhatIsHiddenIsCheckedAndReported(t *testing.T) {
	t.Parallel()
	plain := asWorkbook(columns+",tip\n1,1,20"+win+"19\n2,1,20"+win+"20,5,extra", columns+"\n3,1,20"+win+"21")
	book := must(excelize.OpenReader(strings.NewReader(plain)))
	must(0, book.SetRowVisible("Day 1", 3, false))
	must(0, book.SetColVisible("Day 1", "I", false))
	must(0, book.SetSheetVisible("Day 2", false, true))
	report := mustAudit(t, must(book.WriteToBuffer()).String(), under(t))
	if len(report.Findings) != 2 {
		t.Errorf("got %v", report.Findings)
	}
	wantSays(t, report.Notes, `"Day 1" has 1 hidden row, checked like any other: line 3.`, `1 hidden column: "tip"`, `"Day 2" is hidden`)
	wantSays(t, firstSheet(report), "Hidden in the workbooks:</b> 2 rows")
}

func TestEveryColumnThatWasNotReadIsListed(t *testing.T) {
	t.Parallel()
	report := mustAudit(t, columns+",Tip,,,Total Bet,Total Win/Loss,returned\n1,1,20"+win+"19,1,x,,20,19,39", under(t))
	want := []string{"Tip", "Total Bet", "Total Win/Loss", "returned", "(column 10, with no header)"}
	if !slices.Equal(report.UnreadColumns, want) {
		t.Errorf("got %q", report.UnreadColumns)
	}
}

func TestFindingsAreSavedAsTextForASpreadsheet(t *testing.T) {
	t.Parallel()
	report := must(auditFolder(t, under(t), "=a.csv", columns+",player\n1,1,HK$1250"+push+"7.50,=cmd()\n3,1,HK$20"+push+"0,陳"))
	var saved bytes.Buffer
	must(0, report.WriteCSV(&saved))
	rows := must(csv.NewReader(&saved).ReadAll())
	wantSays(t, rows, "[\ufeffnumber kind amount currency file",
		"[1 overpaid 7.50 HKD '=a.csv  2  1 1   '=cmd()  a push on HK$1,250.00", "[2 missing-round  HKD")
}

func TestProgressGoesThroughEachStageToItsEnd(t *testing.T) {
	t.Parallel()
	text := floors["tiles"](month{rows: 12_000})
	var stages []Stage
	last := map[Stage]float64{}
	options := under(t)
	options.Progress = func(stage Stage, share float64) {
		if share < last[stage] || share > 1 {
			t.Errorf("%s went from %v to %v", stage, last[stage], share)
		}
		last[stage] = share
		stages = append(stages, stage)
	}
	must(auditFolder(t, options, "a.xlsx", asWorkbook(text[:strings.Index(text, "\nPG1,80,")]), "b.csv", text))
	if !slices.Equal(slices.Compact(stages), []Stage{Reading, Checking, Explaining}) || last[Reading] < 0.8 || last[Checking] < 0.6 {
		t.Errorf("got %v", last)
	}
}
