package store

import (
	"context"
	"database/sql"
	"strconv"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// An Entry is a journal entry as it is stored.
type Entry struct {
	Sequence int64
	Body     []byte
	// Beside is an encoded Beside message, or nil.
	Beside []byte
	// Seed is the secret of the round that an opening begins.
	Seed []byte
}

// An Append is all that one command stores. It is stored whole or not at all.
type Append struct {
	TableID string
	// Entries follow the table's latest, or with sequence 1 create the table.
	Entries []Entry
	// Round, Time and Transaction are those of the first entry, the only one that can move money.
	Round       int64
	Time        time.Time
	Transaction ledger.Transaction
	// Due is when the table next needs the dealer, or zero.
	Due time.Time
	// Head is set when any of it changes.
	Head *Head
	// Seal is set when the first entry ends a round.
	Seal    *Seal
	Request *Request
	// Urgent is passed on to other dealers: their watchers should hear of this at once.
	Urgent bool
}

// A Head is what is known of a table without loading it.
type Head struct {
	Round int64
	// Opened is the number of the entry that the table loads from.
	Opened  int64
	Rules   []byte
	Listing *pb.Table
}

// Append stores a command, or returns [ErrBehind], [ErrRepeated] or the refusal of a debit.
func (s *Store) Append(ctx context.Context, a *Append) error {
	firstSequence, lastSequence := a.Entries[0].Sequence, a.Entries[len(a.Entries)-1].Sequence
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		if err := a.advance(ctx, q, firstSequence-1, lastSequence); err != nil {
			return err
		}
		if err := a.Request.insert(ctx, q, a.TableID, firstSequence); err != nil {
			return err
		}
		if err := post(ctx, q, origin{a.TableID, firstSequence, a.Round, a.Time.UnixMicro()}, a.Transaction); err != nil {
			return err
		}
		for _, entry := range a.Entries {
			err := exec(ctx, q, `INSERT INTO entries (table_id, sequence, body, beside, seed) VALUES ($1, $2, $3, $4, $5)`,
				a.TableID, entry.Sequence, entry.Body, entry.Beside, entry.Seed)
			if err != nil {
				return err
			}
		}
		if a.Seal != nil {
			if err := a.Seal.insert(ctx, q); err != nil {
				return err
			}
		}
		return s.backend.Announce(ctx, q, a.TableID+" "+strconv.FormatInt(lastSequence, 10)+" "+strconv.FormatBool(a.Urgent))
	})
}

// advance moves the table's head, only if it stands where the caller thinks.
// That one check orders the appends of any number of dealers.
func (a *Append) advance(ctx context.Context, q Querier, from, to int64) error {
	due := sql.NullInt64{Int64: a.Due.UnixMicro(), Valid: !a.Due.IsZero()}
	if a.Head == nil {
		return touch(ctx, q, ErrBehind, `UPDATE tables SET sequence = $1, due = $2 WHERE id = $3 AND sequence = $4`, to, due, a.TableID, from)
	}
	listing, err := proto.Marshal(a.Head.Listing)
	if err != nil {
		return err
	}
	if from > 0 {
		return touch(ctx, q, ErrBehind,
			`UPDATE tables SET sequence = $1, due = $2, round = $3, opened = $4, rules = $5, listing = $6 WHERE id = $7 AND sequence = $8`,
			to, due, a.Head.Round, a.Head.Opened, a.Head.Rules, listing, a.TableID, from)
	}

	err = touch(ctx, q, TableTaken(a.TableID),
		`INSERT INTO tables (sequence, due, round, opened, rules, listing, id) VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
		to, due, a.Head.Round, a.Head.Opened, a.Head.Rules, listing, a.TableID)
	for _, account := range ledger.TableAccounts(a.TableID) {
		if account.CreateTime = stamp(a.Time.UnixMicro()); err == nil {
			err = insertAccount(ctx, q, nil, account)
		}
	}
	return err
}

const selectEntries = `SELECT sequence, body, beside, seed FROM entries `

func scanEntry(rows *sql.Rows) (e Entry, err error) {
	err = rows.Scan(&e.Sequence, &e.Body, &e.Beside, &e.Seed)
	return e, err
}

// Recent returns a table's entries after a given one, but none before its latest opening.
func (s *Store) Recent(ctx context.Context, tableID string, after int64) ([]Entry, error) {
	return readAll(ctx, s, scanEntry, selectEntries+`WHERE table_id = $1
		AND sequence >= (SELECT CASE WHEN opened > $2 THEN opened ELSE $2 + 1 END FROM tables WHERE id = $1) ORDER BY sequence`, tableID, after)
}

// Entries returns a table's entries from one number to another, both included.
func (s *Store) Entries(ctx context.Context, tableID string, from, to int64) ([]Entry, error) {
	return readAll(ctx, s, scanEntry, selectEntries+`WHERE table_id = $1 AND sequence BETWEEN $2 AND $3 ORDER BY sequence`, tableID, from, to)
}
