package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit/history"
)

func exportCommand() *cobra.Command {
	var source recordsFlags
	var table, from, to, format string
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write finished rounds as a hand history or as receipts",
		Long: "Writes finished rounds to standard output: tile rounds as a hand history in CSV, or any game's as\n" +
			"receipts, one a line. It only reads, so the dealer may be running. A time with no zone is UTC.",
		Example: "  paigow export --data ./data --table tiles --from 2026-03-14 --to 2026-03-15 > march-14.csv\n" +
			"  paigow export --server 127.0.0.1:50051 --format receipts > receipts.jsonl",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if format != "csv" && format != "receipts" {
				return badInput(fmt.Errorf("--format %q is neither csv nor receipts", format))
			}
			request := &pb.ExportRequest{TableId: table, Receipts: format == "receipts"}
			if request.FromTime, request.ToTime, err = readPeriod(from, to, time.UTC); err != nil {
				return badInput(err)
			}
			records, err := source.open(cmd)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, records.Close()) }()
			return export(cmd, records, request)
		},
	}
	source.add(cmd)
	cmd.MarkFlagsOneRequired("data", "db", "server")
	cmd.Flags().StringVar(&table, "table", "", "only the table with this `id`")
	cmd.Flags().StringVar(&from, "from", "", "only rounds that ended at or after this `time`, such as 2026-03-14 or 2026-03-14T20:00:00-04:00")
	cmd.Flags().StringVar(&to, "to", "", "only rounds that ended before this `time`")
	cmd.Flags().StringVar(&format, "format", "csv", "csv or receipts")
	completeFlag(cmd, "format", cobra.FixedCompletions([]string{"csv", "receipts"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// readPeriod reads --from and --to. A time that names no zone is in the usual one.
func readPeriod(from, to string, usual *time.Location) (start, end *timestamppb.Timestamp, err error) {
	read := func(flag, text string) (*timestamppb.Timestamp, error) {
		if text == "" {
			return nil, nil
		}
		for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02 15:04", time.DateTime} {
			for _, zone := range []string{"", "Z07:00"} {
				if t, err := time.ParseInLocation(layout+zone, text, usual); err == nil {
					return timestamppb.New(t), nil
				}
			}
		}
		return nil, fmt.Errorf("--%s %q is not a time such as 2026-03-14, \"2026-03-14 20:00\" or 2026-03-14T20:00:00-04:00", flag, text)
	}
	start, startErr := read("from", from)
	end, err = read("to", to)
	if start != nil && end != nil && !start.AsTime().Before(end.AsTime()) {
		err = fmt.Errorf("--from %s is not before --to %s, which is itself left out", from, to)
	}
	return start, end, cmp.Or(startErr, err)
}

func export(cmd *cobra.Command, records records, request *pb.ExportRequest) error {
	out, progressTo := bufio.NewWriter(cmd.OutOrStdout()), cmd.ErrOrStderr()
	if isTerminal(cmd.OutOrStdout()) {
		progressTo = io.Discard
	}
	progress := newProgress(progressTo, -1, "exporting")
	defer func() { _ = progress.Finish() }()

	write := func(r *pb.ExportResponse) error { return writeReceipt(out, r.GetReceipt()) }
	flush := out.Flush
	if !request.GetReceipts() {
		// A table that was asked for by name is refused if it plays another game, not left out.
		if request.GetTableId() == "" {
			request.Game = tilesGame
		}
		rows := history.NewWriter(cmd.OutOrStdout())
		flush, write = rows.Flush, func(r *pb.ExportResponse) error {
			if round := r.GetRound(); round.GetGame() != tilesGame {
				return badInput(fmt.Errorf("table %s plays %s, and a hand history is of tiles: use --format receipts", round.GetTableId(), round.GetGame()))
			}
			return rows.Write(r.GetRound())
		}
	}
	err := records.Export(cmd.Context(), request, func(r *pb.ExportResponse) error {
		_ = progress.Add(1)
		return write(r)
	})
	if err != nil {
		return err
	}
	return flush()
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
