package ledger

import (
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A debit from the operator's wallet passes through its player's account on its way to
// escrow, and what they get back stays there until the wallet has taken the credit.
// So that account's balance is what is owed to the wallet.

// walletLetter begins the id of such an account.
const walletLetter = "w"

// IsWalletPlayer reports whether an account plays from the wallet.
func IsWalletPlayer(id string) bool { return strings.HasPrefix(id, walletLetter+"-") }

// WalletAccount is the id of the account on the other side of a table's debits and credits.
func WalletAccount(tableID string) string { return "wallet." + tableID }

// OfWallet is the transaction for a debit or, with negative cents, for a credit that the wallet has taken.
func OfWallet(tableID, player string, cents int64) Transaction {
	return merge([]Posting{{player, cents}, {WalletAccount(tableID), -cents}})
}

// Restored is [Book.Restored] for the store's own currency. No table's id can start so.
const Restored = "_restored"

// OfClosing is the transaction that takes what the journal paid for a debit on to the wallet. There is none until the debit is closed.
//
// A debit that was in doubt is closed for its stake, and what a credit paid beyond that is [OfLostRound].
// The journal paid the stake too, unless a table that had stopped finished the round after all.
func OfClosing(d *pb.Debit) Transaction {
	closed := d.GetState() == pb.DebitState_DEBIT_STATE_CREDITED || d.GetState() == pb.DebitState_DEBIT_STATE_ROLLED_BACK
	paid, stake := d.GetCreditCents(), d.GetAmountCents()
	switch {
	case !closed || d.GetClosedSequence() == 0:
		return nil
	case d.GetReconciliation() == nil:
		return OfWallet(d.GetTableId(), d.GetAccountId(), -paid)
	default:
		bank := BookOf(d.GetAccountId()).RestoredBank()
		return merge([]Posting{{d.GetAccountId(), -paid}, {WalletAccount(d.GetTableId()), stake}, {bank, paid - stake}})
	}
}

// OfLostRound is the two transactions for what the wallet says that a player gained in a round that a restore lost.
func OfLostRound(player string, gain int64) (result, toWallet Transaction) {
	book := BookOf(player)
	return merge([]Posting{{player, gain}, {book.RestoredBank(), -gain}}), OfWallet(book.Restored(), player, -gain)
}
