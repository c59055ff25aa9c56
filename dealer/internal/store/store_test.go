package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

type storeTests map[string]func(*testing.T, database)

// everyStore are the tests that both kinds of database must pass.
var everyStore = storeTests{
	"appends follow the latest entry":      appendsFollowTheLatestEntry,
	"a request id is stored once":          aRequestIDIsStoredOnce,
	"nobody overdraws":                     nobodyOverdraws,
	"money crossing does not deadlock":     moneyCrossingDoesNotDeadlock,
	"a refusal leaves nothing":             aRefusalLeavesNothing,
	"due tables are found":                 dueTablesAreFound,
	"every list pages":                     everyListPages,
	"tokens and accounts":                  tokensAndAccounts,
	"rules, ways and settings":             rulesWaysAndSettings,
	"records are of one moment":            recordsAreOfOneMoment,
	"records are whole across batches":     recordsAreWholeAcrossBatches,
	"a newer format is refused":            aNewerFormatIsRefused,
	"a reader neither creates nor changes": aReaderNeitherCreatesNorChanges,
}

func (tests storeTests) run(t *testing.T, fresh func(*testing.T) database) {
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { test(t, fresh(t)) })
	}
}

func TestSQLite(t *testing.T) { everyStore.run(t, newSQLite) }

func TestPostgreSQL(t *testing.T) {
	server := pgtest.Start(t)
	fresh := func(t *testing.T) database { return database(server.Database(t)) }
	everyStore.run(t, fresh)
	sharedStore.run(t, fresh)
}

func is(target error) func(error) bool {
	return func(err error) bool { return errors.Is(err, target) }
}

func appendsFollowTheLatestEntry(t *testing.T, d database) {
	s, ctx := d.open(t, Options{}), t.Context()
	s.add(entry("t", 1), entry("t", 2))
	refused(t, s.Append(ctx, entry("t", 1)), refusal.AlreadyExists)
	for _, a := range []*Append{entry("t", 2), entry("t", 4), entry("other", 2)} {
		if err := s.Append(ctx, a); !errors.Is(err, ErrBehind) {
			t.Errorf("entry %d at %s gave %v", a.Entries[0].Sequence, a.TableID, err)
		}
	}
	if won := successes(t, together(20, func(int) error { return s.Append(ctx, entry("t", 3)) }), is(ErrBehind)); won != 1 {
		t.Errorf("entry 3 was appended %d times", won)
	}
	s.hasRecent("t", 0, "1 2 3")

	opening := entry("t", 4)
	opening.Entries = append(opening.Entries, entry("t", 5).Entries...)
	opening.Head = head("t", 2, 5)
	s.add(opening, entry("t", 6))
	s.hasRecent("t", 0, "5 6")
	s.hasRecent("t", 5, "6")
	s.hasRecent("t", 6, "")
}

func aRequestIDIsStoredOnce(t *testing.T, d database) {
	s, ctx := d.open(t, Options{}), t.Context()
	s.player("p-1", 100)
	for i := range 8 {
		s.add(entry(fmt.Sprint(i), 1))
	}
	once := s.request("p-1", "id", "bet")
	if won := successes(t, together(8, func(i int) error {
		a := stake(fmt.Sprint(i), 2, "p-1", 10)
		a.Request = once
		return s.Append(ctx, a)
	}), is(ErrRepeated)); won != 1 {
		t.Errorf("one request was stored %d times", won)
	}
	for request, wanted := range map[*Request]int64{once: 2, s.request("p-2", "id", "bet"): 0, s.request("p-1", "new", "bet"): 0} {
		if sequence, err := s.Done(ctx, request); sequence != wanted || err != nil {
			t.Errorf("request %s of %s made entry %d: %v", request.id, request.scope, sequence, err)
		}
	}
	refused(t, errorOf(s.Done(ctx, s.request("p-1", "id", "another bet"))), refusal.RequestIDReused)

	// The repeats of a withdrawal that empties the account succeed too.
	ids, once := make([]int64, 8), s.request("cashier", "id", "withdraw")
	must(t, errors.Join(together(8, func(i int) error {
		made, err := s.Transfer(ctx, transfer("p-1", -90), once)
		ids[i] = made.GetId()
		return err
	})...))
	s.hasBalance("p-1", 0)
	if ids[0] == 0 || len(slices.Compact(ids)) != 1 {
		t.Errorf("one request made the transfers %v", ids)
	}
}

