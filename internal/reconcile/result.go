package reconcile

import (
	"cmp"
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

	statement *Statement
	fixes     []*fix
	// listed has the first of the differences with no remedy, and reported counts them all.
	listed   []Difference
	reported int
}

// report adds a difference that has no remedy.
func (r *Result) report(d Difference) {
	r.reported++
	if len(r.listed) < maxListed {
		r.listed = append(r.listed, d)
	}
}

func (r *Result) difference(kind, debitID, player string, at place, message string) Difference {
	d := Difference{Kind: kind, Message: message, DebitID: debitID, Player: player, Line: int(at.line)}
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
	r.ToSettle = Totals{}
	for i, f := range r.fixes {
		r.ToSettle.add(f)
		if i < maxListed {
			r.Differences = append(r.Differences, r.describe(f))
		}
	}
}
