package rpc

import (
	"context"
	"regexp"

	"google.golang.org/grpc"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

const (
	// debitsInPart is how many debits one message has. Even the largest then fit the 4 MiB that gRPC clients take.
	debitsInPart = 500
	// mostStakes bounds the time for which one Reconcile has the store's writer.
	mostStakes = 200
)

func (s operatorService) ReadDebits(_ *pb.ReadDebitsRequest, stream grpc.ServerStreamingServer[pb.ReadDebitsResponse]) error {
	ctx := stream.Context()
	restored, err := s.Store.RestoreTime(ctx)
	if err != nil {
		return err
	}
	pace := s.Budget.Pace(ctx)
	for after := int64(0); ; {
		debits, last, err := s.Store.Debits(ctx, after, debitsInPart)
		if err != nil {
			return err
		}
		if err := stream.Send(&pb.ReadDebitsResponse{Debits: debits, RestoreTime: restored}); err != nil || len(debits) < debitsInPart {
			return err
		}
		if err := pace(); err != nil {
			return err
		}
		after = last
	}
}

func (s operatorService) Reconcile(ctx context.Context, request *pb.ReconcileRequest) (*pb.ReconcileResponse, error) {
	if err := checkReconcile(request); err != nil {
		return nil, err
	}
	refusals, err := s.Store.Reconcile(ctx, request, callerOf(ctx).author())
	return &pb.ReconcileResponse{Refusals: refusals}, err
}

var sha256Form = regexp.MustCompile(`^[0-9a-f]{64}$`)

func checkReconcile(request *pb.ReconcileRequest) error {
	if !sha256Form.MatchString(request.GetStatementSha256()) {
		return refusal.Invalid.Errorf("statement_sha256 must be the SHA-256 of the wallet's statement, in lower-case hex")
	}
	if len(request.GetStakes()) > mostStakes {
		return refusal.Invalid.Errorf("there are more than the limit of %d stakes; send them in parts", mostStakes)
	}
	seen := map[string]bool{}
	for _, stake := range request.GetStakes() {
		if err := checkFields(stake); err != nil {
			return err
		}
		if outcome := stake.GetOutcome(); outcome == 0 || pb.StakeOutcome_name[int32(outcome)] == "" {
			return refusal.Invalid.Errorf("%s needs an outcome: open, credited or rolled back", stake.GetDebitId())
		}
		if seen[stake.GetDebitId()] {
			return refusal.Invalid.Errorf("%s comes twice", stake.GetDebitId())
		}
		seen[stake.GetDebitId()] = true
	}
	return nil
}
