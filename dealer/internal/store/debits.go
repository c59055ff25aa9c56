package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// A Debit is one stake from the wallet. Its row holds its state, so each step is one
// statement that names the state before it, and of two that race only one is taken.
type Debit struct {
	*pb.Debit
	id int64
	// claimedUntil is when this dealer's claim to send its credit or rollback runs out, in microseconds.
	claimedUntil int64
}

// walletOrigin is the table_id of the wallet's postings.
const walletOrigin = "$wallet"

// transactionID names a debit by its id, or its credit by that id negated. A credit's name follows
// from its debit's, so one that is made again after a restore is the same to the wallet, and pays once.
func transactionID(id int64) string {
	if id < 0 {
		return fmt.Sprintf("credit-%016x", -id)
	}
	return fmt.Sprintf("debit-%016x", id)
}

// CreditID is the transaction id of the debit's credit.
func (d *Debit) CreditID() string { return transactionID(-d.id) }

// RollbackID is the transaction id of the debit's rollback.
func (d *Debit) RollbackID() string { return fmt.Sprintf("rollback-%016x", d.id) }

// The states, as SQL, which must spell one out to use its index.
const (
	asked        = "1"
	debitRefused = "2"
	staked       = "3"
	creditOwed   = "4"
	rollbackOwed = "5"
	credited     = "6"
	rolledBack   = "7"

	isOwed = `due IS NOT NULL AND state <> ` + asked
)

const (
	debitColumns = `d.id, state, account_id, COALESCE(external_id, ''), table_id, game, round, amount, credit,
		staked_sequence, closed_sequence, owed_time, due, failures, last_error`
	fromDebits   = ` FROM debits d LEFT JOIN accounts a ON a.id = account_id `
	selectDebits = `SELECT ` + debitColumns + fromDebits
)

func scanDebit(rows *sql.Rows) (*Debit, error) { return scanDebitAnd(rows) }

// scanDebitAnd scans a debit's columns, and then more.
func scanDebitAnd(rows *sql.Rows, more ...any) (*Debit, error) {
	d, owed, due := &Debit{Debit: &pb.Debit{}}, int64(0), sql.NullInt64{}
	columns := []any{
		&d.id, &d.State, &d.AccountId, &d.ExternalId, &d.TableId, &d.Game, &d.Round, &d.AmountCents, &d.CreditCents,
		&d.StakedSequence, &d.ClosedSequence, &owed, &due, &d.Failures, &d.LastError,
	}
	err := rows.Scan(append(columns, more...)...)
	d.Id = transactionID(d.id)
	if due.Valid && owed != 0 {
		d.OwedTime, d.RetryTime = stamp(owed), stamp(due.Int64)
	}
	return d, err
}

// OpenDebit stores a debit that is about to be sent, or returns the one that this request opened before.
// One that is being rolled back can never be staked, so it gives way to a new one.
// If it has not been staked within a time, its dealer is taken for dead and it is rolled back.
func (s *Store) OpenDebit(ctx context.Context, wanted *pb.Debit, request *Request, within time.Duration) (debit *Debit, err error) {
	// Ids are drawn, not counted, so that a store restored from a backup repeats none.
	id, now := 1+rand.Int64N(math.MaxInt64), s.Now()
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		var script Script
		script.add(`INSERT INTO accounts (id, kind, name, create_time) VALUES ($1, $2, '', $3) ON CONFLICT DO NOTHING`,
			ledger.WalletAccount(wanted.GetTableId()), int64(pb.AccountKind_ACCOUNT_KIND_WALLET), now.UnixMicro())
		script.add(`UPDATE debits SET request = NULL WHERE account_id = $1 AND request = $2 AND state IN (`+rollbackOwed+`, `+rolledBack+`)`,
			wanted.GetAccountId(), request.hash)
		script.add(`INSERT INTO debits (id, state, account_id, request, table_id, game, round, amount, due)
			VALUES ($1, `+asked+`, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (account_id, request) DO UPDATE SET sends = debits.sends + 1`,
			id, wanted.GetAccountId(), request.hash, wanted.GetTableId(), wanted.GetGame(), wanted.GetRound(), wanted.GetAmountCents(), now.Add(within).UnixMicro())
		if err := script.Run(ctx, q); err != nil {
			return err
		}
		debit, err = first(ctx, q, scanDebit, selectDebits+`WHERE account_id = $1 AND request = $2`, wanted.GetAccountId(), request.hash)
		return err
	})
	return debit, err
}

