package e2e_test

import (
	"math"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func wayNamed(name string) *pb.WayChoice { return &pb.WayChoice{Way: &pb.WayChoice_Name{Name: name}} }
func wayInline(source string) *pb.WayChoice {
	return &pb.WayChoice{Way: &pb.WayChoice_Source{Source: source}}
}

func TestAdvisorOnHands(t *testing.T) {
	t.Parallel()
	advisor, ctx := dt.Start(t, withTables()).Guest("Mei").Advisor, t.Context()
	set, err := advisor.SetHolding(ctx, &pb.SetHoldingRequest{Holding: strings.Fields("teen 4-5 2-6 5-6")})
	if err != nil || set.GetSetting().GetRear().GetName() != "Teen Wong" || set.GetRule() == "" {
		t.Errorf("got %v, %v", set, err)
	}
	for way, front := range map[string]string{"": "4", "trump-plaza": "K"} {
		set, err = advisor.SetHolding(ctx,
			&pb.SetHoldingRequest{Game: "poker", Holding: strings.Fields("8c 8d 4h 4s Kc Jd 2h"), Way: wayNamed(way)})
		if err != nil || !strings.HasPrefix(set.GetSetting().GetFront().GetPieces()[0], front) {
			t.Errorf("%s: got %v, %v", way, set, err)
		}
	}
	for byFace, want := range map[string]pb.Winner{"false": pb.Winner_WINNER_COPY, "true": pb.Winner_WINNER_FIRST} {
		compared, err := advisor.CompareHands(ctx, &pb.CompareHandsRequest{
			First: []string{"2-4", "1-4"}, Second: []string{"1-2", "2-3"}, Options: map[string]string{"gee-by-face": byFace},
		})
		if err != nil || compared.GetComparison().GetWinner() != want {
			t.Errorf("got %v, %v", compared, err)
		}
	}
	for game, sizes := range map[string][3]int{"tiles": {4, 30, 21}, "poker": {7, 10, 0}} {
		dealt, err := advisor.DealHolding(ctx, &pb.DealHoldingRequest{Game: game})
		dt.Must(t, err)
		chart, err := advisor.GetChart(ctx, &pb.GetChartRequest{Game: game})
		if got := [3]int{len(dealt.GetHolding()), len(chart.GetHands()), len(chart.GetTiles())}; err != nil || got != sizes {
			t.Errorf("%s has a holding, a chart and faces of %v, %v", game, got, err)
		}
	}

	invalid := func(err error, words string) { refused(t, err, codes.InvalidArgument, "INVALID_ARGUMENT", words) }
	invalid(errorOf(advisor.RankHand(ctx, &pb.RankHandRequest{Pieces: []string{"5-7", "1-1"}})), "5-7")
	invalid(errorOf(advisor.RankHand(ctx, &pb.RankHandRequest{Game: "draw"})), "draw")
	doubtful := strings.Fields("H8 11 H10 L8")
	invalid(errorOf(advisor.SetHolding(ctx, &pb.SetHoldingRequest{Holding: doubtful})), "write 1-1 or 5-6")
	invalid(errorOf(advisor.ValueSettings(ctx, &pb.ValueSettingsRequest{Holding: doubtful})), "write 1-1 or 5-6")
	invalid(errorOf(advisor.RankHand(ctx, &pb.RankHandRequest{Pieces: doubtful[:2]})), "write 1-1 or 5-6")
	invalid(errorOf(advisor.CompareHands(ctx, &pb.CompareHandsRequest{First: doubtful[:2], Second: doubtful[2:]})), "write 1-1 or 5-6")
	invalid(errorOf(advisor.GetOdds(ctx, &pb.GetOddsRequest{WagerCents: -1})), "wager")
	invalid(errorOf(advisor.SetHolding(ctx, &pb.SetHoldingRequest{Game: "poker", Way: wayInline("extends: standard")})), "tiles only")
	invalid(errorOf(advisor.GetOdds(ctx, &pb.GetOddsRequest{Way: wayInline("rules: []")})), "")
	refused(t, errorOf(advisor.GetOdds(ctx, &pb.GetOddsRequest{Way: wayInline("extends: /etc/passwd")})), codes.NotFound,
		"NOT_FOUND", "no way")
}

func TestAdvisorOnOdds(t *testing.T) {
	t.Parallel()
	advisor, ctx := dt.Start(t, withTables()).Guest("Mei").Advisor, t.Context()
	edge := func(request *pb.GetOddsRequest, want float64) *pb.GetOddsResponse {
		t.Helper()
		got, err := advisor.GetOdds(ctx, request)
		if err != nil || math.Abs(got.GetHouseEdge()-want) > 5e-7 {
			t.Errorf("got %v, %v; want an edge of %v", got, err, want)
		}
		return got
	}
	if got := edge(&pb.GetOddsRequest{}, 0.024162); got.GetTally().GetWins() != 216_236_280 {
		t.Errorf("got %v", got)
	}
	edge(&pb.GetOddsRequest{Player: wayNamed("optimal"), Banking: true}, -0.002494)
	edge(&pb.GetOddsRequest{Way: wayInline("extends: best-rear\n")}, 0.028192)

	values, err := advisor.ValueSettings(ctx, &pb.ValueSettingsRequest{Holding: strings.Fields("6-6 4-5 2-6 5-6")})
	dt.Must(t, err)
	best := values.GetSettings()[0]
	tally := best.GetTally()
	if len(values.GetSettings()) != 3 || best.GetRule() == "" || tally.GetWins()+tally.GetPushes()+tally.GetLosses() != 20_475 {
		t.Errorf("got %v", values)
	}

	cost, listed := 0.0, int32(0)
	request := &pb.DiffWaysRequest{Second: wayNamed("canberra"), PageSize: 100}
	for listed == 0 || request.PageToken != "" {
		page, err := advisor.DiffWays(ctx, request)
		dt.Must(t, err)
		for _, difference := range page.GetDifferences() {
			cost, listed = cost+difference.GetCost(), listed+1
		}
		request.PageToken = page.GetNextPageToken()
		if request.PageToken == "" && listed != page.GetTotalSize() {
			t.Errorf("%d of %d differences were listed", listed, page.GetTotalSize())
		}
	}
	edge(&pb.GetOddsRequest{Way: wayNamed("canberra"), Player: wayNamed("standard")}, 0.024162-cost)
}

func TestOddsAreForAWagerThatTheTableTakes(t *testing.T) {
	t.Parallel()
	advisor := dt.Start(t, withTables()).Guest("Mei").Advisor
	for _, c := range []struct {
		options map[string]string
		wager   int64
		edge    float64
	}{
		{map[string]string{"whole-amounts": "true", "min-wager": "1000", "max-wager": "100000"}, 0, 0.02416},
		{map[string]string{"preset": "california", "fee": "2", "min-wager": "100"}, 0, 0.02942},
		{map[string]string{"preset": "california", "fee": "2", "min-wager": "100"}, 200_00, 0.01942},
		{map[string]string{"preset": "california", "max-wager": "10"}, 0, 0.10942},
	} {
		odds, err := advisor.GetOdds(t.Context(), &pb.GetOddsRequest{Options: c.options, WagerCents: c.wager})
		if err != nil || math.Abs(odds.GetHouseEdge()-c.edge) > 1e-5 {
			t.Errorf("%v: got %v, %v", c, odds.GetHouseEdge(), err)
		}
	}
}
