package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func (a *admin) tillCommand() *cobra.Command {
	var from, to string
	var asCSV bool
	request := &pb.GetTillRequest{}
	cmd := a.command("till", "Total the deposits and withdrawals, by day and by cashier",
		"till --from 2026-03-14 --to 2026-03-15 --zone Asia/Macau --csv",
		func(ctx context.Context, _ []string) ([]proto.Message, error) {
			if asCSV && a.json {
				return nil, cli.BadInput(errors.New("give --csv or --json, not both"))
			}
			zone, err := time.LoadLocation(request.GetTimeZone())
			if err != nil {
				return nil, cli.BadInput(fmt.Errorf("--zone %q is not a time zone, such as UTC or Asia/Macau", request.GetTimeZone()))
			}
			if from == "" && to == "" {
				from = time.Now().In(zone).Format(time.DateOnly)
			}
			if request.FromTime, request.ToTime, err = cli.ReadPeriod(from, to, zone); err != nil {
				return nil, cli.BadInput(err)
			}
			till, err := a.Operator.GetTill(ctx, request)
			if err != nil || !asCSV {
				return one(till, err)
			}
			_, err = io.WriteString(a.cmd.OutOrStdout(), till.GetCsv())
			return nil, err
		})
	flags := cmd.Flags()
	flags.StringVar(&from, "from", "", "only transfers at or after this `time`, such as \"2026-03-14 20:00\" (default: today's)")
	flags.StringVar(&to, "to", "", "only transfers before this `time`")
	flags.StringVar(&request.TimeZone, "zone", "UTC", "the time `zone` of the days, and of times that name none")
	flags.BoolVar(&request.Own, "own", false, "only those made with your own token")
	flags.BoolVar(&asCSV, "csv", false, "write CSV, for a spreadsheet")
	return cmd
}

// describeTill has a table for each currency: its lines, then the totals of any several days or cashiers, and then that of all.
func describeTill(all *pb.GetTillResponse) string {
	var text strings.Builder
	for _, till := range all.GetTills() {
		amount := cli.AmountsIn(till.GetUnitCents())
		lines := till.GetLines()
		if len(till.GetDays()) > 1 && len(till.GetCashiers()) > 1 {
			lines = slices.Concat(lines, till.GetDays(), till.GetCashiers())
		}
		table := cli.Table{Align: "llr"}
		table.Add("DAY", "CASHIER", "DEPOSITS", "PAID IN", "WITHDRAWALS", "PAID OUT", "NET", "ADJUSTED")
		for _, line := range append(slices.Clip(lines), till.GetTotal()) {
			table.Add(cmp.Or(line.GetDay(), "total"), cmp.Or(line.GetCashier(), "all"),
				fmt.Sprint(line.GetDeposits()), amount(line.GetDepositsCents()),
				fmt.Sprint(line.GetWithdrawals()), amount(line.GetWithdrawalsCents()),
				amount(line.GetNetCents()), amount(line.GetAdjustmentsCents()))
		}
		fmt.Fprintf(&text, "== %s\n", moneyName(till.GetCurrency()))
		table.Print(&text)
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "Days are counted in %s. Adjustments move no cash, so they are not in the net.", all.GetTimeZone())
	return text.String()
}
