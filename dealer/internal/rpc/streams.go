package rpc

import (
	"context"
	"time"

	"google.golang.org/grpc"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

func (s *Server) guardStream(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler) (err error) {
	ctx := withLanguage(stream.Context(), info.FullMethod)
	defer s.answer(ctx, info.FullMethod, &err)
	c := calls[info.FullMethod]
	ctx, entered, err := s.enter(ctx, c)
	if err != nil {
		return err
	}
	// From here on it counts among its caller's streams instead.
	entered()
	closeStream, err := s.limiter.stream(callerOf(ctx))
	if err != nil {
		return err
	}
	defer closeStream()

	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	defer context.AfterFunc(s.stopping, func() { end(refusal.Unavailable.Errorf("the dealer is stopping")) })()
	guarded := &guardedStream{ServerStream: stream, server: s, call: c, ctx: ctx, end: end, check: func() error { return nil }}
	defer guarded.releaseRequest()
	guarded.outbox = s.outboxOf(ctx)
	defer guarded.outbox.end()
	token := authorization(ctx)
	if !c.isPublic() {
		guarded.check = func() error {
			_, err := s.admit(ctx, token, c.roles)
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
	server *Server
	call   call
	ctx    context.Context
	end    context.CancelCauseFunc
	check  func() error
	outbox *outbox
	// request is the last that was received.
	request *received
}

func (g *guardedStream) Context() context.Context { return g.ctx }

func (g *guardedStream) RecvMsg(request any) error {
	// Each request of a stream that takes several, as reflection does, is a call of its own.
	if g.request != nil {
		g.releaseRequest()
		if err := g.server.limiter.call(g.ctx, callerOf(g.ctx), listCall); err != nil {
			return err
		}
	}
	next, err := g.server.receive(g.ctx, g.call, g.ServerStream.RecvMsg)
	if err != nil {
		return err
	}
	g.request = next
	return next.decode(request)
}

func (g *guardedStream) releaseRequest() {
	if g.request != nil {
		g.request.release()
		g.request = nil
	}
}

func (g *guardedStream) SendMsg(response any) error {
	if err := g.check(); err != nil {
		return err
	}
	return g.ServerStream.SendMsg(g.outbox.watch(response))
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
			if changes == checked && !s.expired(callerOf(stream.ctx).Token) {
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
