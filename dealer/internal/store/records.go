package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"hash/maphash"
	"iter"
	"maps"
	"math"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
)

// Records yields the whole journal and ledger as they stood at one moment, for
// an audit. It trusts no part of the store to be whole: a posting or a seal
// whose entry is gone is yielded all the same. Kept is a checkpoint of the house log from outside the database, or nothing.
func (s *Store) Records(ctx context.Context, kept string) iter.Seq2[*pb.Record, error] {
	return func(yield func(*pb.Record, error) bool) {
		err := s.sendRecords(ctx, kept, func(record *pb.Record) error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if !yield(record, nil) {
				return errEnough
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(nil, s.readFailure(ctx, err))
		}
	}
}

func (s *Store) sendRecords(ctx context.Context, kept string, send func(*pb.Record) error) error {
	tx, err := s.backend.Readers().BeginTx(ctx, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	// The first query takes the snapshot, and any read after it waits until that is durable.
	format, err := formatOf(ctx, tx)
	if err != nil {
		return err
	}
	if _, err := s.Identity(ctx); err != nil {
		return err
	}
	// Watching a context costs the SQLite driver time on every row; send checks it instead.
	r := &recorder{store: s, ctx: context.WithoutCancel(ctx), q: tx, send: send, format: format, kept: kept}
	r.copies = &copies{seed: maphash.MakeSeed(), sums: map[copyOf]uint64{}}
	return r.all()
}

var errEnough = errors.New("the reader has stopped")

// recordBatch is how many entries, transfers or accounts are read at a time.
const recordBatch = 2000

type recorder struct {
	store  *Store
	ctx    context.Context
	q      Querier
	send   func(*pb.Record) error
	format int64
	// kept is a checkpoint of the house log that is known from outside the database.
	kept   string
	copies *copies
	// restores counts those that the house log has.
	restores int64
}

func (r *recorder) all() error {
	for _, part := range []func() error{r.header, r.houseLog, r.rules, r.tables, r.wallet, r.transfers, r.checkCopies, r.accounts} {
		if err := part(); err != nil {
			return err
		}
	}
	return nil
}

func (r *recorder) header() error {
	identity, err := readIdentity(r.ctx, r.q)
	if err != nil {
		return err
	}
	rounds, err := first(r.ctx, r.q, scanValue[int64], `SELECT COUNT(*) FROM rounds`)
	if err != nil {
		return err
	}
	header := &pb.RecordsHeader{PublicKey: identity.PublicKey, EarlierPublicKeys: identity.EarlierKeys, Rounds: rounds}
	header.Currency = identity.Currency
	header.KeptCheckpoint = r.kept
	if err := r.describeHouseLog(header); err != nil {
		return err
	}
	return r.send(&pb.Record{Item: &pb.Record_Header{Header: header}})
}

func (r *recorder) rules() error {
	all, err := collect(r.ctx, r.q, func(rows *sql.Rows) (stored [2][]byte, err error) {
		err = rows.Scan(&stored[0], &stored[1])
		return stored, err
	}, `SELECT digest, body FROM rules`)
	for _, stored := range all {
		// Rules that do not match their digest are left out, so the audit reports them as missing.
		if digest := sha256.Sum256(stored[1]); err == nil && bytes.Equal(digest[:], stored[0]) {
			err = r.send(&pb.Record{Item: &pb.Record_Rules{Rules: stored[1]}})
		}
	}
	return err
}

func (r *recorder) tables() error {
	for id := walletOrigin; ; { // which sorts before every table
		var err error
		id, err = first(r.ctx, r.q, scanValue[string], `SELECT COALESCE(MIN(id), '') FROM (
			SELECT MIN(id) AS id FROM tables WHERE id > $1
			UNION ALL SELECT MIN(table_id) FROM entries WHERE table_id > $1
			UNION ALL SELECT MIN(table_id) FROM postings WHERE table_id > $1) AS next`, id)
		if err != nil || id == "" {
			return err
		}
		if err := r.table(id); err != nil {
			return err
		}
	}
}

func (r *recorder) table(id string) error {
	head, opened, err := r.head(id)
	if err != nil {
		return err
	}
	copies, err := r.copiesOf(head)
	if err != nil {
		return err
	}
	err = r.send(&pb.Record{Item: &pb.Record_Table{Table: head}})
	for after, round := int64(math.MinInt64), int64(0); err == nil && after < math.MaxInt64; {
		var batch map[int64]*pb.StoredEntry
		if batch, after, round, err = r.entries(id, opened, after, round); err != nil {
			return err
		}
		for _, sequence := range slices.Sorted(maps.Keys(batch)) {
			copies.follow(batch[sequence])
			if sequence > opened {
				withhold(batch[sequence])
			}
			if err == nil {
				err = r.send(&pb.Record{Item: &pb.Record_Entry{Entry: batch[sequence]}})
			}
		}
	}
	return err
}

// entries reads the next batch of entries with their postings and seals. It
// returns the last sequence and the last round that it covers.
func (r *recorder) entries(id string, opened, after, afterRound int64) (batch map[int64]*pb.StoredEntry, last, lastRound int64, err error) {
	batch = make(map[int64]*pb.StoredEntry, recordBatch)
	at := func(sequence int64) *pb.StoredEntry {
		if batch[sequence] == nil {
			batch[sequence] = &pb.StoredEntry{Sequence: sequence}
		}
		return batch[sequence]
	}

	entries, err := collect(r.ctx, r.q, scanEntry, `SELECT sequence, body, beside, `+r.fromFormat3("encrypted", "NULL")+` FROM entries
		WHERE table_id = $1 AND sequence > $2 ORDER BY sequence LIMIT $3`, id, after, recordBatch)
	if err != nil {
		return nil, 0, 0, err
	}
	for _, entry := range entries {
		stored := at(entry.Sequence)
		stored.Entry = entry.Body
		stored.Beside = readBeside(entry.Beside)
		if len(entry.Beside) > 0 && stored.GetBeside() == nil {
			stored.Beside = &pb.Beside{Author: "what cannot be read"}
		}
		if entry.Sequence >= opened {
			stored.Digest = houselog.EntryDigest(entry.Body, entry.Encrypted, stored.GetBeside())
		}
	}
	// A round has two entries at least, so this many rounds reach past the batch.
	last, mostRounds := int64(math.MaxInt64), int64(math.MaxInt64)
	if len(entries) == recordBatch {
		last, mostRounds = entries[recordBatch-1].Sequence, recordBatch
	}

	postings, err := postingsOf(r.ctx, r.q, id, after, last)
	if err != nil {
		return nil, 0, 0, err
	}
	for _, posting := range postings {
		stored := at(posting.GetSequence())
		stored.Postings = append(stored.Postings, posting)
	}

	debits, err := r.stakedDebits(id, after, last)
	if err != nil {
		return nil, 0, 0, err
	}
	for _, debit := range debits {
		stored := at(debit.GetDebit().GetStakedSequence())
		stored.Debits = append(stored.Debits, debit)
	}

	rounds, err := collect(r.ctx, r.q, func(rows *sql.Rows) (int64, error) {
		seal := &pb.Seal{}
		sequence := int64(0)
		players := []byte(nil)
		var end int64
		err := rows.Scan(&sequence, &seal.Round, &seal.FirstSequence, &players, &seal.Hashes, &seal.Checkpoint, &end, &seal.Rules)
		seal.EndTime = stamp(end)
		seal.Players = readBeside(players).GetOccupants()
		at(sequence).Seal = seal
		return seal.Round, err
	}, `SELECT * FROM (SELECT last_sequence, round, first_sequence, players, hashes, checkpoint, end_time, rules FROM rounds
		WHERE table_id = $1 AND round > $2 ORDER BY round LIMIT $3) AS next WHERE last_sequence <= $4 ORDER BY round`,
		id, afterRound, mostRounds, last)
	return batch, last, slices.Max(append(rounds, afterRound)), err
}

// withhold keeps an entry of the round in progress from showing hidden pieces.
func withhold(stored *pb.StoredEntry) {
	if stored.GetEntry() == nil {
		return
	}
	entry := &pb.Entry{}
	// An entry that cannot be read is sent with no movements, so the audit reports its postings as a fault.
	_ = proto.Unmarshal(stored.GetEntry(), entry)
	stored.Entry = nil
	stored.Withheld = true
	stored.Movements = entry.GetMovements()
	stored.Time = entry.GetTime()
}

func (r *recorder) transfers() error {
	for after := int64(math.MinInt64); after < math.MaxInt64; {
		transfers, err := collect(r.ctx, r.q, r.store.scanTransfer,
			selectTransfers+`WHERE id > $1 ORDER BY id LIMIT $2`, after, recordBatch)
		if err != nil {
			return err
		}
		last, batch := int64(math.MaxInt64), map[int64]*pb.StoredTransfer{}
		if len(transfers) == recordBatch {
			last = transfers[recordBatch-1].GetId()
		}
		for _, transfer := range transfers {
			batch[transfer.GetId()] = &pb.StoredTransfer{Transfer: transfer}
		}
		postings, err := postingsOf(r.ctx, r.q, "", after, last)
		if err != nil {
			return err
		}
		for _, posting := range postings {
			id := posting.GetTransferId()
			if batch[id] == nil {
				batch[id] = &pb.StoredTransfer{Transfer: &pb.Transfer{Id: id}}
			}
			batch[id].Postings = append(batch[id].Postings, posting)
		}
		for _, id := range slices.Sorted(maps.Keys(batch)) {
			if err := r.send(&pb.Record{Item: &pb.Record_Transfer{Transfer: batch[id]}}); err != nil {
				return err
			}
		}
		after = last
	}
	return nil
}

func (r *recorder) accounts() error {
	for after := ""; ; {
		accounts, err := collect(r.ctx, r.q, r.store.scanAccountRow,
			`SELECT `+accountColumns+`, `+r.fromFormat3("erased, NULL, book", "FALSE, NULL, ''")+` FROM accounts
			WHERE id > $1 ORDER BY id LIMIT $2`, after, recordBatch)
		for _, account := range accounts {
			after = account.GetId()
			if err == nil {
				err = r.send(&pb.Record{Item: &pb.Record_Account{Account: account.Account}})
			}
		}
		if err != nil || len(accounts) < recordBatch {
			return err
		}
	}
}
