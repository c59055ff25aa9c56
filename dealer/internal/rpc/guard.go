package rpc

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/dealer/internal/floor"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/phrase"
)

// identify finds who makes a call, or refuses them. It needs nothing of the request.
func (s *Server) identify(ctx context.Context, c call, authorization, address string) (*caller, error) {
	stranger := &caller{key: address}
	if c.isPublic() {
		// A token is not needed, but one that works counts against its own limits, and not its neighbours'.
		if who, err := s.admit(ctx, authorization, anyToken); err == nil {
			return who, nil
		}
		return stranger, nil
	}
	who, err := s.admit(ctx, authorization, c.roles)
	if err != nil {
		// Bad tokens count against the address that they come from.
		if limited := s.limiter.call(ctx, stranger, readCall); limited != nil {
			return nil, limited
		}
		return nil, err
	}
	return who, nil
}

// begin counts a call against its caller's rate, and among their calls under way until end is called.
func (s *Server) begin(ctx context.Context, c call, who *caller) (end func(), err error) {
	if end, err = s.limiter.begin(who); err != nil {
		return nil, err
	}
	if err := s.limiter.call(ctx, who, cmp.Or(c.weight, 1)); err != nil {
		end()
		return nil, err
	}
	return end, nil
}

// enter admits a gRPC call before its request is read.
func (s *Server) enter(ctx context.Context, c call) (_ context.Context, end func(), _ error) {
	from, _ := peer.FromContext(ctx)
	if err := s.checkRoom(from.Addr.String()); err != nil {
		return nil, nil, err
	}
	who, err := s.identify(ctx, c, authorization(ctx), s.address(ctx))
	if err != nil {
		return nil, nil, err
	}
	end = func() {}
	if !countedByGateway(ctx) {
		end, err = s.begin(ctx, c, who)
	}
	return context.WithValue(ctx, callerKey{}, who), end, err
}

// A guardedServer registers services so that each unary call is admitted first. An interceptor
// would be too late, since gRPC has by then read and decoded the request.
type guardedServer struct {
	*Server
	grpc *grpc.Server
}

func (g guardedServer) RegisterService(service *grpc.ServiceDesc, handlers any) {
	guarded := *service
	measure := g.Metrics.calls.UnaryServerInterceptor()
	guarded.Methods = slices.Clone(service.Methods)
	for i, method := range service.Methods {
		info := &grpc.UnaryServerInfo{Server: handlers, FullMethod: "/" + service.ServiceName + "/" + method.MethodName}
		guarded.Methods[i].Handler = func(_ any, ctx context.Context, read func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
			return measure(ctx, nil, info, func(ctx context.Context, _ any) (any, error) {
				return g.guardUnary(ctx, info, method.Handler, read)
			})
		}
	}
	g.grpc.RegisterService(&guarded, handlers)
}

func (s *Server) guardUnary(
	ctx context.Context, info *grpc.UnaryServerInfo, handler grpc.MethodHandler, read func(any) error,
) (_ any, err error) {
	ctx = withLanguage(ctx, info.FullMethod)
	defer s.answer(ctx, info.FullMethod, &err)
	c, end := calls[info.FullMethod], func() {}
	// A load balancer's probe must never be told to slow down.
	if info.FullMethod == grpc_health_v1.Health_Check_FullMethodName {
		ctx = context.WithValue(ctx, callerKey{}, prober)
	} else if ctx, end, err = s.enter(ctx, c); err != nil {
		return nil, err
	}
	defer end()

	request, err := s.receive(ctx, c, read)
	if err != nil {
		return nil, err
	}
	defer request.release()
	if c.budgeted {
		done, err := s.Budget.ForCaller(ctx)
		if err != nil {
			return nil, err
		}
		defer done()
	}
	reply, err := handler(info.Server, ctx, request.decode, nil)
	if err != nil {
		return nil, err
	}
	if c.weight > 1 {
		s.limiter.owe(callerOf(ctx), proto.Size(reply.(proto.Message))/bytesInCall)
	}
	outbox := s.outboxOf(ctx)
	outbox.end()
	return outbox.watch(reply), nil
}

// prober stands for everyone who checks the dealer's health.
var prober = &caller{key: "health"}

// answer turns a handler's error or panic into a status. Only a refusal's words reach the caller.
func (s *Server) answer(ctx context.Context, method string, err *error) {
	language := phrase.FromContext(ctx)
	if cause := recover(); cause != nil {
		s.Log.Error("a call panicked", append([]any{"method", method}, floor.DescribePanic(cause)...)...)
		*err = errFault(language)
	}
	if refused, ok := errors.AsType[*refusal.Error](*err); ok {
		*err = refused.In(language)
	} else if errors.Is(*err, context.Canceled) || errors.Is(*err, context.DeadlineExceeded) {
		*err = status.FromContextError(*err).Err()
	} else if _, ok := status.FromError(*err); !ok {
		s.Log.Error("a call failed", "method", method, "error", *err)
		*err = errFault(language)
	}
}

func errFault(language phrase.Language) error {
	return status.Error(codes.Internal, phrase.Of("the dealer hit a fault, which it has logged").In(language))
}
