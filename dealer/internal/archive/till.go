package archive

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/fold"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

// maxTillLines keeps a reply within what a gRPC client takes.
const maxTillLines = 5000

// Till totals a period's transfers in each currency. The caller is the author whose own may be asked for. It calls pace between them.
func (a *Archive) Till(ctx context.Context, request *pb.GetTillRequest, caller string, pace func() error) (*pb.GetTillResponse, error) {
	zone, err := zoneNamed(request.GetTimeZone())
	if err != nil {
		return nil, err
	}
	period := store.Period{From: request.GetFromTime(), To: request.GetToTime()}
	if period.To != nil && !period.From.AsTime().Before(period.To.AsTime()) {
		return nil, refusal.Invalid.Errorf("from_time is not before to_time")
	}
	currencies, err := a.store.Currencies(ctx)
	if err != nil {
		return nil, err
	}
	response := &pb.GetTillResponse{TimeZone: zone.String()}
	room := maxTillLines
	for _, currency := range currencies {
		sums := tillSums{lines: tillLines{}, days: tillLines{}, cashiers: tillLines{}, total: &pb.TillLine{}}
		err := a.store.EachTransfer(ctx, ledger.BookIn(a.store.Currency(), currency, false), period, func(t *pb.Transfer) error {
			// The play money that the dealer gives to a guest has no author.
			if author := t.GetAuthor(); author != "" && (author == caller || !request.GetOwn()) {
				sums.add(t.GetCreateTime().AsTime().In(zone).Format(time.DateOnly), t)
			}
			if len(sums.lines) > room {
				return refusal.Invalid.Errorf("the till has more than %d lines; ask for a shorter period", maxTillLines)
			}
			return pace()
		})
		if err != nil {
			return nil, err
		}
		room -= len(sums.lines)
		response.Tills = append(response.Tills, &pb.Till{
			Currency: string(currency), UnitCents: int64(currency.Unit()),
			Lines: sums.lines.sorted(), Days: sums.days.sorted(), Cashiers: sums.cashiers.sorted(), Total: sums.total,
		})
	}
	response.Csv, err = tillSheet(response)
	return response, err
}

// tillSums are those of one currency.
type tillSums struct {
	lines, days, cashiers tillLines
	total                 *pb.TillLine
}

func (s tillSums) add(day string, t *pb.Transfer) {
	cashier, cents := t.GetAuthor(), t.GetAmountCents()
	for _, line := range []*pb.TillLine{s.lines.at(day, cashier), s.days.at(day, ""), s.cashiers.at("", cashier), s.total} {
		switch t.GetKind() {
		case pb.TransferKind_TRANSFER_KIND_DEPOSIT:
			line.Deposits++
			line.DepositsCents += cents
		case pb.TransferKind_TRANSFER_KIND_WITHDRAWAL:
			line.Withdrawals++
			line.WithdrawalsCents += cents
		default:
			line.Adjustments++
			line.AdjustmentsCents += cents
		}
		line.NetCents = line.DepositsCents - line.WithdrawalsCents
	}
}

// tillLines are by day and cashier.
type tillLines map[[2]string]*pb.TillLine

func (l tillLines) at(day, cashier string) *pb.TillLine {
	key := [2]string{day, cashier}
	if l[key] == nil {
		l[key] = &pb.TillLine{Day: day, Cashier: cashier}
	}
	return l[key]
}

func (l tillLines) sorted() []*pb.TillLine {
	return slices.SortedFunc(maps.Values(l), func(a, b *pb.TillLine) int {
		return cmp.Or(strings.Compare(a.GetDay(), b.GetDay()), strings.Compare(fold.Text(a.GetCashier()), fold.Text(b.GetCashier())))
	})
}

func tillSheet(all *pb.GetTillResponse) (string, error) {
	rows := [][]string{{
		"currency", "day", "time_zone", "cashier", "deposits", "paid_in", "withdrawals", "paid_out", "net", "adjustments", "adjusted",
	}}
	for _, till := range all.GetTills() {
		amount := func(cents int64) string { return paigow.Cents(cents).In(paigow.Cents(till.GetUnitCents())) }
		for _, line := range append(slices.Clip(till.GetLines()), till.GetTotal()) {
			rows = append(rows, []string{
				till.GetCurrency(), cmp.Or(line.GetDay(), "total"), all.GetTimeZone(), cell.Inert(line.GetCashier()),
				fmt.Sprint(line.GetDeposits()), amount(line.GetDepositsCents()),
				fmt.Sprint(line.GetWithdrawals()), amount(line.GetWithdrawalsCents()), amount(line.GetNetCents()),
				fmt.Sprint(line.GetAdjustments()), amount(line.GetAdjustmentsCents()),
			})
		}
	}
	var sheet strings.Builder
	err := csv.NewWriter(&sheet).WriteAll(rows)
	return sheet.String(), err
}
