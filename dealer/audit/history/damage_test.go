package history

import (
	"archive/zip"
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer/audit"
)

const (
	betsPart  = "xl/worksheets/sheet2.xml"
	textsPart = "xl/sharedStrings.xml"
	gone      = "gone"
)

// repacked is a workbook with one part changed, or gone. Nothing in it is compressed.
func repacked(book, name string, change func(string) string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, part := range must(zip.NewReader(strings.NewReader(book), int64(len(book)))).File {
		content := string(must(io.ReadAll(must(part.Open()))))
		if part.Name == name {
			content = change(content)
		}
		if content != gone {
			must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: part.Name})), content))
		}
	}
	must(0, archive.Close())
	return packed.String()
}

func replacing(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func TestADamagedWorkbookIsRefused(t *testing.T) {
	t.Parallel()
	clean := sample(t, "clean")
	book := asWorkbook(clean, columns)
	for _, c := range []struct{ part, pattern, with, want string }{
		{betsPart, `(<c r="A10".*?<v>)`, "$1 & ", "sheet2.xml: at or after row 10: XML syntax error"},
		{betsPart, `<row r="11"`, `&<row r="11"`, "at or after row 10"},
		{betsPart, `<row r="11".*`, "", "at or after row 10: XML syntax error on line 2: unexpected EOF"},
		{betsPart, `<row r="11"`, "\x00$0", "illegal character"},
		{betsPart, `<row r="11"`, "</sheetData><sheetData>$0", "not in one grid"},
		{betsPart, `<row r="11"`, `<row r="10"`, `the next row is numbered "10"`},
		{betsPart, `<c r="C10"`, `<c r="A10"`, `cell "A10" is out of place`},
		{betsPart, `</row><row r="11"[^>]*>`, "", `cell "A11" is out of place`},
		{betsPart, `(<c r="A10") s="\d+"`, `$1 s="x"`, `the style "x"`},
		{betsPart, `(<c r="A10".*?<v>)\d+`, "${1}x", `"x" is not the number of a shared string`},
		{betsPart, `(<c r="A10".*?<v>)\d+`, "${1}99999", "need 100000 shared strings"},
		{betsPart, `(?s).+`, "", "sheet2.xml: it cannot be read as XML"},
		{betsPart, `(?s).+`, gone, `sheet "Day 1": the workbook lists it`},
		{textsPart, `p-2177`, "B&B", "sharedStrings.xml: XML syntax error"},
		{textsPart, `</sst>`, "", "unexpected EOF"},
		{textsPart, `<si><t>p-2177</t></si>`, "", "shared strings"},
		{textsPart, `(?s).+`, "", "cannot be read as XML"},
		{textsPart, `(?s).+`, gone, "and it has 0"},
		{"xl/workbook.xml", `<sheet name="Day 2"`, "&$0", "XML syntax error"},
		{"xl/_rels/workbook.xml.rels", `sheet2.xml`, "sheet9.xml", `sheet "Day 1": the workbook lists it`},
	} {
		report, err := Audit(strings.NewReader(repacked(book, c.part, replacing(c.pattern, c.with))), quarters(t))
		if err == nil {
			t.Errorf("%s with %q for %s: %d rows were audited", c.part, c.with, c.pattern, report.Rows)
		} else if !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q for %s: %v; want %q", c.part, c.with, c.pattern, err, c.want)
		}
	}

	flipped := strings.Replace(repacked(book, "", nil), "p-2177", "p-2178", 1)
	if _, err := Audit(strings.NewReader(flipped), quarters(t)); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("a changed byte gave %v", err)
	}

	want := mustAudit(t, clean, quarters(t)).Rows
	for name, whole := range map[string]string{
		"rows and cells with no numbers": repacked(book, betsPart, replacing(` r="\w+"`, "")),
		"another encoding":               repacked(book, betsPart, replacing(`UTF-8`, "ISO-8859-1")),
		"a fault where no cell is":       repacked(book, "docProps/app.xml", replacing(`</`, "&</")),
	} {
		if got := mustAudit(t, whole, quarters(t)); got.Rows != want || len(got.Findings) > 0 {
			t.Errorf("%s: %d rows of %d, and %s", name, got.Rows, want, brief(got))
		}
	}
}

