package cell

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/paigow/paigow/paigow"
)

// MaxAmount is above any payout that the rules allow, and leaves sums of two far inside an int64.
const MaxAmount = paigow.MaxWager * (paigow.MaxPays + 1)

var (
	errNotAmount = errors.New("is not an amount")
	errNotCents  = errors.New("is not a whole number of cents")
	errTooLarge  = errors.New("is too large an amount")
	// ErrAmbiguous is for an amount such as 1,250, when the file's decimal mark is not known.
	ErrAmbiguous = errors.New("could have a decimal mark or a thousands separator: " +
		"say which mark the file uses for decimals with --decimal point or --decimal comma")
)

// Amount is [PlainAmount], or failing that [FormattedAmount].
func Amount(text string, decimal byte) (amount paigow.Cents, mark byte, err error) {
	if amount, mark, ok := PlainAmount(text); ok {
		return amount, mark, nil
	}
	return FormattedAmount(text, decimal)
}

// PlainAmount reads the usual forms, -25 and 25.50, quickly.
func PlainAmount(text string) (amount paigow.Cents, mark byte, ok bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if len(digits) == 0 || len(digits) > 12 {
		return 0, 0, false
	}
	for i := range len(digits) {
		switch c := digits[i]; {
		case '0' <= c && c <= '9':
			amount = 10*amount + paigow.Cents(c-'0')
		case (c == '.' || c == ',') && i == len(digits)-3:
			mark = c
		default:
			return 0, 0, false
		}
	}
	if mark == 0 {
		amount *= 100
	}
	if negative {
		amount = -amount
	}
	return amount, mark, true
}

var scientific = regexp.MustCompile(`^\d(?:[.,]\d+)?[eE][-+]?\d{1,2}$`)

func isDash(c rune) bool { return c == '-' || c == '\u2212' || '\u2010' <= c && c <= '\u2014' }

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// FormattedAmount reads money as people and spreadsheets write it. Decimal is the
// file's decimal mark, or 0 if that is not known; it decides only amounts such
// as 1,250 and 1.250. The mark returned is the one that the text itself shows, if any.
func FormattedAmount(text string, decimal byte) (amount paigow.Cents, mark byte, err error) {
	start := strings.IndexFunc(text, isDigit)
	end := strings.LastIndexFunc(text, isDigit) + 1
	if start < 0 {
		// The accounting format writes zero as a dash.
		if negative, ok := readSign(text, ""); ok && negative {
			return 0, 0, nil
		}
		return 0, 0, errNotAmount
	}
	if start > 0 && (text[start-1] == '.' || text[start-1] == ',') {
		start--
	}
	negative, ok := readSign(text[:start], strings.TrimPrefix(text[end:], "."))
	if !ok {
		return 0, 0, errNotAmount
	}
	amount, mark, err = readNumber(text[start:end], decimal)
	if negative {
		amount = -amount
	}
	return amount, mark, err
}

// readSign reads what stands around the digits: at most one sign, and a currency.
func readSign(before, after string) (negative, ok bool) {
	signs := 0
	if strings.Contains(before, "(") && strings.Contains(after, ")") {
		before = strings.Replace(before, "(", "", 1)
		after = strings.Replace(after, ")", "", 1)
		negative, signs = true, 1
	}
	for _, side := range [...]string{before, after} {
		rest := strings.Map(func(c rune) rune {
			if isDash(c) || c == '+' {
				negative = c != '+'
				signs++
			} else if !unicode.IsSpace(c) {
				return c
			}
			return -1
		}, side)
		if rest != "" && !IsCurrency(rest) {
			return false, false
		}
	}
	return negative, signs <= 1
}

func readNumber(number string, decimal byte) (amount paigow.Cents, mark byte, err error) {
	if strings.ContainsAny(number, "eE") && scientific.MatchString(number) {
		value, _ := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64) // the pattern admits only what parses
		amount, _, err = readNumber(strconv.FormatFloat(value, 'f', 9, 64), '.')
		return amount, 0, err
	}
	whole, fraction := number, ""
	if last := strings.LastIndexAny(number, ".,"); last >= 0 && strings.IndexByte(number, number[last]) == last {
		before, after := number[:last], number[last+1:]
		couldGroup := len(after) == 3 && len(before) >= 1 && len(before) <= 3 && before[0] != '0'
		switch {
		case !couldGroup:
			whole = before
			fraction = after
			mark = number[last]
		case decimal == number[last]:
			whole, fraction = before, after
		case decimal == 0:
			return 0, 0, ErrAmbiguous
		}
	}
	whole, ok := ungroup(whole)
	if !ok || strings.TrimFunc(fraction, isDigit) != "" {
		return 0, 0, errNotAmount
	}
	fraction += "00"
	amount, err = paigow.ParseCents(whole + "." + fraction[:2])
	if err != nil || amount > MaxAmount {
		return 0, 0, errTooLarge
	}
	// Floating point leaves 23.75 as 23.749999999999996.
	const noise = 1e-4
	rest, _ := strconv.ParseFloat("0."+fraction[2:], 64) // digits only
	if rest > noise && rest < 1-noise {
		return 0, 0, errNotCents
	}
	return amount + paigow.Cents(math.Round(rest)), mark, nil
}

// ungroup removes thousands separators, which must be alike and in their places.
func ungroup(whole string) (digits string, ok bool) {
	for i, c := range whole {
		if isDigit(c) {
			continue
		}
		if !strings.ContainsRune(".,'’ \u00a0\u202f\u2009", c) || i == 0 || i > 3 || whole[0] == '0' {
			return "", false
		}
		groups := strings.Split(whole, string(c))
		for n, group := range groups[1:] {
			lakh := len(group) == 2 && c == ',' && n < len(groups)-2
			if len(group) != 3 && !lakh || strings.TrimFunc(group, isDigit) != "" {
				return "", false
			}
		}
		return strings.Join(groups, ""), true
	}
	return whole, true
}

// Count reads a round or a position: 12, 012, 12.0 or 1,200.
func Count(text string) (int64, bool) {
	if text == "" || !isDigit(rune(text[0])) {
		return 0, false
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	if digits, ok := ungroup(text); ok {
		n, err := strconv.ParseInt(digits, 10, 64)
		return n, err == nil
	}
	amount, _, err := readNumber(text, 0)
	return int64(amount / 100), err == nil && amount%100 == 0
}
