package main

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/api"
	"github.com/paigow/paigow/cmd/paigow/internal/load"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/paigow"
)

type loadFlags struct {
	serverFlags
	run  load.Run
	data string
	json bool
}

func loadCommand() *cobra.Command {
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
	f.add(cmd, "the gRPC `addresses` of dealers that share a store, with commas (default: run a dealer here)")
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
		return badInput(errors.New("load needs 1 or more tables, 1 to 7 seats, and a duration"))
	}
	if f.server != "" {
		// The players' own pauses would be counted against the dealer.
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	} else {
		var own ownDealer
		if own, err = startOwnDealer(cmd, dealer.Config{Data: f.data, Tables: []dealer.TableConfig{}}); err != nil {
			return err
		}
		defer own.stop(&err)
		f.server, f.data, f.ignoreEnvironment = own.GRPCAddress(), own.Data(), true
	}

	servers := strings.Split(f.server, ",")
	run.Progress = func(part string) { fmt.Fprintln(cmd.ErrOrStderr(), part+"…") }
	run.Dial = func(n int) (*api.Client, error) {
		f.server = servers[n%len(servers)]
		client, info, err := f.connectAsStaff(ctx, f.data)
		if err == nil && info.GetCurrency() != "" {
			return nil, errors.Join(badInput(fmt.Errorf("this dealer holds %s, and load runs on play money only", info.GetCurrency())), client.Close())
		}
		return client, err
	}
	report, err := run.Measure(ctx)
	if err != nil {
		return err
	}
	return writeAnswer(cmd.OutOrStdout(), loadAnswer(report), f.json)
}

type loadAnswer load.Report

func (a loadAnswer) print(w io.Writer) {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(out, "%s players\ta second\tp50 ms\tp99 ms\tmax ms\t\n", grouped(int64(a.Players)))
	row := func(name string, m load.Measure) {
		fmt.Fprintf(out, "%s\t%s\t%.1f\t%.1f\t%.1f\t\n", name, grouped(int64(m.PerSecond)), m.P50, m.P99, m.Max)
	}
	row("health checks", a.Health)
	row("bets and moves", a.Full)
	row("at half load", a.Half)
	_ = out.Flush() // the writer keeps the error
	fmt.Fprintf(w, "Durable bets and moves ran at %s of the health check's rate.\n", percentage(a.Ratio, 1))
}
