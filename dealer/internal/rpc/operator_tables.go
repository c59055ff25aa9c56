package rpc

import (
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
)

type operatorService struct {
	pb.UnimplementedOperatorServiceServer
	*Server
}

func (s operatorService) ListSeating(ctx context.Context, request *pb.ListSeatingRequest) (*pb.ListSeatingResponse, error) {
	page, err := pageOf(request)
	if err != nil {
		return nil, err
	}
	heads, next, err := s.Store.Heads(ctx, page)
	if err != nil {
		return nil, err
	}
	// Each ten tables count as one more call.
	if err := s.limiter.call(callerOf(ctx).key, len(heads)/10); err != nil {
		return nil, err
	}
	response := &pb.ListSeatingResponse{NextPageToken: next}
	for _, head := range heads {
		seating, err := s.Floor.Seating(ctx, head)
		if err != nil {
			return nil, err
		}
		response.Tables = append(response.Tables, seating)
	}
	return response, nil
}

func (s operatorService) CreateTable(ctx context.Context, request *pb.CreateTableRequest) (*pb.CreateTableResponse, error) {
	rules, err := games.Resolve(request.GetGame(), request.GetOptions(), request.GetPayTables(), s.Archive.Ways(ctx))
	if err != nil {
		return nil, err
	}
	created, err := s.Floor.Create(ctx, request.GetTableId(), rules, callerOf(ctx).author())
	if err != nil {
		return nil, err
	}
	return &pb.CreateTableResponse{Table: created, Warnings: s.Floor.Warn(request.GetTableId(), rules)}, nil
}

func (s operatorService) UpdateTable(ctx context.Context, request *pb.UpdateTableRequest) (*pb.UpdateTableResponse, error) {
	if _, known := pb.TableStatus_name[int32(request.GetStatus())]; !known {
		return nil, refusal.Invalid.Errorf("a table is open, paused or closed")
	}
	var revised *table.Rules
	revise := func(rules *table.Rules) (_ *table.Rules, err error) {
		revised, err = games.Revise(rules, request.GetOptions(), request.GetPayTables(), s.Archive.Ways(ctx))
		return revised, err
	}
	changed, err := s.Floor.Change(ctx, request.GetTableId(), revise, request.GetStatus(), callerOf(ctx).author())
	if err != nil {
		return nil, err
	}
	response := &pb.UpdateTableResponse{Table: changed}
	if status := request.GetStatus(); status != pb.TableStatus_TABLE_STATUS_PAUSED && status != pb.TableStatus_TABLE_STATUS_CLOSED {
		response.Warnings = s.Floor.Warn(request.GetTableId(), revised)
	}
	return response, nil
}

func (s operatorService) Unseat(ctx context.Context, request *pb.UnseatRequest) (*pb.UnseatResponse, error) {
	if position := request.GetPosition(); position < 0 || position > table.MaxSeats || position == 0 && request.GetAccountId() == "" {
		return nil, refusal.Invalid.Errorf("name the seat by its position, from 1, or the player by their account")
	}
	changed, err := s.Floor.Unseat(ctx, request.GetTableId(), int(request.GetPosition()), request.GetAccountId(), callerOf(ctx).author())
	return &pb.UnseatResponse{Table: changed}, err
}
