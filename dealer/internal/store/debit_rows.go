package store

import (
	"context"
	"database/sql"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/internal/walletcall"
)

// A Debit is one stake from the wallet. Its row holds its state, so each step is one
// statement that names the state before it, and of two that race only one is taken.
type Debit struct {
	*pb.Debit
	id int64
	// claimedUntil is when a dealer's claim to send its credit or rollback runs out, in microseconds.
	claimedUntil int64
	mac          []byte
}

// An open debit's mac covers all that the wallet is sent for it, and its state, which decides what is sent.
var vouchedDebits = vouched{
	"debits", []string{"id"},
	[]string{"state", "account_id", "player", "table_id", "game", "round", "amount", "credit", "staked_sequence"}, isOpen,
}

func (d *Debit) vouchedValues() []any {
	return []any{
		d.id, int64(d.GetState()), d.GetAccountId(), d.GetExternalId(), d.GetTableId(), d.GetGame(), d.GetRound(),
		d.GetAmountCents(), d.GetCreditCents(), d.GetStakedSequence(),
	}
}

func (s *Store) debitMAC(d *Debit) []byte { return s.mac(vouchedDebits, d.vouchedValues()...) }

// isOwnDebit reports whether an open debit is as a dealer stored it.
func (s *Store) isOwnDebit(d *Debit) bool {
	return s.vouches(vouchedDebits, d.mac, d.vouchedValues()...)
}

func (d *Debit) isClosed() bool {
	return d.GetState() == debitRefused || d.GetState() == credited || d.GetState() == rolledBack
}

// CreditID is the transaction id of the debit's credit.
func (d *Debit) CreditID() string { return walletcall.Credit.ID(d.id) }

// RollbackID is the transaction id of the debit's rollback.
func (d *Debit) RollbackID() string { return walletcall.Rollback.ID(d.id) }

// These are the table_id of a debit's postings, and of those that its reconciliation makes.
// Their sequence is the debit's id or, for money that goes to the wallet, that id negated.
const (
	walletOrigin     = "$wallet"
	reconciledOrigin = "$reconciled"
)

// transactionID names the debit or the credit that has postings with a sequence.
func transactionID(sequence int64) string {
	if sequence < 0 {
		return walletcall.Credit.ID(-sequence)
	}
	return walletcall.Debit.ID(sequence)
}

const (
	asked        = pb.DebitState_DEBIT_STATE_ASKED
	debitRefused = pb.DebitState_DEBIT_STATE_REFUSED
	staked       = pb.DebitState_DEBIT_STATE_STAKED
	creditOwed   = pb.DebitState_DEBIT_STATE_CREDIT_OWED
	rollbackOwed = pb.DebitState_DEBIT_STATE_ROLLBACK_OWED
	credited     = pb.DebitState_DEBIT_STATE_CREDITED
	rolledBack   = pb.DebitState_DEBIT_STATE_ROLLED_BACK
	inDoubt      = pb.DebitState_DEBIT_STATE_IN_DOUBT
)

// SQL must spell the states out, just as the index of open debits does, to use it.
const (
	isOpen          = `state IN (1, 3, 4, 5, 8)`
	isAskedOrStaked = isOpen + ` AND state IN (1, 3)`
	isOwed          = isOpen + ` AND state IN (4, 5)`
	isOwedOrInDoubt = isOpen + ` AND state IN (4, 5, 8)`
)

const (
	debitColumns = `d.id, state, account_id, table_id, game, round, amount, d.credit,
		staked_sequence, closed_sequence, owed_time, due, failures, last_error, `
	selectDebits = `SELECT ` + debitColumns + `player, create_time, close_time, claimed_until, mac,
		h.time, h.author, h.reason, h.taken_time, r.time, r.author, r.credit
		FROM debits d LEFT JOIN hand_settlements h ON h.debit_id = d.id LEFT JOIN reconciliations r ON r.debit_id = d.id `
	// selectFormat2Debits is for an audit of a store that has not been upgraded.
	selectFormat2Debits = `SELECT ` + debitColumns + `COALESCE(external_id, ''), 0, 0, 0, NULL,
		NULL, NULL, NULL, NULL, NULL, NULL, NULL
		FROM debits d LEFT JOIN accounts a ON a.id = account_id `
)

