// Package admin is the admin commands, which manage a running dealer.
package admin

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
)

// admin is what the admin commands share.
type admin struct {
	cli.ServerFlags
	data string
	json bool
	// currency chooses among a person's accounts.
	currency string

	// Set while a command runs.
	*api.Client
	cmd *cobra.Command
	// currencies are the store's, its own first.
	currencies []string
}

// Command is "paigow admin".
func Command() *cobra.Command {
	a := &admin{}
	cmd := &cobra.Command{
		Use:   "admin",
		Short: "Manage a running dealer's tables, ways, accounts, tokens and money, and read its log",
		Long: "Manage a running dealer. With no token given, it uses operator.token in the data folder.\n" +
			"An ACCOUNT is an account's id or your own external id for the person, who has an account in each currency that they use.\n" +
			"A command that moves money or issues a token then needs --currency, and the others take in all of those accounts.",
		Example: `  paigow admin table create high-limit --option min-wager=100
  paigow admin account create Mei --external-id m-17
  paigow admin deposit m-17 500 --reference till-3
  paigow admin token create player --account m-17`,
	}
	a.Add(cmd, "the dealer's gRPC `address` (default "+dealer.DefaultGRPC+")")
	cmd.PersistentFlags().StringVar(&a.data, "data", "", "the dealer's data `folder`, for its operator.token")
	cmd.PersistentFlags().BoolVar(&a.json, "json", false, "write the API's JSON, a line for each item")
	cmd.AddCommand(a.tableCommand(), a.wayCommand(), a.accountCommand(), a.tokenCommand())
	cmd.AddCommand(a.transferCommands()...)
	cmd.AddCommand(a.tillCommand())
	cmd.AddCommand(a.siteCommands()...)
	cmd.AddCommand(a.logCommands()...)
	cmd.AddCommand(a.command("info", "Show the dealer's version, currency and public key", "info",
		func(ctx context.Context, _ []string) ([]proto.Message, error) {
			return one(a.Dealer.GetInfo(ctx, &pb.GetInfoRequest{}))
		}))
	return cmd
}

// command makes an admin command that takes the arguments its use names, and prints what run returns.
func (a *admin) command(use, short, example string, run func(ctx context.Context, args []string) ([]proto.Message, error)) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Example: "  paigow admin " + example,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != len(strings.Fields(use))-1 {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if a.Client, _, err = a.ConnectAsStaff(cmd.Context(), a.data); err != nil {
				return err
			}
			defer func() { _ = a.Close() }()
			a.cmd = cmd
			if err := a.readCurrencies(cmd.Context()); err != nil {
				return err
			}
			items, err := run(cmd.Context(), args)
			if part, isPart := errors.AsType[partlyDone](err); isPart {
				_ = a.print(part.items) // the first failure is the one to report
				return part.error
			} else if err != nil {
				return err
			}
			return a.print(items)
		},
	}
}

// readCurrencies leaves them unknown for a token that is not of the staff.
func (a *admin) readCurrencies(ctx context.Context) error {
	caller, err := a.Operator.GetCaller(ctx, &pb.GetCallerRequest{})
	if status.Code(err) == codes.PermissionDenied {
		return nil
	}
	for _, currency := range caller.GetCurrencies() {
		a.currencies = append(a.currencies, currency.GetCode())
	}
	return err
}

func one(item proto.Message, err error) ([]proto.Message, error) { return []proto.Message{item}, err }

// allPages gathers every page of a list.
func allPages[Item proto.Message](page func(token string) ([]Item, string, error)) (all []proto.Message, _ error) {
	for token := ""; ; {
		items, next, err := page(token)
		for _, item := range items {
			all = append(all, item)
		}
		token = next
		if err != nil || next == "" {
			return all, err
		}
	}
}
