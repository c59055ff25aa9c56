package history

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/paigow/paigow/internal/cell"
)

const totalsWords = `(sub|grand)?[ -]?totals?|sum|summe|gesamt|average|count`

var (
	totalsLabel = regexp.MustCompile(`(?i)\b(` + totalsWords + `)\b`)
	// bareLabel has no other word, and so is not a name such as Sum Wong.
	bareLabel = regexp.MustCompile(`(?i)^\PL*(` + totalsWords + `)\PL*$`)
	// subtotalLabel is how spreadsheets label the total of one name, or of all.
	subtotalLabel = regexp.MustCompile(`(?i)\b(sub|grand)?totals?\PL*$|^totals? (for|of) |^totals?:`)
	figure        = regexp.MustCompile(`^[\d.,]*$`)
	// squashedRow tells a row whose cells have run together from a remark.
	squashedRow = regexp.MustCompile(`\d-\d[ ,]+\d-\d|([,;\t|].*){5}`)
)

// passOver reports whether a row holds no bet. Any but a blank one is noted.
// A row that could be a damaged bet is kept, and so becomes a finding.
func (l *loader) passOver(cells []string, line int) bool {
	count := filled(cells)
	if count == 0 {
		return true
	}
	_, _, hasRound := parseRound(l.cell(cells, colRound))
	_, hasSeat := parsePosition(l.cell(cells, colSeat))
	text, what := strings.Join(cells, " "), ""
	switch {
	case l.showsHand(cells) || squashedRow.MatchString(text) && count == 1 || l.isVoid(cells):
		return false
	case l.isTotals(cells, hasRound, hasSeat):
		what = "totals"
	case count == 1 && strings.Contains(strings.TrimSpace(text), " "), strings.Trim(text, "-=_+*`\x1a ") == "",
		// A spreadsheet's #REF! begins as a remark does.
		strings.HasPrefix(text, "#") && !hasRound && !l.hasDigit(cells, colSeat, colWager, colNet, colReturned):
		what = "a remark"
	case hasRound:
		return false
	default:
		h := l.readHeader(cells, line)
		if h.problem != nil {
			return false
		}
		l.header, what = h, "a header"
	}
	l.passedOver = append(l.passedOver, strconv.Itoa(line)+l.ofSheet()+" ("+what+")")
	return true
}

// isTotals looks at where a label stands and at the cells beside it, since anyone may be called Sum or Count.
func (l *loader) isTotals(cells []string, hasRound, hasSeat bool) bool {
	if hasRound && hasSeat || !l.onlySums(cells, colFront, colRear, colBankerFront, colBankerRear) {
		return false
	}
	placed, labelled := hasRound || hasSeat, false
	for i, text := range cells {
		if text = cell.Clean(text); i == l.header.at[colPlayer] || i == l.header.at[colDealer] {
			alone := l.cell(cells, colRound) == "" && l.cell(cells, colSeat) == "" && l.cell(cells, colTime) == "" && l.cell(cells, colDate) == ""
			labelled = labelled || subtotalLabel.MatchString(text) || alone && bareLabel.MatchString(text)
		} else {
			labelled = labelled || totalsLabel.MatchString(text)
		}
	}
	if placed {
		// A round or a seat may be a sum too, but then the row does not say who played, or when.
		return labelled && l.onlySums(cells, colPlayer, colDealer, colTime, colDate)
	}
	return labelled || l.cell(cells, colPlayer) == "" && !l.hasDigit(cells, colSeat, colFront, colRear) && l.hasDigit(cells, colWager, colNet, colReturned)
}

// onlySums reports whether these cells hold no more than a row of totals would: a figure, a label or nothing.
func (l *loader) onlySums(cells []string, columns ...column) bool {
	return !slices.ContainsFunc(columns, func(c column) bool {
		text := l.optional(cells, c)
		return !figure.MatchString(text) && !bareLabel.MatchString(text) && !subtotalLabel.MatchString(text)
	})
}

func (l *loader) hasDigit(cells []string, columns ...column) bool {
	return slices.ContainsFunc(columns, func(c column) bool { return strings.ContainsFunc(l.cell(cells, c), unicode.IsDigit) })
}
