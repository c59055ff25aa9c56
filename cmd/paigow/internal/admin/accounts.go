package admin

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
)

func (a *admin) accountCommand() *cobra.Command {
	var externalID, currency string
	create := a.command("create NAME", "Open a player's account", "account create Mei --external-id m-17",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			created, err := a.Operator.CreateAccount(ctx,
				&pb.CreateAccountRequest{Name: args[0], ExternalId: externalID, Currency: currency})
			return one(created.GetAccount(), err)
		})
	create.Flags().StringVar(&externalID, "external-id", "", "your own `id` for the player")
	create.Flags().StringVar(&currency, "currency", "", "the `code` of its currency, which some table must have (default: the store's own)")
	list := a.command("list", "List every account with its balance", "account list",
		func(ctx context.Context, _ []string) ([]proto.Message, error) {
			return allPages(func(token string) ([]*pb.Account, string, error) {
				page, err := a.Operator.ListAccounts(ctx, &pb.ListAccountsRequest{PageSize: cli.LargestPage, PageToken: token})
				return page.GetAccounts(), page.GetNextPageToken(), err
			})
		})
	show := a.onEachAccount("show ACCOUNT", "Show one account, or all of a person's", "account show m-17",
		func(ctx context.Context, account *pb.Account, _ []string) ([]proto.Message, error) {
			found, err := a.Operator.GetAccount(ctx, &pb.GetAccountRequest{AccountId: account.GetId()})
			return one(found.GetAccount(), err)
		})
	update := func(use, short, example string, suspended *bool) *cobra.Command {
		return a.onPerson(use, short, example, func(ctx context.Context, id string, args []string) error {
			request := &pb.UpdateAccountRequest{AccountId: id, Suspended: suspended}
			if len(args) > 0 {
				request.Name = &args[0]
			}
			_, err := a.Operator.UpdateAccount(ctx, request)
			return err
		})
	}
	transfers := a.onEachAccount("transfers ACCOUNT",
		"List an account's deposits, withdrawals and adjustments; a cashier's are everyone's in its currency",
		"account transfers m-17",
		func(ctx context.Context, account *pb.Account, _ []string) ([]proto.Message, error) {
			return allPages(func(token string) ([]*pb.Transfer, string, error) {
				page, err := a.Operator.ListTransfers(ctx,
					&pb.ListTransfersRequest{AccountId: account.GetId(), PageSize: cli.LargestPage, PageToken: token})
				return page.GetTransfers(), page.GetNextPageToken(), err
			})
		})
	var from, to string
	postings := a.onEachAccount("postings ACCOUNT", "List every change to an account's balance",
		"account postings bank.tiles --from 2026-03-14",
		func(ctx context.Context, account *pb.Account, _ []string) ([]proto.Message, error) {
			start, end, err := cli.ReadPeriod(from, to, time.UTC)
			if err != nil {
				return nil, cli.BadInput(err)
			}
			return allPages(func(token string) ([]*pb.Posting, string, error) {
				page, err := a.Operator.ListPostings(ctx, &pb.ListPostingsRequest{
					AccountId: account.GetId(), FromTime: start, ToTime: end, PageSize: cli.LargestPage, PageToken: token,
				})
				return page.GetPostings(), page.GetNextPageToken(), err
			})
		})
	postings.Flags().StringVar(&from, "from", "", "only postings at or after this `time`, such as 2026-03-14")
	postings.Flags().StringVar(&to, "to", "", "only postings before this `time`")
	erase := a.onPerson("erase ACCOUNT", "Remove a player's name and external id for good, and keep their money and rounds",
		"account erase m-17",
		func(ctx context.Context, id string, _ []string) error {
			_, err := a.Operator.EraseAccount(ctx, &pb.EraseAccountRequest{AccountId: id})
			return err
		})
	return cli.Group("account", "Open, find, suspend and erase accounts", create, list, show, transfers, postings, erase,
		update("suspend ACCOUNT", "Stop a player from sitting and staking, in every currency", "account suspend m-17", new(true)),
		update("reinstate ACCOUNT", "End a suspension", "account reinstate m-17", new(false)),
		update("rename ACCOUNT NAME", "Change the name that other players see", "account rename m-17 'Mei L.'", nil))
}

