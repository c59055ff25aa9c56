package admin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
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

// A tableRow is a table in the list of them all, with the number of its copies that follow it there.
type tableRow struct {
	*pb.Table
	copies int
}

func (a *admin) listTables(ctx context.Context) ([]proto.Message, error) {
	copies := map[string][]*pb.Seating{}
	_, err := allPages(func(token string) ([]*pb.Seating, string, error) {
		page, err := a.Operator.ListSeating(ctx, &pb.ListSeatingRequest{PageSize: cli.LargestPage, PageToken: token})
		for _, seating := range page.GetTables() {
			copies[seating.GetTable().GetId()] = seating.GetCopies()
		}
		return nil, page.GetNextPageToken(), err
	})
	// Only the staff may see the copies. Any other token gets the tables alone.
	isStaff := status.Code(err) != codes.PermissionDenied
	if err != nil && isStaff {
		return nil, err
	}
	return allPages(func(token string) (rows []proto.Message, next string, _ error) {
		page, err := a.Dealer.ListTables(ctx, &pb.ListTablesRequest{PageSize: cli.LargestPage, PageToken: token})
		for _, table := range page.GetTables() {
			if !isStaff {
				rows = append(rows, table)
				continue
			}
			rows = append(rows, tableRow{table, len(copies[table.GetId()])})
			for _, seating := range copies[table.GetId()] {
				rows = append(rows, tableRow{Table: seating.GetTable()})
			}
		}
		return rows, page.GetNextPageToken(), err
	})
}

// noteFewerSeats says why a table that was given no number of seats has fewer than its game allows.
func (a *admin) noteFewerSeats(table *pb.Table, given map[string]string) {
	game, err := cli.GameNamed(table.GetGame())
	if err != nil || given["seats"] != "" || table.GetCurrency() == "" || !slices.Contains(cli.SettingGames(), game.GetName()) {
		return
	}
	for _, option := range game.GetOptions() {
		if most, _ := strconv.Atoi(option.GetDefault()); option.GetKey() == "seats" && int(table.GetSeatCount()) < most {
			fmt.Fprintf(a.cmd.ErrOrStderr(), "paigow: table %s has %s, not %d: with more, players who share what they hold "+
				"would have the edge under these rules. When it is full, the dealer opens a copy.\n",
				table.GetId(), cli.CountOf(int(table.GetSeatCount()), "seat"), most)
		}
	}
}

func (a *admin) tableCommand() *cobra.Command {
	var f tableFlags
	var currency string
	list := a.command("list", "List the tables, each with its copies that are in use", "table list",
		func(ctx context.Context, _ []string) ([]proto.Message, error) { return a.listTables(ctx) })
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
				&pb.CreateTableRequest{TableId: args[0], Game: f.Game, Options: options, PayTables: payTables, Currency: currency})
			cli.Warn(a.cmd, created.GetWarnings())
			a.noteFewerSeats(created.GetTable(), options)
			return one(created.GetTable(), err)
		})
	create.Flags().StringVar(&currency, "currency", "", "its ISO 4217 `code`, which can never be changed (default: the store's own)")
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
	setStatus := func(verb, short string, to pb.TableStatus) *cobra.Command {
		return a.command(verb+" ID", short, "table "+verb+" tiles", func(ctx context.Context, args []string) ([]proto.Message, error) {
			updated, err := a.Operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: args[0], Status: to})
			cli.Warn(a.cmd, updated.GetWarnings())
			return one(updated.GetTable(), err)
		})
	}
	unseat := a.command("unseat ID SEAT|ACCOUNT",
		"Free a seat and return its stake, once any match under way is over. A number is a seat, and ID may be a copy's",
		"table unseat tiles 3",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			position, notNumber := strconv.ParseInt(args[1], 10, 32)
			request := &pb.UnseatRequest{TableId: args[0], Position: int32(position)}
			if notNumber != nil {
				account, err := a.accountAt(ctx, args[0], args[1])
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
