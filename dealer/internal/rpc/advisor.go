package rpc

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/phrase"
)

// advisorService formats the answers of package advice.
type advisorService struct {
	pb.UnimplementedAdvisorServiceServer
	*Server
}

func spaced(pieces []string) string { return strings.Join(pieces, " ") }

func (s advisorService) ListWays(ctx context.Context, request *pb.ListWaysRequest) (*pb.ListWaysResponse, error) {
	game, err := advice.ParseGame(request.GetGame())
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	response := &pb.ListWaysResponse{}
	for _, name := range game.WayNames() {
		way, err := game.Way(name)
		if err != nil {
			return nil, err
		}
		about := phrase.Term("about way", way.Description())
		response.Ways = append(response.Ways, &pb.Way{Name: name, Description: about.In(phrase.FromContext(ctx))})
	}
	installed, err := s.Store.Ways(ctx)
	if err != nil {
		return nil, err
	}
	for _, way := range installed {
		its, err := s.Archive.GameOfWay(ctx, way.GetName())
		if err != nil {
			return nil, err
		}
		if its == game {
			response.Ways = append(response.Ways, way)
		}
	}
	return response, nil
}

func (advisorService) GetChart(ctx context.Context, request *pb.GetChartRequest) (*pb.GetChartResponse, error) {
	terms, _, err := readRules(request.GetGame(), nil)
	if err != nil {
		return nil, err
	}
	language := phrase.FromContext(ctx)
	chart := &pb.GetChartResponse{}
	for _, hand := range terms.Chart() {
		chart.Hands = append(chart.Hands, messages.FromHand(hand, language))
	}
	for _, tile := range terms.Game.Faces() {
		face := &pb.TileFace{Tile: tile.String(), Name: tile.Kind().Say().In(language)}
		for _, pip := range tile.Layout() {
			face.Pips = append(face.Pips, &pb.Pip{Column: int32(pip.Column), Row: int32(pip.Row), Red: pip.Red})
		}
		chart.Tiles = append(chart.Tiles, face)
	}
	return chart, nil
}

func (advisorService) RankHand(ctx context.Context, request *pb.RankHandRequest) (*pb.RankHandResponse, error) {
	terms, _, err := readRules(request.GetGame(), request.GetOptions())
	if err != nil {
		return nil, err
	}
	hand, err := terms.Hand(spaced(request.GetPieces()))
	return &pb.RankHandResponse{Hand: messages.FromHand(hand, phrase.FromContext(ctx))}, refusal.Invalid.Wrap(err)
}

func (advisorService) CompareHands(ctx context.Context, request *pb.CompareHandsRequest) (*pb.CompareHandsResponse, error) {
	terms, _, err := readRules(request.GetGame(), request.GetOptions())
	if err != nil {
		return nil, err
	}
	language := phrase.FromContext(ctx)
	c, err := terms.Compare(spaced(request.GetFirst()), spaced(request.GetSecond()))
	return &pb.CompareHandsResponse{
		First:      messages.FromHand(c.First, language),
		Second:     messages.FromHand(c.Second, language),
		Comparison: &pb.Comparison{Winner: messages.Winner(c.Order), Reason: c.Reason.In(language)},
	}, refusal.Invalid.Wrap(err)
}

func (advisorService) DealHolding(_ context.Context, request *pb.DealHoldingRequest) (*pb.DealHoldingResponse, error) {
	game, err := advice.ParseGame(request.GetGame())
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	return &pb.DealHoldingResponse{Holding: game.Deal(rand.IntN)}, nil
}

// A way sets alike whatever the wager, and whoever banks.
type anyTerms struct{ *pb.SetHoldingRequest }

func (anyTerms) GetBanking() bool     { return false }
func (anyTerms) GetWagerCents() int64 { return 0 }

func (s advisorService) SetHolding(ctx context.Context, request *pb.SetHoldingRequest) (*pb.SetHoldingResponse, error) {
	adviser, err := s.adviser(ctx, request.GetGame(), anyTerms{request}, request.GetWay())
	if err != nil {
		return nil, err
	}
	language := phrase.FromContext(ctx)
	play, err := adviser.Set(spaced(request.GetHolding()))
	return &pb.SetHoldingResponse{
		Setting: messages.FromSetting(play.Setting, language), Rule: messages.RuleName(play.Rule).In(language),
	}, refusal.Invalid.Wrap(err)
}

