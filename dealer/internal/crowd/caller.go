package crowd

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

// A caller sends one request at a time.
type caller struct {
	*Crowd
	random *rand.Rand
	token  string // or empty for the operator's
	dealer int
	// done are requests that were acknowledged.
	done []call
}

type call func(ctx context.Context, client *api.Client) error

func (c *Crowd) caller(seed uint64, n int, token string) *caller {
	return &caller{Crowd: c, random: rand.New(rand.NewPCG(seed, uint64(n))), token: token, dealer: n}
}

func (c *caller) client() *api.Client {
	dealers := *c.dealers.Load()
	client := dealers[c.dealer%len(dealers)]
	if c.token != "" {
		return client.As(c.token)
	}
	return client
}

// unknown reports whether a call may or may not have had its effect. A client that is closed gives Canceled.
func unknown(err error) bool {
	return slices.Contains([]codes.Code{codes.Unavailable, codes.Canceled, codes.DeadlineExceeded}, status.Code(err))
}

// moveOn turns to the next dealer.
func (c *caller) moveOn() {
	c.dealer++
	time.Sleep(10 * time.Millisecond)
}

// send makes a call until its outcome is known.
func (c *caller) send(request call) error {
	for ctx := c.waiting; ; c.moveOn() {
		if err := request(ctx, c.client()); !unknown(err) || ctx.Err() != nil {
			return err
		}
		c.record.count(&c.record.tally.Retries)
	}
}

// fairRefusals are those that a player can meet by being late, short of money or failed by the wallet.
var fairRefusals = []pb.Reason{
	pb.Reason_REASON_STALE_MOVE, pb.Reason_REASON_ILLEGAL_MOVE, pb.Reason_REASON_NOT_SEATED, pb.Reason_REASON_TABLE_FULL,
	pb.Reason_REASON_INSUFFICIENT_FUNDS, pb.Reason_REASON_BANK_CANNOT_COVER, pb.Reason_REASON_WALLET_UNAVAILABLE,
}

// request sends a call that has a request id, and reports whether it was acknowledged.
// Now and then it also sends an old one again, which must succeed and do nothing.
func (c *caller) request(request call) bool {
	if len(c.done) > 0 && c.random.IntN(8) == 0 {
		c.record.count(&c.record.tally.Repeats)
		if err := c.send(c.done[c.random.IntN(len(c.done))]); err != nil && !unknown(err) {
			c.record.fault("lost: a request that was acknowledged is now refused: %v", err)
		}
	}
	err := c.send(request)
	if err == nil {
		c.done = append(c.done, request)
	} else if !unknown(err) && !slices.Contains(fairRefusals, api.ReasonOf(err)) {
		c.record.fault("a call failed: %v", err)
	}
	return err == nil
}

// amount draws a whole number of units, below a limit.
func (c *caller) amount(limit, unit int64) int64 { return c.random.Int64N(limit/unit) * unit }

// moveMoney pays in and out, and keeps some players too poor for all of their bets.
func (c *caller) moveMoney(customers []customer) {
	for n := 0; c.playing.Err() == nil; n++ {
		reference := fmt.Sprintf("crowd-%d-%d", c.record.tally.Restores, n)
		which := c.random.IntN(len(customers))
		unit := int64(customers[which].unit)
		transfer := &pb.CreateTransferRequest{
			RequestId: reference, Reference: reference, AccountId: customers[which].account,
			Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: unit + c.amount(200_00, unit),
		}
		gain := transfer.AmountCents
		if c.random.IntN(2) == 0 {
			if which < 2 {
				transfer.AmountCents <<= c.random.IntN(7)
			}
			transfer.Kind = pb.TransferKind_TRANSFER_KIND_WITHDRAWAL
			gain = -transfer.AmountCents
		}
		if c.request(func(ctx context.Context, client *api.Client) error {
			_, err := client.Operator.CreateTransfer(ctx, transfer)
			return err
		}) {
			c.record.transferred(reference, transfer.GetAccountId(), gain)
		}
		time.Sleep(20 * time.Millisecond)
	}
}
