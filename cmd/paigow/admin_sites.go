package main

import (
	"context"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// siteCommands are for a dealer behind an operator's own site.
func (a *admin) siteCommands() []*cobra.Command {
	launching := &pb.CreateLaunchRequest{}
	launch := a.command("launch EXTERNAL-ID", "Print a link that signs a site's player in, good once for a minute", "launch m-17 --name Mei --table tiles",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			launching.ExternalId = args[0]
			return one(a.Operator.CreateLaunch(ctx, launching))
		})
	launch.Flags().StringVar(&launching.Name, "name", "", "the `name` that other players will see")
	launch.Flags().StringVar(&launching.TableId, "table", "", "the table's `id` (default: the lobby)")
	launch.Flags().StringVar(&launching.ReturnUrl, "return-url", "", "the `URL` of the way back to the site")

	ending := &pb.EndSessionRequest{}
	end := a.onAccount("end-session ACCOUNT", "Sign a player out, and withdraw their whole balance once their last hand is over", "end-session m-17 --reference till-3",
		func(ctx context.Context, account *pb.Account, _ []string) ([]proto.Message, error) {
			ending.AccountId = account.GetId()
			ended, err := a.Operator.EndSession(ctx, ending)
			if err == nil && !ended.GetDone() && !ended.GetCalledOff() {
				a.warn([]string{"a match is still being played out; to see the payout, run this again with --request-id " + ending.GetRequestId()})
			}
			return one(ended, err)
		})
	end.Flags().StringVar(&ending.Reference, "reference", "", "your own `reference`")
	end.Flags().StringVar(&ending.RequestId, "request-id", "", "an `id` that makes this safe to run twice")

	owed := a.command("owed", "List the credits and rollbacks that the wallet has not yet taken", "wallet owed", func(ctx context.Context, _ []string) ([]proto.Message, error) {
		return allPages(func(token string) ([]*pb.Debit, string, error) {
			page, err := a.Operator.ListOwed(ctx, &pb.ListOwedRequest{PageSize: largestPage, PageToken: token})
			return page.GetDebits(), page.GetNextPageToken(), err
		})
	})
	retry := a.command("retry", "Send them again now", "wallet retry", func(ctx context.Context, _ []string) ([]proto.Message, error) {
		return one(a.Operator.RetryOwed(ctx, &pb.RetryOwedRequest{}))
	})
	return []*cobra.Command{launch, end, group("wallet", "See and retry what is owed to the operator's wallet", owed, retry)}
}
