// Package wallettest is an operator's wallet for tests. It keeps its own books, notes
// every breach of the contract, and fails in whatever way a test asks for.
package wallettest

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/paigow/paigow/dealer"
)

// Opening is what each player starts with.
const Opening = 10000_00

// Secret is what calls are signed with.
var Secret = "whsec_" + base64.StdEncoding.EncodeToString([]byte("a secret for the tests alone"))

// A Call is the body of any call.
type Call struct {
	Name                                                    string `json:"-"`
	Body                                                    []byte `json:"-"`
	Player, Currency, TransactionID, TableID, Game, DebitID string
	AmountCents, Round                                      int64 `json:",string"`
	DebitIDs                                                []string
}

// A Mishap is what becomes of one call. Book makes it, and returns the right answer.
type Mishap func(w http.ResponseWriter, r *http.Request, book func() (status int, body string))

// The ways to fail.
var (
	// Before fails with nothing done, and After with all done.
	Before Mishap = func(w http.ResponseWriter, _ *http.Request, _ func() (int, string)) {
		w.WriteHeader(http.StatusBadGateway)
	}
	After Mishap = func(_ http.ResponseWriter, _ *http.Request, book func() (int, string)) {
		book()
		panic(http.ErrAbortHandler)
	}
	// Late does the work once the dealer has given up, perhaps after the rollback.
	Late Mishap = func(_ http.ResponseWriter, r *http.Request, book func() (int, string)) {
		<-r.Context().Done()
		time.Sleep(rand.N(20 * time.Millisecond))
		book()
	}
)

// Answering does nothing, and answers so.
func Answering(status int, body string) Mishap {
	return func(w http.ResponseWriter, _ *http.Request, _ func() (int, string)) { answer(w, status, body) }
}

// Once works as usual, when wait has returned.
func Once(wait func()) Mishap {
	return func(w http.ResponseWriter, _ *http.Request, book func() (int, string)) {
		wait()
		status, body := book()
		answer(w, status, body)
	}
}

func answer(w http.ResponseWriter, status int, body string) {
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
}

// A Wallet serves on loopback until its test ends.
type Wallet struct {
	// Config is how a dealer reaches it.
	Config dealer.WalletConfig
	t      testing.TB

	mu   sync.Mutex
	plan func(Call) Mishap
	// gains are from the dealer's calls, and given from the test, which count in any currency.
	gains  map[purse]int64
	given  map[string]int64
	debits map[string]*debit
	bodies map[string]string // by transaction id
	// booked are the rows of its statement.
	booked [][]string
	// closingAgain says that a debit may be closed in two ways.
	closingAgain bool
	// busy counts the calls that are being served.
	busy int
}

// A purse is a player's money in one currency.
type purse struct{ player, currency string }

func (c Call) purse() purse { return purse{c.Player, c.Currency} }

func (w *Wallet) balance(of purse) int64 { return Opening + w.given[of.player] + w.gains[of] }

type debit struct {
	from     purse
	cents    int64
	taken    bool
	closedBy string
}

