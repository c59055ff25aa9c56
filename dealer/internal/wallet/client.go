package wallet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// A Client calls an operator's wallet.
type Client struct {
	url     *url.URL
	secrets secrets
	timeout time.Duration
	http    *http.Client
}

const maxReply = 64 << 10

// NewClient returns a client for the wallet at an address.
func NewClient(address *url.URL, secret Secret, timeout time.Duration) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns = 2 * maxSending
	transport.MaxIdleConnsPerHost = 2 * maxSending
	// HTTP/2 puts every call on one connection, and without pings would keep a dead one for minutes.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: timeout / 2, PingTimeout: timeout}
	return &Client{url: address, secrets: secrets{current: secret}, timeout: timeout, http: &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// SetSecret has calls signed with a secret, and for [Overlap] with the one before too. It reports whether they differ.
func (c *Client) SetSecret(secret Secret) bool { return c.secrets.replace(secret, time.Now()) }

// An answer is what the wallet said to a call.
type answer struct {
	status int
	body   []byte
	// resent says that the wallet may have had the call twice.
	resent bool
}

var errNoAnswer = errors.New("no answer")

// post makes one call. Any error leaves its outcome unknown.
func (c *Client) post(ctx context.Context, name, id string, request proto.Message) (answer, error) {
	body, err := encode(request)
	if err != nil {
		return answer{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	var reused atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(conn httptrace.GotConnInfo) { reused.Store(conn.Reused) }})

	got, err := c.exchange(ctx, name, id, body)
	// The wallet may close a kept connection just as it is used. Its id makes any call safe to send again.
	if err != nil && reused.Load() && ctx.Err() == nil {
		got, err = c.exchange(ctx, name, id, body)
		got.resent = true
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return answer{}, fmt.Errorf("%w within %s", errNoAnswer, c.timeout)
	}
	// The address is left out, since it may hold a password.
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return got, err
}

func encode(request proto.Message) ([]byte, error) {
	// Zeros are written out, so that a credit of nothing still has its amount. The library varies its spacing
	// on purpose, so the body is compacted to be the same each time it is sent.
	spaced, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(request)
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	err = json.Compact(&body, spaced)
	return body.Bytes(), err
}

// exchange signs a body and sends it once.
func (c *Client) exchange(ctx context.Context, name, id string, body []byte) (answer, error) {
	now := time.Now()
	signatures, err := c.secrets.sign(id, now, body)
	if err != nil {
		return answer{}, err
	}
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url.JoinPath(name).String(), bytes.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	call.Header.Set("Content-Type", "application/json")
	call.Header.Set(webhooks.HeaderWebhookID, id)
	call.Header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	call.Header.Set(webhooks.HeaderWebhookSignature, signatures)

	response, err := c.http.Do(call)
	if err != nil {
		// What ended this connection has likely ended the idle ones too, and each would fail a call of its own.
		c.http.CloseIdleConnections()
		return answer{}, err
	}
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	return answer{status: response.StatusCode, body: reply}, err
}
