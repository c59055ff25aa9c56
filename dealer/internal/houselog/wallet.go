package houselog

import (
	"strconv"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

// The actions on a debit. They are the steps that no table's journal has, so ordinary play makes none.
const (
	// WalletRollback is a rollback's coming to be owed, or being taken.
	WalletRollback  = "wallet.rollback"
	WalletDoubt     = "wallet.doubt"
	WalletReconcile = "wallet.reconcile"
	WalletSettle    = "wallet.settle"
	// WalletPaidTwice is the wallet's taking what had been settled by hand.
	WalletPaidTwice = "wallet.paid-twice"
)

// StateValue names a debit's state, such as "rollback owed".
func StateValue(state pb.DebitState) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(state.String(), "DEBIT_STATE_"), "_", " "))
}

// DebitValues are what the log holds of a debit. The credit is there once it has been paid.
func DebitValues(d *pb.Debit) Values {
	values := Values{"state": StateValue(d.GetState()), "stake": paigow.Cents(d.GetAmountCents()).String()}
	if d.GetRound() != 0 {
		values["round"] = strconv.FormatInt(d.GetRound(), 10)
	}
	if d.GetState() == pb.DebitState_DEBIT_STATE_CREDITED {
		credit := d.GetCreditCents()
		if d.GetReconciliation() != nil {
			credit = d.GetReconciliation().GetCreditCents()
		}
		values["credit"] = paigow.Cents(credit).String()
	}
	return values
}

// OfDebit is a debit's step from one state to the next. The old one may be nil.
func OfDebit(action string, old, next *pb.Debit, author string, at time.Time) *Change {
	c := New(action, next.GetId(), author, at.Truncate(time.Microsecond))
	c.AccountId, c.TableId = next.GetAccountId(), next.GetTableId()
	c.After = DebitValues(next)
	if old != nil {
		c.Before = Values{"state": StateValue(old.GetState())}
	}
	return c
}
