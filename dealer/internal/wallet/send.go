package wallet

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

// firstRetry doubles with each failure.
const firstRetry = 250 * time.Millisecond

// Run sends what is owed to the wallet, by this dealer or any other, until ctx ends.
func (w *Wallet) Run(ctx context.Context) {
	if w.client == nil {
		return
	}
	var running sync.WaitGroup
	defer running.Wait()
	beats, sent := time.Tick(firstRetry), make(chan struct{}, 1)
	latestFirst := false
	for {
		var claimed []*store.Debit
		room, more := w.pace.room(time.Now()), true
		if room > 0 {
			// If this fails, the store has logged it.
			claimed, more, _ = w.store.ClaimOwed(ctx, room, latestFirst, w.client.timeout+time.Second)
			// Take the oldest and the newest in turn, so that those who are playing now need not wait for a backlog.
			latestFirst = !latestFirst
		}
		for _, d := range claimed {
			b := w.pace.begin()
			running.Go(func() {
				w.send(ctx, d, b)
				select {
				case sent <- struct{}{}:
				default:
				}
			})
		}
		if more && len(claimed) < room {
			continue // another dealer got there first
		}
		// While more is due, wake up also when a call in flight finishes.
		var freed <-chan struct{}
		if more {
			freed = sent
		}
		select {
		case <-ctx.Done():
			return
		case <-freed:
		case <-w.store.Owing():
		case <-beats:
		}
	}
}

// send tries once. If its outcome cannot be stored, the claim runs out and it is sent again.
func (w *Wallet) send(ctx context.Context, d *store.Debit, b *batch) {
	began := time.Now()
	err := w.deliver(ctx, d)
	w.pace.end(b, time.Now(), time.Since(began), err)
	switch {
	case err == nil:
		var twice bool
		twice, err = w.store.Delivered(ctx, d)
		if twice {
			w.log.Error("the wallet has taken what was also settled by hand, so the player may have been paid twice", "debit", d.GetId())
		}
	case ctx.Err() != nil:
		return
	default:
		wait := firstRetry << min(d.GetFailures(), 10)
		err = w.store.NotDelivered(ctx, d, plain(err.Error()), wait/2+rand.N(wait/2))
	}
	if err != nil && !refusal.Unavailable.Matches(err) {
		w.log.Error("a call to the wallet cannot be booked", "debit", d.GetId(), "error", err)
	}
}

// deliver calls the wallet with a debit's credit or rollback.
func (w *Wallet) deliver(ctx context.Context, d *store.Debit) error {
	// Once the claim has run out, it may be settled by hand.
	ctx, cancel := context.WithTimeout(ctx, w.store.ClaimLeft(d))
	defer cancel()
	if d.GetState() == pb.DebitState_DEBIT_STATE_ROLLBACK_OWED {
		request := &pb.WalletRollbackRequest{
			Player: d.GetExternalId(), Currency: w.currencyOf(d), TransactionId: d.RollbackID(), DebitId: d.GetId(),
		}
		return w.call(ctx, "rollback", d.RollbackID(), request, func(got answer) error { return readRolledBack(got.status, got.body) })
	}
	request := &pb.WalletCreditRequest{
		Player: d.GetExternalId(), Currency: w.currencyOf(d), TransactionId: d.CreditID(), AmountCents: d.GetCreditCents(),
		TableId: d.GetTableId(), Game: d.GetGame(), Round: d.GetRound(), DebitIds: []string{d.GetId()},
	}
	return w.call(ctx, "credit", d.CreditID(), request, func(got answer) error {
		_, err := readBalance(got.status, got.body)
		return err
	})
}
