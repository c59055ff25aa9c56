package audit

import (
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
)

// A loggedDebit is what the house log says of a debit that was rolled back, put in doubt, reconciled or settled by hand.
// All but its account are hashes, which are 0 for what has not happened.
type loggedDebit struct {
	account                                            string
	stake, outcome, reconciled, settled, reason, taken uint64
}

func (h *houseAudit) hashStake(account, table string, values houselog.Values) uint64 {
	return h.hash(account, table, values["round"], values["stake"])
}

func (h *houseAudit) hashAct(author string, at *timestamppb.Timestamp) uint64 {
	if at == nil {
		return 0
	}
	return h.hash(author, houselog.TimeValue(at))
}

func (h *houseAudit) followDebit(c *houselog.Change) {
	logged, known := h.debits[c.GetSubject()]
	stake := h.hashStake(c.GetAccountId(), c.GetTableId(), c.GetAfter())
	if known && stake != logged.stake {
		h.fault(Altered, logged.account, "change %d found %s with another player or stake than the house log had left it with",
			c.GetNumber(), c.GetSubject())
	}
	logged.account, logged.stake = c.GetAccountId(), stake
	logged.outcome = h.hash(c.GetAfter()["state"], c.GetAfter()["credit"])
	act := h.hashAct(houselog.AuthorOf(c.Change), c.GetTime())
	switch c.GetAction() {
	case houselog.WalletReconcile:
		logged.reconciled = act
	case houselog.WalletSettle:
		logged.settled = act
		logged.reason = h.hash(c.Personal.GetAfter()["reason"])
	case houselog.WalletPaidTwice:
		logged.taken = act
	}
	h.debits[c.GetSubject()] = logged
}

func (h *houseAudit) checkDebit(debit *pb.Debit) {
	id := debit.GetId()
	account := debit.GetAccountId()
	state := debit.GetState()
	settlement := debit.GetHandSettlement()
	reconciliation := debit.GetReconciliation()
	logged, isLogged := h.debits[id]
	delete(h.debits, id)
	if !isLogged {
		needsLog := state == pb.DebitState_DEBIT_STATE_ROLLBACK_OWED || state == pb.DebitState_DEBIT_STATE_IN_DOUBT
		if h.hasLog() && (needsLog || settlement != nil || reconciliation != nil) {
			h.fault(Unlogged, account, "%s is %s, and the house log does not say how it came to be", id, houselog.StateValue(state))
		}
		return
	}
	switch values := houselog.DebitValues(debit); {
	case logged.stake != h.hashStake(account, debit.GetTableId(), values):
		h.fault(Altered, logged.account, "%s has another account, table, round or stake than the house log gives it", id)
	case logged.outcome != h.hash(values["state"], values["credit"]):
		h.fault(Altered, account, "%s is %s, and the house log gives it another state or credit", id, values["state"])
	case logged.reconciled != h.hashAct(reconciliation.GetAuthor(), reconciliation.GetTime()):
		h.fault(Altered, account, "%s was not reconciled as the house log has it", id)
	case logged.settled != h.hashAct(settlement.GetAuthor(), settlement.GetTime()),
		logged.taken != h.hashAct(houselog.ByDealer, settlement.GetTakenTime()),
		settlement != nil && logged.reason != h.hash(settlement.GetReason()) && !h.isErased(account):
		h.fault(Altered, account, "%s was not settled by hand as the house log has it", id)
	}
}

func (h *houseAudit) endDebits() {
	for _, id := range sortedKeys(h.debits) {
		h.fault(Altered, h.debits[id].account, "the house log has %s, and the store does not", id)
	}
}
