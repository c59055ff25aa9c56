package workbook

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// A format is what a style says of a number.
type format struct {
	meaning
	// currency is the sign or the code that the number is shown with, if any.
	currency string
}

type meaning uint8

const (
	plain meaning = iota
	percent
	date
	// clock has a time of day, and perhaps a date.
	clock
)

// value writes a cell as text.
func (b *Book) value(raw string, style int) (string, kind) {
	if style == isoDateStyle {
		return strings.TrimSuffix(strings.Replace(raw, "T", " ", 1), "Z"), textCell
	}
	if style == textStyle || raw == "" {
		return raw, textCell
	}
	number, err := strconv.ParseFloat(raw, 64)
	if err != nil {
		return raw, textCell
	}
	f := b.format(style).meaning
	const yearTenThousand = 2958466
	switch {
	case f == percent:
		return strconv.FormatFloat(100*number, 'g', 12, 64) + "%", textCell
	case f != plain && 0 <= number && number < yearTenThousand:
		return b.timeOf(number, f), textCell
	}
	// With a fourth decimal, nobody can take 1.125 for a thousand and more.
	if _, fraction, _ := strings.Cut(raw, "."); len(fraction) == 3 && !strings.ContainsAny(fraction, "eE") {
		raw += "0"
	}
	return raw, numberCell
}

func (b *Book) format(style int) format {
	if index := style - firstStyle; 0 <= index && index < len(b.formats) {
		return b.formats[index]
	}
	return format{}
}

func (b *Book) timeOf(days float64, f meaning) string {
	whole, fraction := math.Modf(days)
	day, _ := excelize.ExcelDateToTime(whole, b.from1904) // it refuses only a negative number
	at := day.Add(time.Duration(math.Round(fraction*24*60*60)) * time.Second)
	switch {
	case whole == 0:
		return at.Format(time.TimeOnly)
	case f == date && fraction == 0:
		return at.Format(time.DateOnly)
	}
	return at.Format(time.DateTime)
}

// literals are the parts of a format's code that are printed as they stand, or choose a colour or a locale.
var literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general`)

// formatsOf gives the format of each style. A workbook's own code counts even under a number that is
// meant for a built-in one, as SheetJS writes them. Excelize's GetStyle would ignore that code.
func formatsOf(file *excelize.File) (formats []format) {
	if file.Styles == nil || file.Styles.CellXfs == nil {
		return nil
	}
	own := map[int]format{}
	if file.Styles.NumFmts != nil {
		for _, code := range file.Styles.NumFmts.NumFmt {
			own[code.NumFmtID] = format{meaningOfCode(code.FormatCode), currencyOfCode(code.FormatCode)}
		}
	}
	for _, style := range file.Styles.CellXfs.Xf {
		number := 0
		if style.NumFmtID != nil {
			number = *style.NumFmtID
		}
		f, isOwn := own[number]
		if !isOwn {
			f.meaning = builtInMeaning(number)
		}
		formats = append(formats, f)
	}
	return formats
}

func meaningOfCode(code string) meaning {
	code = literals.ReplaceAllString(strings.ToLower(code), "")
	switch {
	case strings.Contains(code, "%"):
		return percent
	case strings.ContainsAny(code, "#?") || strings.Contains(code, "0") && !strings.Contains(code, "s.0"):
		return plain
	case strings.ContainsAny(code, "hs"):
		return clock
	case strings.ContainsAny(code, "ymd"):
		return date
	}
	return plain
}

// builtInMeaning goes by the numbers in ECMA-376, part 1, 18.8.30.
func builtInMeaning(n int) meaning {
	switch {
	case n == 9 || n == 10:
		return percent
	case 18 <= n && n <= 22, 32 <= n && n <= 35, 45 <= n && n <= 47:
		return clock
	case 14 <= n && n <= 17, 27 <= n && n <= 36, 50 <= n && n <= 58:
		return date
	}
	return plain
}