func (s advisorService) ValueSettings(ctx context.Context, request *pb.ValueSettingsRequest) (*pb.ValueSettingsResponse, error) {
	adviser, err := s.adviser(ctx, request.GetGame(), request, request.GetWay())
	if err != nil {
		return nil, err
	}
	done, err := s.Budget.ForCaller(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	values, err := adviser.Values(advice.View{
		Holding: spaced(request.GetHolding()), Seen: spaced(request.GetSeen()), BankerShows: spaced(request.GetBankerShows()),
	})
	language := phrase.FromContext(ctx)
	response := &pb.ValueSettingsResponse{Terms: adviser.Terms().Say().In(language)}
	for _, v := range values {
		response.Settings = append(response.Settings, &pb.SettingValue{
			Setting: messages.FromSetting(v.Setting, language), Tally: tally(v.Counts), Value: v.Gain,
			Rule: messages.RuleName(v.Rule).In(language),
		})
	}
	return response, refusal.Invalid.Wrap(err)
}

func (s advisorService) GetOdds(ctx context.Context, request *pb.GetOddsRequest) (*pb.GetOddsResponse, error) {
	adviser, err := s.adviser(ctx, request.GetGame(), request, request.GetWay())
	if err != nil {
		return nil, err
	}
	player, err := s.player(ctx, adviser.Terms().Game, request.GetPlayer())
	if err != nil {
		return nil, err
	}
	q := question{terms: adviser.Terms(), way: adviser.Way(), player: player}
	count := func(ctx context.Context, work advice.Work) (advice.Odds, error) {
		return adviser.Odds(ctx, player, work)
	}
	o, progress, err := answerOrStart(ctx, s.Server, q, adviser.OddsEffort(player), count)
	if o == nil {
		return &pb.GetOddsResponse{Pending: true, Progress: progress}, err
	}
	return &pb.GetOddsResponse{
		Tally: tally(o.Counts), HouseEdge: o.HouseEdge, StandardDeviation: o.StandardDeviation,
		Player: o.Player, Terms: adviser.Terms().Say().In(phrase.FromContext(ctx)),
	}, nil
}

func (s advisorService) DiffWays(ctx context.Context, request *pb.DiffWaysRequest) (*pb.DiffWaysResponse, error) {
	page, err := pageOf(request)
	if err != nil {
		return nil, err
	}
	skip, err := strconv.ParseUint(cmp.Or(page.Token, "0"), 10, 24)
	if err != nil {
		return nil, refusal.Invalid.Errorf("the page token is not one that this dealer gave")
	}
	adviser, err := s.adviser(ctx, request.GetGame(), request, request.GetFirst())
	if err != nil {
		return nil, err
	}
	second, err := s.way(ctx, adviser.Terms().Game, request.GetSecond(), "")
	if err != nil {
		return nil, err
	}
	player, err := s.player(ctx, adviser.Terms().Game, request.GetPlayer())
	if err != nil {
		return nil, err
	}
	q := question{terms: adviser.Terms(), way: adviser.Way(), second: second, player: player}
	compare := func(ctx context.Context, work advice.Work) (advice.Diff, error) {
		return adviser.Diff(ctx, second, player, work)
	}
	diff, progress, err := answerOrStart(ctx, s.Server, q, adviser.DiffEffort(second, player), compare)
	if diff == nil {
		return &pb.DiffWaysResponse{Pending: true, Progress: progress}, err
	}
	return pageOfDifferences(*diff, int(skip), page.Size, phrase.FromContext(ctx)), nil
}

func pageOfDifferences(diff advice.Diff, skip, size int, language phrase.Language) *pb.DiffWaysResponse {
	response := &pb.DiffWaysResponse{TotalSize: int32(diff.Classes), FirstHouseEdge: diff.FirstHouseEdge,
		SecondHouseEdge: diff.SecondHouseEdge}
	if skip+size < diff.Classes {
		response.NextPageToken = strconv.Itoa(skip + size)
	}
	for _, d := range diff.Differences(skip, size) {
		response.Differences = append(response.Differences, &pb.Difference{
			Holding: d.Holding, Frequency: d.Frequency, Cost: d.Cost,
			First: messages.FromSetting(d.First.Setting, language), FirstRule: messages.RuleName(d.First.Rule).In(language),
			Second: messages.FromSetting(d.Second.Setting, language), SecondRule: messages.RuleName(d.Second.Rule).In(language),
		})
	}
	return response
}

func tally(counts odds.Counts) *pb.Tally {
	return &pb.Tally{Wins: counts.Wins, Pushes: counts.Pushes, Losses: counts.Losses}
}
