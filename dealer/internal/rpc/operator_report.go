package rpc

import (
	"context"
	"slices"
	"time"

	"google.golang.org/grpc"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A part of a report has so few lines or adjustments that it is well within the 4 MiB that gRPC clients take.
const (
	linesInPart       = 1000
	adjustmentsInPart = 250
)

func (s operatorService) GetReport(ctx context.Context, request *pb.GetReportRequest) (*pb.GetReportResponse, error) {
	return s.Archive.Report(ctx, request, s.Budget.Pace(ctx))
}

func (s operatorService) GetTill(ctx context.Context, request *pb.GetTillRequest) (*pb.GetTillResponse, error) {
	return s.Archive.Till(ctx, request, callerOf(ctx).author(), s.Budget.Pace(ctx))
}

func (s operatorService) ReadReport(request *pb.ReadReportRequest, stream grpc.ServerStreamingServer[pb.ReadReportResponse]) error {
	send := func(part *pb.GetReportResponse) error { return stream.Send(&pb.ReadReportResponse{Part: part}) }
	pace := s.Budget.Pace(stream.Context())
	heartbeats := time.Tick(s.Limits.Silence)
	report, err := s.Archive.Report(stream.Context(), request.GetReport(), func() error {
		select {
		case <-heartbeats:
			return send(&pb.GetReportResponse{})
		default:
			return pace()
		}
	})
	if err != nil {
		return err
	}

	for lines := range slices.Chunk(report.GetLines(), linesInPart) {
		if err := send(&pb.GetReportResponse{Lines: lines}); err != nil {
			return err
		}
	}
	for adjustments := range slices.Chunk(report.GetAdjustments(), adjustmentsInPart) {
		if err := send(&pb.GetReportResponse{Adjustments: adjustments}); err != nil {
			return err
		}
	}
	report.Lines, report.Adjustments = nil, nil
	return send(report)
}
