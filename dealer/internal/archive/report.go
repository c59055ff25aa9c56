package archive

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

import _ "time/tzdata" // so that a zone's name means the same on every machine

// maxReportLines keeps a report within one message.
const maxReportLines = 200_000

// Report totals the stakes that were settled in a period. It calls pace between them.
func (a *Archive) Report(ctx context.Context, request *pb.GetReportRequest, pace func() error) (*pb.GetReportResponse, error) {
	keyOf, err := reportKey(request)
	if err != nil {
		return nil, err
	}
	period := store.Period{From: request.GetFromTime(), To: request.GetToTime()}
	report, lines := &pb.GetReportResponse{Total: &pb.ReportLine{Key: "total"}}, map[string]*pb.ReportLine{}
	err = a.store.EachHead(ctx, func(head *store.Head) error {
		return a.store.EachResult(ctx, head.Listing, period, func(result store.Event) error {
			charged, err := a.charged(ctx, result)
			key := keyOf(result.Event)
			lines[key] = cmp.Or(lines[key], &pb.ReportLine{Key: key})
			for _, line := range []*pb.ReportLine{lines[key], report.Total} {
				line.Stakes++
				line.WagersCents += result.GetStakeCents()
				line.WinsCents += result.GetCents()
				line.CommissionCents += charged
				line.HoldCents = line.WagersCents - line.WinsCents
			}
			if len(lines) > maxReportLines {
				return refusal.Invalid.Errorf("the report has more than %d lines; ask for a shorter period", maxReportLines)
			}
			return cmp.Or(err, pace())
		})
	})
	if err != nil {
		return nil, err
	}

	for _, key := range slices.Sorted(maps.Keys(lines)) {
		if request.GetBy() == "player" {
			account, err := a.store.Account(ctx, key)
			if err != nil {
				return nil, err
			}
			lines[key].ExternalId, lines[key].Name = account.GetExternalId(), account.GetName()
		}
		report.Lines = append(report.Lines, lines[key])
	}
	identity, identityErr := a.store.Identity(ctx)
	report.Currency = identity.Currency
	report.Adjustments, err = a.store.Adjustments(ctx, period)
	return report, cmp.Or(identityErr, err)
}

func reportKey(request *pb.GetReportRequest) (func(*pb.Event) string, error) {
	zone, err := time.LoadLocation(request.GetTimeZone())
	if err != nil {
		return nil, refusal.Invalid.Errorf("%q is not a time zone, such as UTC or Asia/Macau", request.GetTimeZone())
	}
	switch request.GetBy() {
	case "day", "":
		return func(e *pb.Event) string { return e.GetTime().AsTime().In(zone).Format(time.DateOnly) }, nil
	case "table":
		return (*pb.Event).GetTableId, nil
	case "game":
		return (*pb.Event).GetGame, nil
	case "player":
		return (*pb.Event).GetAccountId, nil
	default:
		return nil, refusal.Invalid.Errorf("a report is by day, table, game or player, not %q", request.GetBy())
	}
}

func (a *Archive) charged(ctx context.Context, event store.Event) (int64, error) {
	rules, result, err := a.result(ctx, event.Seal)
	if err != nil {
		return 0, err
	}
	return rules.Game.Charged(result, event.Position), nil
}
