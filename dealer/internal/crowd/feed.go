package crowd

import (
	"context"
	"time"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// readFeed adds the next page of events to the record, and reports whether there were any.
func (c *caller) readFeed() bool {
	var page *pb.ListEventsResponse
	err := c.send(func(ctx context.Context, client *api.Client) (err error) {
		page, err = client.Operator.ListEvents(ctx, &pb.ListEventsRequest{After: c.record.cursor, PageSize: 40})
		return err
	})
	if err != nil {
		c.record.fault("feed: %v", err)
		return false
	}
	c.record.cursor, c.record.events = page.GetCursor(), append(c.record.events, page.GetEvents()...)
	return len(page.GetEvents()) > 0
}

// followFeed reads events while they are being made, from any dealer, as a site would.
func (c *caller) followFeed() {
	for c.playing.Err() == nil {
		if !c.readFeed() {
			c.moveOn()
		}
	}
}

// settleUp reads the rest of the feed, waits for the wallet to be paid, and holds its books to the results.
func (c *Crowd) settleUp(operator *caller) {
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
	for account, player := range c.record.wallets {
		c.record.walletGains[account] = c.wallet.Gain(player)
	}
}

// compareFeed wants an event for each of the players' postings at a table or the cashier's, once, and a close for each stake.
func (c *comparison) compareFeed() {
	ids, stakes := map[string]bool{}, map[actor]int64{}
	for _, event := range c.events {
		if ids[event.GetId()] {
			c.fault("feed: %v came twice", event)
		}
		ids[event.GetId()] = true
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
	c.tally.Events = len(c.events)
}

// A move is what a posting and its event have in common.
type move struct {
	account, table string
	time, cents    int64
}

func (c *comparison) notePostings(postings []*pb.Posting) {
	for _, p := range postings {
		if ledger.IsPlayer(p.GetAccountId()) {
			c.posted[move{p.GetAccountId(), p.GetTableId(), p.GetTime().AsTime().UnixMicro(), p.GetCents()}]++
		}
	}
}
