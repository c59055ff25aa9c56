package records

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/telling"
)

type roundFlags struct {
	source     recordsFlags
	key, table string
	round      int64
	html, json bool
}

// RoundCommand is paigow round.
func RoundCommand() *cobra.Command {
	var f roundFlags
	cmd := &cobra.Command{
		Use:   "round TABLE NUMBER | round RECEIPT",
		Short: "Tell one round in words and pictures, for a dispute",
		Long: "Tells a finished round of any game: the stakes, the pieces, each move with its time and who made it, why each hand won,\n" +
			"and the money. It comes from --data, --db or --server, or from a file of receipts (- is standard input).\n" +
			"Each copy of a table numbers its own rounds, so name a round at one by the copy's id, such as tiles.2.\n" +
			"The round is replayed here, even with --server. The exit status is 1 if it does not verify.",
		Example: "  paigow round tiles 1042 --data ./data\n" +
			"  paigow round tiles 1042 --server 127.0.0.1:50051 --html > round.html\n" +
			"  paigow round receipt.json --key dealer.pub",
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			find := f.fromRecords
			if len(args) == 1 {
				find = f.fromFile
			}
			evidence, err := find(cmd, args)
			if err == nil && cmd.Flags().Changed("key") {
				evidence.PublicKey, _, err = loadPublicKey(f.key)
			}
			if err != nil {
				return err
			}
			told, err := telling.Tell(evidence)
			if err != nil {
				return cli.BadInput(err)
			}
			return endCheck(f.write(cmd, told), told.GetVerdict() == pb.Verdict_VERDICT_FAILED)
		},
	}
	f.source.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.key, "key", "", "the dealer's public `key`, or a file that holds it (default: the one that the store names)")
	flags.StringVar(&f.table, "table", "", "of a file's receipts, tell this `table`'s")
	flags.Int64Var(&f.round, "round", 0, "of a file's receipts, tell the one with this `number`")
	flags.BoolVar(&f.html, "html", false, "write one HTML page")
	flags.BoolVar(&f.json, "json", false, "write JSON")
	cmd.MarkFlagsMutuallyExclusive("html", "json")
	return cmd
}

func (f *roundFlags) fromRecords(cmd *cobra.Command, args []string) (*pb.Evidence, error) {
	number, err := strconv.ParseInt(strings.TrimPrefix(args[1], "#"), 10, 64)
	switch {
	case err != nil || number < 1:
		return nil, cli.BadInput(fmt.Errorf("%q is not a round's number: "+
			"give the table and then the number, as in round tiles 1042", args[1]))
	case !f.source.given():
		return nil, cli.BadInput(errors.New("say where the round is: --data DIR, --db URL or --server ADDR"))
	}
	if err := cli.RefuseFlags(cmd, "without a file of receipts", "table", "round"); err != nil {
		return nil, err
	}
	records, err := f.source.open(cmd)
	if err != nil {
		return nil, err
	}
	defer func() { _ = records.Close() }() // nothing was written
	return records.Evidence(cmd.Context(), args[0], number)
}

func (f *roundFlags) fromFile(cmd *cobra.Command, args []string) (*pb.Evidence, error) {
	if err := cli.RefuseFlags(cmd, "for a receipt; for a stored round, give TABLE and NUMBER", recordsFlagNames...); err != nil {
		return nil, err
	}
	if args[0] != "-" && !cli.Exists(args[0]) {
		return nil, cli.BadInput(fmt.Errorf("there is no file %s; for a stored round, give TABLE and NUMBER", args[0]))
	}
	input, err := openInput(cmd, args[0], "reading")
	if err != nil {
		return nil, err
	}
	evidence := &pb.Evidence{}
	start, text := textStart(input)
	if start != '{' && start != '[' && start != 0 {
		return nil, input.finish(errors.New("a receipt is JSON, and this is not"))
	}
	err = eachJSONValue(text, func(value []byte, line int, err error) error {
		var receipt *pb.Receipt
		if err == nil {
			receipt, err = parseReceipt(value)
		}
		switch {
		case err != nil:
			return fmt.Errorf("line %d: this is not a receipt: %w", line, err)
		case f.table != "" && receipt.GetTableId() != f.table, f.round != 0 && receipt.GetRound() != f.round:
		case evidence.Receipt != nil:
			return errors.New("it holds more than one receipt: choose with --table and --round")
		default:
			evidence.Receipt = receipt
		}
		return nil
	})
	if err == nil && evidence.Receipt == nil {
		err = errors.New("it holds no such receipt")
	}
	return evidence, input.finish(err)
}

func (f *roundFlags) write(cmd *cobra.Command, told *pb.Telling) (err error) {
	out := bufio.NewWriter(cmd.OutOrStdout())
	switch {
	case f.html:
		err = telling.WriteHTML(out, told)
	case f.json:
		var text []byte
		if text, err = (protojson.MarshalOptions{EmitDefaultValues: true}).Marshal(told); err == nil {
			fmt.Fprintf(out, "%s\n", text)
		}
	default:
		printTelling(out, cmd.OutOrStdout(), told)
	}
	return errors.Join(err, out.Flush())
}
