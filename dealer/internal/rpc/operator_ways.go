package rpc

import (
	"context"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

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
	if err != nil {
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
		way, err = poker.ParseWay(name, request.GetSource(), s.Archive.Ways(ctx).Poker)
	} else {
		way, err = houseway.Parse(name, request.GetSource(), s.Archive.Ways(ctx).Tiles)
	}
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	compiled, err := way.MarshalBinary()
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	description := strings.Join(strings.FieldsFunc(way.Description(), func(r rune) bool { return r <= ' ' }), " ")
	installed := &pb.Way{Name: name, Description: strings.ToValidUTF8(description, "?"), Installed: true}
	return &pb.InstallWayResponse{Way: installed, Warnings: way.Warnings()}, s.Store.PutWay(ctx, installed, request.GetSource(), compiled)
}
