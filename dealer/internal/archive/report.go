package archive

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/internal/tableid"

	_ "time/tzdata" // so that a zone's name means the same on every machine
)

// maxReportLines bounds the memory that a report takes.
const maxReportLines = 200_000

// botsKey is the line, in a report by player, of the commission that the house's bots paid.
const botsKey = "bots"

// Report totals the stakes that were settled in a period, in one currency. It calls pace between them.
func (a *Archive) Report(ctx context.Context, request *pb.GetReportRequest, pace func() error) (*pb.GetReportResponse, error) {
	keyOf, err := reportKey(request)
	if err != nil {
		return nil, err
	}
	book, err := a.store.Book(ctx, request.GetCurrency())
	if err != nil {
		return nil, err
	}
	period := store.Period{From: request.GetFromTime(), To: request.GetToTime()}
	report := &pb.GetReportResponse{Total: &pb.ReportLine{Key: "total"}}
	lines := map[string]*pb.ReportLine{}
	add := func(key string, figures *pb.ReportLine) {
		lines[key] = cmp.Or(lines[key], &pb.ReportLine{Key: key})
		addTo(lines[key], figures)
		addTo(report.Total, figures)
	}
	goOn := func() error {
		if len(lines) > maxReportLines {
			return refusal.Invalid.Errorf("the report has more than %d lines; ask for a shorter period", maxReportLines)
		}
		return pace()
	}
	var round SettledRound
	err = a.store.EachHead(ctx, func(head *store.Head) error {
		if a.store.BookOf(head.Listing) != book {
			return nil
		}
		return a.store.EachResult(ctx, head.Listing, period, func(stake store.Event) (err error) {
			if stake.Seal != round.Seal {
				if round, err = a.Settled(ctx, stake.Seal); err != nil {
					return err
				}
				if charged := round.chargedToBots(); charged != 0 {
					ofBots := &pb.Event{Time: stake.GetTime(), TableId: stake.GetTableId(), Game: stake.GetGame(), AccountId: botsKey}
					add(keyOf(ofBots), &pb.ReportLine{CommissionCents: charged})
				}
			}
			add(keyOf(stake.Event), round.Figures(stake))
			return goOn()
		})
	})
	if err != nil {
		return nil, err
	}

	err = a.store.EachLostRound(ctx, period, func(lost *pb.Event) error {
		if ledger.BookOf(lost.GetAccountId()) != book {
			return nil
		}
		figures := &pb.ReportLine{Stakes: 1, WagersCents: lost.GetStakeCents(), WinsCents: lost.GetStakeCents() + lost.GetCents()}
		add(cmp.Or(keyOf(lost), ledger.Restored), figures)
		report.Reconciled = cmp.Or(report.Reconciled, &pb.ReportLine{Key: "reconciled"})
		addTo(report.Reconciled, figures)
		return goOn()
	})
	if err != nil {
		return nil, err
	}

	for _, key := range slices.Sorted(maps.Keys(lines)) {
		if request.GetBy() == "player" && key != botsKey {
			account, err := a.store.Account(ctx, key)
			if err != nil {
				return nil, err
			}
			lines[key].ExternalId = account.GetExternalId()
			lines[key].Name = account.GetName()
		}
		report.Lines = append(report.Lines, lines[key])
	}
	report.Adjustments, err = a.store.Adjustments(ctx, period)
	if err != nil {
		return nil, err
	}
	report.Adjustments = slices.DeleteFunc(report.Adjustments, func(t *pb.Transfer) bool { return ledger.BookOf(t.GetAccountId()) != book })
	return report, a.nameCurrencies(ctx, report, book.Currency(a.store.Currency()))
}

// nameCurrencies tells a report its currency, and those that it leaves out.
func (a *Archive) nameCurrencies(ctx context.Context, report *pb.GetReportResponse, own ledger.Currency) error {
	report.Currency = string(own)
	report.UnitCents = int64(own.Unit())
	all, err := a.store.Currencies(ctx)
	for _, currency := range all {
		if currency != own {
			report.OtherCurrencies = append(report.OtherCurrencies, string(currency))
		}
	}
	return err
}

// zoneNamed is UTC for no name. It refuses "Local", which would differ from one dealer to the next.
func zoneNamed(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || zone == time.Local {
		return nil, refusal.Invalid.Errorf("%q is not a time zone, such as UTC or Asia/Macau", name)
	}
	return zone, nil
}

func reportKey(request *pb.GetReportRequest) (func(*pb.Event) string, error) {
	zone, err := zoneNamed(request.GetTimeZone())
	if err != nil {
		return nil, err
	}
	switch request.GetBy() {
	case "day", "":
		return func(e *pb.Event) string { return e.GetTime().AsTime().In(zone).Format(time.DateOnly) }, nil
	case "table":
		return func(e *pb.Event) string { return tableid.Original(e.GetTableId()) }, nil
	case "game":
		return (*pb.Event).GetGame, nil
	case "player":
		return (*pb.Event).GetAccountId, nil
	default:
		return nil, refusal.Invalid.Errorf("a report is by day, table, game or player, not %q", request.GetBy())
	}
}

func addTo(line, figures *pb.ReportLine) {
	line.Stakes += figures.GetStakes()
	line.WagersCents += figures.GetWagersCents()
	line.WinsCents += figures.GetWinsCents()
	line.CommissionCents += figures.GetCommissionCents()
	line.HoldCents = line.WagersCents - line.WinsCents
}
