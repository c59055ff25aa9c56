// Package crowd is the harness for fault tests. It plays at every kind of table
// while a test breaks things, sends each request until it has a definite answer,
// and then holds the store to its own record of those answers.
//
// A seed fixes each player's stream of choices. How they interleave is left to the machine.
package crowd

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/wallettest"
)

// A Crowd is players and a cashier.
type Crowd struct {
	t       testing.TB
	dealers atomic.Pointer[[]*api.Client]
	record  record
	// wallet is the operator's, if the dealers have one.
	wallet *wallettest.Wallet

	seed uint64
	// payTables are those of each table, and accounts those of the guests.
	payTables map[string][]*pb.PayTable
	accounts  []string

	// playing ends first. Requests in flight go on until they have an answer, or waiting ends.
	playing, waiting context.Context
	stop, giveUp     context.CancelFunc
	running          sync.WaitGroup
}

// Dial returns a client for a crowd. It gives up soon, so that the crowd can try another dealer.
func Dial(t testing.TB, address, data string) *api.Client {
	t.Helper()
	token, err := dealer.OperatorToken(data)
	dt.Must(t, err)
	client, err := api.Dial(address, api.Options{Token: token, Patience: 50 * time.Millisecond})
	dt.Must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// Start opens the tables and the accounts, which needs a dealer that works, and starts playing.
func Start(t testing.TB, seed uint64, dealers ...*api.Client) *Crowd {
	t.Helper()
	return StartWithWallet(t, seed, nil, dealers...)
}

// StartWithWallet is [Start] at dealers that have a wallet, which most of the players then play from.
func StartWithWallet(t testing.TB, seed uint64, wallet *wallettest.Wallet, dealers ...*api.Client) *Crowd {
	t.Helper()
	c := &Crowd{t: t, record: newRecord(), wallet: wallet, seed: seed, payTables: map[string][]*pb.PayTable{}}
	t.Cleanup(c.running.Wait)
	for _, table := range tables(t) {
		request := &pb.CreateTableRequest{TableId: table.ID, Game: table.Game, Options: table.Options}
		created, err := dealers[0].Operator.CreateTable(t.Context(), request)
		dt.Must(t, err)
		c.payTables[table.ID] = created.GetTable().GetPayTables()
	}
	c.begin(dealers)
	return c
}

// begin signs everyone in, and starts playing.
func (c *Crowd) begin(dealers []*api.Client) {
	c.waiting, c.giveUp = context.WithCancel(c.t.Context())
	c.playing, c.stop = context.WithCancel(c.waiting)
	c.Use(dealers...)

	var guests []*dt.Player
	var players []*player
	for i, table := range tables(c.t) {
		for seat := range table.people {
			// Each account plays at several tables at once.
			n := (3*i + seat) % 10
			for len(guests) <= n {
				guests = append(guests, c.enrol(dealers[0], len(guests)))
			}
			players = append(players, &player{
				caller: c.caller(c.seed, len(players), guests[n].Token), table: table.ID, account: guests[n].Account,
				people: table.people, payTables: c.payTables[table.ID],
			})
		}
	}
	cashier := c.caller(c.seed, len(players), "")
	accounts := slices.DeleteFunc(slices.Sorted(slices.Values(c.accounts)), ledger.IsWalletPlayer)
	c.running.Go(func() { cashier.moveMoney(accounts) })
	c.running.Go(c.caller(c.seed, len(players)+1, "").followFeed)
	for _, p := range players {
		c.running.Go(p.play)
	}
}

// enrol signs the nth guest in, and the first time opens their account.
func (c *Crowd) enrol(client *api.Client, n int) (player *dt.Player) {
	switch name := fmt.Sprint("player ", n); {
	case c.wallet != nil && n%3 != 0:
		player = dt.Launch(c.t, client, name)
		c.record.balances[player.Account] = 0
		c.record.wallets[player.Account] = name
	case n < len(c.accounts):
		token, err := client.Operator.CreateToken(c.t.Context(),
			&pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: c.accounts[n]})
		dt.Must(c.t, err)
		player = dt.Join(c.t, client, token.GetSecret(), "")
	default:
		player = dt.Customer(c.t, client, "Player")
		c.record.balances[player.Account] = 10000_00
	}
	if n == len(c.accounts) {
		c.accounts = append(c.accounts, player.Account)
	}
	return player
}

// Use names the dealers to call from now on.
func (c *Crowd) Use(dealers ...*api.Client) { c.dealers.Store(&dealers) }

// Answered is how many requests have been acknowledged.
func (c *Crowd) Answered() int { return c.record.answered() }

// Await waits until so many more requests have been acknowledged. Its patience
// starts again with every 250, since a busy machine may take minutes over them all.
func (c *Crowd) Await(more int) {
	c.t.Helper()
	wanted := c.Answered() + more
	for c.Answered() < wanted {
		next := min(c.Answered()+250, wanted)
		Eventually(c.t, "the crowd is answered", func() bool { return c.Answered() >= next })
	}
}

// Eventually waits for something that sends no event, and ends the test if it never comes.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(2 * time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Finish has everyone leave, closes the tables once their matches are played
// out, and returns what is wrong with the store that a configuration names.
func (c *Crowd) Finish(config dealer.Config) (Tally, []string) {
	c.t.Helper()
	c.stop()
	c.running.Wait()
	operator := c.caller(0, 0, "")
	for _, table := range tables(c.t) {
		Eventually(c.t, "table "+table.ID+" closes", func() bool {
			var response *pb.UpdateTableResponse
			err := operator.send(func(ctx context.Context, client *api.Client) (err error) {
				response, err = client.Operator.UpdateTable(ctx,
					&pb.UpdateTableRequest{TableId: table.ID, Status: pb.TableStatus_TABLE_STATUS_CLOSED})
				return err
			})
			dt.Must(c.t, err)
			return response.GetTable().GetStatus() == pb.TableStatus_TABLE_STATUS_CLOSED
		})
	}
	c.checkWallet(operator)
	records, err := dealer.OpenRecords(c.t.Context(), config)
	dt.Must(c.t, err)
	defer func() { dt.Must(c.t, records.Close()) }()
	dt.Must(c.t, c.record.compare(records.All(c.t.Context())))
	return c.record.tally, c.record.faults
}

// Check is [Crowd.Finish] for a dealer that should have made no mistake.
func (c *Crowd) Check(config dealer.Config) Tally {
	c.t.Helper()
	tally, faults := c.Finish(config)
	for _, fault := range faults[:min(len(faults), 20)] {
		c.t.Error(fault)
	}
	c.t.Logf("%+v", tally)
	return tally
}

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

// moveMoney pays in and out, and keeps some players too poor for all of their bets.
func (c *caller) moveMoney(accounts []string) {
	for n := 0; c.playing.Err() == nil; n++ {
		reference := fmt.Sprintf("crowd-%d-%d", c.record.tally.Restores, n)
		which := c.random.IntN(len(accounts))
		transfer := &pb.CreateTransferRequest{
			RequestId: reference, Reference: reference, AccountId: accounts[which],
			Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 1 + c.random.Int64N(200_00),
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
