package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func TestCellsAreValues(t *testing.T) {
	evening := time.Date(2026, 3, 14, 20, 0, 0, 0, time.UTC)
	cases := []struct {
		value  any
		format excelize.Style
		want   string
	}{
		{0.05, excelize.Style{NumFmt: 9}, "5%"},
		{0.045, excelize.Style{CustomNumFmt: new("0.0 %")}, "4.5%"},
		{5, excelize.Style{CustomNumFmt: new(`0"%"`)}, "5"},
		{23.75, excelize.Style{CustomNumFmt: new(`[$HKD] #,##0;[Red]-#,##0`)}, "23.75"},
		{1.125, excelize.Style{}, "1.1250"},
		{"1.125", excelize.Style{NumFmt: 9}, "1.125"},
		{evening, excelize.Style{NumFmt: 22}, "2026-03-14 20:00:00"},
		{evening.Add(59 * time.Second), excelize.Style{CustomNumFmt: new(`yyyy"年"m"月"d"日"`)}, "2026-03-14 20:00:59"},
		{46095, excelize.Style{NumFmt: 14}, "2026-03-14"},
		{46095, excelize.Style{CustomNumFmt: new("dd/mm/yy hh:mm")}, "2026-03-14 00:00:00"},
		{20.0 / 24, excelize.Style{NumFmt: 20}, "20:00:00"},
	}
	file := excelize.NewFile()
	for i, c := range cases {
		cell, _ := excelize.CoordinatesToCellName(1, i+1)
		style, err := file.NewStyle(&c.format)
		if err := errors.Join(err, file.SetCellValue("Sheet1", cell, c.value), file.SetCellStyle("Sheet1", cell, cell, style)); err != nil {
			t.Fatal(err)
		}
	}
	err := errors.Join(file.SetCellValue("Sheet1", "B2", "merged"), file.MergeCell("Sheet1", "B2", "C4"))
	packed, writeErr := file.WriteToBuffer()
	book, openErr := Open(t.Context(), packed, MaxBytes)
	if err := errors.Join(err, writeErr, openErr); err != nil {
		t.Fatal(err)
	}
	err = book.Read("Sheet1", func(s *Sheet) error {
		for i, c := range cases {
			want := []string{c.want}
			if 1 <= i && i <= 3 {
				want = append(want, "merged")
			}
			if cells, line, err := s.Next(); !slices.Equal(cells, want) || line != i+1 {
				t.Errorf("row %d is %q, %v; want %q", line, cells, err, want)
			}
		}
		return nil
	})
	if err := errors.Join(err, book.Close()); err != nil {
		t.Fatal(err)
	}
}

// withParts is a workbook of one sheet, some of whose parts are replaced.
func withParts(t *testing.T, parts map[string]string) io.Reader {
	file := excelize.NewFile()
	err := file.SetCellValue("Sheet1", "A1", "text")
	usual, writeErr := file.WriteToBuffer()
	archive, readErr := zip.NewReader(bytes.NewReader(usual.Bytes()), int64(usual.Len()))
	err = errors.Join(err, writeErr, readErr)

	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, part := range archive.File {
		if text, replaced := parts[part.Name]; replaced {
			content, _ := writer.Create(part.Name)
			_, writeErr = io.WriteString(content, text)
		} else {
			writeErr = writer.Copy(part)
		}
		err = errors.Join(err, writeErr)
	}
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	return &packed
}

func TestLimitsCountWhatAWorkbookExpandsTo(t *testing.T) {
	const (
		sheet           = "xl/worksheets/sheet1.xml"
		texts           = "xl/sharedStrings.xml"
		styles          = "xl/styles.xml"
		shared, expands = `<c t="s"><v>0</v></c>`, "expands to more than the limit of 4 MiB"
	)
	long := `<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">` +
		"<si><t>" + strings.Repeat("x", 30_000) + "</t></si></sst>"
	rows := func(xml, after string) string {
		return "<worksheet><sheetData>" + xml + "</sheetData>" + after + "</worksheet>"
	}
	for name, c := range map[string]struct {
		parts map[string]string
		want  string
	}{
		"a row of one text": {
			map[string]string{texts: long, sheet: rows("<row>"+strings.Repeat(shared, 4000)+"</row>", "")}, "line 1 is longer",
		},
		"a column of one text": {map[string]string{texts: long, sheet: rows(strings.Repeat("<row>"+shared+"</row>", 4000), "")}, expands},
		"a merged text": {map[string]string{texts: long, sheet: rows(
			"<row>"+shared+"</row>"+strings.Repeat(`<row><c/><c><v>1</v></c></row>`, 4000),
			`<mergeCells><mergeCell ref="A1:A4000"/></mergeCells>`,
		)}, expands},
		"many styles": {
			map[string]string{styles: "<styleSheet><cellXfs>" + strings.Repeat("<xf/>", 200_000) + "</cellXfs></styleSheet>"}, expands,
		},
		"many texts":   {map[string]string{texts: "<sst>" + strings.Repeat("<si/>", 200_000) + "</sst>"}, expands},
		"a large part": {map[string]string{sheet: rows(strings.Repeat(" ", 5<<20), "")}, expands},
		"a long tag":   {map[string]string{sheet: rows("<row"+strings.Repeat(` a=""`, 300_000)+"/>", "")}, "tag longer than the limit"},
		"deep tags":    {map[string]string{sheet: rows(strings.Repeat("<a>", 100_000), "")}, "nested more than"},
	} {
		book, err := Open(t.Context(), withParts(t, c.parts), 4<<20)
		if err == nil {
			err = errors.Join(book.Read("Sheet1", func(s *Sheet) (err error) {
				for err == nil {
					_, _, err = s.Next()
				}
				return err
			}), book.Close())
		}
		if !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v; want %q", name, err, c.want)
		}
	}
}

