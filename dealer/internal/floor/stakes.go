package floor

import (
	"context"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// A standing is who sat where before a step, and which of them had a stake from the wallet.
type standing struct {
	listing      *pb.Table
	accounts     [table.MaxSeats + 1]string
	walletStakes []string
}

func standingOf(state *table.State) standing {
	was := standing{listing: state.Listing(), accounts: state.Accounts()}
	for _, account := range was.accounts {
		if ledger.IsWalletPlayer(account) && state.Staked(account) > 0 {
			was.walletStakes = append(was.walletStakes, account)
		}
	}
	return was
}

// without returns the accounts in one list that are not in another.
func without(accounts, others []string) (rest []string) {
	for _, account := range accounts {
		if account != "" && !slices.Contains(others, account) {
			rest = append(rest, account)
		}
	}
	return rest
}

// A needsDebit is the error for a command that the table would take, once this debit has been made at the wallet.
type needsDebit struct{ *pb.Debit }

func (needsDebit) Error() string { return "the stake has not been taken from the wallet" }

// bookWallet adds to an append the debit that it stakes, and a credit for each stake that it closes.
func (was standing) bookWallet(a *store.Append, state *table.State, request *request) error {
	for _, account := range was.walletStakes {
		if state.Staked(account) == 0 {
			a.Credits = append(a.Credits, ledger.Posting{Account: account, Cents: a.Transaction.Gain(account)})
		}
	}
	for _, posting := range a.Transaction {
		switch {
		case posting.Cents > 0 || !ledger.IsWalletPlayer(posting.Account):
		case request == nil || request.debit == nil:
			return needsDebit{
				&pb.Debit{
					AccountId: posting.Account, TableId: a.TableID, Game: was.listing.GetGame(), Round: a.Round,
					AmountCents: -posting.Cents,
				},
			}
		case request.debit.GetAmountCents() != -posting.Cents:
			return store.ErrDebitClosed
		default:
			a.Debit = request.debit
		}
	}
	return nil
}

// InPlay is what an account has staked on matches that are not over.
func (f *Floor) InPlay(ctx context.Context, account string) (cents int64, err error) {
	err = f.atSeats(ctx, account, func(l *live) error {
		err := l.catchUp(ctx)
		if err == nil {
			cents += l.state.Staked(account)
		}
		return err
	})
	return cents, err
}

// atSeats works on each table where an account has a seat, even after one has failed, and returns the first failure.
func (f *Floor) atSeats(ctx context.Context, account string, work func(*live) error) error {
	ids, err := f.Store.SeatsOf(ctx, account)
	if err != nil {
		return err
	}
	var firstFailure error
	for _, id := range ids {
		if err := f.with(ctx, id, work); err != nil && firstFailure == nil {
			firstFailure = err
		}
	}
	return firstFailure
}
