package audit

import (
	"fmt"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/paigow"
)

// checkDebits holds the wallet's side to the journal: each stake has its debit, and the entry
// that settles or returns it leaves a credit of what it paid. Moved is what the entry moved.
func (t *tableAudit) checkDebits(stored *pb.StoredEntry, moved ledger.Transaction) {
	sequence := stored.GetSequence()
	for _, account := range sortedKeys(t.staked) {
		// A player who loses has no posting, but then the match is over and the escrow is empty.
		if paid := moved.Gain(account); paid > 0 || t.escrow == 0 {
			t.checkClosed(t.staked[account], sequence, paid)
			delete(t.staked, account)
		}
	}

	debited := map[string]int64{}
	for _, d := range stored.GetDebits() {
		debit := d.GetDebit()
		if debited[debit.GetAccountId()] != 0 || debit.GetAmountCents() <= 0 {
			t.walletFault(debit, debit.GetAmountCents(), "it is not the one debit that entry %d stakes", sequence)
		}
		if t.inForce != nil && (debit.GetRound() != t.round || debit.GetGame() != t.inForce.Message.GetGame()) {
			t.walletFault(debit, 0, "it is for round %d of %s, and was staked in round %d of %s",
				debit.GetRound(), debit.GetGame(), t.round, t.inForce.Message.GetGame())
		}
		t.staked[debit.GetAccountId()] = debit
		debited[debit.GetAccountId()] += debit.GetAmountCents()
		t.checkDebit(d)
	}
	for _, posting := range moved {
		if posting.Cents < 0 && ledger.IsWalletPlayer(posting.Account) {
			debited[posting.Account] += posting.Cents
		}
	}
	for _, account := range sortedKeys(debited) {
		if over := debited[account]; over != 0 {
			message := fmt.Sprintf("what entry %d stakes and what was taken from the wallet differ by %s", sequence, paigow.Cents(over))
			t.found(ledgerFault(account, over, message))
		}
	}
}

// checkClosed checks a debit whose stake an entry settles or returns.
func (t *tableAudit) checkClosed(debit *pb.Debit, sequence, paid int64) {
	state := debit.GetState()
	doubted := state == pb.DebitState_DEBIT_STATE_IN_DOUBT || debit.GetReconciliation() != nil
	hasCredit := state == pb.DebitState_DEBIT_STATE_CREDIT_OWED || state == pb.DebitState_DEBIT_STATE_CREDITED
	if debit.GetClosedSequence() != sequence || debit.GetCreditCents() != paid || !hasCredit && !doubted {
		t.walletFault(debit, paid-debit.GetCreditCents(), "entry %d closes it with %s, and its credit does not say so",
			sequence, paigow.Cents(paid))
	}
}

// endDebits checks that those which the journal leaves in play say so.
func (t *tableAudit) endDebits() {
	for _, account := range sortedKeys(t.staked) {
		debit := t.staked[account]
		if debit.GetState() != pb.DebitState_DEBIT_STATE_STAKED || debit.GetClosedSequence() != 0 || debit.GetCreditCents() != 0 {
			t.walletFault(debit, debit.GetAmountCents(), "its stake is still in play, and it does not say so")
		}
	}
}
