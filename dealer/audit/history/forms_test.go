package history

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// asWorkbook has a cover sheet, and then each text as a sheet with its numbers as numbers.
func asWorkbook(texts ...string) string {
	book := excelize.NewFile()
	err := book.SetCellValue("Sheet1", "A1", "Pit report")
	wholeDollars := must(book.NewStyle(&excelize.Style{NumFmt: 3}))
	for n, text := range texts {
		name := "Day " + strconv.Itoa(n+1)
		must(book.NewSheet(name))
		err = errors.Join(err, book.SetColStyle(name, "A:L", wholeDollars))
		for i, line := range strings.Split(text, "\n") {
			var cells []any
			for cell := range strings.SplitSeq(line, ",") {
				if number, err := strconv.ParseFloat(cell, 64); err == nil {
					cells = append(cells, number*0.1*10)
				} else {
					cells = append(cells, cell)
				}
			}
			err = errors.Join(err, book.SetSheetRow(name, "A"+strconv.Itoa(i+1), &cells))
		}
	}
	return must(must(book, err).WriteToBuffer()).String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	plain := strings.ReplaceAll(sample(t, "faulty"), "p-2177", "Zoë")
	header, body, _ := strings.Cut(plain, "\n")
	lines := strings.Split(strings.TrimSpace(body), "\n")
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	pattern := func(text, from, to string) string { return regexp.MustCompile(from).ReplaceAllString(text, to) }
	encoded := func(e encoding.Encoding) string { return must(e.NewEncoder().String(plain)) }
	tiles := func(to string) string { return pattern(plain, `\b(\d)-(\d) (\d)-(\d)\b`, to) }
	byTile := func(write func(paigow.Tile) string) string {
		return regexp.MustCompile(`\b\d-\d\b`).
			ReplaceAllStringFunc(plain, func(face string) string { return write(must(paigow.ParseTile(face))) })
	}
	bracketed := pattern(plain, `-(\d+\.\d\d)`, "($1)")
	shuffled := slices.Clone(lines)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })

	want := mustAudit(t, plain, quarters(t))
	for name, file := range map[string]string{
		"BOM":                 "\ufeff" + plain,
		"UTF-16":              encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"CRLF":                replace("\n", "\r\n"),
		"CR":                  replace("\n", "\r"),
		"tabs":                replace(",", "\t"),
		"semicolons":          "sep=;\n" + replace(",", ";", "1250.00", "1.250", ".", ","),
		"quotes and space":    pattern(plain, `[^,\n]+`, ` "$0"`),
		"titles":              "Pit 4, night\n\nround,of,applause\n" + plain,
		"blank rows":          replace("\n", "\n\n,,,\n"),
		"totals":              plain + "Total,,,,,,\"41,000.00\",,,,,-12.00\n,,,,,,41000,,,,,-12\nPrinted on 14 March\n",
		"every column summed": plain + "Total,4400,,,580,,32866.00,,,,,1989.50\n",
		"pasted from chat":    "```csv\n" + plain + "```\n",
		"full-width digits":   replace("25.00", "２５．００", "6-6", "６-６"),
		"two files in one":    header + "\n" + strings.Join(lines[:70], "\n") + "\n" + header + "\n" + strings.Join(lines[70:], "\n"),
		"synonyms": "Table ID,Hand #,Date,Croupier,Position,PLAYER,Bet ($)," +
			"Low,High Hand,Dealer Low,banker-high, Net Win\n" + body,
		"columns moved": pattern(plain, `(?m)^(.*),([^,\n]*)$`, "$2,note,$1"),
		"accounting":    strings.ReplaceAll(pattern(bracketed, `\(?\d+\.\d\d\)?`, `"$$$0"`), "1250.", "1,250."),
		"whole dollars": replace("-1250.00", `"-1,250"`, "1250.00", `"1,250"`, ".00", ""),
		"brackets":      tiles("[$2|$1][$3|$4]"),
		"digits":        tiles(`"$4$3, $1$2"`),
		"names":         byTile(paigow.Tile.Name),
		"codes":         byTile(paigow.Tile.Code),
		"Chinese":       strings.NewReplacer("6-6 ", "天", "1-1 ", "地", "4-4", "人牌", "5-6", "斧头").Replace(plain),
		"strokes":       tiles("$1/$2 $3/$4"),
		"glosses": "枱 (Table),局（Round）,時間 Time,Geber (Dealer),座位 [Seat],Spieler (Player)," +
			"注碼 (Wager) (HK$),前 (Front),後 (Rear),莊前 (Banker Front),莊後 (Banker Rear),淨 (Net)\n" + body,
		"poker's words": "table,round,time,dealer,seat,player,wager," +
			"Two-card hand,Five-card hand,Dealer 2nd highest,Dealer High Cards,net\n" + body,
		"hands swapped": pattern(plain, `(\d-\d \d-\d),(\d-\d \d-\d)`, "$2,$1"),
		"shuffled":      header + "\n" + strings.Join(shuffled, "\n"),
		"workbook":      asWorkbook(plain),
		"two sheets":    asWorkbook(header+"\n"+strings.Join(lines[:70], "\n"), "Night\n"+header+"\n"+strings.Join(lines[70:], "\n")),
	} {
		got, err := Audit(iotest.HalfReader(strings.NewReader(file)), quarters(t))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Report{}),
			cmpopts.IgnoreFields(Report{}, "Notes", "UnreadColumns", "Scope"),
			cmpopts.IgnoreFields(Summary{}, "Currency"), cmpopts.IgnoreFields(Cause{}, "Currency"),
			cmpopts.IgnoreFields(audit.Finding{}, "Sheet", "Line", "Message", "Currency"), cmpopts.EquateApprox(0, 1e-7),
			cmpopts.SortSlices(func(a, b audit.Finding) bool { return a.Round < b.Round })); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if name == "totals" && !strings.Contains(got.Notes[0], "147 (totals), line 148 (totals), line 149 (a remark)") {
			t.Errorf("the notes are %q", got.Notes)
		}
		if name == "workbook" && brief(got) != brief(want) {
			t.Errorf("the workbook's lines are %s", brief(got))
		}
	}
}