func TestTooMuchSharedTextIsRefusedBeforeAnyRowIsRead(t *testing.T) {
	_, err := Open(t.Context(), withParts(t, map[string]string{
		"xl/sharedStrings.xml": "<sst><si><t>" + strings.Repeat("x", 300_000) + "</t></si></sst>",
		sheetPart:              sheetOf(strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 4000)),
	}), MaxBytes)
	if err == nil || !strings.Contains(err.Error(), "expands to more than the limit of 1024 MiB") {
		t.Errorf("got %v; want the limit named", err)
	}
}

func TestAPictureHasNoTags(t *testing.T) {
	file := excelize.NewFile()
	// In a bitmap, each byte of the dark grey #3C3C3C is a "<".
	file.Pkg.Store("xl/media/image1.bmp", []byte("BM\x00\x00"+strings.Repeat("\x3c", 1<<20)))
	packed, err := file.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	book, err := Open(t.Context(), packed, 4<<20)
	if err != nil {
		t.Fatal(err)
	}
	if err := book.Close(); err != nil {
		t.Fatal(err)
	}
}

const sheetPart = "xl/worksheets/sheet1.xml"

func sheetOf(rows string) string { return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>" }

// firstRow gives each cell of the first row, or "uncalculated" for one that must not be used.
func firstRow(t *testing.T, parts map[string]string) (cells []string) {
	t.Helper()
	book, err := Open(t.Context(), withParts(t, parts), MaxBytes)
	if err != nil {
		t.Fatal(err)
	}
	err = book.Read("Sheet1", func(s *Sheet) (err error) {
		cells, _, err = s.Next()
		for i := range cells {
			if s.CheckCalculated(i) != nil {
				cells[i] = "uncalculated"
			}
		}
		return err
	})
	if err := errors.Join(err, book.Close()); err != nil {
		t.Fatal(err)
	}
	return cells
}

func TestACellWithAnEmptyStyleIsRead(t *testing.T) {
	const row = `<row><c s=""><v>1</v></c><c s = '' t="s"><v>0</v></c><c t="inlineStr" s=""><is><t>a s=""</t></is></c></row>`
	if got := firstRow(t, map[string]string{sheetPart: sheetOf(row)}); !slices.Equal(got, []string{"1", "text", `a s=""`}) {
		t.Errorf("got %q", got)
	}
}

func TestAFormulaThatWasNeverCalculatedIsMarked(t *testing.T) {
	const (
		row = `<row><c><f>1</f></c><c><f>1</f><v/></c><c><f>0</f><v>0</v></c><c><f>5</f><v>5</v></c>` +
			`<c t="str"><f>""</f><v></v></c><c><v>0</v></c></row>`
		book = `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" ` +
			`xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">` +
			`<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>%s</workbook>`
	)
	for calculation, zero := range map[string]string{
		`<calcPr calcId="191029"/>`:    "0",
		`<calcPr fullCalcOnLoad="1"/>`: "uncalculated",
		``:                             "uncalculated",
	} {
		got := firstRow(t, map[string]string{sheetPart: sheetOf(row), "xl/workbook.xml": fmt.Sprintf(book, calculation)})
		if want := []string{"uncalculated", "uncalculated", zero, "5", "", "0"}; !slices.Equal(got, want) {
			t.Errorf("with %q: got %q, want %q", calculation, got, want)
		}
	}
}

// SheetJS numbers its formats from 60, where the standard has built-in ones for Thai.
func TestAWorkbooksOwnFormatCountsUnderAnyNumber(t *testing.T) {
	got := firstRow(t, map[string]string{
		"xl/styles.xml": `<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><numFmts>` +
			`<numFmt numFmtId="60" formatCode="yyyy-mm-dd hh:mm"/><numFmt numFmtId="56" formatCode="0.00"/></numFmts>` +
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="60"/><xf numFmtId="56"/></cellXfs></styleSheet>`,
		sheetPart: sheetOf(`<row><c s="1"><v>46095.5</v></c><c s="2"><v>25</v></c></row>`),
	})
	if !slices.Equal(got, []string{"2026-03-14 12:00:00", "25"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnotherFormatIsNamed(t *testing.T) {
	for part, want := range map[string]string{
		"content.xml":        "(ODS): save it as XLSX or CSV",
		"xl/workbook.bin":    "(XLSB): save it as XLSX or CSV",
		"Index/Document.iwa": "Numbers spreadsheet: save it as XLSX or CSV",
		"march.csv":          "not an XLSX workbook: unpack it",
	} {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		_, err := archive.Create(part)
		if err := errors.Join(err, archive.Close()); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(t.Context(), &packed, MaxBytes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", part, err, want)
		}
	}
}

func TestOpeningCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ctx, withParts(t, nil), MaxBytes); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
