package reconcile

import (
	"cmp"
	"encoding/json"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

// A Difference is one debit on which the wallet and the dealer do not agree.
type Difference struct {
	Kind string `json:"kind"`
	// Message says what each side has, in plain words.
	Message string `json:"message"`
	DebitID string `json:"debit_id"`
	Player  string `json:"player"`
	// Currency is given if the dealer has several, and it is known.
	Currency string `json:"currency,omitempty"`
	// Line and Sheet say where the statement has it, if it does.
	Line  int    `json:"line,omitempty"`
	Sheet string `json:"sheet,omitempty"`
	// Remedy is what [Result.Apply] does about it. Without one, it is for a person to look into.
	Remedy string `json:"remedy,omitempty"`
}

// The kinds of difference.
const (
	InDoubt       = "in-doubt"      // it was open in the backup that the store was restored from
	Unknown       = "unknown"       // the dealer has never heard of it
	Missing       = "missing"       // the statement lacks something that the wallet said yes to
	Mismatch      = "mismatch"      // the two have another player, amount or outcome
	Contradiction = "contradiction" // the statement is at odds with itself
)

// The remedies.
const (
	Book     = "book"
	RollBack = "roll-back"
)

// maxListed is the most differences that a result lists, of those with a remedy and of those without. Its totals count them all.
const maxListed = 10_000

// Totals sum up some differences.
type Totals struct {
	// Booked debits were closed by the wallet, and Hold is their stakes less what the wallet paid back.
	Booked int          `json:"booked"`
	Hold   paigow.Cents `json:"hold_cents"`
	// RolledBack debits were open, and Returned is their stakes.
	RolledBack int          `json:"rolled_back"`
	Returned   paigow.Cents `json:"returned_cents"`

	// countsOnly is for the debits of several currencies, whose amounts are not added up.
	countsOnly bool
}

// MarshalJSON leaves out the amounts of several currencies.
func (t Totals) MarshalJSON() ([]byte, error) {
	if t.countsOnly {
		return json.Marshal(map[string]int{"booked": t.Booked, "rolled_back": t.RolledBack})
	}
	type withAmounts Totals
	return json.Marshal(withAmounts(t))
}

// InCurrency is a result's totals in one currency.
type InCurrency struct {
	Currency string `json:"currency"`
	ToSettle Totals `json:"to_settle"`
	Settled  Totals `json:"settled"`
}

// Count is the number of debits.
func (t Totals) Count() int { return t.Booked + t.RolledBack }

func (t *Totals) add(f *fix) {
	switch f.outcome {
	case pb.StakeOutcome_STAKE_OUTCOME_OPEN:
		t.RolledBack++
		t.Returned += f.amount
	case pb.StakeOutcome_STAKE_OUTCOME_CREDITED:
		t.Booked++
		t.Hold += f.amount - f.credit
	default:
		t.Booked++
	}
	if t.countsOnly {
		t.Hold = 0
		t.Returned = 0
	}
}

// A Result is how a statement compares with a dealer's books.
type Result struct {
	// Rows counts the statement's transactions, and SHA256 is of its file, as the house log has it.
	Rows   int    `json:"rows"`
	SHA256 string `json:"sha256"`
	// Differences are those that stand, and Count is how many do. Those with no remedy come first.
	Differences []Difference `json:"differences"`
	Count       int          `json:"difference_count"`
	// ToSettle sums up those that have a remedy, and Settled those that [Result.Apply] has settled.
	ToSettle Totals   `json:"to_settle"`
	Settled  Totals   `json:"settled"`
	Notes    []string `json:"notes"`
	// For a dealer with several currencies, ToSettle and Settled only count, and Currencies has the amounts.
	Currencies []*InCurrency `json:"currencies,omitempty"`
	// Uncompared are the currencies that the dealer has debits in, and the statement is not of.
	Uncompared []string `json:"uncompared_currencies,omitempty"`

	// codes are the dealer's currencies, its own first, and totals has their amounts.
	codes     []string
	totals    []*InCurrency
	statement *Statement
	fixes     []*fix
	// listed has the first of the differences with no remedy, and reported counts them all.
	listed   []Difference
	reported int
}

// Totals has the amounts in each of the dealer's currencies, whether there is one or several.
func (r *Result) Totals() []*InCurrency { return r.totals }

func (r *Result) inCurrency(code string) *InCurrency {
	for _, totals := range r.totals {
		if totals.Currency == code {
			return totals
		}
	}
	r.totals = append(r.totals, &InCurrency{Currency: code})
	return r.totals[len(r.totals)-1]
}

// report adds a difference that has no remedy.
func (r *Result) report(d Difference) {
	r.reported++
	if len(r.listed) < maxListed {
		r.listed = append(r.listed, d)
	}
}

func (r *Result) difference(kind, debitID, player, currency string, at place, message string) Difference {
	d := Difference{Kind: kind, Message: message, DebitID: debitID, Player: player, Line: int(at.line)}
	if r.hasSeveral() {
		d.Currency = currency
	}
	if at.line != 0 {
		d.Sheet = r.statement.sheets[at.sheet]
	}
	return d
}

// sumUp fills in the exported fields.
func (r *Result) sumUp() {
	slices.SortStableFunc(r.listed, func(a, b Difference) int { return cmp.Or(cmp.Compare(a.Sheet, b.Sheet), a.Line-b.Line) })
	r.Differences = append([]Difference{}, r.listed...)
	r.Count = r.reported + len(r.fixes)
	r.ToSettle = Totals{countsOnly: r.hasSeveral()}
	r.Settled.countsOnly = r.hasSeveral()
	for _, code := range r.codes {
		r.inCurrency(code).ToSettle = Totals{}
	}
	if r.hasSeveral() {
		r.Currencies = r.totals
	}
	for i, f := range r.fixes {
		r.ToSettle.add(f)
		r.inCurrency(f.currency).ToSettle.add(f)
		if i < maxListed {
			r.Differences = append(r.Differences, r.describe(f))
		}
	}
}
