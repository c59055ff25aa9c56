package records

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/internal/reconcile"
)

type reconcileFlags struct {
	cli.ServerFlags
	data, from, to, decimal, currency string
	apply, json                       bool
}

// ReconcileCommand is paigow reconcile.
func ReconcileCommand() *cobra.Command {
	var f reconcileFlags
	cmd := &cobra.Command{
		Use:   "reconcile FILE",
		Short: "Compare the wallet's own statement with a running dealer's books, and settle what a restore lost",
		Long: "Compares the wallet's own statement with a running dealer's books, and exits with 1 if they differ.\n" +
			"FILE is CSV or XLSX, or - for standard input. It has a row for each call that the wallet took, with the columns\n" +
			"transaction_id, kind (debit, credit or rollback), player, amount and debit_id, and currency if the dealer has several.\n" +
			"A currency that the statement has nothing in is not compared.\n\n" +
			"After a restore, --apply books what the wallet did, rolls back what is still open, and reports the rest.\n" +
			"Take the statement once the old dealer has stopped. It is safe beside play, and safe to repeat.",
		Example: "  paigow reconcile statement.csv --data casino\n" +
			"  paigow reconcile statement.csv --data casino --from 2026-03-14 --apply",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.Add(cmd, "the dealer's gRPC `address` (default "+dealer.DefaultGRPC+")")
	flags := cmd.Flags()
	flags.StringVar(&f.data, "data", "", "the dealer's data `folder`, for its operator.token")
	flags.BoolVar(&f.apply, "apply", false, "settle the differences that can be; for operators only")
	flags.StringVar(&f.from, "from", "",
		"the `time` at which the statement begins, in UTC unless it names a zone (default: it has all the past)")
	flags.StringVar(&f.to, "to", "", "the `time` at which it ends (default: at its latest transaction)")
	flags.StringVar(&f.currency, "currency", "", "the ISO 4217 `code` of a statement in one currency, if its rows do not say")
	cli.AddDecimal(cmd, &f.decimal)
	cli.AddEncoding(cmd)
	flags.BoolVar(&f.json, "json", false, "write JSON")
	return cmd
}

func (f *reconcileFlags) run(cmd *cobra.Command, path string) error {
	ctx := cmd.Context()
	client, _, err := f.ConnectAsStaff(ctx, f.data)
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }()
	statement, period, err := f.read(cmd, path)
	if ctx.Err() != nil {
		return cli.ErrInterrupted
	} else if err != nil {
		return cli.BadInput(err)
	}
	if f.apply {
		if err := checkOperator(ctx, client); err != nil {
			return err
		}
	}
	result, err := reconcile.Compare(ctx, client, statement, period)
	if errors.Is(err, reconcile.ErrUnusable) {
		return cli.BadInput(fmt.Errorf("%s: %w", path, err))
	} else if err != nil {
		return err
	}
	if f.apply {
		if err := result.Apply(ctx, client); err != nil {
			return fmt.Errorf("%s were settled before this failed, and it is safe to run it again: %s",
				debits(result.Settled.Count()), cli.Describe(err))
		}
		awaitRollbacks(ctx, client, result)
	}
	return endCheck(cli.WriteAnswer(cmd.OutOrStdout(), reconciled{result}, f.json), result.Count > 0)
}

// checkOperator refuses another role at once, even if there should be nothing to settle.
func checkOperator(ctx context.Context, client *api.Client) error {
	caller, err := client.Operator.GetCaller(ctx, &pb.GetCallerRequest{})
	if err != nil {
		return err
	}
	if role := caller.GetToken().GetRole(); role != pb.Role_ROLE_OPERATOR {
		return fmt.Errorf("only an operator may --apply, and this token's role is %s", cli.LastWord(role))
	}
	return nil
}

func (f *reconcileFlags) read(cmd *cobra.Command, path string) (*reconcile.Statement, reconcile.Period, error) {
	period := reconcile.Period{Saved: time.Now()}
	from, to, err := cli.ReadPeriod(f.from, f.to, time.UTC)
	if err != nil {
		return nil, period, err
	}
	if from != nil {
		period.From = from.AsTime()
	}
	if to != nil {
		period.To = to.AsTime()
	}
	format := reconcile.Format{Encoding: cli.FilesOf(cmd).Encoding, Currency: f.currency}
	if format.Decimal, err = cli.ParseDecimal(f.decimal); err != nil {
		return nil, period, err
	}

	in := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, period, err
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			period.Saved = info.ModTime()
		}
		in = file
	}
	statement, err := reconcile.Read(cmd.Context(), in, format)
	if err != nil {
		return nil, period, fmt.Errorf("%s cannot be used, so nothing was compared or settled:\n%w", path, err)
	}
	return statement, period, nil
}