// ErrDebitClosed says that a debit can no longer be staked.
var ErrDebitClosed = refusal.WalletUnavailable.Errorf("your stake did not reach the table in time, and anything that was taken for it is being returned")

// RefuseDebit notes the wallet's refusal. Nothing moved, so the request may be tried again.
// But a debit that was sent twice may have been made the other time, and is rolled back.
func (s *Store) RefuseDebit(ctx context.Context, d *Debit) error {
	err := s.write(ctx, func(ctx context.Context, q Querier) error {
		return touch(ctx, q, ErrRepeated, `UPDATE debits SET state = `+debitRefused+`, request = NULL, due = NULL WHERE id = $1 AND sends = 1 AND state = `+asked, d.id)
	})
	if errors.Is(err, ErrRepeated) {
		return s.AbandonDebit(ctx, d)
	}
	return err
}

// AbandonDebit has a debit rolled back, unless it has been staked after all.
func (s *Store) AbandonDebit(ctx context.Context, d *Debit) error {
	defer nudge(s.owing)
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		return exec(ctx, q, `UPDATE debits SET state = `+rollbackOwed+`, owed_time = $1, due = $1 WHERE id = $2 AND state = `+asked, s.Now().UnixMicro(), d.id)
	})
}

// stakeDebit brings a debit into its player's account, for the entry to stake.
func (s *Script) stakeDebit(a *Append, sequence int64) {
	if d := a.Debit; d != nil {
		s.post(origin{walletOrigin, d.id, a.Round, a.Time.UnixMicro()}, ledger.OfWallet(a.TableID, d.GetAccountId(), d.GetAmountCents()))
		s.must(failWith(ErrDebitClosed), `UPDATE debits SET state = `+staked+`, staked_sequence = $1, due = NULL WHERE id = $2 AND state = `+asked, sequence, d.id)
	}
}

var errNoDebit = fmt.Errorf("%w: a stake from the wallet has no debit; run an audit", errDamaged)

func (s *Script) oweCredits(a *Append, sequence int64) {
	for _, credit := range a.Credits {
		s.must(failWith(errNoDebit), `UPDATE debits SET state = `+creditOwed+`, credit = $1, closed_sequence = $2, owed_time = $3, due = $3
			WHERE account_id = $4 AND table_id = $5 AND state = `+staked, credit.Cents, sequence, a.Time.UnixMicro(), credit.Account, a.TableID)
	}
}

// storedDebits reads the debits that some of a table's entries staked, for an audit.
func storedDebits(ctx context.Context, q Querier, tableID string, after, last int64) ([]*pb.StoredDebit, error) {
	const inRange = `d.table_id = $1 AND staked_sequence > 0 AND staked_sequence > $2 AND staked_sequence <= $3`
	debits, err := collect(ctx, q, scanDebit, selectDebits+`WHERE `+inRange, tableID, after, last)
	if err != nil || len(debits) == 0 {
		return nil, err
	}
	postings, err := collect(ctx, q, scanPosting, `SELECT p.table_id, p.sequence, p.account_id, p.round, p.cents, p.time
		FROM debits d CROSS JOIN postings p WHERE `+inRange+` AND p.table_id = $4 AND p.sequence IN (d.id, -d.id) ORDER BY p.account_id`,
		tableID, after, last, walletOrigin)
	byID := map[string][]*pb.Posting{}
	for _, posting := range postings {
		nameOrigin(posting)
		byID[posting.GetWalletTransactionId()] = append(byID[posting.GetWalletTransactionId()], posting)
	}
	stored := make([]*pb.StoredDebit, len(debits))
	for i, d := range debits {
		stored[i] = &pb.StoredDebit{Debit: d.Debit, DebitPostings: byID[d.GetId()], CreditPostings: byID[d.CreditID()]}
	}
	return stored, err
}
