package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/roundlog"
)

// errBegun says that another dealer has begun the house log meanwhile.
var errBegun = fmt.Errorf("%w: the house log has begun", ErrBehind)

// BeginLog begins the house log. A store from before format 3 is taken on trust, this once: the log gets the changes
// that it would have had, and the rows get their macs. It can be cut short and run again, also by two dealers at once.
// Tables marks the tables, and is called when the log has the rest.
func (s *Store) BeginLog(ctx context.Context, identity Identity, tables func(context.Context) error) error {
	// A log that has only lost its checkpoint must not be a reason to trust anything.
	if signed, err := readFirst(ctx, s, scanValue[int64], `SELECT number FROM changes WHERE number IS NOT NULL
		AND NOT EXISTS (SELECT 1 FROM signed_notes WHERE name = $1) LIMIT 1`, checkpointNote); err != nil || signed != 0 {
		return err
	}
	begin := houselog.New(houselog.LogBegin, "store", houselog.ByDealer, s.Now())
	cashier, err := s.Account(ctx, ledger.Cashier)
	if err != nil {
		return err
	}
	begin.After = houselog.Values{
		"currency": identity.Currency, "created": houselog.TimeValue(cashier.GetCreateTime()),
		"key": identity.PublicKey, "earlier_keys": strings.Join(identity.EarlierKeys, " "),
	}
	steps := []func(context.Context) error{
		func(ctx context.Context) error { return s.adopt(ctx, []*houselog.Change{begin}) },
		func(ctx context.Context) error { return s.vouchAll(ctx, nil, unlessBegun) },
		s.adoptAccounts, s.adoptTokens, s.adoptTransfers, s.adoptWays, s.adoptRollbacks, s.adoptEntries, tables, s.signEmptyTree,
	}
	for _, step := range steps {
		if err := step(ctx); errors.Is(err, errBegun) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// HasNobody reports whether the store has no token and no account but the cashier's, so that beginning its log would trust nobody.
func (s *Store) HasNobody(ctx context.Context) (bool, error) {
	id, err := readFirst(ctx, s, scanValue[string],
		`SELECT id FROM accounts WHERE id <> $1 UNION ALL SELECT id FROM tokens LIMIT 1`, ledger.Cashier)
	return id == "", err
}

// unlessBegun fails if another dealer has begun the log, since rows made after that must not be taken on trust.
func unlessBegun(ctx context.Context, q Querier) error {
	signed, err := first(ctx, q, scanValue[string], selectNote, checkpointNote)
	if err == nil && signed != "" {
		return errBegun
	}
	return err
}

func (s *Store) signEmptyTree(ctx context.Context) error {
	var empty roundlog.Tree
	signed, err := s.keys.Signing.SignText(houselog.Checkpoint{Origin: houselog.NewOrigin(s.Now()), Root: empty.Root()}.Text())
	if err != nil {
		return err
	}
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		return exec(ctx, q, `INSERT INTO signed_notes (name, note) VALUES ($1, $2) ON CONFLICT DO NOTHING`, checkpointNote, []byte(signed))
	})
}

// adopt records changes once, however often it is called with them.
func (s *Store) adopt(ctx context.Context, changes []*houselog.Change) error {
	if len(changes) == 0 {
		return nil
	}
	for _, c := range changes {
		c.Nonce = fmt.Append(nil, "\x00", c.GetAction(), " ", c.GetSubject(), " ", c.GetSequence())
	}
	var script Script
	if err := s.addChanges(&script, changes...); err != nil {
		return err
	}
	return s.write(ctx, inOrder(unlessBegun, script.Run))
}

// adoptAll goes through a list, and adopts the changes that each item gives.
func adoptAll[T any](ctx context.Context, s *Store, list func(Page) ([]T, string, error), changesOf func(T) []*houselog.Change) error {
	for page := (Page{Size: 500}); ; {
		items, next, err := list(page)
		if err != nil {
			return err
		}
		var changes []*houselog.Change
		for _, item := range items {
			changes = append(changes, changesOf(item)...)
		}
		if err := s.adopt(ctx, changes); err != nil || next == "" {
			return err
		}
		page.Token = next
	}
}

