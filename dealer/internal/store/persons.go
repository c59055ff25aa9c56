package store

import (
	"context"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// A person is all the accounts that have one external id: one for each book that they have used.
// The accounts share a name, and are suspended and erased together.

// readPerson reads a person's accounts to act on, with that of the store's own currency first. It refuses if one has been altered.
func (s *Store) readPerson(ctx context.Context, q Querier, externalID string) (accounts []*pb.Account, _ error) {
	rows, err := collect(ctx, q, s.scanAccountRow, s.selectAccounts()+`WHERE external_id = $1 ORDER BY book`, externalID)
	for _, row := range rows {
		if err := s.checkTrusted(row); err != nil {
			return nil, err
		}
		accounts = append(accounts, row.Account)
	}
	return accounts, err
}

// lockPerson is [Store.readPerson] for a change to all the accounts, or to open another. One that is opened
// while it waits for a lock is found by looking again, and no more can be opened after that.
func (s *Store) lockPerson(ctx context.Context, q Querier, externalID string) ([]*pb.Account, error) {
	for locked := []string(nil); ; {
		ids, err := collect(ctx, q, scanValue[string], `SELECT id FROM accounts WHERE external_id = $1 ORDER BY id`, externalID)
		if err != nil {
			return nil, err
		}
		if slices.Equal(ids, locked) {
			return s.readPerson(ctx, q, externalID)
		}
		for _, id := range ids {
			if err := exec(ctx, q, lockAccount, id); err != nil {
				return nil, err
			}
		}
		locked = ids
	}
}

// lockPersonOf locks a player's account with the others of the same person, and returns them all.
func (s *Store) lockPersonOf(ctx context.Context, q Querier, id string) ([]*pb.Account, error) {
	account, err := s.findPlayer(ctx, q, id)
	if err != nil {
		return nil, err
	}
	if account.GetExternalId() != "" {
		// None is left if they were erased meanwhile.
		if accounts, err := s.lockPerson(ctx, q, account.GetExternalId()); err != nil || len(accounts) > 0 {
			return accounts, err
		}
	}
	if err := exec(ctx, q, lockAccount, id); err != nil {
		return nil, err
	}
	account, err = s.findPlayer(ctx, q, id)
	return []*pb.Account{account}, err
}

// accountIn is the one of a person's accounts that is in a book, or nil.
func accountIn(book ledger.Book, person []*pb.Account) *pb.Account {
	for _, account := range person {
		if ledger.BookOf(account.GetId()) == book {
			return account
		}
	}
	return nil
}

// findOrOpen gives the account that a person has in a new account's book. If they have none it opens the new one,
// with their name and any suspension of theirs.
func (s *Store) findOrOpen(ctx context.Context, q Querier, fresh *pb.Account, author string) (_ *pb.Account, opened bool, err error) {
	book := ledger.BookOf(fresh.GetId())
	var person []*pb.Account
	if fresh.GetExternalId() != "" {
		if person, err = s.lockPerson(ctx, q, fresh.GetExternalId()); err != nil {
			return nil, false, err
		}
	}
	if account := accountIn(book, person); account != nil {
		return account, false, nil
	}
	account := &pb.Account{
		Id: fresh.GetId(), Kind: fresh.GetKind(), Name: fresh.GetName(), ExternalId: fresh.GetExternalId(),
		CreateTime: fresh.GetCreateTime(),
	}
	for _, other := range person {
		account.Name = other.GetName()
		account.Suspended = account.Suspended || other.GetSuspended()
	}
	s.describe(account, book)
	if opened, err = s.openAccount(ctx, q, account, author); err != nil || opened {
		return account, opened, err
	}

	// Another dealer has just opened the person's first account.
	if person, err = s.readPerson(ctx, q, fresh.GetExternalId()); err != nil {
		return nil, false, err
	}
	if account = accountIn(book, person); account == nil {
		return nil, false, refusal.Busy(refusal.Shortly, "the player's account has just been changed; send the same request again")
	}
	return account, false, nil
}

// AccountsOf lists the accounts of the person with an external id, with or without those of their demos.
func (s *Store) AccountsOf(ctx context.Context, externalID string, withDemos bool) (accounts []*pb.Account, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		accounts, err = s.readPerson(ctx, q, externalID)
		return err
	})
	return slices.DeleteFunc(accounts, func(a *pb.Account) bool { return a.GetDemo() && !withDemos }), err
}
