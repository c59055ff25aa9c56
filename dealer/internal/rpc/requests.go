package rpc

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/tap"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

// Decoded, a request can take twenty times its bytes. So it is decoded only once its caller
// is admitted, it is no larger than its call needs, and there is room for it.

const (
	// The bytes of requests over [smallRequest] that may be in hand at once: staff's, and everyone else's.
	roomForStaff  = 8 << 20
	roomForOthers = 2 << 20
	// A request that takes longer than slowRequest to arrive needs a place. Most are kept for callers who have none yet.
	slowRequest        = 100 * time.Millisecond
	placesForFirstSlow = 64
	placesForMoreSlow  = 8
)

// requestRoom bounds the memory that requests take.
type requestRoom struct {
	staff, others       *semaphore.Weighted
	firstSlow, moreSlow *semaphore.Weighted
	// slowCallers has the keys of those who hold one of firstSlow.
	slowCallers *sync.Map
}

func newRequestRoom() requestRoom {
	return requestRoom{
		staff: semaphore.NewWeighted(roomForStaff), others: semaphore.NewWeighted(roomForOthers),
		firstSlow: semaphore.NewWeighted(placesForFirstSlow), moreSlow: semaphore.NewWeighted(placesForMoreSlow), slowCallers: &sync.Map{},
	}
}

// placeForSlow holds a place for a slow request until release is called. It gives nil if there is none.
func (r requestRoom) placeForSlow(who *caller) (release func()) {
	if who.isStaff() {
		return func() {}
	}
	if _, hasOne := r.slowCallers.LoadOrStore(who.key, nil); !hasOne {
		if r.firstSlow.TryAcquire(1) {
			return func() {
				r.slowCallers.Delete(who.key)
				r.firstSlow.Release(1)
			}
		}
		r.slowCallers.Delete(who.key)
	}
	if r.moreSlow.TryAcquire(1) {
		return func() { r.moreSlow.Release(1) }
	}
	return nil
}

func tooManyValues(c call) error {
	return refusal.LimitReached.Errorf("the request has more than the limit of %d values", c.mostValues())
}

func tooLarge(c call) error {
	return refusal.LimitReached.Errorf("the request is larger than %d bytes, which is the most that this call takes", c.largest())
}

// makeRoom holds room for a request's bytes until release is called.
func (s *Server) makeRoom(c call, who *caller, size int) (release func(), err error) {
	if size > c.largest() {
		return nil, tooLarge(c)
	}
	if size <= smallRequest {
		return func() {}, nil
	}
	room := s.room.others
	if who.isStaff() {
		room = s.room.staff
	}
	if !room.TryAcquire(int64(size)) {
		return nil, refusal.Busy(refusal.Shortly, "the dealer has too many large requests in hand; send this one again shortly")
	}
	return func() { room.Release(int64(size)) }, nil
}

// A received request is one that has been read, and not yet decoded.
type received struct {
	call call
	// raw is left out if the size is over the largest.
	raw           []byte
	size, largest int
	release       func()
}

// deferringCodec is the usual codec, but leaves a [received] request as it came, and encodes a [watchedReply].
type deferringCodec struct{ encoding.CodecV2 }

func (u deferringCodec) Unmarshal(data mem.BufferSlice, into any) error {
	request, ok := into.(*received)
	if !ok {
		return u.CodecV2.Unmarshal(data, into)
	}
	request.size = data.Len()
	if request.size <= request.largest {
		request.raw = data.Materialize()
	}
	return nil
}

func (u deferringCodec) Marshal(message any) (mem.BufferSlice, error) {
	if reply, ok := message.(watchedReply); ok {
		return reply.encode()
	}
	return u.CodecV2.Marshal(message)
}

func leaveUndecoded() grpc.ServerOption {
	return grpc.ForceServerCodecV2(deferringCodec{encoding.GetCodecV2("proto")})
}

// receive reads a gRPC request. gRPC has one limit for all calls, and tells a request's size only once it has all come.
func (s *Server) receive(ctx context.Context, c call, read func(any) error) (_ *received, err error) {
	request := &received{call: c, largest: c.largest(), release: func() {}}
	if countedByGateway(ctx) {
		request.largest = fileRequest // its size as JSON has been checked
	}
	if err := s.awaitRequest(ctx, func() error { return read(request) }); err != nil {
		return nil, err
	}
	if !countedByGateway(ctx) {
		s.limiter.owe(callerOf(ctx), request.size/bytesInCall)
		request.release, err = s.makeRoom(c, callerOf(ctx), request.size)
	}
	return request, err
}

func (r *received) decode(into any) error {
	if hasMoreFields(r.raw, r.call.mostValues()) {
		return tooManyValues(r.call)
	}
	request := into.(proto.Message)
	if err := proto.Unmarshal(r.raw, request); err != nil {
		return refusal.Invalid.Errorf("the request is not a %s: %v", proto.MessageName(request).Name(), err)
	}
	return checkFields(request)
}

// hasMoreFields leaves bytes that are no message for the decoder to refuse.
func hasMoreFields(message []byte, most int) bool {
	for range most {
		_, _, size := protowire.ConsumeField(message)
		if size < 0 {
			return false
		}
		message = message[size:]
	}
	return len(message) > 0
}

// awaitRequest refuses a request that stalls, or is slow when too many others are: each may be holding most of a megabyte.
// The read then ends with the call.
func (s *Server) awaitRequest(ctx context.Context, read func() error) error {
	if throughGateway(ctx) {
		return read()
	}
	arrived := make(chan error, 1)
	go func() { arrived <- read() }()
	select {
	case err := <-arrived:
		return err
	case <-time.After(slowRequest):
	}

	release := s.room.placeForSlow(callerOf(ctx))
	if release == nil {
		return refusal.Busy(refusal.Shortly,
			"this request was slow to arrive, and the dealer is waiting for too many others; send it again shortly")
	}
	defer release()
	select {
	case err := <-arrived:
		return err
	case <-time.After(2 * s.Limits.Silence):
		return status.Error(codes.DeadlineExceeded, "the request did not arrive in time")
	}
}

// boundCall gives a call on the gRPC port its time limit.
func (s *Server) boundCall(ctx context.Context, info *tap.Info) (context.Context, error) {
	if calls[info.FullMethodName].long {
		return ctx, nil
	}
	ctx, cancel := context.WithTimeout(ctx, 2*s.Limits.Silence)
	_ = cancel // gRPC cancels the parent when the call ends
	return ctx, nil
}
