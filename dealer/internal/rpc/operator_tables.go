package rpc

import (
	"context"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/houseway"
)

type operatorService struct {
	pb.UnimplementedOperatorServiceServer
	*Server
}

func (s operatorService) CreateTable(ctx context.Context, request *pb.CreateTableRequest) (*pb.CreateTableResponse, error) {
	rules, err := games.Resolve(request.GetGame(), request.GetOptions(), request.GetPayTables(), s.Archive.Ways(ctx))
	if err != nil {
		return nil, err
	}
	created, err := s.Floor.Create(ctx, request.GetTableId(), rules, callerOf(ctx).author())
	return &pb.CreateTableResponse{Table: created}, err
}

func (s operatorService) UpdateTable(ctx context.Context, request *pb.UpdateTableRequest) (*pb.UpdateTableResponse, error) {
	if _, known := pb.TableStatus_name[int32(request.GetStatus())]; !known {
		return nil, refusal.Invalid.Errorf("a table is open, paused or closed")
	}
	revise := func(rules *table.Rules) (*table.Rules, error) {
		return games.Revise(rules, request.GetOptions(), request.GetPayTables(), s.Archive.Ways(ctx))
	}
	changed, err := s.Floor.Change(ctx, request.GetTableId(), revise, request.GetStatus(), callerOf(ctx).author())
	return &pb.UpdateTableResponse{Table: changed}, err
}

func (s operatorService) InstallWay(ctx context.Context, request *pb.InstallWayRequest) (*pb.InstallWayResponse, error) {
	name := request.GetName()
	if err := table.CheckName("way name", name); err != nil {
		return nil, err
	}
	if name == optimal || slices.Contains(houseway.Names(), name) {
		return nil, refusal.AlreadyExists.Errorf("%s is the name of a shipped way; choose another", name)
	}
	way, err := houseway.Parse(name, request.GetSource(), s.Archive.Ways(ctx))
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	compiled, err := way.MarshalBinary()
	if err != nil {
		return nil, err
	}
	description := strings.Join(strings.FieldsFunc(way.Description(), func(r rune) bool { return r <= ' ' }), " ")
	installed := &pb.Way{Name: name, Description: strings.ToValidUTF8(description, "?"), Installed: true}
	return &pb.InstallWayResponse{Way: installed, Warnings: way.Warnings()}, s.Store.PutWay(ctx, installed, request.GetSource(), compiled)
}