// awaitRollbacks gives the dealer a moment to send them, so that a statement taken next has them.
func awaitRollbacks(ctx context.Context, client *api.Client, result *reconcile.Result) {
	if result.Settled.RolledBack == 0 {
		return
	}
	for giveUp := time.Now().Add(5 * time.Second); time.Now().Before(giveUp); time.Sleep(100 * time.Millisecond) {
		page, err := client.Operator.ListOwed(ctx, &pb.ListOwedRequest{PageSize: cli.LargestPage})
		if err != nil {
			break
		}
		isReconciled := func(d *pb.Debit) bool { return d.GetReconciliation() != nil }
		if page.GetNextPageToken() == "" && !slices.ContainsFunc(page.GetDebits(), isReconciled) {
			return
		}
	}
	result.Notes = append(result.Notes,
		"The wallet has yet to take some rollbacks. The dealer keeps sending them: see `paigow admin wallet owed`.")
}

type reconciled struct{ *reconcile.Result }

// mostShown is how many differences are written as text.
const mostShown = 50

func (r reconciled) Print(w io.Writer) {
	r.printDifferences(w)
	for _, c := range r.Totals() {
		if c.Settled.Count() > 0 {
			fmt.Fprintf(w, "Settled%s: %s.\n", r.in(c), totalsInWords(c.Settled, c.Currency, "booked", "rolled back"))
		}
	}
	switch {
	case r.Count == 0 && r.Settled.Count() > 0:
		fmt.Fprintln(w, "No difference is left. To be sure, take a new statement and compare again.")
	case r.Count == 0:
		fmt.Fprintf(w, "The wallet and the dealer agree. Transactions in the statement: %s.\n", cli.Grouped(int64(r.Rows)))
	default:
		fmt.Fprintf(w, "The wallet and the dealer differ on %s.\n", debits(r.Count))
	}
	for _, c := range r.Totals() {
		if c.ToSettle.Count() > 0 {
			fmt.Fprintf(w, "With --apply%s, this would %s.\n", r.in(c), totalsInWords(c.ToSettle, c.Currency, "book", "roll back"))
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintln(w, note)
	}
}

func (r reconciled) printDifferences(w io.Writer) {
	if r.Count == 0 {
		return
	}
	var table cli.Table
	table.Add("LINE", "DEBIT", "PLAYER", "KIND", "REMEDY", "DIFFERENCE")
	for _, d := range r.Differences[:min(len(r.Differences), mostShown)] {
		line := strings.TrimSpace(d.Sheet + " " + cli.When(d.Line > 0, fmt.Sprint(d.Line)))
		table.Add(line, d.DebitID, d.Player, d.Kind, d.Remedy, d.Message)
	}
	table.Print(w)
	if r.Count > mostShown {
		fmt.Fprintf(w, "and %s more; --json lists more of them\n", cli.Grouped(int64(r.Count-mostShown)))
	}
	fmt.Fprintln(w)
}

// in names a currency, if the dealer has several.
func (r reconciled) in(c *reconcile.InCurrency) string {
	return cli.When(r.Currencies != nil, " in "+c.Currency)
}

func totalsInWords(t reconcile.Totals, currency, book, rollBack string) string {
	amount := cli.AmountsOf(currency)
	var parts []string
	if t.Booked > 0 {
		outcome := "won " + amount(int64(t.Hold))
		if t.Hold < 0 {
			outcome = "lost " + amount(int64(-t.Hold))
		}
		parts = append(parts, fmt.Sprintf("%s %s, on which the house %s", book, debits(t.Booked), outcome))
	}
	if t.RolledBack > 0 {
		parts = append(parts, fmt.Sprintf("%s %s, of %s in all", rollBack, debits(t.RolledBack), amount(int64(t.Returned))))
	}
	return strings.Join(parts, ", and ")
}

func debits(count int) string {
	return cli.Grouped(int64(count)) + " debit" + cli.When(count != 1, "s")
}
