package rpc

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

type advisorService struct {
	pb.UnimplementedAdvisorServiceServer
	*Server
}

// optimal names the best reply, where a player's way is asked for.
const optimal = "optimal"

// way finds or compiles the way that a request chooses.
func (s advisorService) way(ctx context.Context, choice *pb.WayChoice, usual string) (*houseway.Way, error) {
	source, inline := choice.GetWay().(*pb.WayChoice_Source)
	if !inline {
		return s.Archive.Ways(ctx).Tiles(cmp.Or(choice.GetName(), usual, houseway.Names()[0]))
	}
	// It is paid for afterwards, since a call that is refused halfway has wasted the ways before.
	s.limiter.owe(callerOf(ctx), heavyCall)
	done, err := s.Budget.ForCaller(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	way, err := houseway.Parse("", []byte(source.Source), s.Archive.Ways(ctx).Tiles)
	return way, refusal.Invalid.Wrap(err)
}

func (s advisorService) adviser(ctx context.Context, game string, options map[string]string, choice *pb.WayChoice) (banked.Adviser, error) {
	if name := choice.GetName(); name != "" {
		given := options
		options = map[string]string{}
		maps.Copy(options, given)
		options["way"] = name
	}
	adviser, err := banked.NewAdviser(game, options, family.Ways{
		Tiles: func(name string) (*houseway.Way, error) { return s.way(ctx, choice, name) },
		Poker: func(name string) (*poker.Way, error) { return s.pokerWay(ctx, choice, name) },
	})
	return adviser, refusal.Invalid.Wrap(err)
}

func (s advisorService) ListWays(ctx context.Context, request *pb.ListWaysRequest) (*pb.ListWaysResponse, error) {
	forPoker, err := isPoker(request.GetGame())
	if err != nil {
		return nil, err
	}
	installed, err := s.Store.Ways(ctx)
	if err != nil {
		return nil, err
	}
	ways := banked.ShippedWays(request.GetGame())
	for _, way := range installed {
		_, wayForPoker, err := s.Archive.InstalledWay(ctx, way.GetName())
		if err != nil {
			return nil, err
		}
		if wayForPoker == forPoker {
			ways = append(ways, way)
		}
	}
	return &pb.ListWaysResponse{Ways: ways}, nil
}

func (s advisorService) GetChart(ctx context.Context, request *pb.GetChartRequest) (*pb.GetChartResponse, error) {
	adviser, err := s.adviser(ctx, request.GetGame(), nil, nil)
	if err != nil {
		return nil, err
	}
	return adviser.Chart(), nil
}

func (s advisorService) RankHand(ctx context.Context, request *pb.RankHandRequest) (*pb.RankHandResponse, error) {
	adviser, err := s.adviser(ctx, request.GetGame(), request.GetOptions(), nil)
	if err != nil {
		return nil, err
	}
	hand, err := adviser.Hand(request.GetPieces())
	return &pb.RankHandResponse{Hand: hand}, refusal.Invalid.Wrap(err)
}

func (s advisorService) CompareHands(ctx context.Context, request *pb.CompareHandsRequest) (*pb.CompareHandsResponse, error) {
	adviser, err := s.adviser(ctx, request.GetGame(), request.GetOptions(), nil)
	if err != nil {
		return nil, err
	}
	first, firstErr := adviser.Hand(request.GetFirst())
	second, secondErr := adviser.Hand(request.GetSecond())
	comparison, err := adviser.Compare(request.GetFirst(), request.GetSecond())
	return &pb.CompareHandsResponse{First: first, Second: second, Comparison: comparison}, refusal.Invalid.Wrap(cmp.Or(firstErr, secondErr, err))
}

func (s advisorService) DealHolding(ctx context.Context, request *pb.DealHoldingRequest) (*pb.DealHoldingResponse, error) {
	adviser, err := s.adviser(ctx, request.GetGame(), nil, nil)
	if err != nil {
		return nil, err
	}
	holding, err := adviser.Deal(rand.IntN)
	return &pb.DealHoldingResponse{Holding: holding}, err
}

func (s advisorService) SetHolding(ctx context.Context, request *pb.SetHoldingRequest) (*pb.SetHoldingResponse, error) {
	adviser, err := s.adviser(ctx, request.GetGame(), request.GetOptions(), request.GetWay())
	if err != nil {
		return nil, err
	}
	setting, rule, err := adviser.Set(request.GetHolding())
	return &pb.SetHoldingResponse{Setting: setting, Rule: rule}, refusal.Invalid.Wrap(err)
}

func tileGame(options map[string]string, banking bool) (odds.Game, error) {
	rules, _, err := banked.TileTable(options)
	return odds.Game{Rules: rules, Banking: banking}, refusal.Invalid.Wrap(err)
}

// against reads the terms and the opponent's way.
func (s advisorService) against(ctx context.Context, choice *pb.WayChoice, options map[string]string, banking bool) (odds.Game, *houseway.Way, error) {
	game, err := tileGame(options, banking)
	if err != nil {
		return odds.Game{}, nil, err
	}
	way, err := s.way(ctx, choice, options["way"])
	return game, way, err
}

// strategy is how a player sets against a way. The function that it returns may be heavy work.
func (s advisorService) strategy(ctx context.Context, choice *pb.WayChoice, way *houseway.Way, game odds.Game) (_ func() odds.Strategy, err error) {
	switch {
	case choice.GetName() == optimal:
		return func() odds.Strategy { return odds.Against(way, game).BestReply() }, nil
	case choice.GetWay() != nil:
		way, err = s.way(ctx, choice, "")
	}
	return func() odds.Strategy { return way }, err
}

func (s advisorService) ValueSettings(ctx context.Context, request *pb.ValueSettingsRequest) (*pb.ValueSettingsResponse, error) {
	if forPoker, err := isPoker(request.GetGame()); err != nil {
		return nil, err
	} else if forPoker {
		return s.valueCards(ctx, request)
	}
	holding, seen, shown, err := paigow.ParseView(
		strings.Join(request.GetHolding(), " "), strings.Join(request.GetSeen(), " "), strings.Join(request.GetBankerShows(), " "))
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	game, way, err := s.against(ctx, request.GetWay(), request.GetOptions(), request.GetBanking())
	if err != nil {
		return nil, err
	}
	done, err := s.Budget.ForCaller(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	options, err := odds.Against(way, game).OptionsGiven(holding, seen, shown)
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	response := &pb.ValueSettingsResponse{}
	for _, option := range options {
		response.Settings = append(response.Settings, &pb.SettingValue{Setting: banked.TileSetting(option.Setting), Tally: tally(option.Counts), Value: option.Value})
	}
	// The way's own split, or else the one listed in its place.
	byWay := slices.IndexFunc(options, func(o odds.Option) bool { return o.Setting == way.Set(holding) })
	if byWay < 0 {
		byWay = slices.IndexFunc(options, func(o odds.Option) bool { return game.Rules.Ranking.Equal(o.Setting, way.Set(holding)) })
	}
	if byWay >= 0 {
		response.Settings[byWay].Rule = way.Rule(holding)
	}
	return response, nil
}

func (s advisorService) GetOdds(ctx context.Context, request *pb.GetOddsRequest) (*pb.GetOddsResponse, error) {
	if forPoker, err := isPoker(request.GetGame()); err != nil {
		return nil, err
	} else if forPoker {
		return s.pokerOdds(ctx, request)
	}
	game, way, err := s.against(ctx, request.GetWay(), request.GetOptions(), request.GetBanking())
	if err != nil {
		return nil, err
	}
	strategy, err := s.strategy(ctx, request.GetPlayer(), way, game)
	if err != nil {
		return nil, err
	}
	done, err := s.Budget.ForCaller(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	counts := odds.Exact(strategy(), way, game)
	return &pb.GetOddsResponse{Tally: tally(counts), HouseEdge: game.HouseEdge(counts), StandardDeviation: game.StandardDeviation(counts)}, nil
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
	if forPoker, err := isPoker(request.GetGame()); err != nil {
		return nil, err
	} else if forPoker {
		return s.diffPokerWays(ctx, request, int(skip), page.Size)
	}
	game, first, err := s.against(ctx, request.GetFirst(), request.GetOptions(), false)
	if err != nil {
		return nil, err
	}
	second, secondErr := s.way(ctx, request.GetSecond(), "")
	strategy, err := s.strategy(ctx, request.GetPlayer(), first, game)
	if err = cmp.Or(secondErr, err); err != nil {
		return nil, err
	}
	done, err := s.Budget.ForCaller(ctx)
	if err != nil {
		return nil, err
	}
	defer done()

	return pageOfDifferences(odds.Diff(first, second, strategy(), game), int(skip), page.Size, func(d odds.Difference) *pb.Difference {
		return &pb.Difference{
			Holding: banked.TileHolding(d.Holding), Frequency: d.Frequency, Cost: d.Cost,
			First: banked.TileSetting(d.First), FirstRule: first.Rule(d.Holding),
			Second: banked.TileSetting(d.Second), SecondRule: second.Rule(d.Holding),
		}
	}), nil
}

func pageOfDifferences[D any](differences []D, skip, size int, show func(D) *pb.Difference) *pb.DiffWaysResponse {
	response := &pb.DiffWaysResponse{TotalSize: int32(len(differences))}
	if end := skip + size; end < len(differences) {
		differences, response.NextPageToken = differences[:end], strconv.Itoa(end)
	}
	for _, d := range differences[min(skip, len(differences)):] {
		response.Differences = append(response.Differences, show(d))
	}
	return response
}

func tally(counts odds.Counts) *pb.Tally {
	return &pb.Tally{Wins: counts.Wins, Pushes: counts.Pushes, Losses: counts.Losses}
}
