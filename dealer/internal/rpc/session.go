package rpc

import (
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
)

func (s dealerService) GetSession(ctx context.Context, request *pb.GetSessionRequest) (*pb.GetSessionResponse, error) {
	return s.Archive.Session(ctx, callerOf(ctx).Token, request.GetCursor())
}
