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
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/tap"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/floor"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// enter admits a call and counts it against its caller's rate.
func (s *Server) enter(ctx context.Context, method string) (context.Context, error) {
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

func (s *Server) guardStream(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler) (err error) {
	defer s.answer(info.FullMethod, &err)
	ctx, err := s.enter(stream.Context(), info.FullMethod)
	if err != nil {
		return err
	}
	closeStream, err := s.limiter.stream(callerOf(ctx).key)
	if err != nil {
		return err
	}
	defer closeStream()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.stopping, cancel)()
	guarded := &guardedStream{ServerStream: stream, ctx: ctx, check: func() error { return nil }}
	if roles, token := access[info.FullMethod], authorization(ctx); !slices.Contains(roles, anonymous) {
		guarded.check = func() error {
			_, err := s.admit(ctx, token, roles)
			return err
		}
	}
	if err = handler(service, guarded); err != nil && s.stopping.Err() != nil {
		return refusal.Unavailable.Errorf("the dealer is stopping")
	}
	return err
}

// A guardedStream checks its token again before each message, so that revoking one ends its streams.
type guardedStream struct {
	grpc.ServerStream
	ctx   context.Context
	check func() error
}

func (g *guardedStream) Context() context.Context { return g.ctx }

func (g *guardedStream) RecvMsg(request any) error {
	if err := g.ServerStream.RecvMsg(request); err != nil {
		return err
	}
	return checkFields(request.(proto.Message))
}

func (g *guardedStream) SendMsg(response any) error {
	if err := g.check(); err != nil {
		return err
	}
	return g.ServerStream.SendMsg(response)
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
