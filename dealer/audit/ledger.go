package audit

import (
	"fmt"
	"maps"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/paigow"
)

// checkPostings compares an entry's postings with the money that it says it moved.
func (t *tableAudit) checkPostings(stored *pb.StoredEntry, movements []*pb.Movement) {
	if len(movements)+len(stored.GetPostings())+len(stored.GetDebits()) == 0 {
		return
	}
	round := t.round
	if stored.GetEntry() == nil && len(stored.GetPostings()) > 0 {
		round = stored.GetPostings()[0].GetRound()
	}
	due, err := ledger.OfMovements(t.id, movements, func(position int) string {
		if position < 1 || position >= len(t.accounts) {
			return ""
		}
		return t.accounts[position]
	})
	if err != nil {
		t.add(findingf(Ledger, "entry %d: %v", stored.GetSequence(), err), t.id, round)
	}
	for _, fault := range t.reconcile(numbered{"entry", stored.GetSequence()}, due, stored.GetPostings()) {
		t.add(fault, t.id, round)
	}
	for _, posting := range due {
		if ledger.IsPlayer(posting.Account) && posting.Account != "" && ledger.BookOf(posting.Account) != t.book {
			message := fmt.Sprintf("entry %d moves money between the table and a player who has other money", stored.GetSequence())
			t.add(ledgerFault(posting.Account, posting.Cents, message), t.id, round)
		}
	}
	for _, movement := range movements {
		if movement.GetPurse() == pb.Purse_PURSE_ESCROW {
			t.escrow += movement.GetCents()
		}
	}
	movesWalletMoney := slices.ContainsFunc(due, func(p ledger.Posting) bool { return ledger.IsWalletPlayer(p.Account) })
	if len(t.staked)+len(stored.GetDebits()) > 0 || movesWalletMoney {
		t.checkDebits(stored, due)
	}
}

func (a *auditor) checkTransfer(stored *pb.StoredTransfer) {
	transfer := stored.GetTransfer()
	due, err := ledger.OfTransfer(transfer)
	if err != nil {
		fault := findingf(Ledger, "transfer %d is missing, or is not one that a dealer would make", transfer.GetId())
		fault.Account = transfer.GetAccountId()
		a.add(fault, "", 0)
	}
	for _, posting := range stored.GetPostings() {
		if err == nil && (posting.GetRound() != 0 || !sameTime(posting.GetTime(), transfer.GetCreateTime())) {
			message := fmt.Sprintf("a posting of transfer %d has another time, or a round", transfer.GetId())
			a.add(ledgerFault(posting.GetAccountId(), 0, message), "", 0)
		}
	}
	for _, fault := range a.reconcile(numbered{"transfer", transfer.GetId()}, due, stored.GetPostings()) {
		a.add(fault, "", 0)
	}
}

// A numbered is an entry or a transfer. It is put into words only if it has a fault.
type numbered struct {
	what   string
	number int64
}

func (n numbered) String() string { return fmt.Sprint(n.what, " ", n.number) }

// reconcile adds postings to the balances, and returns a fault for each account that did not get what was due.
func (a *auditor) reconcile(origin any, due ledger.Transaction, postings []*pb.Posting) (faults []*Finding) {
	for _, posting := range postings {
		a.balances[posting.GetAccountId()] += posting.GetCents()
	}
	if slices.EqualFunc(due, postings, func(due ledger.Posting, posting *pb.Posting) bool {
		return due.Account == posting.GetAccountId() && due.Cents == posting.GetCents()
	}) {
		return nil
	}

	type sums struct{ due, posted int64 }
	accounts := map[string]sums{}
	for _, posting := range due {
		accounts[posting.Account] = sums{due: posting.Cents}
	}
	for _, posting := range postings {
		sum := accounts[posting.GetAccountId()]
		accounts[posting.GetAccountId()] = sums{sum.due, sum.posted + posting.GetCents()}
	}
	for _, account := range sortedKeys(accounts) {
		if sum := accounts[account]; sum.due != sum.posted {
			message := fmt.Sprintf("%s posts %s, and should post %s", origin, paigow.Cents(sum.posted), paigow.Cents(sum.due))
			faults = append(faults, ledgerFault(account, sum.posted-sum.due, message))
		}
	}
	return faults
}

func (a *auditor) checkAccount(account *pb.Account) {
	id, balance := account.GetId(), account.GetBalanceCents()
	posted, owed := a.balances[id], a.wallet.owed[id]
	fail := func(difference int64, format string, args ...any) {
		a.add(ledgerFault(id, difference, fmt.Sprintf(format, args...)), "", 0)
	}
	switch {
	case posted != balance:
		fail(balance-posted, "the balance is %s, and the postings sum to %s", paigow.Cents(balance), paigow.Cents(posted))
	case balance < 0 && account.GetKind() == pb.AccountKind_ACCOUNT_KIND_PLAYER:
		fail(balance, "the player is overdrawn, at %s", paigow.Cents(balance))
	case ledger.IsWalletPlayer(id) && balance != owed:
		fail(balance-owed, "the wallet is owed %s, and the credits waiting to be sent come to %s",
			paigow.Cents(balance), paigow.Cents(owed))
	}
	a.checkDebited(account)
	delete(a.balances, id)
	a.report.Accounts++
}

func (a *auditor) endAccounts() {
	a.endDebited()
	for _, id := range sortedKeys(a.balances) {
		a.add(ledgerFault(id, a.balances[id], "the account has postings, and is gone"), "", 0)
	}
}

func ledgerFault(account string, difference int64, message string) *Finding {
	return &Finding{Kind: Ledger, Account: account, Message: message, DifferenceCents: max(difference, -difference)}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
