package rpc

import (
	"cmp"
	"context"
	"crypto/sha256"
	"math/rand/v2"

	lru "github.com/hashicorp/golang-lru/v2"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/phrase"
)

// A drillKey tells a way from any that replaces it, even one that differs only in its words.
type drillKey struct {
	game             advice.Game
	name             string
	source, compiled [sha256.Size]byte
}

// newDrills makes the cache of drills. One for poker takes a few megabytes.
func newDrills() *lru.Cache[drillKey, *advice.Drill] {
	drills, _ := lru.New[drillKey, *advice.Drill](32) // only a size below 1 is refused
	return drills
}

func (s advisorService) DrawDrill(ctx context.Context, request *pb.DrawDrillRequest) (*pb.DrawDrillResponse, error) {
	game, err := s.gameOfChoice(ctx, request.GetGame(), &pb.WayChoice{Way: &pb.WayChoice_Name{Name: request.GetWay()}})
	if err != nil {
		return nil, err
	}
	terms, ofOptions, err := readRules(game, request.GetOptions())
	if err != nil {
		return nil, err
	}
	name := cmp.Or(request.GetWay(), ofOptions, terms.Game.WayNames()[0])
	drill, err := s.drill(ctx, terms.Game, name)
	if err != nil {
		return nil, err
	}
	done, err := s.Budget.ForCaller(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	questions, err := drill.Draw(terms, int(cmp.Or(request.GetRounds(), 1)), rand.IntN)
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}

	response := &pb.DrawDrillResponse{Game: string(terms.Game), Way: name}
	for _, rule := range drill.Rules() {
		response.Rules = append(response.Rules, &pb.DrillRule{Number: int32(rule.Number), Name: rule.Name, Words: validText(rule.Words)})
	}
	for _, q := range questions {
		question := &pb.DrillQuestion{Rule: int32(q.Rule), Holding: q.Holding, Setting: messages.FromSetting(q.Setting, phrase.English)}
		for _, hand := range q.Right {
			question.Right = append(question.Right, messages.FromHand(hand, phrase.English))
		}
		response.Questions = append(response.Questions, question)
	}
	return response, nil
}

// drill finds a way's drill, or makes and keeps it. An installed way is compiled again for that, to have its rules' words.
func (s advisorService) drill(ctx context.Context, game advice.Game, name string) (*advice.Drill, error) {
	key, err := s.drillKey(ctx, game, name)
	if err != nil {
		return nil, err
	}
	if drill, known := s.drills.Get(key); known {
		return drill, nil
	}
	end, err := takePlace(ctx, s.reading, "reading another way")
	if err != nil {
		return nil, err
	}
	defer end()
	if drill, known := s.drills.Get(key); known {
		return drill, nil
	}

	// The work is finished and kept even if the caller hangs up, or they could have it started over and over.
	ctx = context.WithoutCancel(ctx)
	reader := s.wayReader(ctx)
	d, err := reader.byName(ctx, game, key.name, nil)
	if err != nil {
		return nil, err
	}
	drill, err := advice.NewDrill(d.way)
	if err != nil {
		return nil, err
	}
	s.drills.Add(key, drill)
	return drill, reader.pace()
}

func (s advisorService) drillKey(ctx context.Context, game advice.Game, name string) (drillKey, error) {
	way, err := s.Archive.Ways(ctx)(game, name)
	if err != nil {
		return drillKey{}, err
	}
	if advice.GameOfName(name) == game {
		// A shipped way is found in any mix of capitals, and each must not be a drill of its own.
		return drillKey{game: game, name: way.Name()}, nil
	}
	compiled, err := s.Archive.InstalledWay(ctx, name)
	if err != nil {
		return drillKey{}, err
	}
	source, err := s.Store.WaySource(ctx, name)
	return drillKey{game, name, sha256.Sum256(source), sha256.Sum256(compiled)}, err
}
