package rpc

import (
	"context"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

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

	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	defer context.AfterFunc(s.stopping, func() { end(refusal.Unavailable.Errorf("the dealer is stopping")) })()
	guarded := &guardedStream{ServerStream: stream, ctx: ctx, end: end, check: func() error { return nil }}
	if roles, token := access[info.FullMethod], authorization(ctx); !slices.Contains(roles, anonymous) {
		guarded.check = func() error {
			_, err := s.admit(ctx, token, roles)
			return err
		}
		s.streams.Store(guarded, nil)
		defer s.streams.Delete(guarded)
	}
	if err = handler(service, guarded); err != nil && refusal.Is(context.Cause(ctx)) {
		return context.Cause(ctx)
	}
	return err
}

// A guardedStream checks its token again before each message, so that one which is revoked is sent nothing more.
type guardedStream struct {
	grpc.ServerStream
	ctx   context.Context
	end   context.CancelCauseFunc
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

// followAccess ends the streams that have nothing to send and a token that no longer works.
func (s *Server) followAccess() {
	var checked int64
	for beats := time.Tick(time.Second); ; {
		select {
		case <-beats:
		case <-s.stopping.Done():
			return
		}
		if !s.Store.Up() {
			continue
		}
		changes := s.Store.AccessChanges()
		for open := range s.streams.Range {
			stream := open.(*guardedStream)
			if changes == checked && !expired(callerOf(stream.ctx).Token) {
				continue
			}
			if err := stream.check(); refusal.TokenInvalid.Matches(err) {
				stream.end(err)
			}
		}
		if s.Store.Up() {
			checked = changes
		}
	}
}
