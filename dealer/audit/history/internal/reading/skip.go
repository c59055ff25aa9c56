package reading

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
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
	// squashedRow matches a bet whose cells have run together into one, which is no remark.
	squashedRow = regexp.MustCompile(`\d-\d[ ,]+\d-\d|([,;\t|].*){5}`)
)

// skip reports whether a line holds no bet, and notes any such line that is not blank.
// A line that could be a damaged bet is kept, and so becomes a finding.
func (r *reader) skip(l *line) bool {
	filled := countFilled(l.cells)
	if filled == 0 {
		return true
	}
	_, round := parseRound(l.text(colRound))
	hasRound := round != record.NoRound
	text := strings.Join(l.cells, " ")
	var what string
	switch {
	case r.gameIn(l, colRear, colFront) != "" || filled == 1 && squashedRow.MatchString(text) || l.isVoid():
		return false
	case l.isTotals(hasRound):
		what = "totals"
	case l.isRemark(text, filled, hasRound):
		what = "a remark"
	case hasRound:
		return false
	default:
		h := readHeader(l.cells, l.number, r.mapped)
		if h.problem != nil {
			return false
		}
		r.useHeader(h)
		what = "a header"
	}
	r.skipped.add(fmt.Sprintf("line %d%s (%s)", l.number, r.ofSheet(), what))
	return true
}

// hasFigures reports whether several cells are bare numbers, as in no header.
func hasFigures(cells []string) bool {
	count := 0
	for _, text := range cells {
		if _, _, isPlain := cell.PlainAmount(text); isPlain {
			count++
		}
	}
	return count >= 3
}

func (l *line) isRemark(text string, filled int, hasRound bool) bool {
	isSentence := filled == 1 && strings.Contains(strings.TrimSpace(text), " ")
	isRule := strings.Trim(text, "-=_+*`\x1a ") == ""
	// A spreadsheet's #REF! begins as a comment does.
	isComment := strings.HasPrefix(text, "#") && !hasRound && !l.hasDigit(colSeat, colWager, colNet, colReturned)
	return isSentence || isRule || isComment
}

func (l *line) isTotals(hasRound bool) bool {
	_, hasSeat := parsePosition(l.text(colSeat))
	switch {
	case hasRound && hasSeat || !l.holdOnlySums(handColumns...):
		return false
	case hasRound || hasSeat:
		// A round or a seat may be a sum too, but then the line does not say who played, or when.
		return l.hasTotalsLabel() && l.holdOnlySums(colPlayer, colDealer, colTime, colDate)
	default:
		hasOnlyAmounts := l.text(colPlayer) == "" && !l.hasDigit(colSeat, colFront, colRear) && l.hasDigit(colWager, colNet, colReturned)
		return hasOnlyAmounts || l.hasTotalsLabel()
	}
}

// hasTotalsLabel asks more of a label in a column of names, since anyone may be called Sum or Count.
func (l *line) hasTotalsLabel() bool {
	for i, text := range l.cells {
		text = cell.Clean(text)
		isName := i == l.header.at[colPlayer] || i == l.header.at[colDealer]
		switch {
		case !isName && totalsLabel.MatchString(text):
			return true
		case isName && subtotalLabel.MatchString(text):
			return true
		case isName && bareLabel.MatchString(text) && l.areEmpty(colRound, colSeat, colTime, colDate):
			return true
		}
	}
	return false
}

// holdOnlySums reports whether these cells hold no more than a line of totals would: a figure, a label or nothing.
func (l *line) holdOnlySums(columns ...column) bool {
	return !slices.ContainsFunc(columns, func(c column) bool {
		text := l.optional(c)
		return !figure.MatchString(text) && !bareLabel.MatchString(text) && !subtotalLabel.MatchString(text)
	})
}

// skippedLines names the first few lines that held no bet, and counts the rest.
type skippedLines struct {
	named []string
	more  int
}

func (s *skippedLines) add(name string) {
	const most = 20
	if len(s.named) < most {
		s.named = append(s.named, name)
	} else {
		s.more++
	}
}

func (s *skippedLines) note() string {
	if len(s.named) == 0 {
		return ""
	}
	lines := strings.Join(s.named, ", ")
	if s.more > 0 {
		lines += fmt.Sprintf(", and %d more", s.more)
	}
	return "Passed over, as holding no bet: " + lines + "."
}
