package rpc

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/tap"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/floor"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// enter admits a call and counts it against its caller's rate.
func (s *Server) enter(ctx context.Context, method string) (context.Context, error) {
	from, _ := peer.FromContext(ctx)
	if err := s.checkRoom(from.Addr.String()); err != nil {
		return nil, err
	}
	var who *caller
	var err error
	if roles := access[method]; slices.Contains(roles, anonymous) {
		who = &caller{key: s.address(ctx)}
	} else if who, err = s.admit(ctx, authorization(ctx), roles); err != nil {
		// Bad tokens count against the address that they come from.
		return nil, cmp.Or(s.limiter.call(s.address(ctx), 1), err)
	}
	return context.WithValue(ctx, callerKey{}, who), s.limiter.call(who.key, 1)
}

func (s *Server) guardUnary(ctx context.Context, request any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (_ any, err error) {
	// A load balancer's probe must never be told to slow down.
	if info.FullMethod == grpc_health_v1.Health_Check_FullMethodName {
		return handler(ctx, request)
	}
	defer s.answer(info.FullMethod, &err)
	if ctx, err = s.enter(ctx, info.FullMethod); err != nil {
		return nil, err
	}
	if err := checkFields(request.(proto.Message)); err != nil {
		return nil, err
	}
	return handler(ctx, request)
}

// answer turns a handler's error or panic into a status. Only a refusal's words reach the caller.
func (s *Server) answer(method string, err *error) {
	if cause := recover(); cause != nil {
		s.Log.Error("a call panicked", append([]any{"method", method}, floor.DescribePanic(cause)...)...)
		*err = status.Error(codes.Internal, "the dealer hit a fault, which it has logged")
	}
	if refused, ok := errors.AsType[*refusal.Error](*err); ok {
		*err = refused
	} else if errors.Is(*err, context.Canceled) || errors.Is(*err, context.DeadlineExceeded) {
		*err = status.FromContextError(*err).Err()
	} else if _, ok := status.FromError(*err); !ok {
		s.Log.Error("a call failed", "method", method, "error", *err)
		*err = status.Error(codes.Internal, "the dealer hit a fault, which it has logged")
	}
}

// longCalls may take as long as they need.
var longCalls = []string{
	pb.DealerService_Watch_FullMethodName, grpc_health_v1.Health_Watch_FullMethodName,
	pb.OperatorService_Export_FullMethodName, pb.OperatorService_ReadRecords_FullMethodName, pb.OperatorService_Audit_FullMethodName,
	pb.OperatorService_GetReport_FullMethodName, pb.OperatorService_ReviewWay_FullMethodName, pb.OperatorService_ImproveWay_FullMethodName,
	pb.OperatorService_CreateTable_FullMethodName, pb.OperatorService_UpdateTable_FullMethodName,
}

// boundCall ends a call whose request never comes, which no interceptor would see.
func (s *Server) boundCall(ctx context.Context, info *tap.Info) (context.Context, error) {
	if slices.Contains(longCalls, info.FullMethodName) || strings.HasPrefix(info.FullMethodName, "/grpc.reflection.") {
		return ctx, nil
	}
	bounded, cancel := context.WithTimeout(ctx, 2*s.Limits.Silence)
	_ = cancel // gRPC cancels the parent when the call ends
	return bounded, nil
}
