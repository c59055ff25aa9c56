package archive

import (
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// A SettledRound is one that paid its stakes.
type SettledRound struct {
	Seal   *store.Seal
	Rules  *table.Rules
	Result *pb.Result
}

// Settled reads a finished round, without the words that explain it.
func (a *Archive) Settled(ctx context.Context, seal *store.Seal) (SettledRound, error) {
	rules, result, err := a.Result(ctx, seal)
	return SettledRound{Seal: seal, Rules: rules, Result: result}, err
}

// Figures count what changed hands for one stake. Money that only waited in escrow was neither wagered nor won.
func (r SettledRound) Figures(stake store.Event) *pb.ReportLine {
	unplayed := r.Rules.Game.Unplayed(r.Result, stake.Position)
	return &pb.ReportLine{
		Stakes:          1,
		WagersCents:     stake.GetStakeCents() - unplayed,
		WinsCents:       stake.GetCents() - unplayed,
		CommissionCents: r.Rules.Game.Charged(r.Result, stake.Position),
	}
}

// chargedToBots moves from the house's bank to its commission, so it is no part of any wager or win.
func (r SettledRound) chargedToBots() (cents int64) {
	for _, player := range r.Seal.Players {
		if player.GetAccountId() == "" {
			cents += r.Rules.Game.Charged(r.Result, int(player.GetPosition()))
		}
	}
	return cents
}
