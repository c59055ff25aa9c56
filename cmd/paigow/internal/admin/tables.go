package admin

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/messages"
)

// tableFlags are the rules that admin gives a table.
type tableFlags struct {
	cli.GameFlags
	payTables []string
}

func (f *tableFlags) add(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringArrayVar(&f.Options, "option", nil,
		"set a rule by its config `KEY=VALUE`; an empty value restores the default (repeatable)")
	cmd.Flags().StringArrayVar(&f.payTables, "pay-table", nil, "offer a side bet from a YAML `file` (repeatable)")
	cli.AddEncoding(cmd)
	cli.CompleteFlag(cmd, "option", cli.CompleteOptions(func() string { return f.Game }))
	return cmd
}

func (f *tableFlags) read(cmd *cobra.Command) (options map[string]string, payTables []*pb.PayTable, err error) {
	for _, file := range f.payTables {
		table, err := cli.LoadPayTable(cmd, file)
		if err != nil {
			return nil, nil, cli.BadInput(err)
		}
		payTables = append(payTables, messages.FromPayTable(table))
	}
	options, err = f.OptionsByKey()
	return options, payTables, err
}

func (a *admin) tableCommand() *cobra.Command {
	var f tableFlags
	list := a.command("list", "List the tables", "table list", func(ctx context.Context, _ []string) ([]proto.Message, error) {
		return allPages(func(token string) ([]*pb.Table, string, error) {
			page, err := a.Dealer.ListTables(ctx, &pb.ListTablesRequest{PageSize: cli.LargestPage, PageToken: token})
			return page.GetTables(), page.GetNextPageToken(), err
		})
	})
	show := a.command("show ID", "Show a table's rules", "table show tiles",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			return one(a.Dealer.GetTable(ctx, &pb.GetTableRequest{TableId: args[0]}))
		})
	checkpoint := a.command("checkpoint ID", "Print a table's latest signed checkpoint, to save for an audit",
		"table checkpoint tiles > tiles.checkpoint",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			return one(a.Dealer.GetCheckpoint(ctx, &pb.GetCheckpointRequest{TableId: args[0]}))
		})
	create := a.command("create ID", "Open a table", "table create boardwalk --option preset=atlantic-city --option min-wager=25",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			options, payTables, err := f.read(a.cmd)
			if err != nil {
				return nil, err
			}
			created, err := a.Operator.CreateTable(ctx,
				&pb.CreateTableRequest{TableId: args[0], Game: f.Game, Options: options, PayTables: payTables})
			cli.Warn(a.cmd, created.GetWarnings())
			return one(created.GetTable(), err)
		})
	f.AddGame(create, cli.AllGames()...)
	update := a.command("update ID", "Change a table's rules, once any match under way is over",
		"table update tiles --option max-wager=1000 --option way=canberra",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			options, payTables, err := f.read(a.cmd)
			if err == nil && len(options)+len(payTables) == 0 {
				err = cli.BadInput(errors.New("nothing to change: give --option or --pay-table"))
			}
			if err != nil {
				return nil, err
			}
			updated, err := a.Operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: args[0], Options: options, PayTables: payTables})
			cli.Warn(a.cmd, updated.GetWarnings())
			return one(updated.GetTable(), err)
		})
	setStatus := func(verb, short string, status pb.TableStatus) *cobra.Command {
		return a.command(verb+" ID", short, "table "+verb+" tiles", func(ctx context.Context, args []string) ([]proto.Message, error) {
			updated, err := a.Operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: args[0], Status: status})
			cli.Warn(a.cmd, updated.GetWarnings())
			return one(updated.GetTable(), err)
		})
	}
	unseat := a.command("unseat ID SEAT|ACCOUNT",
		"Free a seat and return its stake, once any match under way is over. A number is a seat", "table unseat tiles 3",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			position, notNumber := strconv.ParseInt(args[1], 10, 32)
			request := &pb.UnseatRequest{TableId: args[0], Position: int32(position)}
			if notNumber != nil {
				account, err := a.account(ctx, args[1])
				if err != nil {
					return nil, err
				}
				request = &pb.UnseatRequest{TableId: args[0], AccountId: account.GetId()}
			}
			unseated, err := a.Operator.Unseat(ctx, request)
			return one(unseated.GetTable(), err)
		})
	return cli.Group("table", "Open, change and close tables", list, show, f.add(create), f.add(update), checkpoint, unseat,
		setStatus("pause", "Start no more matches, and let players keep their seats", pb.TableStatus_TABLE_STATUS_PAUSED),
		setStatus("close", "Free the seats, once any match under way is over", pb.TableStatus_TABLE_STATUS_CLOSED),
		setStatus("open", "Deal again at a table that was paused or closed", pb.TableStatus_TABLE_STATUS_OPEN))
}
