package ledger

import (
	"crypto/rand"
	"strings"
)

// A debit from the operator's wallet passes through its player's account on its way to
// escrow, and what they get back stays there until the wallet has taken the credit.
// So that account's balance is what is owed to the wallet.

const walletPlayerPrefix = "w-"

// NewWalletPlayerID draws the id of a new account that plays from the wallet.
func NewWalletPlayerID() string { return walletPlayerPrefix + strings.ToLower(rand.Text()[:16]) }

// IsWalletPlayer reports whether an account plays from the wallet.
func IsWalletPlayer(id string) bool { return strings.HasPrefix(id, walletPlayerPrefix) }

// WalletAccount is the id of the account on the other side of a table's debits and credits.
func WalletAccount(tableID string) string { return "wallet." + tableID }

// OfWallet is the transaction for a debit or, with negative cents, for a credit that the wallet has taken.
func OfWallet(tableID, player string, cents int64) Transaction {
	return merge([]Posting{{player, cents}, {WalletAccount(tableID), -cents}})
}
