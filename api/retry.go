package api

import (
	"context"
	"crypto/rand"
	mathrand "math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A channel is a connection with a token and retries.
type channel struct {
	conn     *grpc.ClientConn
	token    string
	patience time.Duration
}

// unrepeatable calls make something new and take no request id.
var unrepeatable = []string{
	pb.DealerService_CreateGuest_FullMethodName,
	pb.OperatorService_CreateTable_FullMethodName,
	pb.OperatorService_CreateAccount_FullMethodName,
	pb.OperatorService_CreateToken_FullMethodName,
}

func (c channel) withToken(ctx context.Context) context.Context {
	if c.token == "" {
		return ctx
	}
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+c.token)
}

func (c channel) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	if repeatable, ok := request.(interface{ GetRequestId() string }); ok && repeatable.GetRequestId() == "" {
		message := request.(proto.Message).ProtoReflect()
		message.Set(message.Descriptor().Fields().ByName("request_id"), protoreflect.ValueOfString(newRequestID()))
	}
	ctx = c.withToken(ctx)
	for pause := c.pauses(); ; {
		err := c.conn.Invoke(ctx, method, request, reply, options...)
		// A call that met a limit did nothing, so even an unrepeatable one can be sent again. Guests wait an hour.
		again := cutOff(err) && !slices.Contains(unrepeatable, method) ||
			limited(err) && method != pb.DealerService_CreateGuest_FullMethodName
		if !again || !pause(ctx) {
			return err
		}
	}
}

func (c channel) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption) (grpc.ClientStream, error) {
	return c.conn.NewStream(c.withToken(ctx), desc, method, options...)
}

// cutOff reports whether the dealer was out of reach. A proxy that loses it in
// mid-reply resets the stream, which gRPC reports as INTERNAL with only its words to tell it by.
func cutOff(err error) bool {
	failed := status.Convert(err)
	return failed.Code() == codes.Unavailable ||
		failed.Code() == codes.Internal && (strings.Contains(failed.Message(), "RST_STREAM") || strings.Contains(failed.Message(), "without sending trailers"))
}

func limited(err error) bool {
	return status.Code(err) == codes.ResourceExhausted && ReasonOf(err) == pb.Reason_REASON_LIMIT_REACHED
}

// newRequestID starts with the time, so that the dealer's index of ids grows at one end.
func newRequestID() string {
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + rand.Text()[:16]
}

// pauses returns a function that waits a little longer each time, and reports
// false once patience has run out, counted from the first failure.
func (c channel) pauses() func(context.Context) bool {
	var giveUp time.Time
	next := 10 * time.Millisecond
	return func(ctx context.Context) bool {
		if giveUp.IsZero() {
			giveUp = time.Now().Add(c.patience)
		}
		wait := next/2 + mathrand.N(next/2)
		next = min(2*next, time.Second)
		if time.Until(giveUp) < wait {
			return false
		}
		select {
		case <-time.After(wait):
			return true
		case <-ctx.Done():
			return false
		}
	}
}
