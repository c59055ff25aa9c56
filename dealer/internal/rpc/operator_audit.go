package rpc

import (
	"cmp"
	"context"
	"iter"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/telling"
)

const (
	recordsInMessage = 256 << 10 // bytes
	findingsInReply  = 1000
)

func (s operatorService) Export(request *pb.ExportRequest, stream grpc.ServerStreamingServer[pb.ExportResponse]) error {
	pace := s.Budget.Pace(stream.Context())
	return s.Archive.Export(stream.Context(), request, func(round *pb.ExportResponse) error {
		return cmp.Or(pace(), stream.Send(round))
	})
}

func (s operatorService) TellRound(ctx context.Context, request *pb.TellRoundRequest) (*pb.TellRoundResponse, error) {
	if err := s.limiter.call(callerOf(ctx).key, heavyCall); err != nil {
		return nil, err
	}
	evidence, err := s.Archive.Evidence(ctx, request.GetTableId(), request.GetRound())
	if err != nil {
		return nil, err
	}
	pace := s.Budget.Pace(ctx)
	told, err := telling.Tell(evidence)
	return &pb.TellRoundResponse{Telling: told, Evidence: evidence}, cmp.Or(err, pace())
}

// records are the store's, no faster than the budget allows.
func (s operatorService) records(ctx context.Context) iter.Seq2[*pb.Record, error] {
	return func(yield func(*pb.Record, error) bool) {
		pace := s.Budget.Pace(ctx)
		for record, err := range s.Store.Records(ctx) {
			if !yield(record, cmp.Or(err, pace())) {
				return
			}
		}
	}
}

// beginAudit takes one of the places for an audit, until the function that it returns is called.
func (s operatorService) beginAudit() (func(), error) {
	select {
	case s.audits <- struct{}{}:
		return func() { <-s.audits }, nil
	default:
		return nil, refusal.LimitReached.Errorf("%d audits are already running", maxAudits)
	}
}

func (s operatorService) ReadRecords(_ *pb.ReadRecordsRequest, stream grpc.ServerStreamingServer[pb.ReadRecordsResponse]) error {
	end, err := s.beginAudit()
	if err != nil {
		return err
	}
	defer end()
	response, size := &pb.ReadRecordsResponse{}, 0
	for record, err := range s.records(stream.Context()) {
		if err == nil && size >= recordsInMessage {
			err = stream.Send(response)
			response, size = &pb.ReadRecordsResponse{}, 0
		}
		if err != nil {
			return err
		}
		response.Records, size = append(response.Records, record), size+proto.Size(record)
	}
	return stream.Send(response)
}

func (s operatorService) Audit(ctx context.Context, request *pb.AuditRequest) (*pb.AuditResponse, error) {
	end, err := s.beginAudit()
	if err != nil {
		return nil, err
	}
	defer end()
	report, err := audit.Journal(s.records(ctx), audit.Options{PublicKey: s.Info.GetPublicKey(), Checkpoints: request.GetCheckpoints()})
	if err != nil {
		return nil, err
	}
	response := &pb.AuditResponse{Rounds: report.Rounds, FindingCount: int64(len(report.Findings))}
	for _, f := range report.Findings[:min(len(report.Findings), findingsInReply)] {
		response.Findings = append(response.Findings, &pb.Finding{
			Kind: f.Kind, Message: strings.ToValidUTF8(f.Message, "?"), TableId: f.Table, Round: f.Round,
			Seat: int32(f.Seat), AccountId: f.Account, DifferenceCents: f.DifferenceCents,
		})
	}
	return response, nil
}