func TestColumnsAndDecimalMarkCanBeGiven(t *testing.T) {
	t.Parallel()
	file := strings.ReplaceAll("#,seat,wager,front,rear,banker_front,banker_rear,payout,action\n1,1,1.000"+win+"1.950,deal", ",", ";")
	options := under(t)
	options.Columns = map[string]string{"round": "#", "returned": "Payout", "action": ""}
	options.Decimal = ','
	if report := mustAudit(t, file, options); len(report.Findings) > 0 || report.Total.NetCents != 950_00 {
		t.Errorf("got %+v", report)
	}
}

func TestElevenAndTwelveAreReadAsTheFileShows(t *testing.T) {
	t.Parallel()
	const coded = columns + "\n1,1,100,H10 L7,H8 11,H6 L10,12 H7,0\n2,1,100,H10 L7,12 H8,H6 L10,L6 GJ,95\n"
	const inPips, inHalves = "3,1,20,2 2,12 12,H7 L8,H10 L7,19\n", "3,1,20,11 11,66 66,H7 L8,H10 L7,19\n"
	for _, file := range []string{coded, coded + inPips + inHalves} {
		if _, err := Audit(strings.NewReader(file), under(t)); err == nil || !strings.Contains(err.Error(), "--notation") {
			t.Errorf("%s gave %v", file, err)
		}
	}
	for _, c := range []struct {
		file     string
		notation paigow.Notation
		findings int
	}{{coded, paigow.InPips, 0}, {coded, paigow.InHalves, 3}, {coded + inPips, 0, 0}, {coded + inHalves, 0, 3}} {
		options := under(t)
		options.Notation = c.notation
		if report := mustAudit(t, c.file, options); len(report.Findings) != c.findings || len(report.Notes) > 0 {
			t.Errorf("%s in %v: %v, %q", c.file, c.notation, report.Findings, report.Notes)
		}
	}
}

func TestAnEncodingIsNamedOrSuggested(t *testing.T) {
	t.Parallel()
	file := must(traditionalchinese.Big5.NewEncoder().String(columns + ",player\n1,1,20" + win + "19,陳大文"))
	options := under(t)
	if _, err := Audit(strings.NewReader(file), options); err == nil || !strings.Contains(err.Error(), "line 2: this is not UTF-8") {
		t.Errorf("got %v", err)
	}
	options.Encoding = "big5"
	if report := mustAudit(t, file, options); len(report.Notes) > 0 || report.Players[0].Name != "陳大文" {
		t.Errorf("got %+v", report)
	}
}

func TestTextWithNoByteOrderMarkIsReadInTheEncodingThatIsNamed(t *testing.T) {
	t.Parallel()
	plain := columns + ",player\n1,1,20" + win + "19,Zoë"
	for name, e := range map[string]encoding.Encoding{
		"windows-1252": charmap.Windows1252,
		"utf-16be":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		file, options := must(e.NewEncoder().String(plain)), under(t)
		wantRefused(t, file, options, "--encoding")
		options.Encoding = name
		if report := mustAudit(t, file, options); len(report.Findings) > 0 || report.Players[0].Name != "Zoë" {
			t.Errorf("%s: got %+v", name, report)
		}
	}
}

