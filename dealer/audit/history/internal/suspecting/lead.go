package suspecting

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
)

// mostRounds is how many a suspect comes with.
const mostRounds = 20

// A Lead is a suspect whose tables, dates, money and rounds are being gathered. [Rank] finishes it.
type Lead struct {
	Suspect
	tables     map[string]bool
	byCurrency map[string]*amount
	// cutsBothWays says that money counts whichever way it moved. Otherwise a loss counts as nothing.
	cutsBothWays bool
	// examples are the most telling so far, in that order.
	examples []example
}

type amount struct {
	bets  int
	cents float64
}

// An example is a round that shows a pattern.
type example struct {
	TellingRound
	seconds int64
	// weight says how telling it is. It must not be an amount of money, unless all are in one currency.
	weight float64
	// words are made only for the examples that are kept to the end.
	words func() string
}

func exampleOf(checked *checking.Result, table *record.Table, round int64, row *record.Row) example {
	line := checked.Where(row)
	return example{
		TellingRound: TellingRound{
			Table: table.Name, Round: max(round, 0), Time: checked.Calendar.Written(row.Time), Dealer: checked.Dealers.List[row.Dealer],
			Seat: int(row.Seat), File: line.File, Sheet: line.Sheet, Line: line.Number,
		},
		seconds: checked.Calendar.Seconds(row.Time),
	}
}

// compareExamples puts the most telling first, and of equals the earliest.
func compareExamples(a, b example) int {
	return cmp.Or(
		cmp.Compare(b.weight, a.weight),
		cmp.Compare(a.seconds, b.seconds),
		cmp.Compare(a.Table, b.Table),
		cmp.Compare(a.Round, b.Round),
		cmp.Compare(a.Seat, b.Seat),
	)
}

// addExample takes in a round, unless its weight shows nothing.
func (l *Lead) addExample(e example, weight float64, words func() string) {
	if weight <= 0 {
		return
	}
	if l.tables == nil {
		l.tables = map[string]bool{}
	}
	if e.Table != "" {
		l.tables[e.Table] = true
	}
	if e.seconds != record.UnknownTime {
		day := time.Unix(e.seconds, 0).UTC().Format(time.DateOnly)
		l.From = min(cmp.Or(l.From, day), day)
		l.To = max(l.To, day)
	}
	e.weight, e.words = weight, words
	if place, _ := slices.BinarySearchFunc(l.examples, e, compareExamples); place < mostRounds {
		l.examples = slices.Insert(l.examples, place, e)
		l.examples = l.examples[:min(len(l.examples), mostRounds)]
	}
}

// addMoney counts what the pattern gained on one bet.
func (l *Lead) addMoney(currency string, cents float64) {
	if l.byCurrency == nil {
		l.byCurrency = map[string]*amount{}
	}
	if l.byCurrency[currency] == nil {
		l.byCurrency[currency] = &amount{}
	}
	l.byCurrency[currency].bets++
	l.byCurrency[currency].cents += cents
}

// suspect words the examples, so nothing else may use the tables' games meanwhile.
func (l *Lead) suspect() Suspect {
	s := l.Suspect
	s.Tables = slices.AppendSeq([]string{}, maps.Keys(l.tables))
	slices.Sort(s.Tables)
	s.Rounds = []TellingRound{}
	for _, e := range l.examples {
		e.Message = e.words()
		s.Rounds = append(s.Rounds, e.TellingRound)
	}
	var most amount
	for _, currency := range slices.Sorted(maps.Keys(l.byCurrency)) {
		if own := l.byCurrency[currency]; own.bets > most.bets {
			most = *own
			s.Currency = currency
		}
	}
	if l.cutsBothWays {
		most.cents = math.Abs(most.cents)
	}
	s.Cents = whole(max(most.cents, 0))
	if len(l.byCurrency) > 1 {
		s.Message += " The bets were in several currencies, and the money counts only those in the commonest."
	}
	return s
}
