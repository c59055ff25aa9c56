//go:build long

package main

import (
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
)

func TestLongTheCommandAndTheAPIProposeTheSameRule(t *testing.T) {
	t.Parallel()
	everyPreset(t, "tiles", func(r bothRoutes) {
		last, err := lastOf(r.Operator.ImproveWay(r.t.Context(), &pb.ImproveWayRequest{
			Way: &pb.WayDraft{Way: &pb.WayDraft_Name{Name: "standard"}}, Rules: 1, Options: r.options, Banking: r.banking,
			WagerCents: r.wager,
		}))
		got := r.terms("way improve standard --rules 1")
		r.agree("improve", err, got["yaml"], last.GetImprovement().GetText(),
			got["house_edge"], last.GetImprovement().GetProposals()[0].GetHouseEdge())
	})
}

func TestLongTheCommandsAndTheAPICountPokerAlike(t *testing.T) {
	t.Parallel()
	everyPreset(t, "poker", func(r bothRoutes) {
		// The dealer has the odds once it has the differences.
		if r.options["preset"] == "california" {
			r.diff("foxwoods", "trump-plaza")
		}
		r.odds("")
	})
}