func scanDebit(rows *sql.Rows) (*Debit, error) {
	d := &Debit{Debit: &pb.Debit{}}
	var owed, created, closed int64
	var due, settled, taken, reconciled, credit sql.NullInt64
	var settler, reason, reconciler sql.NullString
	err := rows.Scan(&d.id, &d.State, &d.AccountId, &d.TableId, &d.Game, &d.Round, &d.AmountCents, &d.CreditCents,
		&d.StakedSequence, &d.ClosedSequence, &owed, &due, &d.Failures, &d.LastError,
		&d.ExternalId, &created, &closed, &d.claimedUntil, &d.mac,
		&settled, &settler, &reason, &taken, &reconciled, &reconciler, &credit)
	d.Id = walletcall.Debit.ID(d.id)
	d.OwedTime = stampIfSet(owed)
	d.RetryTime = stampIfSet(due.Int64)
	d.CreateTime = stampIfSet(created)
	d.CloseTime = stampIfSet(closed)
	if settled.Valid {
		d.HandSettlement = &pb.HandSettlement{
			Time: stamp(settled.Int64), Author: settler.String, Reason: reason.String, TakenTime: stampIfSet(taken.Int64),
		}
	}
	if reconciled.Valid {
		d.Reconciliation = &pb.Reconciliation{Time: stamp(reconciled.Int64), Author: reconciler.String}
		if credit.Valid {
			d.Reconciliation.CreditCents = &credit.Int64
		}
	}
	return d, err
}

func stampIfSet(micros int64) *timestamppb.Timestamp {
	if micros == 0 {
		return nil
	}
	return stamp(micros)
}

// findDebit returns nil if there is none.
func findDebit(ctx context.Context, q Querier, id int64) (*Debit, error) {
	return first(ctx, q, scanDebit, selectDebits+`WHERE d.id = $1`, id)
}

// in returns a copy of the debit in another state, with nothing due.
func (d *Debit) in(state pb.DebitState) *Debit {
	next := *d
	next.Debit = proto.CloneOf(d.Debit)
	next.State, next.RetryTime = state, nil
	return &next
}

// owing returns a copy of the debit whose credit or rollback is due now.
func (d *Debit) owing(state pb.DebitState, now int64) *Debit {
	next := d.in(state)
	next.OwedTime = stamp(now)
	next.RetryTime = stamp(now)
	return next
}

func (d *Debit) due() sql.NullInt64 {
	return sql.NullInt64{Int64: micros(d.GetRetryTime()), Valid: d.GetRetryTime() != nil}
}

// insertDebit adds a row. The rest of the statement says what to do if it cannot be.
func (s *Script) insertDebit(ifNone Change, d *Debit, request []byte, onConflict string) {
	s.must(ifNone, `INSERT INTO debits (id, state, account_id, player, request, table_id, game, round, amount, credit,
		closed_sequence, create_time, owed_time, due, mac) VALUES (`+places(1, 15)+`) `+onConflict,
		d.id, int64(d.GetState()), d.GetAccountId(), d.GetExternalId(), request, d.GetTableId(), d.GetGame(), d.GetRound(),
		d.GetAmountCents(), d.GetCreditCents(), d.GetClosedSequence(), micros(d.GetCreateTime()), micros(d.GetOwedTime()), d.due(), d.mac)
}

// moveDebit takes a debit's next step, if its row is still in the state that it was read in.
// The new row gets a mac only if the old row's mac was right, so no step makes an altered row look genuine.
func (s *Store) moveDebit(script *Script, ifNone Change, d, next *Debit) {
	next.mac = nil
	if !next.isClosed() && s.isOwnDebit(d) {
		next.mac = s.debitMAC(next)
	}
	script.must(ifNone, `UPDATE debits SET state = $1, credit = $2, staked_sequence = $3, closed_sequence = $4,
		owed_time = $5, close_time = $6, due = $7, mac = $8 WHERE id = $9 AND state = $10`,
		int64(next.GetState()), next.GetCreditCents(), next.GetStakedSequence(), next.GetClosedSequence(),
		micros(next.GetOwedTime()), micros(next.GetCloseTime()), next.due(), next.mac, d.id, int64(d.GetState()))
}

// moveAndRecord is [Store.moveDebit] for a step of the dealer's own that no journal has. It fails with [ErrRepeated] if that was taken.
func (s *Store) moveAndRecord(script *Script, action string, d, next *Debit) error {
	s.moveDebit(script, failWith(ErrRepeated), d, next)
	return s.addChanges(script, houselog.OfDebit(action, d.Debit, next.Debit, houselog.ByDealer, s.Now()))
}

// Debits lists the debits after an id, in order. It returns the last id too.
func (s *Store) Debits(ctx context.Context, after int64, most int) (debits []*pb.Debit, last int64, err error) {
	rows, err := readAll(ctx, s, scanDebit, selectDebits+`WHERE d.id > $1 ORDER BY d.id LIMIT $2`, after, most)
	for _, d := range rows {
		debits = append(debits, s.Shown(d))
		last = d.id
	}
	return debits, last, err
}

// Shown is a debit as staff are given it, with its currency.
func (s *Store) Shown(d *Debit) *pb.Debit {
	d.Currency = string(s.CurrencyOf(d.GetAccountId()))
	return d.Debit
}
