package rpc

import (
	"context"
	"errors"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/witness"
)

func (s operatorService) ListChanges(ctx context.Context, request *pb.ListChangesRequest) (*pb.ListChangesResponse, error) {
	size, err := pageSize(request.GetPageSize(), largestPage)
	if err != nil {
		return nil, err
	}
	// A change is listed once it has its number. A log that has been altered takes no more, and can still be read.
	if err := s.Store.SignLog(ctx); err != nil && !errors.Is(err, store.ErrLogAltered) {
		return nil, err
	}
	pace := s.Budget.Pace(ctx)
	changes, cursor, err := s.Store.Changes(ctx, request, size)
	if err != nil {
		return nil, err
	}
	return &pb.ListChangesResponse{Changes: changes, Cursor: cursor}, pace()
}

func (s dealerService) GetHouseCheckpoint(ctx context.Context, _ *pb.GetHouseCheckpointRequest) (*pb.GetHouseCheckpointResponse, error) {
	checkpoint, err := s.Store.HouseCheckpoint(ctx)
	if err != nil {
		return nil, err
	}
	cosigned, err := s.Store.Cosigned(ctx)
	return &pb.GetHouseCheckpointResponse{Checkpoint: witness.Merge(checkpoint, cosigned)}, err
}
