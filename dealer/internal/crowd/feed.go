package crowd

import (
	"context"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// readFeed adds the next page of events to the record, and reports whether there were any.
// After a restore it steps back as the manual says.
func (c *caller) readFeed() bool {
	r, request := &c.record, &pb.ListEventsRequest{PageSize: 40}
	if len(r.pages) > 0 {
		request.After = r.pages[len(r.pages)-1].GetCursor()
	}
	var page *pb.ListEventsResponse
	err := c.send(func(ctx context.Context, client *api.Client) (err error) {
		page, err = client.Operator.ListEvents(ctx, request)
		return err
	})
	switch {
	case status.Code(err) == codes.InvalidArgument && r.tally.Restores > 0 && len(r.pages) > 0:
		r.pages = r.pages[:len(r.pages)-1]
		return true
	case err != nil && !unknown(err):
		r.fault("feed: %v", err)
	}
	if len(page.GetEvents()) == 0 {
		return false
	}
	r.pages = append(r.pages, page)
	for _, event := range page.GetEvents() {
		if earlier := r.named[event.GetId()]; earlier != nil && !proto.Equal(earlier, event) {
			r.fault("feed: one id names %v and %v", earlier, event)
		}
		r.named[event.GetId()] = event
	}
	return true
}

func (r *record) events() (all []*pb.Event) {
	for _, page := range r.pages {
		all = append(all, page.GetEvents()...)
	}
	return all
}

// followFeed reads events while they are being made, from any dealer, as a site would.
func (c *caller) followFeed() {
	for c.playing.Err() == nil {
		if !c.readFeed() {
			c.moveOn()
		}
	}
}

// checkWallet reads the rest of the feed, waits for the wallet to be paid, and holds its books to the results.
func (c *Crowd) checkWallet(operator *caller) {
	for operator.readFeed() {
		continue
	}
	if c.wallet == nil {
		return
	}
	Eventually(c.t, "every debit is closed", func() bool {
		var owed *pb.RetryOwedResponse
		dt.Must(c.t, operator.send(func(ctx context.Context, client *api.Client) (err error) {
			time.Sleep(100 * time.Millisecond)
			owed, err = client.Operator.RetryOwed(ctx, &pb.RetryOwedRequest{})
			return err
		}))
		made, open := c.wallet.Debits()
		c.record.tally.Debits = made
		return open == 0 && owed.GetCount() == 0
	})
	for account, of := range c.record.wallets {
		c.record.walletGains[account] = c.wallet.GainIn(of.player, of.currency)
	}
	c.record.walletSums = c.wallet.Gains()
	c.compareWithWallet()
}

// compareFeed wants an event for each of the players' postings at a table or the cashier's, once, and a close for each stake.
// A demo's must have none.
func (c *comparison) compareFeed() {
	ids, stakes := map[string]bool{}, map[actor]int64{}
	for _, event := range c.events() {
		if ids[event.GetId()] {
			c.fault("feed: %v came twice", event)
		}
		ids[event.GetId()] = true
		if event.GetKind() == pb.EventKind_EVENT_KIND_RECONCILED {
			c.tally.Reconciled++
			continue
		}
		if event.GetCents() != 0 {
			c.posted[move{event.GetAccountId(), event.GetTableId(), event.GetTime().AsTime().UnixMicro(), event.GetCents()}]--
		}
		if who := (actor{event.GetTableId(), event.GetAccountId()}); event.GetKind() == pb.EventKind_EVENT_KIND_STAKE {
			stakes[who] -= event.GetCents()
		} else if stakes[who] -= event.GetStakeCents(); stakes[who] != 0 {
			c.fault("feed: %v does not close the stake before it", event)
		}
	}
	for posting, missing := range c.posted {
		if missing != 0 {
			c.fault("feed: the ledger has %+v %d more times than the feed", posting, missing)
		}
	}
	for who, open := range stakes {
		if open != 0 {
			c.fault("feed: the stake of %v is never closed", who)
		}
	}
	c.tally.Events = len(ids)
}

// A move is what a posting and its event have in common.
type move struct {
	account, table string
	time, cents    int64
}

func (c *comparison) notePostings(postings []*pb.Posting) {
	for _, p := range postings {
		if ledger.IsPlayer(p.GetAccountId()) && !ledger.BookOf(p.GetAccountId()).Demo {
			c.posted[move{p.GetAccountId(), p.GetTableId(), p.GetTime().AsTime().UnixMicro(), p.GetCents()}]++
		}
	}
}
