package store

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/secret"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func refused(t *testing.T, err error, reason refusal.Reason) {
	t.Helper()
	if !reason.Matches(err) {
		t.Errorf("got %v, not a refusal for %v", err, reason)
	}
}

var testKeys = func() (keys Keys) {
	text, _ := roundlog.NewKeyText()
	keys.Signing, _ = roundlog.ParseKey(text)
	keys.Secrets, _ = secret.Derive(keys.Signing.Private())
	return keys
}()

// A database is the address of one, of either kind.
type database string

func newSQLite(t *testing.T) database { return database(filepath.Join(t.TempDir(), "test.db")) }

func (d database) shared() bool { return strings.HasPrefix(string(d), "postgres:") }

func (d database) tryOpen(t *testing.T, options Options) (*fixture, error) {
	open := OpenSQLite
	if d.shared() {
		open = OpenPostgres
	}
	backend, err := open(t.Context(), string(d), options)
	if err != nil {
		return nil, err
	}
	s := &fixture{New(backend, slog.New(slog.NewTextHandler(t.Output(), nil))), t}
	t.Cleanup(func() { must(t, s.Close()) })
	must(t, s.UseKeys(testKeys))
	return s, nil
}

func (d database) open(t *testing.T, options Options) *fixture {
	t.Helper()
	s, err := d.tryOpen(t, options)
	must(t, err)
	must(t, errorOf(s.Establish(t.Context(), Identity{PublicKey: "key"})))
	return s
}

// A fixture is a store with short ways to fill it.
type fixture struct {
	*Store
	t *testing.T
}

var noon = time.Date(2026, 3, 14, 12, 0, 0, 0, time.UTC)

func head(table string, round, opened int64) *Head {
	return &Head{Round: round, Opened: opened, Rules: []byte("digest"), Listing: &pb.Table{Id: table}}
}

// entry is the append of one entry, whose body is its number.
func entry(table string, sequence int64) *Append {
	a := &Append{TableID: table, Round: 1, Time: noon, Entries: []Entry{{Sequence: sequence, Body: fmt.Append(nil, sequence)}}}
	if sequence == 1 {
		a.Head = head(table, 1, 1)
	}
	return a
}

func stake(table string, sequence int64, player string, cents int64) *Append {
	a := entry(table, sequence)
	a.Transaction = ledger.Transaction{{Account: "escrow." + table, Cents: cents}, {Account: player, Cents: -cents}}
	return a
}

func (s *fixture) add(appends ...*Append) {
	s.t.Helper()
	for _, a := range appends {
		must(s.t, s.Append(s.t.Context(), a))
	}
}

func transfer(player string, cents int64) *pb.Transfer {
	kind := pb.TransferKind_TRANSFER_KIND_DEPOSIT
	if cents < 0 {
		kind, cents = pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, -cents
	}
	return &pb.Transfer{AccountId: player, Kind: kind, AmountCents: cents, CreateTime: stamp(noon.UnixMicro())}
}

// player opens an account whose token's id and secret are the account's id.
func (s *fixture) player(id string, cents int64) {
	s.t.Helper()
	account := &pb.Account{Id: id, Kind: pb.AccountKind_ACCOUNT_KIND_PLAYER, Name: "Mei"}
	must(s.t, s.CreateGuest(s.t.Context(), account, &pb.Token{Id: id, Role: pb.Role_ROLE_PLAYER, AccountId: id}, id, transfer(id, cents)))
}

func (s *fixture) hasBalance(id string, wanted int64) {
	s.t.Helper()
	account, err := s.Account(s.t.Context(), id)
	must(s.t, err)
	if account.GetBalanceCents() != wanted {
		s.t.Errorf("%s has %d, not %d", id, account.GetBalanceCents(), wanted)
	}
}

// hasRecent checks the bodies of a table's recent entries.
func (s *fixture) hasRecent(table string, after int64, wanted string) {
	s.t.Helper()
	entries, err := s.Recent(s.t.Context(), table, after)
	must(s.t, err)
	var bodies []string
	for _, entry := range entries {
		bodies = append(bodies, string(entry.Body))
	}
	if got := strings.Join(bodies, " "); got != wanted {
		s.t.Errorf("after entry %d, table %s has %q, not %q", after, table, got, wanted)
	}
}

func (s *fixture) request(scope, id, content string) *Request {
	request, err := NewRequest(scope, &pb.SitRequest{RequestId: id, TableId: content})
	must(s.t, err)
	return request
}

func (s *fixture) sql(statement string) {
	s.t.Helper()
	must(s.t, s.backend.Write(s.t.Context(), func(ctx context.Context, q Querier) error { return exec(ctx, q, statement) }))
}

// together runs n functions at once, and returns their errors.
func together(n int, work func(i int) error) []error {
	errs, done := make([]error, n), make(chan struct{})
	for i := range n {
		go func() {
			errs[i] = work(i)
			done <- struct{}{}
		}()
	}
	for range n {
		<-done
	}
	return errs
}

// successes counts the errors that are nil. The others must pass a test.
func successes(t *testing.T, errs []error, expected func(error) bool) (count int) {
	t.Helper()
	for _, err := range errs {
		if err == nil {
			count++
		} else if !expected(err) {
			t.Error(err)
		}
	}
	return count
}
