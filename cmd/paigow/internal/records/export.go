package records

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/paigow/advice"
)

type exportFlags struct {
	source                          recordsFlags
	table, player, from, to, format string
	games                           []string
	round                           roundFlag
}

var historyGames = []string{string(advice.Tiles), string(advice.Poker)}

// ExportCommand is paigow export.
func ExportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write finished rounds as a hand history or as receipts",
		Long: "Writes finished rounds to standard output: tiles or poker as a hand history in CSV, or any game's as receipts,\n" +
			"one a line. It says on standard error what it left out. It only reads, so the dealer may be running.\n" +
			"A time with no zone is UTC.",
		Example: "  paigow export --data ./data --table tiles --from 2026-03-14 --to 2026-03-15 > march-14.csv\n" +
			"  paigow export --data ./data --player Ann > ann.csv\n" +
			"  paigow export --server 127.0.0.1:50051 --format receipts > receipts.jsonl",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			request, err := f.request()
			if err != nil {
				return cli.BadInput(err)
			}
			records, err := f.source.open(cmd)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, records.Close()) }()
			return f.export(cmd, records, request)
		},
	}
	f.source.add(cmd)
	cmd.MarkFlagsOneRequired("data", "db", "server")
	flags := cmd.Flags()
	flags.StringVar(&f.table, "table", "", "only the table with this `id`, and its copies unless --round is given; a demo needs its own id")
	flags.StringSliceVar(&f.games, "game", nil, "only these `games` (default: all that the format can hold)")
	flags.StringVar(&f.player, "player", "", "only the player with this `name` or account")
	flags.Var(&f.round, "round", "only the round with this `number`")
	flags.StringVar(&f.from, "from", "", "only rounds that ended at or after this `time`, such as 2026-03-14 or 2026-03-14T20:00:00-04:00")
	flags.StringVar(&f.to, "to", "", "only rounds that ended before this `time`")
	flags.StringVar(&f.format, "format", "csv", "csv or receipts")
	cli.CompleteWords(cmd, "format", "csv", "receipts")
	cli.CompleteWords(cmd, "game", cli.AllGames()...)
	return cmd
}

func (f *exportFlags) request() (request *pb.ExportRequest, err error) {
	if f.format != "csv" && f.format != "receipts" {
		return nil, fmt.Errorf("--format %q is neither csv nor receipts", f.format)
	}
	request = &pb.ExportRequest{TableId: f.table, Receipts: f.format == "receipts"}
	for _, game := range f.games {
		if !slices.Contains(cli.AllGames(), game) {
			return nil, fmt.Errorf("--game %q is not one of %s", game, strings.Join(cli.AllGames(), ", "))
		}
		if !request.GetReceipts() && !slices.Contains(historyGames, game) {
			return nil, fmt.Errorf("a hand history is of tiles or poker: for %s use --format receipts", game)
		}
	}
	if f.games == nil && f.table == "" && !request.GetReceipts() {
		f.games = historyGames
	}
	request.FromTime, request.ToTime, err = cli.ReadPeriod(f.from, f.to, time.UTC)
	return request, err
}

// A roundWriter writes rounds in one format.
type roundWriter struct {
	write func(*pb.ExportResponse) error
	flush func() error
}

func (f *exportFlags) newWriter(cmd *cobra.Command, records records) (roundWriter, error) {
	if f.format == "receipts" {
		out := bufio.NewWriter(cmd.OutOrStdout())
		write := func(r *pb.ExportResponse) error { return writeReceipt(out, r.GetReceipt()) }
		return roundWriter{write, out.Flush}, nil
	}
	currencies, err := records.Currencies(cmd.Context())
	if err != nil {
		return roundWriter{}, err
	}
	rows := history.NewWriter(cmd.OutOrStdout())
	rows.Player = f.player
	rows.WithCurrency = len(currencies) > 1
	write := func(r *pb.ExportResponse) error {
		round := r.GetRound()
		// A table that was asked for by name is refused if it plays another game, not left out.
		if !slices.Contains(historyGames, round.GetGame()) {
			return cli.BadInput(fmt.Errorf("table %s plays %s, and a hand history is of tiles or poker: use --format receipts",
				round.GetTableId(), round.GetGame()))
		}
		return rows.Write(round)
	}
	return roundWriter{write, rows.Flush}, nil
}

func (f *exportFlags) export(cmd *cobra.Command, records records, request *pb.ExportRequest) error {
	out, err := f.newWriter(cmd, records)
	if err != nil {
		return err
	}
	progressTo := cmd.ErrOrStderr()
	if cli.IsTerminal(cmd.OutOrStdout()) {
		progressTo = io.Discard
	}
	progress := cli.NewProgress(progressTo, -1, "exporting")
	written := 0
	leftOut := map[string]int{}
	err = records.Export(cmd.Context(), request, func(r *pb.ExportResponse) error {
		_ = progress.Add(1)
		switch round := r.GetRound(); {
		case f.round != 0 && round.GetResult().GetRound() != int64(f.round):
			return nil
		case f.round != 0 && f.table != "" && round.GetTableId() != f.table:
			return nil // each copy numbers its own rounds
		case f.player != "" && !history.Played(round, f.player):
			return nil
		case f.games != nil && !slices.Contains(f.games, round.GetGame()):
			leftOut[round.GetGame()]++
			return nil
		}
		written++
		return out.write(r)
	})
	_ = progress.Finish()
	if err != nil {
		return err
	}
	if written == 0 && len(leftOut) == 0 && (f.player != "" || f.round != 0) {
		return f.whyNone(cmd, records)
	}
	sayLeftOut(cmd.ErrOrStderr(), leftOut, request.GetReceipts())
	return out.flush()
}

// whyNone is the error for a round or a player that was asked for, and is not there.
func (f *exportFlags) whyNone(cmd *cobra.Command, records records) error {
	if f.table != "" && f.round != 0 {
		// The dealer can say why, as for a round that a restore lost.
		if _, err := records.Evidence(cmd.Context(), f.table, int64(f.round)); err != nil {
			return err
		}
	}
	what := "round"
	if f.round != 0 {
		what += " " + f.round.String()
	}
	if f.player != "" {
		what += fmt.Sprintf(" of player %q", f.player)
	}
	return cli.BadInput(fmt.Errorf("there is no finished %s among those asked for", what))
}

func sayLeftOut(w io.Writer, rounds map[string]int, receipts bool) {
	for _, game := range slices.Sorted(maps.Keys(rounds)) {
		remedy := "--format receipts"
		if receipts || slices.Contains(historyGames, game) {
			remedy = "--game " + game
		}
		fmt.Fprintf(w, "paigow: left out %s of %s, which %s gives\n", cli.CountOf(rounds[game], "round"), game, remedy)
	}
}

func writeReceipt(w io.Writer, receipt *pb.Receipt) error {
	text, err := protojson.Marshal(receipt)
	if err != nil {
		return err
	}
	// protojson varies its spacing on purpose.
	var line bytes.Buffer
	if err := json.Compact(&line, text); err != nil {
		return err
	}
	_, err = w.Write(append(line.Bytes(), '\n'))
	return err
}
