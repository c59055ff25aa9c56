package admin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

// addCurrency adds the flag that chooses among a person's accounts.
func (a *admin) addCurrency(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringVar(&a.currency, "currency", "", "of an external id's accounts, the one in the currency with this `code`")
	return cmd
}

// accounts finds an account by its id, or else all of a person's by their external id. It keeps to --currency, and gives one at least.
func (a *admin) accounts(ctx context.Context, id string) ([]*pb.Account, error) {
	found, err := a.Operator.GetAccount(ctx, &pb.GetAccountRequest{AccountId: id})
	all := []*pb.Account{found.GetAccount()}
	switch {
	case status.Code(err) == codes.PermissionDenied && a.currency == "":
		// A site's token cannot look accounts up, and can still end a session. Any other call will be refused in its turn.
		return []*pb.Account{{Id: id}}, nil
	case status.Code(err) == codes.NotFound && id != "":
		listed, listErr := a.Operator.ListAccounts(ctx, &pb.ListAccountsRequest{ExternalId: id})
		if listErr != nil {
			return nil, listErr
		}
		if all = listed.GetAccounts(); len(all) == 0 {
			return nil, err
		}
	case err != nil:
		return nil, err
	}
	if a.currency == "" {
		return all, nil
	}
	return inCurrency(id, all, strings.ToUpper(strings.TrimSpace(a.currency)))
}

func inCurrency(id string, all []*pb.Account, currency string) ([]*pb.Account, error) {
	i := slices.IndexFunc(all, func(account *pb.Account) bool { return account.GetCurrency() == currency })
	if i < 0 {
		return nil, cli.BadInput(fmt.Errorf("%s has no account in %.20q, only in %s", id, currency, currenciesOf(all)))
	}
	return all[i : i+1], nil
}

func currenciesOf(accounts []*pb.Account) string {
	var names []string
	for _, account := range accounts {
		names = append(names, moneyName(account.GetCurrency()))
	}
	return strings.Join(names, ", ")
}

// account is [admin.accounts] for a command that acts on just one, and so must not guess.
func (a *admin) account(ctx context.Context, id string) (*pb.Account, error) {
	all, err := a.accounts(ctx, id)
	if err != nil {
		return nil, err
	}
	if len(all) > 1 {
		return nil, cli.BadInput(fmt.Errorf("%s has an account in each of %s: choose one with --currency, or give the account's own id",
			id, currenciesOf(all)))
	}
	return all[0], nil
}

// An accountRun does a command's work on an account. Its args are those after the account.
type accountRun func(ctx context.Context, account *pb.Account, args []string) ([]proto.Message, error)

// onAccount makes a command whose first argument is one account.
func (a *admin) onAccount(use, short, example string, run accountRun) *cobra.Command {
	return a.addCurrency(a.command(use, short, example, func(ctx context.Context, args []string) ([]proto.Message, error) {
		account, err := a.account(ctx, args[0])
		if err != nil {
			return nil, err
		}
		return run(ctx, account, args[1:])
	}))
}

// onEachAccount makes a command that is run on every account that its first argument names.
func (a *admin) onEachAccount(use, short, example string, run accountRun) *cobra.Command {
	return a.addCurrency(a.command(use, short, example, func(ctx context.Context, args []string) ([]proto.Message, error) {
		return a.eachAccount(ctx, args[0], func(account *pb.Account) ([]proto.Message, error) { return run(ctx, account, args[1:]) })
	}))
}

// eachAccount gathers the items of every account that an id names. With an error, it gives those of the accounts before.
func (a *admin) eachAccount(
	ctx context.Context, id string, run func(*pb.Account) ([]proto.Message, error),
) (all []proto.Message, _ error) {
	accounts, err := a.accounts(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, account := range accounts {
		items, err := run(account)
		if err != nil {
			return nil, partlyDone{err, all}
		}
		all = append(all, items...)
	}
	return all, nil
}

// partlyDone is the error of a command that has something to show all the same, such as money that it has paid out.
type partlyDone struct {
	error
	items []proto.Message
}

func (p partlyDone) Unwrap() error { return p.error }

// onPerson makes a command whose change the dealer makes to all of a person's accounts. It prints each as it then is.
func (a *admin) onPerson(use, short, example string, change func(ctx context.Context, id string, args []string) error) *cobra.Command {
	return a.command(use, short, example, func(ctx context.Context, args []string) (changed []proto.Message, _ error) {
		accounts, err := a.accounts(ctx, args[0])
		if err != nil {
			return nil, err
		}
		id := accounts[0].GetId()
		if person := accounts[0].GetExternalId(); person != "" && !accounts[0].GetDemo() {
			listed, err := a.Operator.ListAccounts(ctx, &pb.ListAccountsRequest{ExternalId: person})
			if err != nil {
				return nil, err
			}
			accounts = listed.GetAccounts()
		}
		if err := change(ctx, id, args[1:]); err != nil {
			return nil, err
		}
		for _, account := range accounts {
			found, err := a.Operator.GetAccount(ctx, &pb.GetAccountRequest{AccountId: account.GetId()})
			if err != nil {
				return nil, err
			}
			changed = append(changed, found.GetAccount())
		}
		return changed, nil
	})
}

// accountAt is the one of an id's accounts that could have a seat at a table.
func (a *admin) accountAt(ctx context.Context, tableID, id string) (*pb.Account, error) {
	accounts, err := a.accounts(ctx, id)
	if err != nil {
		return nil, err
	}
	if len(accounts) > 1 {
		found, err := a.Dealer.GetTable(ctx, &pb.GetTableRequest{TableId: tableID})
		if err != nil {
			return nil, err
		}
		if accounts, err = inCurrency(id, accounts, found.GetTable().GetCurrency()); err != nil {
			return nil, err
		}
	}
	return accounts[0], nil
}