func TestTwoCurrenciesInARowAreAFinding(t *testing.T) {
	t.Parallel()
	for amounts, two := range map[[3]string]bool{
		{"net", "HK$20", "US$19"}: true, {"net", "20 €", "$19"}: true, {"net (MOP)", "HKD 20", "19"}: true,
		{"net", "HK$20", "19 hkd"}: false, {"net", "$20", "USD 19"}: false, {"net (€)", "EUR 20", "19"}: false, {"net", "£20", "19"}: false,
	} {
		report := mustAudit(
			t,
			strings.Replace(columns, "net", amounts[0], 1)+"\n1,1,"+amounts[1]+win+amounts[2]+"\n2,1,20"+win+"19",
			under(t),
		)
		if two != (len(report.Findings) > 0) || two && !strings.Contains(report.Findings[0].Message, "two currencies") {
			t.Errorf("%q: %v", amounts, report.Findings)
		}
	}
}

func TestAWorkbooksNumbersHaveAPointWhateverItsTextHas(t *testing.T) {
	t.Parallel()
	options := under(t)
	options.Decimal = ','
	report := mustAudit(t, asWorkbook(columns+"\n1,1,1.125"+push+"0\n2,1,20"+push+"0"), options)
	if len(report.Findings) != 1 ||
		!strings.Contains(report.Findings[0].Message, "whole number of cents") {
		t.Errorf("got %v", report.Findings)
	}
	file := asWorkbook(columns + "\n1,1,25.25" + push + "0\n2,1,€1.250" + push + "0")
	if _, err := Audit(strings.NewReader(file), under(t)); !errors.Is(err, cell.ErrAmbiguous) {
		t.Errorf("got %v", err)
	}
	if report := mustAudit(t, file, options); len(report.Findings) > 0 || report.Total.WageredCents != 1275_25 {
		t.Errorf("got %+v", report)
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte{byte(e)}, len(p))), nil
}

func TestFilesThatCannotBeUsed(t *testing.T) {
	t.Parallel()
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	must(archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 2 << 30}))
	must(0, archive.Close())

	text := strings.NewReader
	for want, file := range map[string]io.Reader{
		"it is empty":                                text(" \n"),
		"no header was found":                        text("1,1,20" + win + "19"),
		`"payout" is ambiguous`:                      text(strings.Replace(columns, "net", "payout", 1)),
		"line 2: there is no column for seat":        text("title\n" + strings.Replace(columns, "seat", "chair", 1)),
		`both "net" and "Net"`:                       text(columns + ",Net"),
		`line 2: wager "1.000" could`:                text(strings.ReplaceAll(columns+"\n1,1,1.000"+win+"950", ",", ";")),
		"line 2 is longer than the limit":            io.MultiReader(text(columns+"\n"), endless('x')),
		"line 1 is longer than the limit":            endless(','),
		"line 2: a cell opens with a quote":          text(columns + ",player\n1,1,20" + win + `20,"Al` + "\n2,1,20" + win + `20,Cy"`),
		"limit of 4096 columns":                      text(columns + strings.Repeat(",", 5000)),
		"line 1: this is not UTF-8 text":             endless(0),
		"old XLS":                                    text("\xd0\xcf\x11\xe0\xa1\xb1"),
		"cut short":                                  text(asWorkbook(columns)[:900]),
		"expands to more than the limit of 1024 MiB": &bomb,
		`sheet "Day 2"`:                              text(asWorkbook(columns, strings.Replace(columns, "net", "paid", 1))),
		"timeout":                                    io.MultiReader(text(dealt(2000, 1, House{})), iotest.ErrReader(iotest.ErrTimeout)),
	} {
		if _, err := Audit(file, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzAudit(f *testing.F) {
	f.Add("1,1,20" + win + "19,main,0,,\n1,2,\"1,250\"" + push + "0\n3,1,5,,,,,0,,,void")
	f.Fuzz(func(t *testing.T, rows string) {
		report, err := Audit(strings.NewReader(columns+",bet,banker,status,action\n"+rows), under(t))
		if err != nil {
			return
		}
		if report.Total.Rows != report.Rows || report.Total.Findings != int64(len(report.Findings)) {
			t.Fatalf("the total is %+v, of %d rows and %v", report.Total, report.Rows, report.Findings)
		}
		if err := report.WriteHTML(io.Discard, ""); err != nil {
			t.Fatal(err)
		}
	})
}
