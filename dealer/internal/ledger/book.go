package ledger

import (
	"crypto/rand"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A Book is a part of the ledger that sums to zero by itself, since no money ever passes between two.
// There is one for each currency, and one for the demos of each. The zero Book is the store's own currency.
//
// The id of a player's account or of a cashier says which book it is in, as "p-hkd-…" and "cashier-hkd" do.
type Book struct {
	// Other is the currency, unless that is the store's own.
	Other Currency
	Demo  bool
}

// BookIn is the book of a currency, in a store that has its own.
func BookIn(own, currency Currency, demo bool) Book {
	if currency == own {
		currency = ""
	}
	return Book{Other: currency, Demo: demo}
}

// Currency is the book's, in a store that has its own.
func (b Book) Currency(own Currency) Currency {
	if b.Other == "" {
		return own
	}
	return b.Other
}

const demoTag = "-demo"

// Tag is how ids and the store name the book: "", "-hkd", "-demo" or "-demo-hkd".
func (b Book) Tag() (tag string) {
	if b.Demo {
		tag = demoTag
	}
	if b.Other != "" {
		tag += "-" + strings.ToLower(string(b.Other))
	}
	return tag
}

// BookTagged undoes [Book.Tag].
func BookTagged(tag string) Book {
	other, demo := strings.CutPrefix(tag, demoTag)
	return Book{Other: Currency(strings.ToUpper(strings.TrimPrefix(other, "-"))), Demo: demo}
}

// BookOf is the book of a player's account or a cashier. The id of a table's account does not say.
func BookOf(id string) Book {
	if tag, isCashier := strings.CutPrefix(id, Cashier); isCashier {
		return BookTagged(tag)
	}
	first, last := strings.Index(id, "-"), strings.LastIndex(id, "-")
	if first < 0 || IsTableAccount(id) {
		return Book{}
	}
	return BookTagged(id[first:last])
}

// NewPlayerID draws the id of a new player's account.
func (b Book) NewPlayerID() string { return b.newID("p") }

// NewWalletPlayerID draws the id of a new account that plays from the wallet.
func (b Book) NewWalletPlayerID() string { return b.newID(walletLetter) }

func (b Book) newID(letter string) string {
	return letter + b.Tag() + "-" + strings.ToLower(rand.Text()[:16])
}

// Cashier is the account on the other side of the book's transfers.
func (b Book) Cashier() string { return Cashier + b.Tag() }

// Restored stands in for the table of the book's rounds that a restore lost. It has a bank and a wallet account.
func (b Book) Restored() string { return Restored + b.Tag() }

// RestoredBank is the account of what the house won or lost in those rounds.
func (b Book) RestoredBank() string { return TableAccount(b.Restored(), pb.Purse_PURSE_BANK) }

// BookRestored undoes [Book.Restored].
func BookRestored(tableID string) (_ Book, isRestored bool) {
	tag, isRestored := strings.CutPrefix(tableID, Restored)
	return BookTagged(tag), isRestored
}