// Start starts a wallet.
func Start(t testing.TB) *Wallet {
	w := &Wallet{t: t,
		gains: map[purse]int64{}, given: map[string]int64{}, debits: map[string]*debit{}, bodies: map[string]string{},
	}
	server := httptest.NewServer(w)
	t.Cleanup(server.Close)
	w.Config = dealer.WalletConfig{URL: server.URL + "/wallet", SecretFile: filepath.Join(t.TempDir(), "wallet.secret")}
	if err := os.WriteFile(w.Config.SecretFile, []byte(Secret+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return w
}

// Follow has a plan choose the mishap, if any, of each call from now on. It is asked about one call at a time.
func (w *Wallet) Follow(plan func(Call) Mishap) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.plan = plan
}

// Fail has every call of some names fail in one way, and the others work.
func (w *Wallet) Fail(mishap Mishap, names ...string) {
	w.Follow(func(call Call) Mishap {
		if slices.Contains(names, call.Name) {
			return mishap
		}
		return nil
	})
}

func (w *Wallet) ServeHTTP(reply http.ResponseWriter, r *http.Request) {
	w.countBusy(1)
	defer w.countBusy(-1)
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // its dealer was killed
	}
	call := Call{Name: strings.TrimPrefix(r.URL.Path, "/wallet/"), Body: body}
	verifier, _ := webhooks.NewWebhook(Secret)
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := cmp.Or(verifier.Verify(body, r.Header), decoder.Decode(&call)); err != nil || call.Player == "" || call.Currency == "" {
		w.t.Errorf("wallet: %s %s: %v", call.Name, body, err)
	}

	w.mu.Lock()
	if id := call.TransactionID; id != "" {
		if earlier := w.bodies[id]; earlier != "" && earlier != string(body) || r.Header.Get("webhook-id") != id {
			w.t.Errorf("wallet: %s was sent again as %s, with the id %s", earlier, body, r.Header.Get("webhook-id"))
		}
		w.bodies[id] = string(body)
	}
	var mishap Mishap
	if w.plan != nil {
		mishap = w.plan(call)
	}
	w.mu.Unlock()
	if mishap == nil {
		mishap = Once(func() {})
	}
	mishap(reply, r, func() (int, string) { return w.book(call) })
}

func (w *Wallet) book(call Call) (status int, body string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch call.Name {
	case "debit":
		d := w.debit(call.TransactionID, call.purse())
		if !d.taken && d.closedBy == "" && call.AmountCents <= w.balance(call.purse()) {
			d.cents, d.taken = call.AmountCents, true
			w.move(call, "", -call.AmountCents)
		} else if !d.taken {
			d.closedBy = cmp.Or(d.closedBy, refused)
			return http.StatusPaymentRequired, `{"reason": "INSUFFICIENT_FUNDS", "message": "Top up to play on"}`
		}
	case "credit":
		if len(call.DebitIDs) != 1 || !w.debit(call.DebitIDs[0], call.purse()).taken {
			w.t.Errorf("wallet: %s closes no debit that was made", call.Body)
		} else if w.close(w.debits[call.DebitIDs[0]], call) {
			w.move(call, call.DebitIDs[0], call.AmountCents)
		}
	case "rollback":
		if d := w.debit(call.DebitID, call.purse()); d.closedBy != refused && w.close(d, call) {
			w.move(call, call.DebitID, d.cents)
		}
		return http.StatusOK, ""
	}
	return http.StatusOK, fmt.Sprintf(`{"balanceCents": %d}`, w.balance(call.purse()))
}

const refused = "a refusal"

func (w *Wallet) debit(id string, from purse) *debit {
	w.debits[id] = cmp.Or(w.debits[id], &debit{from: from})
	if w.debits[id].from != from {
		w.t.Errorf("wallet: %s is from %v, not %v", id, w.debits[id].from, from)
	}
	return w.debits[id]
}

// close reports whether the call is the first to close a debit.
func (w *Wallet) close(d *debit, call Call) bool {
	if d.closedBy != "" && d.closedBy != call.TransactionID && !w.closingAgain {
		w.t.Errorf("wallet: %s closes a debit that %s has closed", call.Body, d.closedBy)
	}
	first := d.closedBy == ""
	d.closedBy = cmp.Or(d.closedBy, call.TransactionID)
	return first
}

// Give adds to a player's balance, and to their gain.
func (w *Wallet) Give(player string, cents int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.given[player] += cents
}

// Gain is what a player who has used one currency has won since the start.
func (w *Wallet) Gain(player string) int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	cents := w.given[player]
	for of, gain := range w.gains {
		if of.player == player {
			cents += gain
		}
	}
	return cents
}

// GainIn is what a player has won in one currency.
func (w *Wallet) GainIn(player, currency string) int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.balance(purse{player, currency}) - Opening
}

// Debits counts those that were made, and those of them that are not closed.
func (w *Wallet) Debits() (made, open int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range w.debits {
		if d.taken {
			made++
		}
		if d.closedBy == "" {
			open++
		}
	}
	return made, open
}
