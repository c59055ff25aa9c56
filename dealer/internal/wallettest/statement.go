package wallettest

import (
	"bytes"
	"encoding/csv"

	"github.com/paigow/paigow/paigow"
)

// move changes a player's balance, and notes it for the statement.
func (w *Wallet) move(call Call, debitID string, gain int64) {
	w.gains[call.purse()] += gain
	amount := paigow.Cents(max(gain, -gain)).String()
	w.booked = append(w.booked, []string{call.TransactionID, call.Name, call.Player, amount, debitID, call.Currency})
}

// Statement is all that the wallet has booked, as CSV. It names the currency only if there are several.
func (w *Wallet) Statement() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	rows := append([][]string{{"transaction_id", "kind", "player", "amount", "debit_id", "currency"}}, w.booked...)
	if len(w.gainsByCurrency()) < 2 {
		for i, row := range rows {
			rows[i] = row[:len(row)-1]
		}
	}
	text := &bytes.Buffer{}
	if err := csv.NewWriter(text).WriteAll(rows); err != nil {
		w.t.Error(err)
	}
	return text.String()
}

// AllowClosingAgain lets a rollback come for a debit that was credited. It moves nothing, as the contract says.
func (w *Wallet) AllowClosingAgain() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closingAgain = true
}

// Gains is what all the players have won since the start, by currency.
func (w *Wallet) Gains() map[string]int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.gainsByCurrency()
}

func (w *Wallet) gainsByCurrency() map[string]int64 {
	gains := map[string]int64{}
	for of, gain := range w.gains {
		gains[of.currency] += gain
	}
	return gains
}

// Idle reports whether no call is being served.
func (w *Wallet) Idle() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.busy == 0
}

func (w *Wallet) countBusy(more int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.busy += more
}
