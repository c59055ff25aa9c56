// Package wallet takes stakes from an operator's wallet, and sends it what it is owed.
// It is never called with a table's lock held, or inside a transaction.
//
// So a move is tried once to find its stake, the table is let go for the debit, and
// the move is tried again.
//
// # The states of a debit
//
// One row follows each stake. Each step names the state before it, so of two steps
// that race only one is taken.
//
//   - Asked: the row is written before the debit is sent. The request's hash is unique,
//     so a request that is sent again finds the row, unless it is being rolled back.
//   - Refused: the wallet answered 402, and the debit was sent only once.
//   - Staked: the wallet accepted it. This is written with the entry that stakes it, which
//     posts the money from wallet.TABLE through the player to escrow.
//   - Credit owed: this is written with the entry that settles or returns the stake, which
//     posts from escrow to the player.
//   - Credited: the wallet accepted the credit, or it was settled by hand. That posts from
//     the player to wallet.TABLE.
//   - Rollback owed, and then rolled back: the debit was not staked. Its dealer says so at
//     once, or any dealer does 5 s after the wallet's timeout.
//   - In doubt: a restore found it asked or staked, and posted any stake from escrow to the
//     player. Nothing is sent for it.
//
// Reconciling takes a debit out of doubt, and writes the row of one that came after the
// backup. It posts the stake to wallet.TABLE. What a credit paid beyond the stake goes
// from bank._restored through the player to wallet._restored.
//
// # Sending each call once
//
// A debit's id is random, and its credit's and its rollback's follow from it. No id ever
// carries two bodies. A credit that a backup owes has its amount already, and is sent as
// usual. For any other debit a restored store sends only a rollback, which has no amount.
//
// A dealer claims a credit or a rollback before sending it, for a second more than the
// wallet's timeout, and makes no call once its claim has run out. Settling by hand is
// refused during a claim.
//
// # Altered rows
//
// The row has the external id that was debited, and the credit goes there. While the debit
// is open, a MAC covers its state and all that the wallet is sent. Nothing is sent for a
// row whose MAC is wrong, or that is an earlier copy of itself.
//
// An audit needs no key to find such a row. It holds a staked debit to the journal, and
// every debit's player to its account. The house log has the steps that no journal does:
// a rollback, a doubt, a reconciliation and a settlement by hand.
package wallet
