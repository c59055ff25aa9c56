package rpc

import (
	"cmp"
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

// mostInlineClasses keeps a way that takes seconds to compile from coming with each call of any player.
const mostInlineClasses = 10_000

// A termsRequest is one whose answer depends on what the player pays.
type termsRequest interface {
	GetOptions() map[string]string
	GetBanking() bool
	GetWagerCents() int64
}

// readRules reads a table's options, and also gives the name of their way.
func readRules(gameName string, options map[string]string) (terms advice.Terms, way string, err error) {
	game, err := advice.ParseGame(gameName)
	if err == nil {
		terms, way, err = banked.ReadTerms(game, options)
	}
	return terms, way, refusal.Invalid.Wrap(err)
}

// readTerms is readRules with the wager, and who banks.
func readTerms(game string, request termsRequest) (terms advice.Terms, way string, err error) {
	terms, way, err = readRules(game, request.GetOptions())
	terms.Banking = request.GetBanking()
	terms.Wager = cmp.Or(paigow.Cents(request.GetWagerCents()), terms.Wager)
	return terms, way, err
}

// gameOfChoice is the game that a request gives, or else that of the way that it names.
func (s advisorService) gameOfChoice(ctx context.Context, given string, choice *pb.WayChoice) (string, error) {
	if given != "" || choice.GetName() == "" {
		return given, nil
	}
	game, err := s.Archive.GameOfWay(ctx, choice.GetName())
	return string(game), err
}

// adviser reads a request's terms, and finds the house way that it chooses.
func (s advisorService) adviser(ctx context.Context, game string, request termsRequest, choice *pb.WayChoice) (*advice.Adviser, error) {
	game, err := s.gameOfChoice(ctx, game, choice)
	if err != nil {
		return nil, err
	}
	terms, ofOptions, err := readTerms(game, request)
	if err != nil {
		return nil, err
	}
	way, err := s.way(ctx, terms.Game, choice, ofOptions)
	if err != nil {
		return nil, err
	}
	adviser, err := s.advice.Adviser(terms, way)
	return adviser, refusal.Invalid.Wrap(err)
}

// way finds or compiles the way that a request chooses. With no choice it is the usual one, or else the game's default.
func (s advisorService) way(ctx context.Context, game advice.Game, choice *pb.WayChoice, usual string) (advice.Way, error) {
	ways := s.Archive.Ways(ctx)
	source, inline := choice.GetWay().(*pb.WayChoice_Source)
	if !inline {
		return ways(game, cmp.Or(choice.GetName(), usual, game.WayNames()[0]))
	}
	if game.Classes() > mostInlineClasses {
		return nil, refusal.Invalid.Errorf("a way can be given inline for tiles only; one for %s is installed first", game)
	}
	// It is paid for afterwards, since a call that is refused halfway has wasted the ways before.
	s.limiter.owe(callerOf(ctx), heavyCall)
	done, err := s.Budget.ForCaller(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	way, err := game.ParseWay("", []byte(source.Source), func(name string) (advice.Way, error) { return ways(game, name) })
	return way, refusal.Invalid.Wrap(err)
}

// player is the one that a request chooses.
func (s advisorService) player(ctx context.Context, game advice.Game, choice *pb.WayChoice) (advice.Player, error) {
	switch {
	case choice.GetWay() == nil:
		return advice.Player{}, nil
	case choice.GetName() == advice.Optimal:
		return advice.Expert, nil
	}
	way, err := s.way(ctx, game, choice, "")
	return advice.Player{Way: way}, err
}
