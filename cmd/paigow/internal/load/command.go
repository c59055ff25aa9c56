package load

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/api"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/paigow"
)

type loadFlags struct {
	cli.ServerFlags
	run  Run
	data string
	json bool
}

// Command is "paigow load".
func Command() *cobra.Command {
	var f loadFlags
	cmd := &cobra.Command{
		Use:   "load",
		Short: "Drive a dealer with simulated players, and report rate and latency",
		Long: "Play real rounds of tiles over gRPC, each player with a Watch open: first as fast as the dealer allows, then at\n" +
			"half that rate. The health check is measured in the same run, with as many callers, as a baseline.\n" +
			"It opens tables and accounts that stay in the books, so it runs on play money only.",
		Example: `  paigow load
  paigow load --server 127.0.0.1:50051,127.0.0.1:50052 --token-file operator.token --tables 50`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.measure(cmd) },
	}
	f.Add(cmd, "the gRPC `addresses` of dealers that share a store, with commas (default: run a dealer here)")
	flags := cmd.Flags()
	flags.StringVar(&f.data, "data", "", "the dealer's data `folder` (default for a dealer run here: a temporary one)")
	flags.IntVar(&f.run.Tables, "tables", 200, "the number of tables")
	flags.IntVar(&f.run.Seats, "seats", 5, "the players at each")
	flags.IntVar(&f.run.Connections, "connections", 0, "how many connections the players share (default: one each)")
	flags.DurationVar(&f.run.Duration, "duration", 10*time.Second, "how long each of the three parts lasts")
	flags.BoolVar(&f.json, "json", false, "write JSON")
	return cmd
}

func (f *loadFlags) measure(cmd *cobra.Command) (err error) {
	ctx, run := cmd.Context(), f.run
	if run.Tables < 1 || run.Seats < 1 || run.Seats >= paigow.Positions || run.Connections < 0 || run.Duration <= 0 {
		return cli.BadInput(errors.New("load needs 1 or more tables, 1 to 7 seats, and a duration"))
	}
	if f.Server != "" {
		// The players' own pauses would be counted against the dealer.
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	} else {
		var own cli.OwnDealer
		if own, err = cli.StartOwnDealer(cmd, dealer.Config{Data: f.data, Tables: []dealer.TableConfig{}}); err != nil {
			return err
		}
		defer own.Stop(&err)
		f.Server = own.GRPCAddress()
		f.data = own.Data()
		f.IgnoreEnvironment = true
	}

	servers := strings.Split(f.Server, ",")
	run.Progress = func(part string) { fmt.Fprintln(cmd.ErrOrStderr(), part+"…") }
	run.Dial = func(n int) (*api.Client, error) {
		f.Server = servers[n%len(servers)]
		client, info, err := f.ConnectAsStaff(ctx, f.data)
		if err == nil && info.GetCurrency() != "" {
			return nil, errors.Join(cli.BadInput(fmt.Errorf("this dealer holds %s, and load runs on play money only",
				info.GetCurrency())), client.Close())
		}
		return client, err
	}
	report, err := run.Measure(ctx)
	if err != nil {
		return err
	}
	return cli.WriteAnswer(cmd.OutOrStdout(), loadAnswer(report), f.json)
}

type loadAnswer Report

func (a loadAnswer) Print(w io.Writer) {
	table := cli.Table{Align: "lr"}
	table.Add(cli.CountOf(a.Players, "player"), "a second", "p50 ms", "p99 ms", "max ms")
	row := func(name string, m Measure) {
		table.Add(name, cli.Grouped(int64(m.PerSecond)), fmt.Sprintf("%.1f", m.P50), fmt.Sprintf("%.1f", m.P99), fmt.Sprintf("%.1f", m.Max))
	}
	row("health checks", a.Health)
	row("bets and moves", a.Full)
	row("at half load", a.Half)
	table.Print(w)
	fmt.Fprintf(w, "Durable bets and moves ran at %s of the health check's rate.\n", cli.Percentage(a.Ratio, 1))
}
