package audit

import (
	"fmt"
	"slices"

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
		if debit, paid := t.staked[account], moved.Gain(account); paid > 0 || t.escrow == 0 {
			if debit.GetClosedSequence() != sequence || debit.GetCreditCents() != paid || !isClosed(debit) {
				t.walletFault(debit, paid-debit.GetCreditCents(), "entry %d closes it with %s, and its credit does not say so", sequence, paigow.Cents(paid))
			}
			delete(t.staked, account)
		}
	}

	debited := map[string]int64{}
	for _, d := range stored.GetDebits() {
		debit := d.GetDebit()
		t.staked[debit.GetAccountId()] = debit
		debited[debit.GetAccountId()] += debit.GetAmountCents()
		t.checkDebitPostings(d)
	}
	for _, posting := range moved {
		if posting.Cents < 0 && ledger.IsWalletPlayer(posting.Account) {
			debited[posting.Account] += posting.Cents
		}
	}
	for _, account := range sortedKeys(debited) {
		if over := debited[account]; over != 0 {
			t.found(ledgerFault(account, over, fmt.Sprintf("what entry %d stakes and what was taken from the wallet differ by %s", sequence, paigow.Cents(over))))
		}
	}
}

func isClosed(debit *pb.Debit) bool {
	return debit.GetState() == pb.DebitState_DEBIT_STATE_CREDIT_OWED || debit.GetState() == pb.DebitState_DEBIT_STATE_CREDITED
}

func (t *tableAudit) checkDebitPostings(stored *pb.StoredDebit) {
	debit, credited := stored.GetDebit(), int64(0)
	switch debit.GetState() {
	case pb.DebitState_DEBIT_STATE_CREDITED:
		credited = debit.GetCreditCents()
	case pb.DebitState_DEBIT_STATE_CREDIT_OWED:
		t.owed[debit.GetAccountId()] += debit.GetCreditCents()
	}
	faults := slices.Concat(
		t.reconcile(debit.GetId(), ledger.OfWallet(t.id, debit.GetAccountId(), debit.GetAmountCents()), stored.GetDebitPostings()),
		t.reconcile("the credit of "+debit.GetId(), ledger.OfWallet(t.id, debit.GetAccountId(), -credited), stored.GetCreditPostings()))
	for _, fault := range faults {
		t.add(fault, t.id, debit.GetRound())
	}
}

// endDebits checks that those which the journal leaves in play say so.
func (t *tableAudit) endDebits() {
	for _, account := range sortedKeys(t.staked) {
		if debit := t.staked[account]; debit.GetState() != pb.DebitState_DEBIT_STATE_STAKED {
			t.walletFault(debit, debit.GetAmountCents(), "its stake is still in play, and it does not say so")
		}
	}
}

func (t *tableAudit) walletFault(debit *pb.Debit, difference int64, format string, args ...any) {
	t.add(ledgerFault(debit.GetAccountId(), difference, debit.GetId()+": "+fmt.Sprintf(format, args...)), t.id, debit.GetRound())
}