func nobodyOverdraws(t *testing.T, d database) {
	s, ctx := d.open(t, Options{}), t.Context()
	s.player("p-1", 75)
	for i := range 12 {
		s.add(entry(fmt.Sprint(i), 1))
	}
	if paid := successes(t, together(24, func(i int) error {
		if i < 12 {
			return s.Append(ctx, stake(fmt.Sprint(i), 2, "p-1", 10))
		}
		return errorOf(s.Transfer(ctx, transfer("p-1", -10), nil))
	}), refusal.InsufficientFunds.Matches); paid != 7 {
		t.Errorf("75 cents paid for %d debits of 10", paid)
	}
	s.hasBalance("p-1", 5)

	s.sql(fmt.Sprintf(`UPDATE accounts SET balance = %d WHERE id = 'cashier'`, -ledger.MaxCashier))
	refused(t, errorOf(s.Transfer(ctx, transfer("p-1", 1), nil)), refusal.Invalid)
}

func moneyCrossingDoesNotDeadlock(t *testing.T, d database) {
	s, ctx := d.open(t, Options{}), t.Context()
	s.player("p-1", 1000)
	s.player("p-2", 1000)
	must(t, errors.Join(together(6, func(i int) error {
		table, players := fmt.Sprint(i), []string{"p-1", "p-2"}
		err := s.Append(ctx, entry(table, 1))
		for sequence := int64(2); sequence < 12 && err == nil; sequence++ {
			a := entry(table, sequence)
			a.Transaction, _ = ledger.OfMovements(table, []*pb.Movement{
				{Purse: pb.Purse_PURSE_PLAYER, Position: 0, Cents: -1}, {Purse: pb.Purse_PURSE_PLAYER, Position: 1, Cents: 1},
			}, func(position int) string { return players[(i+position)%2] })
			err = errors.Join(s.Append(ctx, a), errorOf(s.Transfer(ctx, transfer(players[i%2], 1), nil)))
		}
		return err
	})...))
	s.hasBalance("p-1", 1030)
	s.hasBalance("p-2", 1030)
}

func aRefusalLeavesNothing(t *testing.T, d database) {
	s, ctx := d.open(t, Options{}), t.Context()
	s.player("p-1", 10)
	s.add(entry("t", 1))
	a := stake("t", 2, "p-1", 11)
	a.Request = s.request("p-1", "id", "bet")
	refused(t, s.Append(ctx, a), refusal.InsufficientFunds)
	s.hasBalance("escrow.t", 0)
	s.hasRecent("t", 0, "1")

	a.Transaction = stake("t", 2, "p-1", 10).Transaction
	must(t, errorOf(s.UpdateAccount(ctx, "p-1", nil, new(true), "test")))
	refused(t, s.Append(ctx, a), refusal.AccountSuspended)
	must(t, errorOf(s.UpdateAccount(ctx, "p-1", nil, new(false), "test")))
	s.add(a)
	if !s.Up() {
		t.Error("a refusal took the store down")
	}
	s.hasBalance("escrow.t", 10)
}

func dueTablesAreFound(t *testing.T, d database) {
	s := d.open(t, Options{})
	for table, after := range map[string]time.Duration{"a": 0, "b": -time.Second, "c": time.Hour, "d": time.Minute, "e": -time.Hour} {
		a := entry(table, 1)
		a.Due = noon.Add(after)
		s.add(a)
	}
	s.add(entry("e", 2))
	if due, next, err := s.Due(t.Context(), noon); !slices.Equal(due, []string{"b", "a"}) || !next.Equal(noon.Add(time.Minute)) {
		t.Errorf("%v are due, and the next at %v: %v", due, next, err)
	}
}

