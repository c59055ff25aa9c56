package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

type playFlags struct {
	cli.ServerFlags
	rules           cli.GameFlags
	data, name, key string
	options         Options
}

// Command is `paigow play`.
func Command() *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Sit at a table in the terminal",
		Long: "Sit at a table in the terminal, as a guest unless given a token. Each round is checked as it ends.\n" +
			"With no --server it runs a dealer of its own, with a table for each game:\n" +
			cli.Paragraphs([]string{strings.Join(cli.AllGames(), ", ") + "."}),
		Example: `  paigow play
  paigow play --table mexican-train --option deals=3
  paigow play --server 127.0.0.1:50051 --name Mei
  paigow play --auto --rounds 100 --data casino`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.Add(cmd, "the dealer's gRPC `address` (default: run a dealer here)")
	flags := cmd.Flags()
	flags.StringVar(&f.options.Table, "table", "", "the table's `id` (default tiles)")
	flags.StringVar(&f.rules.Game, "game", "", "the same as --table, since a game's own table has its name")
	flags.IntVar(&f.options.Seat, "seat", 0, "the seat to take (default: the first that is free)")
	flags.Var(&f.rules.Wager, "wager", "what to bet (default 25)")
	flags.BoolVar(&f.options.Auto, "auto", false, "play by the house way or a bot, with no pauses")
	flags.IntVar(&f.options.Rounds, "rounds", 0, "leave after this many rounds or deals")
	flags.BoolVar(&f.options.Wait, "wait", false, "leave the free seats for people, not bots")
	flags.StringVar(&f.name, "name", "", "a guest's `name`")
	flags.StringVar(&f.key, "key", "", "the dealer's public `key`, if you have it from elsewhere")
	flags.StringVar(&f.data, "data", "", "keep your own dealer's money and rounds in this `folder`")
	flags.StringArrayVar(&f.rules.Options, "option", nil, "set a rule of your own dealer's table, as `KEY=VALUE` (repeatable)")
	for _, flag := range []string{"table", "game"} {
		cli.CompleteWords(cmd, flag, cli.AllGames()...)
	}
	cli.CompleteFlag(cmd, "option", cli.CompleteOptions(func() string {
		return cmp.Or(f.options.Table, f.rules.Game, string(advice.Tiles))
	}))
	return cmd
}

func (f *playFlags) run(cmd *cobra.Command) (err error) {
	ctx, options := cmd.Context(), f.options
	if cmd.Flags().Changed("rounds") && options.Rounds < 1 {
		return cli.BadInput(errors.New("--rounds must be 1 or more"))
	}
	options.Table = cmp.Or(options.Table, f.rules.Game, string(advice.Tiles))
	guests, own := guestFolder(), cli.OwnDealer{}
	if f.Server != "" {
		err = cli.RefuseFlags(cmd, "at another dealer's table", "data", "option")
	} else {
		if own, err = cli.StartOwnDealer(cmd, dealer.Config{Data: f.data}); err == nil {
			defer own.Stop(&err)
			// A token in the environment is meant for some other dealer.
			f.Server = own.GRPCAddress()
			f.IgnoreEnvironment = true
			guests = filepath.Join(own.Data(), "guests")
			options.Bots = true
			options.Temporary = own.Temporary
		}
	}
	if err != nil {
		return err
	}

	client, info, err := f.Connect(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }()
	if own.Dealer != nil {
		if err := f.setOwnTable(ctx, client, own, options.Table); err != nil {
			return err
		}
	}
	if token, _ := f.GivenToken(); token == "" {
		// A store is known by the first key that it had.
		keys := append(info.GetEarlierPublicKeys(), info.GetPublicKey())
		token, release, err := beGuest(ctx, client, guests, keys[0], f.name)
		if err != nil {
			return err
		}
		defer release()
		client = client.As(token)
	}

	options.Wager = paigow.Cents(f.rules.Wager)
	options.PublicKey = cmp.Or(f.key, info.GetPublicKey())
	options.Unit = paigow.Cents(info.GetUnitCents())
	options.In = cmd.InOrStdin()
	options.Typed = cli.IsTerminal(cmd.InOrStdin())
	options.Out = cmd.OutOrStdout()
	if err = Run(ctx, client, options); errors.Is(err, ErrUnproven) {
		return cli.ErrFaults
	}
	return err
}

// setOwnTable gives a table of the player's own dealer the options asked for,
// and if it is thrown away afterwards, no hurry.
func (f *playFlags) setOwnTable(ctx context.Context, client *api.Client, own cli.OwnDealer, table string) error {
	options, err := f.rules.OptionsByKey()
	if err != nil {
		return err
	}
	described, err := client.Dealer.GetTable(ctx, &pb.GetTableRequest{TableId: table})
	if api.ReasonOf(err) == pb.Reason_REASON_NOT_FOUND {
		return cli.BadInput(fmt.Errorf("there is no table %q; the usual ones are %s", table, strings.Join(cli.AllGames(), ", ")))
	} else if err != nil {
		return err
	}
	for key := range described.GetTable().GetOptions() {
		if _, given := options[key]; own.Temporary && !given && strings.HasSuffix(key, "-timeout") {
			options[key] = "24h"
		}
	}
	if len(options) == 0 {
		return nil
	}
	token, err := dealer.OperatorToken(own.Data())
	if err == nil {
		_, err = client.As(token).Operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: table, Options: options})
	}
	return err
}
