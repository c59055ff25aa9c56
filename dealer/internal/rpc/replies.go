package rpc

import (
	"context"
	"net"
	"sync"
	"time"

	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/peer"
	"google.golang.org/protobuf/proto"
)

// gRPC keeps a reply for as long as its client gives it no room, though the call is over and no longer counts against them.
// The only sign that a reply has been sent is that gRPC gives its buffer back. So the buffers are tracked, and a client
// that leaves a reply unread is dropped.

const (
	// While unread replies take more than roomForUnread bytes in all, each is kept for no more than shortPatience.
	roomForUnread = 8 << 20
	shortPatience = time.Second
	// leastWatched is the smallest buffer that gRPC gives back.
	leastWatched = 1<<10 + 1
)

// unreadReplies are those that gRPC has not yet sent.
type unreadReplies struct {
	mu       sync.Mutex
	outboxes map[*outbox]struct{}
	bytes    int
}

// An outbox has the replies of one call. It is the pool that their buffers go back to.
type outbox struct {
	mem.BufferPool
	all  *unreadReplies
	from net.Addr
	// These are guarded by all.mu. Ended is zero while the call goes on.
	bytes int
	ended time.Time
}

// outboxOf is nil for a caller who is trusted to read: staff, or the gateway, which has limits of its own.
func (s *Server) outboxOf(ctx context.Context) *outbox {
	if throughGateway(ctx) || callerOf(ctx).isStaff() {
		return nil
	}
	from, _ := peer.FromContext(ctx)
	return &outbox{BufferPool: mem.DefaultBufferPool(), all: &s.unread, from: from.Addr}
}

// A watchedReply is a message for the codec to encode into an outbox.
type watchedReply struct {
	message proto.Message
	outbox  *outbox
}

// watch gives what to send in place of a reply.
func (o *outbox) watch(reply any) any {
	if o == nil {
		return reply
	}
	return watchedReply{reply.(proto.Message), o}
}

// end starts the time that the client has to read the rest.
func (o *outbox) end() {
	if o != nil {
		o.all.mu.Lock()
		defer o.all.mu.Unlock()
		o.ended = time.Now()
	}
}

func (r watchedReply) encode() (mem.BufferSlice, error) {
	buffer := r.outbox.Get(max(proto.Size(r.message), leastWatched))
	encoded, err := proto.MarshalOptions{UseCachedSize: true}.MarshalAppend((*buffer)[:0], r.message)
	if err != nil {
		return nil, err
	}
	*buffer = encoded
	r.outbox.count(cap(encoded))
	return mem.BufferSlice{mem.NewBuffer(buffer, r.outbox)}, nil
}

// Put is called by gRPC when a reply has been sent or given up.
func (o *outbox) Put(buffer *[]byte) {
	o.count(-cap(*buffer))
	o.BufferPool.Put(buffer)
}

func (o *outbox) count(bytes int) {
	o.all.mu.Lock()
	defer o.all.mu.Unlock()
	if _, listed := o.all.outboxes[o]; !listed && bytes < 0 {
		return // its client has been dropped
	}
	o.bytes += bytes
	o.all.bytes += bytes
	if o.bytes > 0 {
		o.all.outboxes[o] = struct{}{}
	} else {
		delete(o.all.outboxes, o)
	}
}

// takeOverdue forgets the replies that have been left too long, and returns their clients.
func (u *unreadReplies) takeOverdue(patience time.Duration) (clients []net.Addr) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.bytes > roomForUnread {
		patience = min(patience, shortPatience)
	}
	for o := range u.outboxes {
		if !o.ended.IsZero() && time.Since(o.ended) > patience {
			clients = append(clients, o.from)
			u.bytes -= o.bytes
			delete(u.outboxes, o)
		}
	}
	return clients
}

func (s *Server) dropThoseWhoDoNotRead() {
	for beats := time.Tick(shortPatience / 4); ; {
		select {
		case <-beats:
		case <-s.stopping.Done():
			return
		}
		for _, client := range s.unread.takeOverdue(2 * s.Limits.Silence) {
			if conn, open := s.connections.Load(client); open {
				_ = conn.(net.Conn).Close()
			}
		}
	}
}
