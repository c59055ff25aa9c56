package rpc

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/advice"
)

var errBaseReplaced = refusal.StaleMove.Errorf(
	"the way that this one extends has been replaced since this one was read, so nothing was installed; study it again first")

// wayDigest tells an installed way from any that replaces it. It is nil if none has the name.
func (s *Server) wayDigest(ctx context.Context, name string) ([]byte, error) {
	compiled, err := s.Archive.InstalledWay(ctx, name)
	if compiled == nil || err != nil {
		return nil, err
	}
	way, err := family.ReadWay(compiled)
	if err != nil {
		return nil, err
	}
	digest := advice.Digest(way)
	return digest[:], nil
}

// ifUnchanged finds the way to extend, unless it is no longer the one that the caller studied.
func (s *Server) ifUnchanged(ctx context.Context, game advice.Game, studied []byte) advice.Resolver {
	return func(name string) (advice.Way, error) {
		way, err := s.Archive.Ways(ctx)(game, name)
		if err != nil || len(studied) == 0 {
			return way, err
		}
		if digest := advice.Digest(way); !bytes.Equal(digest[:], studied) {
			return nil, errBaseReplaced
		}
		return way, nil
	}
}

func (s operatorService) InstallWay(ctx context.Context, request *pb.InstallWayRequest) (*pb.InstallWayResponse, error) {
	name := request.GetName()
	if err := table.CheckName("way name", name); err != nil {
		return nil, err
	}
	game, err := advice.ParseGame(cmp.Or(request.GetGame(), string(s.gameOfSource(ctx, request.GetSource()))))
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	if name == advice.Optimal || advice.GameOfName(name) == game {
		return nil, refusal.AlreadyExists.Errorf("%s is the name of a shipped way; choose another", name)
	}
	earlier, err := s.Archive.InstalledWay(ctx, name)
	if err != nil && !errors.Is(err, store.ErrWayAltered) {
		return nil, err
	}
	if earlier != nil && advice.GameOfStored(earlier) != game {
		return nil, refusal.AlreadyExists.Errorf("%s is the name of a way for the other game; choose another", name)
	}

	way, err := game.ParseWay(name, request.GetSource(), s.ifUnchanged(ctx, game, request.GetBaseDigest()))
	if errors.Is(err, errBaseReplaced) {
		return nil, errBaseReplaced
	} else if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	compiled, err := way.MarshalBinary()
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	// The same way keeps its bytes, however this version would compress it, and so the digest of any rules that have it.
	if stored, err := family.ReadWay(earlier); err == nil && storedAlike(way, stored) {
		compiled = earlier
	}
	description := strings.Join(strings.FieldsFunc(way.Description(), func(r rune) bool { return r <= ' ' }), " ")
	installed := &pb.Way{Name: name, Description: validText(description), Installed: true}
	err = s.Store.PutWay(ctx, installed, request.GetSource(), compiled, callerOf(ctx).author())
	return &pb.InstallWayResponse{Way: installed, Warnings: way.Warnings()}, err
}
