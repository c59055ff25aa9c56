package wallet

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

// A Wallet is the operator's, as one dealer uses it.
type Wallet struct {
	client *Client // nil if there is none
	pace   *pace
	store  *store.Store
	log    *slog.Logger
	// logging keeps a wallet that is down from filling the log.
	logging rate.Sometimes

	mu sync.Mutex
	// asking counts each account's debits that are on their way.
	asking map[string]int

	// Called is told of each call, and how it ended.
	Called func(name, outcome string, took time.Duration)
}

// New returns a wallet. With no client it refuses every stake, and sends nothing.
func New(client *Client, s *store.Store, log *slog.Logger) *Wallet {
	w := &Wallet{
		client: client, store: s, log: log, logging: rate.Sometimes{Interval: 10 * time.Second},
		asking: map[string]int{},
	}
	if client != nil {
		w.pace = newPace(client.timeout)
	}
	return w
}

// Configured reports whether the dealer has a wallet.
func (w *Wallet) Configured() bool { return w.client != nil }

var errNoWallet = refusal.WalletUnavailable.Errorf("your money is in the site's wallet, and this dealer is not connected to it")

func (w *Wallet) currencyOf(d *store.Debit) string {
	return string(w.store.CurrencyOf(d.GetAccountId()))
}

// call makes a call, and has read turn the answer into nil, a refusal, or the reason that the outcome is unknown.
func (w *Wallet) call(ctx context.Context, name, id string, request proto.Message, read func(answer) error) error {
	began := time.Now()
	got, err := w.client.post(ctx, name, id, request)
	if err == nil {
		err = read(got)
	}
	outcome := "ok"
	switch {
	case refusal.Is(err):
		outcome = "refused"
	case err != nil && errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case err != nil:
		outcome = "failed"
		w.logging.Do(func() { w.log.Warn("the wallet is failing", "call", name, "error", plain(err.Error())) })
	}
	w.Called(name, outcome, time.Since(began))
	return err
}

// AwaitCredits gives a player's credits that have just come to be owed a moment to arrive.
func (w *Wallet) AwaitCredits(ctx context.Context, account *pb.Account) (err error) {
	for waited := time.Duration(0); account.GetBalanceCents() > 0 && waited < time.Second; waited += creditPoll {
		time.Sleep(creditPoll)
		if account, err = w.store.Account(ctx, account.GetId()); err != nil {
			return err
		}
	}
	return nil
}

// Balance asks for a player's balance.
func (w *Wallet) Balance(ctx context.Context, account *pb.Account) (cents int64, err error) {
	if w.client == nil {
		return 0, errNoWallet
	}
	request := &pb.WalletBalanceRequest{Player: account.GetExternalId(), Currency: account.GetCurrency()}
	err = w.call(ctx, "balance", "balance-"+strings.ToLower(rand.Text()), request, func(got answer) (err error) {
		cents, err = readBalance(got.status, got.body)
		return err
	})
	if err != nil {
		return 0, refusal.WalletUnavailable.Errorf("the site's wallet is not answering, so your balance is not known just now")
	}
	return cents, nil
}

const (
	creditPoll = 50 * time.Millisecond
	// toStake is how long a debit has to reach its table, after the longest that the wallet may take.
	toStake = 5 * time.Second
	// maxAsking keeps one player from flooding the wallet with stakes for the same turn.
	maxAsking = 8
)

// Stake takes a stake from the wallet, once for each request, and has place put it on the table.
// A debit that the wallet may have made and that is not placed is rolled back.
func (w *Wallet) Stake(
	ctx context.Context, wanted *pb.Debit, request *store.Request, place func(context.Context, *store.Debit) error,
) error {
	if w.client == nil {
		return errNoWallet
	}
	defer w.countAsking(wanted.GetAccountId(), -1)
	if w.countAsking(wanted.GetAccountId(), 1) > maxAsking {
		return refusal.Busy(refusal.Shortly, "%d of your stakes are already waiting for the site's wallet", maxAsking)
	}
	// A player who hangs up must not leave a debit in doubt.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), w.client.timeout+toStake)
	defer cancel()
	d, err := w.store.OpenDebit(ctx, wanted, request, w.client.timeout+toStake)
	if err != nil {
		return err
	}
	if d.GetState() != pb.DebitState_DEBIT_STATE_ASKED {
		return store.ErrDebitClosed
	}

	resent, err := w.debit(ctx, d)
	switch {
	case refusal.Is(err) && resent:
		// The wallet may have made it the first time, so it is rolled back.
	case refusal.Is(err):
		if storeErr := w.store.RefuseDebit(ctx, d); storeErr != nil {
			return storeErr
		}
		return err
	case err != nil:
		err = refusal.WalletUnavailable.Errorf("the site's wallet is not answering, so your stake was not placed; " +
			"anything taken for it will be returned")
	default:
		err = place(ctx, d)
	}
	// After an outage the request is sent again, and finds its debit. If this write fails, the debit runs out by itself.
	if err != nil && !refusal.Unavailable.Matches(err) {
		_ = w.store.AbandonDebit(ctx, d)
	}
	return err
}

func (w *Wallet) countAsking(account string, more int) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.asking[account] += more
	if w.asking[account] == 0 {
		delete(w.asking, account)
	}
	return w.asking[account]
}

// debit asks for a stake, and reports whether the wallet may have had the call twice.
// If the wallet says that it has too many calls, the credits pause and the debit is tried again.
func (w *Wallet) debit(ctx context.Context, d *store.Debit) (resent bool, err error) {
	request := &pb.WalletDebitRequest{
		Player: d.GetExternalId(), Currency: w.currencyOf(d), TransactionId: d.GetId(), AmountCents: d.GetAmountCents(),
		TableId: d.GetTableId(), Game: d.GetGame(), Round: d.GetRound(),
	}
	read := func(got answer) error {
		resent = resent || got.resent
		if got.status == http.StatusPaymentRequired {
			return readRefusal(got.body)
		}
		_, err := readBalance(got.status, got.body)
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, w.client.timeout)
	defer cancel()
	for {
		b := w.pace.beginDebit()
		err = w.call(ctx, "debit", d.GetId(), request, read)
		w.pace.endDebit(b, time.Now(), err)
		if !errors.Is(err, badStatus(http.StatusTooManyRequests)) {
			return resent, err
		}
		select {
		case <-ctx.Done():
			return resent, err
		case <-time.After(busyPause / 2):
			resent = true
		}
	}
}
