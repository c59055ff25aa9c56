package wallettest

import (
	"bytes"
	"encoding/csv"

	"github.com/paigow/paigow/paigow"
)

// move changes a player's balance, and notes it for the statement.
func (w *Wallet) move(call Call, debitID string, gain int64) {
	w.gains[call.Player] += gain
	w.booked = append(w.booked, []string{call.TransactionID, call.Name, call.Player, paigow.Cents(max(gain, -gain)).String(), debitID})
}

// Statement is all that the wallet has booked, as CSV.
func (w *Wallet) Statement() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	text := bytes.NewBufferString("transaction_id,kind,player,amount,debit_id\n")
	if err := csv.NewWriter(text).WriteAll(w.booked); err != nil {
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

// Gains is what all the players have won since the start.
func (w *Wallet) Gains() (cents int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, gain := range w.gains {
		cents += gain
	}
	return cents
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
