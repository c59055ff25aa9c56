package wallet

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// A Client calls an operator's wallet.
type Client struct {
	url     *url.URL
	signer  *webhooks.Webhook
	timeout time.Duration
	http    *http.Client
}

const (
	secretPrefix = "whsec_"
	// shortestSecret is the least number of bytes that Standard Webhooks allows.
	shortestSecret = 24
	maxReply       = 64 << 10
)

// NewClient returns a client for the wallet at an address. Its error does not repeat the secret.
func NewClient(address *url.URL, secret string, timeout time.Duration) (*Client, error) {
	encoded, prefixed := strings.CutPrefix(secret, secretPrefix)
	key, err := base64.StdEncoding.DecodeString(encoded)
	if !prefixed || err != nil || len(key) < shortestSecret {
		return nil, fmt.Errorf("it is not %s and then %d or more random bytes in base64", secretPrefix, shortestSecret)
	}
	signer, err := webhooks.NewWebhookRaw(key)
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 2*maxSending, 2*maxSending
	return &Client{address, signer, timeout, &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, err
}

// post sends one signed call. Any error leaves its outcome unknown.
func (c *Client) post(ctx context.Context, name, id string, request proto.Message) (status int, reply []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	// A credit of nothing still has its amount, and the library varies its spacing on purpose.
	var body bytes.Buffer
	spaced, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(request)
	if err = cmp.Or(err, json.Compact(&body, spaced)); err != nil {
		return 0, nil, err
	}
	now := time.Now()
	signature, signErr := c.signer.Sign(id, now, body.Bytes())
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url.JoinPath(name).String(), &body)
	if err = cmp.Or(signErr, err); err != nil {
		return 0, nil, err
	}
	call.Header.Set("Content-Type", "application/json")
	call.Header.Set(webhooks.HeaderWebhookID, id)
	call.Header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	call.Header.Set(webhooks.HeaderWebhookSignature, signature)

	response, err := c.http.Do(call)
	if err == nil {
		status = response.StatusCode
		reply, err = io.ReadAll(io.LimitReader(response.Body, maxReply))
		_ = response.Body.Close()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return 0, nil, fmt.Errorf("no answer within %s", c.timeout)
	}
	// The address is left out, since it may hold a password.
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return status, reply, err
}

// readReply reads a 200. Only the contract's own reply is a yes: many wallets refuse with a 200 that has an
// error in it, and no list of the ways to write one could be complete.
func readReply(status int, body []byte) (*pb.WalletReply, error) {
	if status != http.StatusOK {
		return nil, statusError(status)
	}
	reply := &pb.WalletReply{}
	if err := protojson.Unmarshal(body, reply); err != nil {
		return nil, fmt.Errorf("status 200, but not with JSON that has a whole number as balanceCents and nothing else: %w", err)
	}
	return reply, nil
}

// readBalance reads the reply to any call but a rollback.
func readBalance(status int, body []byte) (int64, error) {
	reply, err := readReply(status, body)
	if err == nil && reply.BalanceCents == nil {
		err = errors.New("status 200, but with no balanceCents")
	}
	return reply.GetBalanceCents(), err
}

// readRolledBack reads the reply to a rollback, which needs no balance: the wallet may never have heard of the player.
func readRolledBack(status int, body []byte) error {
	if status == http.StatusOK && len(bytes.TrimSpace(body)) == 0 {
		return nil
	}
	_, err := readReply(status, body)
	return err
}

func statusError(status int) error {
	if status == http.StatusUnauthorized || status == http.StatusForbidden {
		return fmt.Errorf("status %d; check that the wallet has the same secret, and the right time", status)
	}
	return fmt.Errorf("status %d", status)
}

const maxWords = 300

// readRefusal reads a 402, which is final whatever it holds.
func readRefusal(body []byte) error {
	refused := &pb.WalletRefusal{}
	_ = protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(body, refused)
	reason := refusal.WalletRefused
	if strings.EqualFold(refused.GetReason(), "INSUFFICIENT_FUNDS") {
		reason = refusal.InsufficientFunds
	}
	return reason.With(cmp.Or(plain(refused.GetMessage()), "the site has refused this stake"), map[string]string{"wallet_reason": plain(refused.GetReason())})
}

// plain makes a stranger's words fit for one line of a terminal or a log.
func plain(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return fmt.Sprintf("%.*s", maxWords, strings.Join(words, " "))
}
