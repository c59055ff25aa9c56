package admin

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

// siteCommands are for a dealer behind an operator's own site.
func (a *admin) siteCommands() []*cobra.Command {
	launching := &pb.CreateLaunchRequest{}
	launch := a.command("launch EXTERNAL-ID", "Print a link that signs a site's player in, good once for a minute",
		"launch m-17 --name Mei --table tiles",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			launching.ExternalId = args[0]
			return one(a.Operator.CreateLaunch(ctx, launching))
		})
	launch.Flags().StringVar(&launching.Name, "name", "", "the `name` that other players will see")
	launch.Flags().StringVar(&launching.TableId, "table", "", "the table's `id` (default: the lobby)")
	launch.Flags().StringVar(&launching.ReturnUrl, "return-url", "", "the `URL` of the way back to the site")
	launch.Flags().StringVar(&launching.Currency, "currency", "", "the `code` of their currency (default: the table's, or the store's own)")
	launch.Flags().StringVar(&launching.Language, "language", "", "their language, as a `tag` such as zh-Hant")
	launch.Flags().BoolVar(&launching.Demo, "demo", false, "play the same tables for play money; the external id may then be ''")
	launch.Flags().Var((*minutesFlag)(&launching.RealityCheckMinutes), "reality-check",
		"remind them of their time and money this often, such as 30 or 1h (default: never)")

	ending := &pb.EndSessionRequest{}
	end := a.addCurrency(a.command("end-session ACCOUNT",
		"Sign a player out of all their accounts and demos, and withdraw each balance once its last hand is over",
		"end-session m-17 --reference till-3",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			return a.endSession(ctx, args[0], ending)
		}))
	end.Flags().StringVar(&ending.Reference, "reference", "", "your own `reference`")
	end.Flags().StringVar(&ending.RequestId, "request-id", "", "an `id` that makes this safe to run twice")

	return []*cobra.Command{launch, end, a.roundLinkCommand(), a.walletCommands()}
}

// endSession gives how the ending stands for each account of the person that an id names.
func (a *admin) endSession(ctx context.Context, id string, request *pb.EndSessionRequest) (items []proto.Message, _ error) {
	accounts, err := a.accounts(ctx, id)
	if status.Code(err) == codes.NotFound && id != "" {
		accounts, err = a.demosOf(ctx, id, err)
	}
	if err != nil {
		return nil, err
	}
	request.AccountId = accounts[0].GetId()
	request.AllCurrencies = a.currency == ""
	ended, err := a.Operator.EndSession(ctx, request)
	if status.Code(err) == codes.NotFound {
		return nil, cli.BadInput(fmt.Errorf("there is no account with the id %q. A site's token cannot look up an external id, "+
			"so give the account's own, which `admin launch --json` prints", id))
	} else if err != nil {
		return nil, err
	}
	all := append([]*pb.EndSessionResponse{ended}, ended.GetOthers()...)
	ended.Others = nil
	isWaiting := false
	for _, one := range all {
		isWaiting = isWaiting || !one.GetDone() && !one.GetCalledOff()
		items = append(items, one)
	}
	if isWaiting {
		cli.Warn(a.cmd, []string{"a match is still being played out; to see the payout, run this again with --request-id " +
			request.GetRequestId()})
	}
	return items, nil
}

// demosOf finds the accounts of a person who has played only demos, or else gives the error that they were not found with.
func (a *admin) demosOf(ctx context.Context, person string, notFound error) ([]*pb.Account, error) {
	listed, err := a.Operator.ListAccounts(ctx, &pb.ListAccountsRequest{ExternalId: person, WithDemos: true})
	switch {
	case err != nil:
		return nil, err
	case len(listed.GetAccounts()) == 0:
		return nil, notFound
	case a.currency == "":
		return listed.GetAccounts(), nil
	default:
		return inCurrency(person, listed.GetAccounts(), strings.ToUpper(strings.TrimSpace(a.currency)))
	}
}

// A minutesFlag is a whole number of minutes, written alone or as a duration.
type minutesFlag int32

func (*minutesFlag) Type() string { return "minutes" }

func (m *minutesFlag) String() string { return strconv.Itoa(int(*m)) }

func (m *minutesFlag) Set(text string) error {
	if _, err := strconv.Atoi(text); err == nil {
		text += "m"
	}
	length, err := time.ParseDuration(text)
	if err != nil || length < 0 || length%time.Minute != 0 {
		return errors.New("it is not a whole number of minutes, such as 30, 30m or 1h")
	}
	*m = minutesFlag(length / time.Minute)
	return nil
}

func (a *admin) roundLinkCommand() *cobra.Command {
	return a.command("round-link TABLE ROUND EXTERNAL-ID", "Print a link that shows one player's round for an hour, with no token",
		"round-link tiles 1042 m-17",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			round, err := strconv.ParseInt(args[1], 10, 64)
			if err != nil {
				return nil, cli.BadInput(fmt.Errorf("%q is not a round's number, such as 1042", args[1]))
			}
			return one(a.Operator.CreateRoundLink(ctx, &pb.CreateRoundLinkRequest{TableId: args[0], Round: round, ExternalId: args[2]}))
		})
}

func (a *admin) walletCommands() *cobra.Command {
	list := func(settled bool) func(context.Context, []string) ([]proto.Message, error) {
		return func(ctx context.Context, _ []string) ([]proto.Message, error) {
			return allPages(func(token string) ([]*pb.Debit, string, error) {
				page, err := a.Operator.ListOwed(ctx, &pb.ListOwedRequest{PageSize: cli.LargestPage, PageToken: token, Settled: settled})
				return page.GetDebits(), page.GetNextPageToken(), err
			})
		}
	}
	owed := a.command("owed", "List the credits and rollbacks that the wallet has not yet taken, and the debits in doubt",
		"wallet owed", list(false))
	owed.Long = owed.Short + ".\nA restore leaves its open debits in doubt, until `paigow reconcile` has the wallet's statement."
	settled := a.command("settled", "List those that were settled by hand, with who, when and why", "wallet settled", list(true))
	retry := a.command("retry", "Send all that is owed again now", "wallet retry",
		func(ctx context.Context, _ []string) ([]proto.Message, error) {
			return one(a.Operator.RetryOwed(ctx, &pb.RetryOwedRequest{}))
		})

	var reason string
	settle := a.command("settle ID", "Close a credit or a rollback that was settled by hand",
		"wallet settle debit-1f0c5e7a9b3d2468 --reason 'account closed; paid by cheque 1042'",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			response, err := a.Operator.SettleOwed(ctx, &pb.SettleOwedRequest{Id: args[0], Reason: reason})
			return one(response.GetDebit(), err)
		})
	settle.Long = "Close a credit or a rollback, so that it is sent no more. This pays nobody, and cannot be undone.\n" +
		"A call that failed may still have been booked, so look for it in the wallet's own records before you pay."
	settle.Flags().StringVar(&reason, "reason", "", "the `reason`, and how the player was paid (required)")
	return cli.Group("wallet", "See, retry and settle what is owed to the operator's wallet", owed, retry, settle, settled)
}
