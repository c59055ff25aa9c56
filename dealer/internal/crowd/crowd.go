// Package crowd is the harness for fault tests. It plays at every kind of table
// while a test breaks things, sends each request until it has a definite answer,
// and then holds the store to its own record of those answers.
//
// A seed fixes each player's stream of choices. How they interleave is left to the machine.
package crowd

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/wallettest"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
)

// A Crowd is players and a cashier.
type Crowd struct {
	t       testing.TB
	dealers atomic.Pointer[[]*api.Client]
	record  record
	// wallet is the operator's, if the dealers have one.
	wallet *wallettest.Wallet

	seed   uint64
	tables []table
	// opened has each table as the dealer described it, and accounts the one that each member was first given.
	opened   map[string]*pb.Table
	accounts map[member]string

	// playing ends first. Requests in flight go on until they have an answer, or waiting ends.
	playing, waiting context.Context
	stop, giveUp     context.CancelFunc
	running          sync.WaitGroup
}

// A member is one of the crowd's people, as they play in one currency or at its demos.
type member struct {
	person   int
	currency string
	demo     bool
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
	c := &Crowd{t: t, record: newRecord(), wallet: wallet, seed: seed, opened: map[string]*pb.Table{}, accounts: map[member]string{}}
	t.Cleanup(c.running.Wait)
	info, err := dealers[0].Dealer.GetInfo(t.Context(), &pb.GetInfoRequest{})
	dt.Must(t, err)
	c.tables = tables(t, info.GetCurrency())
	for _, table := range c.tables {
		request := &pb.CreateTableRequest{TableId: table.ID, Game: table.Game, Options: table.Options, Currency: table.Currency}
		created, err := dealers[0].Operator.CreateTable(t.Context(), request)
		dt.Must(t, err)
		c.opened[table.ID] = created.GetTable()
	}
	c.begin(dealers)
	return c
}

// begin signs everyone in, and starts playing.
func (c *Crowd) begin(dealers []*api.Client) {
	c.waiting, c.giveUp = context.WithCancel(c.t.Context())
	c.playing, c.stop = context.WithCancel(c.waiting)
	c.Use(dealers...)

	signedIn := map[member]*dt.Player{}
	var players []*player
	for i, table := range c.tables {
		for seat := range table.people + table.demos {
			// Each person plays at several tables at once.
			m := member{person: (3*i + seat) % 10, currency: table.Currency, demo: seat >= table.people}
			if signedIn[m] == nil {
				signedIn[m] = c.enrol(dealers[0], m)
			}
			players = append(players, &player{
				caller: c.caller(c.seed, len(players), signedIn[m].Token), wants: c.opened[table.ID], account: signedIn[m].Account,
				people: table.people,
			})
		}
	}
	cashier := c.caller(c.seed, len(players), "")
	customers := c.customers()
	c.running.Go(func() { cashier.moveMoney(customers) })
	c.running.Go(c.caller(c.seed, len(players)+1, "").followFeed)
	for _, p := range players {
		c.running.Go(p.play)
	}
}

// enrol signs a member in, and the first time opens their account.
func (c *Crowd) enrol(client *api.Client, m member) (player *dt.Player) {
	name := fmt.Sprint("player ", m.person)
	launch := &pb.CreateLaunchRequest{ExternalId: name, Name: name, Currency: m.currency, Demo: m.demo}
	switch {
	case m.demo:
		player = dt.LaunchWith(c.t, client, launch)
		balance, err := player.Dealer.GetBalance(c.t.Context(), &pb.GetBalanceRequest{})
		dt.Must(c.t, err)
		c.record.balances[player.Account] = balance.GetAccount().GetBalanceCents()
	case c.wallet != nil && m.person%3 != 0:
		player = dt.LaunchWith(c.t, client, launch)
		c.record.balances[player.Account] = 0
		c.record.wallets[player.Account] = purse{name, m.currency}
	case c.accounts[m] != "":
		token, err := client.Operator.CreateToken(c.t.Context(),
			&pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: c.accounts[m]})
		dt.Must(c.t, err)
		player = dt.Join(c.t, client, token.GetSecret(), "")
	default:
		player = dt.CustomerIn(c.t, client, "Player", m.currency)
		c.record.balances[player.Account] = 10000_00
	}
	c.accounts[m] = player.Account
	return player
}

// A customer is an account that the cashier pays in to and out of.
type customer struct {
	account string
	unit    paigow.Cents
}

func (c *Crowd) customers() (all []customer) {
	for m, account := range c.accounts {
		if !m.demo && !ledger.IsWalletPlayer(account) {
			all = append(all, customer{account, money.Unit(m.currency)})
		}
	}
	slices.SortFunc(all, func(a, b customer) int { return strings.Compare(a.account, b.account) })
	return all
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
	for _, table := range c.tables {
		dt.Must(c.t, operator.send(func(ctx context.Context, client *api.Client) error {
			_, err := client.Operator.UpdateTable(ctx,
				&pb.UpdateTableRequest{TableId: table.ID, Status: pb.TableStatus_TABLE_STATUS_CLOSED})
			return err
		}))
	}
	Eventually(c.t, "every table and copy closes", operator.allClosed)
	c.checkWallet(operator)
	records, err := dealer.OpenRecords(c.t.Context(), config)
	dt.Must(c.t, err)
	defer func() { dt.Must(c.t, records.Close()) }()
	dt.Must(c.t, c.record.compare(records.All(c.t.Context())))
	return c.record.tally, c.record.faults
}

// allClosed reports whether the crowd's tables are closed, with nobody left at any copy.
func (c *caller) allClosed() bool {
	var floor *pb.ListSeatingResponse
	dt.Must(c.t, c.send(func(ctx context.Context, client *api.Client) (err error) {
		floor, err = client.Operator.ListSeating(ctx, &pb.ListSeatingRequest{PageSize: 500})
		return err
	}))
	return !slices.ContainsFunc(floor.GetTables(), func(seating *pb.Seating) bool {
		table := seating.GetTable()
		return c.opened[table.GetId()] != nil && (table.GetStatus() != pb.TableStatus_TABLE_STATUS_CLOSED || len(seating.GetCopies()) > 0)
	})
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
