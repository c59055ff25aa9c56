package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/internal/tableid"
	"github.com/paigow/paigow/paigow"
)

// Totals has the total in each of the store's currencies, whether there is one or several.
// What was mispaid is as the replay found it, in every game.
func (r *JournalReport) Totals() (totals []Summary) {
	all := r.Currencies
	if all == nil {
		all = []InCurrency{{r.Total.Currency, r.OverpaidCents, r.UnderpaidCents, r.Total}}
	}
	for _, c := range all {
		c.Total.OverpaidCents = c.OverpaidCents
		c.Total.UnderpaidCents = c.UnderpaidCents
		totals = append(totals, c.Total)
	}
	return totals
}

// CurrencyOf is that of one of the report's adjustments.
func (r *JournalReport) CurrencyOf(a Adjustment) string { return cmp.Or(a.Currency, r.Total.Currency) }

// MarshalJSON leaves out the amounts that would add up several currencies.
func (r *JournalReport) MarshalJSON() ([]byte, error) {
	type allFields JournalReport
	var shown any = (*allFields)(r)
	if r.Currencies != nil {
		shown = struct {
			*allFields
			Overpaid  *int64           `json:"overpaid_cents,omitempty"`
			Underpaid *int64           `json:"underpaid_cents,omitempty"`
			Total     map[string]int64 `json:"total"`
		}{allFields: (*allFields)(r), Total: map[string]int64{"rows": r.Total.Rows, "findings": r.Total.Findings}}
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(shown)
	return text.Bytes(), err
}

// currencyOfAccount is that of a player or a cashier.
func (j *journal) currencyOfAccount(id string) string {
	return words.Printable(string(ledger.BookOf(id).Currency(ledger.Currency(j.currency))))
}

func isOfDemo(f audit.Finding) bool { return tableid.IsDemo(f.Table) || ledger.BookOf(f.Account).Demo }

// currencyOfFinding is empty for a demo's play money, and in a store of several currencies if no money is at stake.
func (j *journal) currencyOfFinding(f audit.Finding) string {
	switch {
	case isOfDemo(f):
		return ""
	case len(j.otherCurrencies) > 0:
		return words.Printable(f.Currency)
	default:
		return words.Printable(cmp.Or(f.Currency, j.currency))
	}
}

// sumUpMoney gives a report its totals: those of the bets, and what its findings show to be mispaid, in each currency.
func (j *journal) sumUpMoney(r *JournalReport, bets []Summary) {
	var all []InCurrency
	in := func(code string) *InCurrency {
		i := slices.IndexFunc(all, func(c InCurrency) bool { return c.Currency == code })
		if i < 0 {
			i = len(all)
			all = append(all, InCurrency{Currency: code, Total: Summary{Currency: code}})
		}
		return &all[i]
	}
	in(j.currency)
	for _, code := range j.otherCurrencies {
		in(code)
	}
	for _, total := range bets {
		in(total.Currency).Total = total
	}
	for _, f := range r.Findings {
		switch {
		case isOfDemo(f) || f.DifferenceCents == 0:
		case f.Kind == audit.Overpaid:
			own := in(f.Currency)
			own.OverpaidCents = stats.Plus(own.OverpaidCents, paigow.Cents(f.DifferenceCents))
		case f.Kind == audit.Underpaid:
			own := in(f.Currency)
			own.UnderpaidCents = stats.Plus(own.UnderpaidCents, paigow.Cents(f.DifferenceCents))
		}
	}
	if len(all) == 1 {
		r.Total = all[0].Total
		r.OverpaidCents = all[0].OverpaidCents
		r.UnderpaidCents = all[0].UnderpaidCents
		return
	}
	r.Currencies = all
	for _, c := range all {
		r.Total.Rows += c.Total.Rows
		r.Total.Findings += c.Total.Findings
	}
	for i := range r.Adjustments {
		r.Adjustments[i].Currency = j.currencyOfAccount(r.Adjustments[i].Account)
	}
}
