// Package api is a Go client for a dealer. It sends the token, gives each
// request an id, repeats what is safe to repeat, and keeps a watch open
// through dropped connections and restarts. The messages are in paigowv1.
package api

import (
	"cmp"
	"crypto/tls"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// Options adjust a client. All may be left out.
type Options struct {
	// Token is sent with every call.
	Token string
	// TLS secures the connection. Without it the token travels in the clear.
	TLS *tls.Config
	// Patience is how long to keep trying while the dealer is away or busy:
	// a minute by default. If negative, nothing is tried twice. A limit that
	// will not pass within that time, such as the hourly one on guests, is reported at once.
	Patience time.Duration
}

// A Client calls one dealer. It is safe for concurrent use.
//
// A request whose request_id is empty gets a random one, written into it. If
// the outcome of a call stays unknown, sending the same request again is safe.
type Client struct {
	Dealer   pb.DealerServiceClient
	Advisor  pb.AdvisorServiceClient
	Operator pb.OperatorServiceClient
	Health   grpc_health_v1.HealthClient

	channel channel
}

// Dial returns a client for the dealer at host:port. It connects on the first call.
func Dial(address string, options Options) (*Client, error) {
	transport := insecure.NewCredentials()
	if options.TLS != nil {
		transport = credentials.NewTLS(options.TLS)
	}
	conn, err := grpc.NewClient(address,
		grpc.WithTransportCredentials(transport),
		grpc.WithDisableServiceConfig(),
		// Fixed windows save the pings that would size them, which double the packets of a small call.
		grpc.WithStaticStreamWindowSize(1<<20), grpc.WithStaticConnWindowSize(4<<20),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(64<<20)),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 15 * time.Second, Timeout: 10 * time.Second}),
		// A player has only a grace period to come back in, so never wait long to reconnect.
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 20 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
			MinConnectTimeout: 10 * time.Second,
		}),
	)
	if err != nil {
		return nil, err
	}
	return newClient(channel{conn, options.Token, cmp.Or(options.Patience, time.Minute)}), nil
}

func newClient(c channel) *Client {
	return &Client{
		pb.NewDealerServiceClient(c), pb.NewAdvisorServiceClient(c), pb.NewOperatorServiceClient(c), grpc_health_v1.NewHealthClient(c), c,
	}
}

// As returns a client that sends another token over the same connection.
func (c *Client) As(token string) *Client {
	other := c.channel
	other.token = token
	return newClient(other)
}

// Close closes the connection, for every client that shares it.
func (c *Client) Close() error { return c.channel.conn.Close() }

// ReasonOf says why the dealer refused a call. It is REASON_UNSPECIFIED for any other error.
func ReasonOf(err error) pb.Reason {
	for _, detail := range status.Convert(err).Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok {
			return pb.Reason(pb.Reason_value["REASON_"+info.GetReason()])
		}
	}
	return pb.Reason_REASON_UNSPECIFIED
}
