package record

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
)

// MaxCurrencies is how many different signs and codes a history's amounts may have.
const MaxCurrencies = math.MaxUint8

// CurrencyNumber numbers a sign or a code for a [Bet]. Number 0 is for amounts that name none. It fails past [MaxCurrencies].
func (h *History) CurrencyNumber(sign string) (uint8, bool) {
	if sign == "" {
		return 0, true
	}
	code := cell.CurrencyCode(sign)
	number := slices.Index(h.Currencies, code)
	if number < 0 && len(h.Currencies) < MaxCurrencies {
		number = len(h.Currencies)
		h.Currencies = append(h.Currencies, code)
	}
	return uint8(number), number >= 0
}

// CurrencyOf is the code of a row's currency, or its sign if that has no one code. It is empty if none is known.
func (h *History) CurrencyOf(r *Row) string { return h.Currencies[r.Currency] }

// Amount writes cents in a row's currency.
func (h *History) Amount(r *Row, cents paigow.Cents) string {
	return money.Format(cents, h.CurrencyOf(r))
}

// A signUse is a sign in one file at one table.
type signUse struct {
	table uint32
	file  int
	sign  string
}

// A currencySurvey counts the rows that have each sign.
type currencySurvey struct {
	// usual has the currency that the user gave for amounts that do not show theirs, by table.
	usual           map[uint32]string
	all             map[string]int
	byTable         map[uint32]map[string]int
	byFile          map[int]map[string]int
	tookOthersSigns bool
}

func (s *currencySurvey) add(use signUse, rows int) {
	if s.byTable[use.table] == nil {
		s.byTable[use.table] = map[string]int{}
	}
	if s.byFile[use.file] == nil {
		s.byFile[use.file] = map[string]int{}
	}
	s.all[use.sign] += rows
	s.byTable[use.table][use.sign] += rows
	s.byFile[use.file][use.sign] += rows
}

func isVague(sign string) bool { return sign == "" || cell.IsSharedSign(sign) }

func canMean(vague, sign string) bool { return vague == "" || cell.SameCurrency(vague, sign) }

// onlyMeaning is the one currency among some signs that a vague sign could be.
func onlyMeaning(vague string, signs map[string]int) (string, bool) {
	var meanings []string
	for sign := range signs {
		if sign != "" && sign != vague && canMean(vague, sign) {
			meanings = append(meanings, sign)
		}
	}
	if len(meanings) != 1 {
		return "", false
	}
	return meanings[0], true
}

// meaningOf gives amounts with a bare $ the only such currency that their table has. Another table's dollars
// may be another country's. Amounts with no sign at all may also take the only currency that the history has.
func (s *currencySurvey) meaningOf(use signUse) string {
	switch {
	case !isVague(use.sign):
		return use.sign
	case s.usual[use.table] != "" && canMean(use.sign, s.usual[use.table]):
		return s.usual[use.table]
	}
	meaning, ok := onlyMeaning(use.sign, s.byTable[use.table])
	if !ok && use.sign == "" {
		meaning, ok = onlyMeaning(use.sign, s.all)
	}
	// A file that names a currency on a few rows does so because those are in another.
	inFile := s.byFile[use.file]
	if !ok || !isVague(meaning) && 0 < inFile[meaning] && inFile[meaning] < inFile[use.sign] {
		return use.sign
	}
	s.tookOthersSigns = s.tookOthersSigns || !isVague(meaning)
	return meaning
}

func newCurrencySurvey(usual map[uint32]string, uses map[signUse]int, meaningOf func(signUse) string) *currencySurvey {
	s := &currencySurvey{usual: usual, all: map[string]int{}, byTable: map[uint32]map[string]int{}, byFile: map[int]map[string]int{}}
	for use, rows := range uses {
		s.add(signUse{use.table, use.file, meaningOf(use)}, rows)
	}
	return s
}

// eachSign visits every row with its sign.
func (h *History) eachSign(visit func(*Table, *Row, signUse)) {
	for _, t := range h.Tables {
		for _, k := range t.Keys {
			row := h.Rows.At(k.Row)
			visit(t, row, signUse{t.Number, h.Sheets[row.Sheet].File, h.Currencies[row.Currency]})
		}
	}
}

func hasMoney(r *Row) bool { return !r.Unreadable && (r.Wager != 0 || r.Net != 0) }

// resolveCurrencies numbers the rows' currencies afresh, the commonest first. A row that has no money takes its table's.
func (h *History) resolveCurrencies(general string) {
	usual := map[uint32]string{}
	allGeneral := true
	for _, t := range h.Tables {
		usual[t.Number] = cmp.Or(cell.CurrencyCode(t.House.Currency), general)
		allGeneral = allGeneral && usual[t.Number] == general
	}
	if len(h.Currencies) == 1 && allGeneral {
		h.Currencies[0] = general
		return
	}
	uses := map[signUse]int{}
	h.eachSign(func(_ *Table, row *Row, use signUse) {
		if hasMoney(row) {
			uses[use]++
		}
	})
	// The amounts that have some sign are settled first, so that those with none can go by them.
	written := newCurrencySurvey(usual, uses, func(use signUse) string { return use.sign })
	meanings := map[signUse]string{}
	signed := newCurrencySurvey(usual, uses, func(use signUse) string {
		if use.sign != "" {
			meanings[use] = written.meaningOf(use)
		}
		return meanings[use]
	})
	resolved := newCurrencySurvey(usual, uses, func(use signUse) string {
		if use.sign == "" {
			meanings[use] = signed.meaningOf(use)
		}
		return meanings[use]
	})

	codes := commonestFirst(resolved.all)
	numberOf := func(code string) uint8 { return uint8(slices.Index(codes, code)) }
	for _, t := range h.Tables {
		if own := resolved.byTable[t.Number]; usual[t.Number] != "" && own[usual[t.Number]] > 0 {
			t.Currency = numberOf(usual[t.Number])
		} else if own != nil {
			t.Currency = numberOf(commonestFirst(own)[0])
		}
	}
	h.eachSign(func(t *Table, row *Row, use signUse) {
		row.Currency = t.Currency
		if hasMoney(row) {
			row.Currency = numberOf(meanings[use])
		}
	})
	h.Currencies = codes
	h.noteVagueCurrencies(written.tookOthersSigns || signed.tookOthersSigns)
}

// commonestFirst has one sign at least.
func commonestFirst(rows map[string]int) []string {
	if len(rows) == 0 {
		return []string{""}
	}
	return slices.SortedFunc(maps.Keys(rows), func(a, b string) int { return cmp.Or(rows[b]-rows[a], cmp.Compare(a, b)) })
}

func (h *History) noteVagueCurrencies(tookOthersSigns bool) {
	if tookOthersSigns {
		h.Notef("Amounts that do not show their currency were taken to be in the only one that their table, or the history, has.")
	}
	if len(h.Currencies) > 1 && slices.ContainsFunc(h.Currencies, isVague) {
		h.Notef("Some amounts do not show which currency they are in, and are added up apart. --currency says which it is.")
	}
}