func TestAWorkbookCutAnywhereIsRefused(t *testing.T) {
	t.Parallel()
	book := asWorkbook(columns + "\n1,1,20" + win + "19")
	for _, part := range []string{betsPart, textsPart} {
		for size, whole := 0, 1; size < whole; size += 7 {
			cut := repacked(book, part, func(text string) string { whole = len(text); return text[:size] })
			if _, err := Audit(strings.NewReader(cut), Options{}); err == nil {
				t.Fatalf("%s passed with %d bytes of %d", part, size, whole)
			}
		}
	}
}

const namedColumns = "table,round,time,dealer,seat,player,wager,front,rear,banker_front,banker_rear,net,note\n"

// goodRow keeps a file from being refused for having no row that can be read.
const goodRow = "\nPG2,1,21:04,Ana,1,Mei,20" + win + "19"

func TestADamagedBetIsAFindingWhateverItsNames(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"Mei", "Sum", "Sum Wong", "Lee Sum", "Count Basie", "Average Joe", "Total Recall", "#1 fan"} {
		for _, row := range []string{
			"PG1,7,21:04,Ana,,NAME,25,6-6 4-x,5-6 2-x,1-1 3-6,2-2 3-3,-25",
			"PG1,7,21:04,Ana,x,NAME,25,,,,,-25",
			"PG1,?,21:04,Ana,3,NAME,25,,,,,-25",
			"PG1,7,,,,NAME,25,,,,,-25",
			"PG1,,21:04,,,NAME,25,,,,,-25",
			"PG1,,,,,NAME,25,,,1-1 3-6,2-2 3-3,-25",
			"PG1,7,21:04,Ana,,NAME",
			"PG1,7,21:04,NAME,,Mei,25,,,,,-25",
			"PG1,7,,NAME,,,25,,,,,-25",
			"NAME,7,21:04,Ana,,Mei,25,,,,,-25",
			"PG1,7,21:04,Ana,,Mei,25,,,,,-25,NAME",
			"PG1,,,Ana,,,25,teen gex,gor fox,,,-25,NAME",
			"#REF!,#REF!,21:04,Ana,3,NAME,25,,,,,-25",
		} {
			row = strings.Replace(row, "NAME", name, 1)
			report := mustAudit(t, namedColumns+row+goodRow, under(t))
			if len(report.Findings) != 1 ||
				report.Findings[0].Kind != audit.Unreadable {
				t.Errorf("%s: findings %q, notes %q", row, brief(report), report.Notes)
			}
		}
	}
}

func TestTotalsArePassedOverWhereverTheirLabelIs(t *testing.T) {
	t.Parallel()
	for _, row := range []string{
		"Total,,,,,,500,,,,,-25", "Grand Total,4400,,,580,,500,,,,,-25", "PG1 total,,2026-03-14,,,,500,,,,,-25",
		"95,Count,95,95,95,95,95,95,95,95,95,95", "Total,,,,,Sum Wong,500,,,,,-25", ",,,,,Sum Wong Total,500,,,,,-25",
		",,,,,Sum,500,,,,,-25", ",,,,,Total for Mei,500,,,,,-25", "PG1,7,,,,Sub-total:,500,,,,,-25",
		",,,,,,500,-,-,-,Total,-25", ",,,,,,500,,,,,-25",
	} {
		report := mustAudit(t, namedColumns+row+goodRow, under(t))
		if report.Rows != 1 ||
			!strings.Contains(strings.Join(report.Notes, " "), "2 (totals)") {
			t.Errorf("%s: findings %q, notes %q", row, brief(report), report.Notes)
		}
	}
}

func TestASheetWithNoBetsIsNoted(t *testing.T) {
	t.Parallel()
	bet := columns + "\n1,1,20" + win + "19"
	for file, want := range map[string][]string{
		asWorkbook(bet, columns): {`No bet follows the header on line 1 of sheet "Day 2".`},
		bet:                      nil,
	} {
		notes := slices.DeleteFunc(mustAudit(t, file, under(t)).Notes, func(note string) bool { return !strings.HasPrefix(note, "No bet") })
		if !slices.Equal(notes, want) {
			t.Errorf("got %q, want %q", notes, want)
		}
	}
}
