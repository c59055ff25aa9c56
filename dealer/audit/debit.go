package audit

import (
	"fmt"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/paigow"
)

// A walletAudit is what is known of the debits, until the accounts are reached.
type walletAudit struct {
	// owed are the sums of what the journal paid to each account, and the wallet has not yet taken.
	owed map[string]int64
	// debited has, for each account, one debit for each external id that its debits name.
	debited map[string]map[string]*pb.Debit
}

func newWalletAudit() walletAudit {
	return walletAudit{owed: map[string]int64{}, debited: map[string]map[string]*pb.Debit{}}
}

// checkUnstakedDebit checks a debit that no entry has.
func (a *auditor) checkUnstakedDebit(stored *pb.StoredDebit) {
	debit := stored.GetDebit()
	if debit.GetAccountId() == "" {
		a.walletFault(debit, 0, "it was settled by hand or reconciled, and it is gone")
		return
	}
	possible := []pb.DebitState{
		pb.DebitState_DEBIT_STATE_ASKED, pb.DebitState_DEBIT_STATE_REFUSED, pb.DebitState_DEBIT_STATE_IN_DOUBT,
		pb.DebitState_DEBIT_STATE_ROLLBACK_OWED, pb.DebitState_DEBIT_STATE_ROLLED_BACK,
	}
	saysStaked := debit.GetStakedSequence() != 0 || debit.GetClosedSequence() != 0 || debit.GetCreditCents() != 0
	if saysStaked || debit.GetReconciliation() == nil && !slices.Contains(possible, debit.GetState()) {
		a.walletFault(debit, debit.GetCreditCents(), "it says that it was staked or has a credit, and no entry staked it")
	}
	a.checkDebit(stored)
}

// checkDebit checks that a debit agrees with itself and with its postings.
func (a *auditor) checkDebit(stored *pb.StoredDebit) {
	debit := stored.GetDebit()
	state, account := debit.GetState(), debit.GetAccountId()
	isRollback := state == pb.DebitState_DEBIT_STATE_ROLLBACK_OWED || state == pb.DebitState_DEBIT_STATE_ROLLED_BACK
	isOwed := state == pb.DebitState_DEBIT_STATE_ROLLBACK_OWED || state == pb.DebitState_DEBIT_STATE_CREDIT_OWED
	isClosed := state == pb.DebitState_DEBIT_STATE_ROLLED_BACK || state == pb.DebitState_DEBIT_STATE_CREDITED
	switch r := debit.GetReconciliation(); {
	case (isOwed || state == pb.DebitState_DEBIT_STATE_ASKED) && debit.GetRetryTime() == nil:
		a.walletFault(debit, debit.GetCreditCents(), "it has no time to be sent at, so it would stay open for good")
	case debit.GetHandSettlement() != nil && !isClosed:
		a.walletFault(debit, debit.GetCreditCents(), "it was settled by hand, and is open again")
	case r != nil && (r.CreditCents == nil && !isRollback || r.CreditCents != nil && state != pb.DebitState_DEBIT_STATE_CREDITED):
		a.walletFault(debit, debit.GetAmountCents(), "it is not in the state that it was reconciled to")
	}
	if !isClosed {
		a.wallet.owed[account] += debit.GetCreditCents()
	}
	if a.wallet.debited[account] == nil {
		a.wallet.debited[account] = map[string]*pb.Debit{}
	}
	a.wallet.debited[account][debit.GetExternalId()] = debit
	a.checkDebitPostings(stored)
	a.house.checkDebit(debit)
}

func (a *auditor) checkDebitPostings(stored *pb.StoredDebit) {
	debit := stored.GetDebit()
	var stake, lostResult, lostToWallet ledger.Transaction
	if debit.GetStakedSequence() != 0 {
		stake = ledger.OfWallet(debit.GetTableId(), debit.GetAccountId(), debit.GetAmountCents())
	}
	if r := debit.GetReconciliation(); r != nil && r.CreditCents != nil {
		lostResult, lostToWallet = ledger.OfLostRound(debit.GetAccountId(), r.GetCreditCents()-debit.GetAmountCents())
	}
	faults := slices.Concat(
		a.reconcile(debit.GetId(), stake, stored.GetDebitPostings()),
		a.reconcile("the credit of "+debit.GetId(), ledger.OfClosing(debit), stored.GetCreditPostings()),
		a.reconcile("the lost round of "+debit.GetId(), lostResult, stored.GetLostResultPostings()),
		a.reconcile("the lost credit of "+debit.GetId(), lostToWallet, stored.GetLostWalletPostings()))
	for _, fault := range faults {
		a.add(fault, debit.GetTableId(), debit.GetRound())
	}
}

func (a *auditor) checkStrayPosting(posting *pb.Posting) {
	a.balances[posting.GetAccountId()] += posting.GetCents()
	message := fmt.Sprintf("a posting of %s is for %s%s, which is no debit, entry or transfer that the store has",
		paigow.Cents(posting.GetCents()), posting.GetTableId(), posting.GetWalletTransactionId())
	a.add(ledgerFault(posting.GetAccountId(), posting.GetCents(), message), "", 0)
}

// checkDebited checks that an account's debits were all from its own player's wallet. Erasing leaves both with no external id.
func (a *auditor) checkDebited(account *pb.Account) {
	debits := a.wallet.debited[account.GetId()]
	for _, player := range sortedKeys(debits) {
		if player != account.GetExternalId() || !account.GetWallet() {
			a.walletFault(debits[player], 0, "it is for the player %q at the wallet, who is not this account's", player)
		}
	}
	delete(a.wallet.debited, account.GetId())
}

// endDebited reports the debits whose accounts were never reached.
func (a *auditor) endDebited() {
	for _, id := range sortedKeys(a.wallet.debited) {
		a.checkDebited(&pb.Account{Id: id})
	}
}

func (a *auditor) walletFault(debit *pb.Debit, difference int64, format string, args ...any) {
	message := debit.GetId() + ": " + fmt.Sprintf(format, args...)
	a.add(ledgerFault(debit.GetAccountId(), difference, message), debit.GetTableId(), debit.GetRound())
}