func tokensAndAccounts(t *testing.T, d database) {
	s, ctx := d.open(t, Options{}), t.Context()
	s.player("p-1", 0)
	caller := func(secret string) *Caller {
		found, err := s.Caller(ctx, secret)
		must(t, err)
		return found
	}
	if known := caller("p-1"); known.Name != "Mei" || known.Token.GetRevoked() || caller("other") != nil {
		t.Errorf("the caller is %v", known)
	}
	must(t, errorOf(s.UpdateAccount(ctx, "p-1", new("李"), nil, "test")))
	must(t, s.RevokeToken(ctx, "p-1", "test"))
	if known := caller("p-1"); known.Name != "李" || known.Suspended || !known.Token.GetRevoked() {
		t.Errorf("the caller is remembered as %v", known)
	}

	expiry := stamp(noon.UnixMicro())
	must(t, s.CreateToken(ctx, &pb.Token{Id: "t-1", Role: pb.Role_ROLE_AUDITOR, ExpireTime: expiry}, "secret", "test"))
	if token := caller("secret").Token; token.GetRole() != pb.Role_ROLE_AUDITOR || !token.GetExpireTime().AsTime().Equal(noon) {
		t.Errorf("the token is %v", token)
	}
	refused(t, s.CreateToken(ctx, &pb.Token{Id: "t-2"}, "secret", "test"), refusal.AlreadyExists)
	refused(t, s.CreateToken(ctx, &pb.Token{Id: "t-2", Role: pb.Role_ROLE_PLAYER, AccountId: ledger.Cashier}, "x", "test"), refusal.Invalid)
	refused(t, errorOf(s.Token(ctx, "t-2")), refusal.NotFound)

	must(t, errorOf(s.CreateAccount(ctx, &pb.Account{Id: "p-2", ExternalId: "ours"}, "test")))
	refused(t, errorOf(s.CreateAccount(ctx, &pb.Account{Id: "p-3", ExternalId: "ours"}, "test")), refusal.AlreadyExists)
	if found, err := s.AccountsOf(ctx, "ours", false); len(found) != 1 || found[0].GetId() != "p-2" {
		t.Errorf("the external id found %v: %v", found, err)
	}
}

func rulesWaysAndSettings(t *testing.T, d database) {
	s, ctx := d.open(t, Options{}), t.Context()
	digest := sha256.Sum256([]byte("rules"))
	must(t, s.PutRules(ctx, digest[:], []byte("rules")))
	must(t, s.PutWay(ctx, &pb.Way{Name: "ours"}, []byte("source"), []byte("old"), "test"))
	must(t, s.PutWay(ctx, &pb.Way{Name: "ours", Description: "Our way"}, []byte("source"), []byte("new"), "test"))
	refused(t, s.PutWay(ctx, &pb.Way{Name: "odd", Description: "\x00"}, []byte("source"), []byte("new"), "test"), refusal.Invalid)
	rules, rulesErr := s.Rules(ctx, digest[:])
	way, wayErr := s.Way(ctx, "ours")
	ways, waysErr := s.Ways(ctx)
	identity, err := s.Establish(ctx, Identity{Currency: "USD", PublicKey: "another"})
	must(t, errors.Join(rulesErr, wayErr, waysErr, err))
	if string(rules) != "rules" || string(way) != "new" || len(ways) != 1 || ways[0].GetDescription() != "Our way" ||
		identity.PublicKey != "key" || identity.Currency != "" {
		t.Errorf("the store has %q, %q, %v and %v", rules, way, ways, identity)
	}
}

func aNewerFormatIsRefused(t *testing.T, d database) {
	d.open(t, Options{}).sql(fmt.Sprintf(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (%d, TRUE)`, Format()+1))
	for _, options := range []Options{{}, {ReadOnly: true}} {
		if _, err := d.tryOpen(t, options); err == nil || !strings.Contains(err.Error(), "from a newer paigow") {
			t.Errorf("opening with %+v gave %v", options, err)
		}
	}
}

func aReaderNeitherCreatesNorChanges(t *testing.T, d database) {
	for _, options := range []Options{{ReadOnly: true}, {Existing: true}, {ReadOnly: true}} {
		if _, err := d.tryOpen(t, options); !errors.Is(err, ErrNoStore) {
			t.Errorf("opening an empty database with %+v gave %v", options, err)
		}
	}
	d.open(t, Options{}).add(entry("t", 1))
	reader, err := d.tryOpen(t, Options{ReadOnly: true})
	must(t, err)
	if reader.Append(t.Context(), entry("t", 2)) == nil ||
		exec(context.Background(), reader.backend.Reader(), `DELETE FROM entries`) == nil {
		t.Error("a reader wrote")
	}
	reader.hasRecent("t", 0, "1")
}

func TestBothSchemasHaveEveryFormat(t *testing.T) {
	if files, err := migrations.ReadDir(postgresSchema.folder); int64(len(files)) != Format() {
		t.Errorf("PostgreSQL has %d migrations, and SQLite %d: %v", len(files), Format(), err)
	}
}