func (a *admin) transferCommands() []*cobra.Command {
	transfer := func(verb, short, example string, kind pb.TransferKind) *cobra.Command {
		request := &pb.CreateTransferRequest{Kind: kind}
		cmd := a.onAccount(verb+" ACCOUNT AMOUNT", short, verb+" "+example,
			func(ctx context.Context, account *pb.Account, args []string) ([]proto.Message, error) {
				amount, err := paigow.ParseCents(args[0])
				if err != nil {
					return nil, cli.BadInput(err)
				}
				request.AccountId, request.AmountCents = account.GetId(), int64(amount)
				made, err := a.Operator.CreateTransfer(ctx, request)
				if code := status.Code(err); code == codes.Unavailable || code == codes.Canceled || code == codes.DeadlineExceeded {
					err = fmt.Errorf("%s; it may have been made, so run this again with --request-id %s", cli.Describe(err),
						request.GetRequestId())
				}
				return one(made, err)
			})
		cmd.Flags().StringVar(&request.Reference, "reference", "", "your own `reference`")
		cmd.Flags().StringVar(&request.Reason, "reason", "", "the `reason`")
		cmd.Flags().StringVar(&request.RequestId, "request-id", "", "an `id` that makes this safe to run twice")
		return cmd
	}
	return []*cobra.Command{
		transfer("deposit", "Pay money in to a player's account", "m-17 500 --reference till-3", pb.TransferKind_TRANSFER_KIND_DEPOSIT),
		transfer("withdraw", "Pay money out of a player's account", "m-17 120.50", pb.TransferKind_TRANSFER_KIND_WITHDRAWAL),
		transfer("adjust", "Correct a player's balance, either way", "--reason 'deposit keyed twice' -- m-17 -500",
			pb.TransferKind_TRANSFER_KIND_ADJUSTMENT),
	}
}

func (a *admin) tokenCommand() *cobra.Command {
	var account, label string
	var lifetime time.Duration
	accountID := func(ctx context.Context) (string, error) {
		if account == "" {
			return "", cli.RefuseFlags(a.cmd, "without --account", "currency")
		}
		found, err := a.account(ctx, account)
		return found.GetId(), err
	}
	create := a.command("create ROLE", "Issue a token for a player, site, cashier, auditor or operator, and print it once",
		"token create player --account m-17 --expires 24h",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			id, err := accountID(ctx)
			if err != nil {
				return nil, err
			}
			request := &pb.CreateTokenRequest{Role: pb.Role(pb.Role_value["ROLE_"+strings.ToUpper(args[0])]), AccountId: id, Label: label}
			if lifetime != 0 {
				request.ExpireTime = timestamppb.New(time.Now().Add(lifetime))
			}
			return one(a.Operator.CreateToken(ctx, request))
		})
	create.Flags().StringVar(&label, "label", "", "who or what the token is for")
	create.Flags().DurationVar(&lifetime, "expires", 0, "how long it lasts, such as 24h (default: for good)")
	list := a.command("list", "List the tokens, without their secrets", "token list --account m-17",
		func(ctx context.Context, _ []string) ([]proto.Message, error) {
			tokensOf := func(of *pb.Account) ([]proto.Message, error) {
				return allPages(func(token string) ([]*pb.Token, string, error) {
					page, err := a.Operator.ListTokens(ctx,
						&pb.ListTokensRequest{AccountId: of.GetId(), PageSize: cli.LargestPage, PageToken: token})
					return page.GetTokens(), page.GetNextPageToken(), err
				})
			}
			if account != "" {
				return a.eachAccount(ctx, account, tokensOf)
			}
			if err := cli.RefuseFlags(a.cmd, "without --account", "currency"); err != nil {
				return nil, err
			}
			return tokensOf(nil)
		})
	for _, cmd := range []*cobra.Command{create, list} {
		cmd.Flags().StringVar(&account, "account", "", "the player's `account`")
		a.addCurrency(cmd)
	}
	revoke := a.command("revoke ID", "Revoke a token by its id", "token revoke t-k3x7q2m5n4p6r7s2",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			revoked, err := a.Operator.RevokeToken(ctx, &pb.RevokeTokenRequest{TokenId: args[0]})
			cli.Warn(a.cmd, revoked.GetWarnings())
			return one(revoked.GetToken(), err)
		})
	return cli.Group("token", "Issue and revoke tokens", create, list, revoke)
}
