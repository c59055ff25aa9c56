package wallet

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

const (
	// maxSending bounds the credits and rollbacks that one dealer has on their way.
	maxSending = 256
	// firstRetry doubles with each failure.
	firstRetry = 250 * time.Millisecond
)

// Run sends what is owed to the wallet, by this dealer or any other, until ctx ends.
func (w *Wallet) Run(ctx context.Context) {
	if w.client == nil {
		return
	}
	var running sync.WaitGroup
	defer running.Wait()
	sending, sent := 0, make(chan struct{}, maxSending)
	for beats := time.Tick(firstRetry); ; {
		// If this fails, the store has logged it.
		room := maxSending - sending
		claimed, _ := w.store.ClaimOwed(ctx, room, w.client.timeout+time.Second)
		for _, d := range claimed {
			sending++
			running.Go(func() {
				w.send(ctx, d)
				sent <- struct{}{}
			})
		}
		// With no room there may be more that is due, so then a place coming free is news too.
		var freed <-chan struct{}
		if len(claimed) == room {
			freed = sent
		}
		select {
		case <-ctx.Done():
			return
		case <-freed:
			sending--
		case <-w.store.Owing():
		case <-beats:
		}
		for range len(sent) {
			<-sent
			sending--
		}
	}
}

// send tries once. If its outcome cannot be stored, the claim runs out and it is sent again.
func (w *Wallet) send(ctx context.Context, d *store.Debit) {
	name, id := "rollback", d.RollbackID()
	var request proto.Message = &pb.WalletRollbackRequest{Player: d.GetExternalId(), Currency: w.currency, TransactionId: id, DebitId: d.GetId()}
	if d.GetState() == pb.DebitState_DEBIT_STATE_CREDIT_OWED {
		name, id = "credit", d.CreditID()
		request = &pb.WalletCreditRequest{
			Player: d.GetExternalId(), Currency: w.currency, TransactionId: id, AmountCents: d.GetCreditCents(),
			TableId: d.GetTableId(), Game: d.GetGame(), Round: d.GetRound(), DebitIds: []string{d.GetId()},
		}
	}
	err := w.call(ctx, name, id, request, func(status int, body []byte) error {
		if name == "rollback" {
			return readRolledBack(status, body)
		}
		_, err := readBalance(status, body)
		return err
	})
	switch {
	case err == nil:
		err = w.store.Delivered(ctx, d)
	case ctx.Err() != nil:
		return
	default:
		wait := firstRetry << min(d.GetFailures(), 10)
		err = w.store.NotDelivered(ctx, d, plain(err.Error()), wait/2+rand.N(wait/2))
	}
	if err != nil && !refusal.Unavailable.Matches(err) {
		w.log.Error("a call to the wallet cannot be booked", "id", id, "error", err)
	}
}