func (s *Store) adoptAccounts(ctx context.Context) error {
	players := func(page Page) ([]*pb.Account, string, error) {
		return s.Accounts(ctx, pb.AccountKind_ACCOUNT_KIND_PLAYER, page)
	}
	return adoptAll(ctx, s, players, func(account *pb.Account) []*houselog.Change {
		return []*houselog.Change{houselog.AccountOpened(account, houselog.ByUpgrade)}
	})
}

func (s *Store) adoptTokens(ctx context.Context) error {
	tokens := func(page Page) ([]*pb.Token, string, error) { return s.Tokens(ctx, "", false, page) }
	return adoptAll(ctx, s, tokens, func(token *pb.Token) []*houselog.Change {
		changes := []*houselog.Change{houselog.TokenIssued(token, houselog.ByUpgrade)}
		if token.GetRevoked() {
			changes = append(changes, houselog.TokenRevoked(token.GetId(), token.GetAccountId(), houselog.ByUpgrade, s.Now()))
		}
		return changes
	})
}

func (s *Store) adoptTransfers(ctx context.Context) error {
	transfers := func(page Page) ([]*pb.Transfer, string, error) { return s.Transfers(ctx, ledger.Cashier, page) }
	return adoptAll(ctx, s, transfers, func(transfer *pb.Transfer) []*houselog.Change {
		return []*houselog.Change{houselog.TransferMade(transfer, "")}
	})
}

func (s *Store) adoptRollbacks(ctx context.Context) error {
	owed := func(page Page) ([]*Debit, string, error) { return s.Owed(ctx, page) }
	return adoptAll(ctx, s, owed, func(d *Debit) []*houselog.Change {
		if d.GetState() != rollbackOwed {
			return nil
		}
		return []*houselog.Change{houselog.OfDebit(houselog.WalletRollback, nil, d.Debit, houselog.ByUpgrade, s.Now())}
	})
}

func (s *Store) adoptWays(ctx context.Context) error {
	ways, err := s.Ways(ctx)
	if err != nil {
		return err
	}
	for _, way := range ways {
		stored, err := readFirst(ctx, s, scanStoredWay, selectStoredWay, way.GetName())
		if err != nil {
			return err
		}
		if err := s.adopt(ctx, []*houselog.Change{wayInstalled(way.GetName(), nil, stored, houselog.ByUpgrade, s.Now())}); err != nil {
			return err
		}
	}
	return nil
}

type besideRow struct {
	tableID      string
	sequence     int64
	body, beside []byte
}

// adoptEntries finds in the journals who sat where, and who changed the tables.
func (s *Store) adoptEntries(ctx context.Context) error {
	scan := func(rows *sql.Rows) (r besideRow, err error) {
		err = rows.Scan(&r.tableID, &r.sequence, &r.body, &r.beside)
		return r, err
	}
	entries := func(page Page) ([]besideRow, string, error) {
		markOf := func(r besideRow) mark { return mark{ID: r.tableID, Number: r.sequence} }
		return paged(page, mark{}, markOf, func(after mark, limit int) ([]besideRow, error) {
			return readAll(ctx, s, scan, `SELECT table_id, sequence, body, beside FROM entries
				WHERE (table_id, sequence) > ($1, $2) AND beside IS NOT NULL ORDER BY table_id, sequence LIMIT $3`,
				after.ID, after.Number, limit)
		})
	}
	return adoptAll(ctx, s, entries, func(r besideRow) []*houselog.Change {
		entry := &pb.Entry{}
		if proto.Unmarshal(r.body, entry) != nil {
			return nil // an audit reports it
		}
		if c := houselog.OfStep(entry, readBeside(r.beside), houselog.ByPlayer); c != nil {
			return []*houselog.Change{c}
		}
		return nil
	})
}
