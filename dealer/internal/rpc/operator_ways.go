package rpc

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

var errBaseReplaced = refusal.StaleMove.Errorf("the way that this one extends has been replaced since this one was read, so nothing was installed; study it again first")

// wayDigest tells an installed way from any that replaces it. It is nil if none has the name.
func (s *Server) wayDigest(ctx context.Context, name string) ([]byte, error) {
	compiled, _, err := s.Archive.InstalledWay(ctx, name)
	if compiled == nil || err != nil {
		return nil, err
	}
	digest := sha256.Sum256(compiled)
	return digest[:], nil
}

// ifUnchanged finds the way to extend, unless it is no longer the one that the caller studied.
func ifUnchanged[W any](ctx context.Context, s *Server, request *pb.InstallWayRequest, find func(string) (W, error)) func(string) (W, error) {
	return func(name string) (W, error) {
		way, err := find(name)
		if err != nil || len(request.GetBaseDigest()) == 0 {
			return way, err
		}
		// The digest is read last, so a replacement between the two reads is refused.
		digest, err := s.wayDigest(ctx, name)
		if err == nil && !bytes.Equal(digest, request.GetBaseDigest()) {
			err = errBaseReplaced
		}
		return way, err
	}
}

func (s operatorService) InstallWay(ctx context.Context, request *pb.InstallWayRequest) (*pb.InstallWayResponse, error) {
	name := request.GetName()
	if err := table.CheckName("way name", name); err != nil {
		return nil, err
	}
	forPoker, err := isPoker(request.GetGame())
	if err != nil {
		return nil, err
	}
	if name == optimal || slices.ContainsFunc(banked.ShippedWays(request.GetGame()), func(way *pb.Way) bool { return way.GetName() == name }) {
		return nil, refusal.AlreadyExists.Errorf("%s is the name of a shipped way; choose another", name)
	}
	earlier, earlierForPoker, err := s.Archive.InstalledWay(ctx, name)
	if err != nil && !errors.Is(err, store.ErrWayAltered) {
		return nil, err
	} else if earlier != nil && earlierForPoker != forPoker {
		return nil, refusal.AlreadyExists.Errorf("%s is the name of a way for the other game; choose another", name)
	}

	var way interface {
		MarshalBinary() ([]byte, error)
		Description() string
		Warnings() []string
	}
	if forPoker {
		way, err = poker.ParseWay(name, request.GetSource(), ifUnchanged(ctx, s.Server, request, s.Archive.Ways(ctx).Poker))
	} else {
		way, err = houseway.Parse(name, request.GetSource(), ifUnchanged(ctx, s.Server, request, s.Archive.Ways(ctx).Tiles))
	}
	if errors.Is(err, errBaseReplaced) {
		return nil, errBaseReplaced
	} else if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	compiled, err := way.MarshalBinary()
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	description := strings.Join(strings.FieldsFunc(way.Description(), func(r rune) bool { return r <= ' ' }), " ")
	installed := &pb.Way{Name: name, Description: strings.ToValidUTF8(description, "?"), Installed: true}
	err = s.Store.PutWay(ctx, installed, request.GetSource(), compiled, callerOf(ctx).author())
	return &pb.InstallWayResponse{Way: installed, Warnings: way.Warnings()}, err
}
