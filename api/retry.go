package api

import (
	"context"
	"crypto/rand"
	mathrand "math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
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
	pb.DealerService_RedeemLaunch_FullMethodName,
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
		// A call that met a limit did nothing, so even an unrepeatable one can be sent again.
		wait, busy := retryDelay(err)
		again := busy || cutOff(err) && !slices.Contains(unrepeatable, method)
		if !again || !pause(ctx, wait) {
			return err
		}
	}
}

func (c channel) NewStream(
	ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption,
) (grpc.ClientStream, error) {
	return c.conn.NewStream(c.withToken(ctx), desc, method, options...)
}

// cutOff reports whether the dealer was out of reach. A proxy that loses it in
// mid-reply resets the stream, which gRPC reports as INTERNAL with only its words to tell it by.
func cutOff(err error) bool {
	failed := status.Convert(err)
	return failed.Code() == codes.Unavailable ||
		failed.Code() == codes.Internal &&
			(strings.Contains(failed.Message(), "RST_STREAM") || strings.Contains(failed.Message(), "without sending trailers"))
}

// retryDelay is the wait that the dealer asks for, when a call met a limit that soon passes.
func retryDelay(err error) (wait time.Duration, busy bool) {
	if status.Code(err) != codes.ResourceExhausted {
		return 0, false
	}
	for _, detail := range status.Convert(err).Details() {
		if info, ok := detail.(*errdetails.RetryInfo); ok {
			return info.GetRetryDelay().AsDuration(), true
		}
	}
	return 0, false
}

// newRequestID starts with the time, so that the dealer's index of ids grows at one end.
func newRequestID() string {
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + rand.Text()[:16]
}

// pauses returns a function that waits a little longer each time, and no less than the dealer asked.
// It reports false at once if the wait would outlast the client's patience, counted from the first
// failure, or if what was asked would outlast the context.
func (c channel) pauses() func(ctx context.Context, asked time.Duration) bool {
	var giveUp time.Time
	next := 10 * time.Millisecond
	return func(ctx context.Context, asked time.Duration) bool {
		if giveUp.IsZero() {
			giveUp = time.Now().Add(c.patience)
		}
		wait := max(asked, next/2+mathrand.N(next/2))
		next = min(2*next, time.Second)
		if time.Until(giveUp) < wait {
			return false
		}
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < asked {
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
