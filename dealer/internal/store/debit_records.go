package store

import (
	"database/sql"
	"math"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// isStakedAtATable is true of the debits that go with a table's entries. Every table's id sorts after the wallet's.
const isStakedAtATable = `staked_sequence > 0 AND d.table_id > '` + walletOrigin + `' AND d.table_id IN (SELECT id FROM tables)`

// stakedDebits reads the debits that some of a table's entries staked.
func (r *recorder) stakedDebits(tableID string, after, last int64) ([]*pb.StoredDebit, error) {
	return r.storedDebits(`d.table_id = $1 AND `+isStakedAtATable+` AND staked_sequence > $2 AND staked_sequence <= $3`,
		tableID, after, last)
}

// storedDebits reads the debits that meet a condition, with their postings.
func (r *recorder) storedDebits(where string, args ...any) ([]*pb.StoredDebit, error) {
	if r.format < 2 {
		return nil, nil
	}
	query := selectDebits
	if r.format == 2 {
		query = selectFormat2Debits
	}
	debits, err := collect(r.ctx, r.q, scanDebit, query+`WHERE `+where, args...)
	if err != nil || len(debits) == 0 {
		return nil, err
	}
	postings, err := collect(r.ctx, r.q, scanPosting, `SELECT p.table_id, p.sequence, p.account_id, p.round, p.cents, p.time
		FROM debits d CROSS JOIN postings p WHERE `+where+` AND `+isOfDebit+` ORDER BY p.account_id`, args...)
	byOrigin := map[origin][]*pb.Posting{}
	for _, posting := range postings {
		from := origin{tableID: posting.GetTableId(), sequence: posting.GetSequence()}
		nameOrigin(posting)
		byOrigin[from] = append(byOrigin[from], posting)
	}
	stored := make([]*pb.StoredDebit, len(debits))
	for i, d := range debits {
		stored[i] = &pb.StoredDebit{
			Debit:              d.Debit,
			DebitPostings:      byOrigin[origin{tableID: walletOrigin, sequence: d.id}],
			CreditPostings:     byOrigin[origin{tableID: walletOrigin, sequence: -d.id}],
			LostResultPostings: byOrigin[origin{tableID: reconciledOrigin, sequence: d.id}],
			LostWalletPostings: byOrigin[origin{tableID: reconciledOrigin, sequence: -d.id}],
		}
	}
	return stored, err
}

const isOfDebit = `p.table_id IN ('` + walletOrigin + `', '` + reconciledOrigin + `') AND p.sequence IN (d.id, -d.id)`

// wallet sends the debits that no table's entry staked, and then any row that refers to a debit which is missing.
func (r *recorder) wallet() error {
	if r.format < 2 {
		return nil
	}
	for _, part := range []func() error{r.otherDebits, r.goneDebits, r.strayPostings} {
		if err := part(); err != nil {
			return err
		}
	}
	return nil
}

func (r *recorder) otherDebits() error {
	const isOther = `NOT (` + isStakedAtATable + `)`
	for from := int64(math.MinInt64); ; {
		ids, err := collect(r.ctx, r.q, scanValue[int64], `SELECT id FROM debits d WHERE id >= $1 AND `+isOther+` ORDER BY id LIMIT $2`,
			from, recordBatch+1)
		if err != nil || len(ids) == 0 {
			return err
		}
		debits, err := r.storedDebits(`d.id BETWEEN $1 AND $2 AND `+isOther, ids[0], ids[min(len(ids), recordBatch)-1])
		if err != nil {
			return err
		}
		for _, debit := range debits {
			if err := r.send(&pb.Record{Item: &pb.Record_Debit{Debit: debit}}); err != nil {
				return err
			}
		}
		if len(ids) <= recordBatch {
			return nil
		}
		from = ids[recordBatch]
	}
}

// goneDebits sends a debit with only an id for each settlement or reconciliation that has none.
func (r *recorder) goneDebits() error {
	if r.format < 3 {
		return nil
	}
	records, err := collect(r.ctx, r.q, func(rows *sql.Rows) (*pb.Record, error) {
		id, err := scanValue[int64](rows)
		return &pb.Record{Item: &pb.Record_Debit{Debit: &pb.StoredDebit{Debit: &pb.Debit{Id: transactionID(id)}}}}, err
	}, `SELECT debit_id FROM (SELECT debit_id FROM hand_settlements UNION SELECT debit_id FROM reconciliations) AS named
		WHERE NOT EXISTS (SELECT 1 FROM debits WHERE id = debit_id) LIMIT $1`, recordBatch)
	if err != nil {
		return err
	}
	return r.sendEach(records)
}

func (r *recorder) strayPostings() error {
	records, err := collect(r.ctx, r.q, func(rows *sql.Rows) (*pb.Record, error) {
		posting, err := scanPosting(rows)
		nameOrigin(posting)
		return &pb.Record{Item: &pb.Record_StrayPosting{StrayPosting: posting}}, err
	}, selectPostings+`p WHERE table_id > '' AND table_id <= $1
		AND (table_id NOT IN ($1, $2) OR NOT EXISTS (SELECT 1 FROM debits WHERE id = ABS(p.sequence))) LIMIT $3`,
		walletOrigin, reconciledOrigin, recordBatch)
	if err != nil {
		return err
	}
	return r.sendEach(records)
}

func (r *recorder) sendEach(records []*pb.Record) error {
	for _, record := range records {
		if err := r.send(record); err != nil {
			return err
		}
	}
	return nil
}
