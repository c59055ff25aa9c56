package store

import (
	"context"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// ReadCurrency is for a store that is only read, which [Store.Establish] does not tell its currency.
func (s *Store) ReadCurrency(ctx context.Context) error {
	identity, err := s.Identity(ctx)
	s.currency = ledger.Currency(identity.Currency)
	return err
}

// Currency is the store's own.
func (s *Store) Currency() ledger.Currency { return s.currency }

// CurrencyOf is that of a player's account or a cashier.
func (s *Store) CurrencyOf(accountID string) ledger.Currency {
	return ledger.BookOf(accountID).Currency(s.currency)
}

// BookOf is the book that a table posts to.
func (s *Store) BookOf(table *pb.Table) ledger.Book {
	return ledger.BookIn(s.currency, ledger.Currency(table.GetCurrency()), table.GetDemo())
}

// Currencies lists the store's own currency, and then that of any table in another. Each has a cashier, which opens with its first table.
func (s *Store) Currencies(ctx context.Context) (currencies []ledger.Currency, _ error) {
	cashiers, err := readAll(ctx, s, scanValue[string], `SELECT id FROM accounts WHERE id >= $1 AND id < $2 ORDER BY id`,
		ledger.Cashier, ledger.Cashier+".")
	for _, id := range cashiers {
		if book := ledger.BookOf(id); !book.Demo {
			currencies = append(currencies, book.Currency(s.currency))
		}
	}
	return currencies, err
}

// Book finds the book for real play in a currency that a caller names. No currency is the store's own.
func (s *Store) Book(ctx context.Context, code string) (ledger.Book, error) {
	wanted := ledger.ParseCurrency(code)
	if wanted == "" || wanted == s.currency {
		return ledger.Book{}, nil
	}
	currencies, err := s.Currencies(ctx)
	if err != nil {
		return ledger.Book{}, err
	}
	if slices.Contains(currencies, wanted) {
		return ledger.Book{Other: wanted}, nil
	}
	names := make([]string, len(currencies))
	for i, currency := range currencies {
		names[i] = currency.String()
	}
	return ledger.Book{}, refusal.Invalid.Errorf("no table has the currency %.20q; this dealer has %s", code, strings.Join(names, ", "))
}
