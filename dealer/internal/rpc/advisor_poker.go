package rpc

import (
	"cmp"
	"context"
	"strings"
	"sync"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/recent"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

// pokerAdvice keeps what is too costly to work out for each call.
type pokerAdvice struct {
	opponents recent.Cache[pokerTerms, *odds.PokerOpponent]
	counts    recent.Cache[pokerQuestion, pokerCount]

	// One count of all deals runs at a time.
	lock     sync.Mutex
	running  *pokerQuestion
	progress float64
}

func newPokerAdvice() *pokerAdvice {
	a := new(pokerAdvice)
	a.opponents.Size, a.counts.Size = 8, 32
	return a
}

// pokerTerms are what bears on the worth of a setting.
type pokerTerms struct {
	way     *poker.Way
	cards   poker.Rules
	rate    paigow.Rate
	banking bool
}

func (t pokerTerms) game() odds.Game {
	return odds.Game{Rules: paigow.Rules{Commission: paigow.Commission{Rate: t.rate}}, Banking: t.banking}
}

// A pokerQuestion asks for odds or, with a second way, for differences. No player is the best play.
type pokerQuestion struct {
	pokerTerms
	player, second *poker.Way
}

type pokerCount struct {
	counts      odds.Counts
	differences []odds.PokerDifference
	// err is kept too, or a client that polls would start a failing count for ever.
	err error
}

// isLarge reports whether a count needs hundreds of megabytes. One way against another needs far less.
func (q pokerQuestion) isLarge() bool { return q.player == nil || q.second != nil }

// published is the count of the best play against a shipped way on the usual terms.
func (q pokerQuestion) published() (odds.Counts, bool) {
	usualRate := paigow.Rate{}
	if q.cards.Variant == poker.Standard {
		usualRate = paigow.DefaultRules().Commission.Rate
	}
	if q.player != nil || q.second != nil || q.cards.WheelLowest || q.rate != usualRate {
		return odds.Counts{}, false
	}
	return odds.KnownBestPlay(q.way, q.cards.Variant, q.banking)
}

// isPoker refuses a game in which no hands are set.
func isPoker(game string) (bool, error) {
	if game != "" && game != banked.Tiles && game != banked.Poker {
		return false, refusal.Invalid.Errorf("hands are set in %s and %s only, not in %.40q", banked.Tiles, banked.Poker, game)
	}
	return game == banked.Poker, nil
}

func (s advisorService) pokerWay(ctx context.Context, choice *pb.WayChoice, usual string) (*poker.Way, error) {
	if choice.GetSource() != "" {
		return nil, refusal.Invalid.Errorf("a way can be given inline for tiles only; a poker way is installed first")
	}
	return s.Archive.Ways(ctx).Poker(cmp.Or(choice.GetName(), usual, poker.Foxwoods.Name()))
}

// readPokerTerms gives all the terms but the way, and the name of the way that the options have.
func readPokerTerms(options map[string]string, banking bool) (_ pokerTerms, way string, _ error) {
	cards, money, way, err := banked.PokerTable(options)
	if err != nil {
		return pokerTerms{}, "", refusal.Invalid.Wrap(err)
	}
	if banking && cards.Variant != poker.Standard {
		return pokerTerms{}, "", refusal.Invalid.Errorf("only the house banks in the variant %v", cards.Variant)
	}
	cards.FoulLoses = false // nobody is advised to foul
	return pokerTerms{cards: cards, rate: money.Commission.Rate, banking: banking}, way, nil
}

// pokerTerms reads the terms and the opponent's way.
func (s advisorService) pokerTerms(ctx context.Context, choice *pb.WayChoice, options map[string]string, banking bool) (pokerTerms, error) {
	terms, usual, err := readPokerTerms(options, banking)
	if err != nil {
		return pokerTerms{}, err
	}
	terms.way, err = s.pokerWay(ctx, choice, usual)
	return terms, err
}

func (a *pokerAdvice) opponent(terms pokerTerms) (*odds.PokerOpponent, error) {
	return a.opponents.Make(terms, func() (*odds.PokerOpponent, error) { return odds.AgainstPoker(terms.way, terms.cards, terms.game()) })
}

func (s advisorService) valueCards(ctx context.Context, request *pb.ValueSettingsRequest) (*pb.ValueSettingsResponse, error) {
	holding, err := poker.ParseHolding(strings.Join(request.GetHolding(), " "))
	seen, seenErr := poker.ParseCards(strings.Join(request.GetSeen(), " "))
	shown, shownErr := poker.ParseCards(strings.Join(request.GetBankerShows(), " "))
	if err = cmp.Or(err, seenErr, shownErr); err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	terms, err := s.pokerTerms(ctx, request.GetWay(), request.GetOptions(), request.GetBanking())
	if err != nil {
		return nil, err
	}
	done, err := s.Budget.ForCaller(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	opponent, err := s.poker.opponent(terms)
	if err != nil {
		return nil, err
	}
	options, err := opponent.Options(holding, seen, shown)
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	byWay, rule := terms.way.Set(holding, terms.cards)
	response := &pb.ValueSettingsResponse{}
	for _, option := range options {
		value := &pb.SettingValue{Setting: banked.CardSetting(option.Setting), Tally: tally(option.Counts), Value: option.Value}
		if option.Setting == byWay {
			value.Rule = rule
		}
		response.Settings = append(response.Settings, value)
	}
	return response, nil
}

// ask returns a count if it is known. Otherwise it starts on it, unless another is under way, and says how far it has come.
func (s advisorService) ask(ctx context.Context, question pokerQuestion, player *pb.WayChoice) (_ *pokerCount, progress float64, err error) {
	if player.GetName() != optimal {
		question.player = question.way
	}
	if player.GetName() != optimal && player.GetWay() != nil {
		if question.player, err = s.pokerWay(ctx, player, ""); err != nil {
			return nil, 0, err
		}
	}
	if question.second != nil && question.player == nil && question.cards.Variant == poker.FaceUp {
		return nil, 0, refusal.Invalid.Errorf("in face-up the best play is not a way, so ways cannot be compared against it")
	}
	if question.second == nil && question.player != nil {
		question.rate = paigow.Rate{} // the counts are the same at any rate
	}

	if counts, known := question.published(); known {
		return &pokerCount{counts: counts}, 1, nil
	}

	a := s.poker
	a.lock.Lock()
	defer a.lock.Unlock()
	switch count, known := a.counts.Get(question); {
	case known && count.err != nil:
		return nil, 0, count.err
	case known:
		return &count, 1, nil
	case a.running != nil && *a.running == question:
		progress = a.progress
	case question.isLarge() && !callerOf(ctx).isStaff():
		return nil, 0, refusal.NotAllowed.Errorf("this count takes hundreds of megabytes, so only staff can start it; anyone can then read it")
	case a.running == nil:
		a.running, a.progress = &question, 0
		s.running.Go(func() { s.countInBackground(question) })
	}
	return nil, progress, nil
}

// countInBackground works on one core, and within the budget.
func (s advisorService) countInBackground(question pokerQuestion) {
	a, pace := s.poker, s.Budget.Pace(s.stopping)
	var count pokerCount
	defer func() {
		a.lock.Lock()
		defer a.lock.Unlock()
		a.counts.Put(question, count)
		a.running = nil
	}()
	defer s.answer("a poker count", &count.err)
	count = a.count(s.stopping, question, func(share float64) {
		a.lock.Lock()
		a.progress = share
		a.lock.Unlock()
		_ = pace() // the count sees the dealer stop for itself
	})
}

// stage is a count on one core, which makes up the progress from one share to another.
func stage(progress func(float64), from, to float64) odds.Work {
	return odds.Work{Workers: 1, SaveMemory: true, Progress: func(share float64) { progress(from + share*(to-from)) }}
}

func (a *pokerAdvice) count(ctx context.Context, q pokerQuestion, progress func(float64)) (count pokerCount) {
	house, err := a.opponent(q.pokerTerms)
	switch {
	case err != nil:
	case q.second == nil && q.player == nil:
		count.counts, err = house.Optimal(ctx, stage(progress, 0, 1))
	case q.second == nil:
		count.counts, err = house.Exact(ctx, q.player, stage(progress, 0, 1))
	case q.player != nil:
		count.differences, _, err = house.Diff(ctx, q.second, q.player, stage(progress, 0, 1))
	default:
		if q.player, _, err = house.BestReply(ctx, stage(progress, 0, 0.8)); err == nil {
			count.differences, _, err = house.Diff(ctx, q.second, q.player, stage(progress, 0.8, 1))
		}
	}
	count.err = err
	return count
}

func (s advisorService) pokerOdds(ctx context.Context, request *pb.GetOddsRequest) (*pb.GetOddsResponse, error) {
	terms, err := s.pokerTerms(ctx, request.GetWay(), request.GetOptions(), request.GetBanking())
	if err != nil {
		return nil, err
	}
	count, progress, err := s.ask(ctx, pokerQuestion{pokerTerms: terms}, request.GetPlayer())
	if count == nil {
		return &pb.GetOddsResponse{Pending: true, Progress: progress}, err
	}
	game := terms.game()
	return &pb.GetOddsResponse{Tally: tally(count.counts), HouseEdge: game.HouseEdge(count.counts), StandardDeviation: game.StandardDeviation(count.counts)}, nil
}

func (s advisorService) diffPokerWays(ctx context.Context, request *pb.DiffWaysRequest, skip, size int) (*pb.DiffWaysResponse, error) {
	terms, err := s.pokerTerms(ctx, request.GetFirst(), request.GetOptions(), false)
	if err != nil {
		return nil, err
	}
	second, err := s.pokerWay(ctx, request.GetSecond(), "")
	if err != nil {
		return nil, err
	}
	count, progress, err := s.ask(ctx, pokerQuestion{pokerTerms: terms, second: second}, request.GetPlayer())
	if count == nil {
		return &pb.DiffWaysResponse{Pending: true, Progress: progress}, err
	}
	return pageOfDifferences(count.differences, skip, size, func(d odds.PokerDifference) *pb.Difference {
		holding := d.Class.Holding()
		a, firstRule := terms.way.Set(holding, terms.cards)
		b, secondRule := second.Set(holding, terms.cards)
		return &pb.Difference{
			Holding: strings.Fields(holding.String()), Frequency: d.Frequency, Cost: d.Cost,
			First: banked.CardSetting(a), FirstRule: firstRule, Second: banked.CardSetting(b), SecondRule: secondRule,
		}
	}), nil
}
