package workbook

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// A format is what a style says of a number's meaning.
type format uint8

const (
	plain format = iota
	percent
	date
	// clock has a time of day, and perhaps a date.
	clock
)

// value writes a cell as text, and says whether it is a plain number.
func (b *Book) value(raw string, style int) (text string, isNumber bool) {
	if style == isoDateStyle {
		return strings.TrimSuffix(strings.Replace(raw, "T", " ", 1), "Z"), false
	}
	if style == textStyle || raw == "" {
		return raw, false
	}
	number, err := strconv.ParseFloat(raw, 64)
	if err != nil {
		return raw, false
	}
	f, known := b.formats[style]
	if !known {
		f = b.formatOf(style - firstStyle)
		b.formats[style] = f
	}
	const yearTenThousand = 2958466
	switch {
	case f == percent:
		return strconv.FormatFloat(100*number, 'g', 12, 64) + "%", false
	case f != plain && 0 <= number && number < yearTenThousand:
		return b.timeOf(number, f), false
	}
	// With a fourth decimal, nobody can take 1.125 for a thousand and more.
	if _, fraction, _ := strings.Cut(raw, "."); len(fraction) == 3 && !strings.ContainsAny(fraction, "eE") {
		raw += "0"
	}
	return raw, true
}

func (b *Book) timeOf(days float64, f format) string {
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

// formatOf knows the built-in formats by their numbers in ECMA-376, part 1, 18.8.30.
func (b *Book) formatOf(index int) format {
	style, err := b.file.GetStyle(index)
	if err != nil {
		return plain
	}
	if style.CustomNumFmt != nil {
		switch code := literals.ReplaceAllString(strings.ToLower(*style.CustomNumFmt), ""); {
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
	switch n := style.NumFmt; {
	case n == 9 || n == 10:
		return percent
	case 18 <= n && n <= 22, 32 <= n && n <= 35, 45 <= n && n <= 47:
		return clock
	case 14 <= n && n <= 17, 27 <= n && n <= 36, 50 <= n && n <= 58:
		return date
	}
	return plain
}
