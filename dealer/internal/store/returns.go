package store

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// Returns are counted as the feed is: when somebody asks, one batch at a time, and so at no cost to a move.

// A ReturnKey says whose a [Return] is. The table is an original.
type ReturnKey struct {
	// Hour counts from 1970.
	Hour         int64
	TableID, Bet string
}

// A Return is what some stakes came to, and should have. Its amounts are in cents.
type Return struct {
	Stakes, Wagers, Wins int64
	// Expected is the players' mean gain. ByPlay is what their own settings added to it, BySkill the mean that
	// the best play would, and ByPrizes what rare prizes did.
	Expected, ByPlay, BySkill, ByPrizes float64
	// Variance is at least that of the gain, and no one round can pass its mean by more than MostGain or fall short by more than MostLoss.
	Variance, MostGain, MostLoss float64
}

// Uncounted is what the returns lack.
type Uncounted struct {
	batch  int64
	Tables []UncountedTable
}

// An UncountedTable is a table or a copy with entries after the last that was counted.
type UncountedTable struct {
	Listing         *pb.Table
	Counted, Latest int64
}

// Uncounted lists the tables that have entries to count, other than demos.
func (s *Store) Uncounted(ctx context.Context) (u Uncounted, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) (err error) {
		// The batch comes first, so that one which is stored meanwhile makes this out of date.
		if u.batch, err = numberSetting(ctx, q, "returns_batch"); err != nil {
			return err
		}
		u.Tables, err = collect(ctx, q, func(rows *sql.Rows) (UncountedTable, error) {
			t, listing := UncountedTable{Listing: &pb.Table{}}, []byte(nil)
			if err := rows.Scan(&listing, &t.Counted, &t.Latest); err != nil {
				return t, err
			}
			return t, proto.Unmarshal(listing, t.Listing)
		}, `SELECT listing, COALESCE(c.sequence, 0), t.sequence FROM tables t LEFT JOIN counted_tables c ON c.table_id = t.id
			WHERE t.sequence > COALESCE(c.sequence, 0) AND t.id NOT LIKE '%.demo.%' ORDER BY t.id`)
		return err
	})
	return u, err
}

// NextResults gives some of the stakes that a table has settled since it was counted, and the last entry that they cover.
// It passes over those from before a time.
func (s *Store) NextResults(ctx context.Context, t UncountedTable, since time.Time) (results []Event, last int64, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		after := t.Counted
		if t.Latest-after > eventBatch {
			// Every settlement posts to the escrow, whose postings are indexed by time.
			recent, err := collect(ctx, q, scanValue[int64], `SELECT sequence FROM postings WHERE account_id = $1 AND time >= $2
				ORDER BY time LIMIT 1`, ledger.TableAccount(t.Listing.GetId(), pb.Purse_PURSE_ESCROW), since.UnixMicro())
			if err != nil {
				return err
			}
			after = min(max(after, append(recent, math.MaxInt64)[0]-1), t.Latest)
		}
		last = min(after+eventBatch, t.Latest)
		events, err := eventsOf(ctx, q, t.Listing, after, last)
		for _, event := range events {
			if event.Seal != nil && !event.GetTime().AsTime().Before(since) {
				results = append(results, event)
			}
		}
		return err
	})
	return results, last, err
}

// AddReturns stores what was counted of u, and how far each table now is. It forgets the hours before one.
// If another dealer has stored a batch since u was read, it fails with [ErrBehind].
func (s *Store) AddReturns(
	ctx context.Context, u Uncounted, counted map[string]int64, returns map[ReturnKey]*Return, keepFrom int64,
) error {
	var script Script
	script.must(failWith(ErrBehind), `UPDATE settings SET value = $1 WHERE name = 'returns_batch' AND value = $2`,
		fmt.Sprint(u.batch+1), fmt.Sprint(u.batch))
	for id, sequence := range counted {
		script.add(`INSERT INTO counted_tables (table_id, sequence) VALUES ($1, $2)
			ON CONFLICT (table_id) DO UPDATE SET sequence = excluded.sequence`, id, sequence)
	}
	for key, r := range returns {
		script.add(addReturn, key.Hour, key.TableID, key.Bet, r.Stakes, r.Wagers, r.Wins,
			r.Expected, r.ByPlay, r.BySkill, r.ByPrizes, r.Variance, r.MostGain, r.MostLoss)
	}
	script.add(`DELETE FROM returns WHERE hour < $1`, keepFrom)
	return s.write(ctx, script.Run)
}

const addReturn = `INSERT INTO returns AS r
	(hour, table_id, bet, stakes, wagers, wins, expected, by_play, by_skill, by_prizes, variance, most_gain, most_loss)
	VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
	ON CONFLICT (hour, table_id, bet) DO UPDATE SET
	stakes = r.stakes + excluded.stakes, wagers = r.wagers + excluded.wagers, wins = r.wins + excluded.wins,
	expected = r.expected + excluded.expected, by_play = r.by_play + excluded.by_play, by_skill = r.by_skill + excluded.by_skill,
	by_prizes = r.by_prizes + excluded.by_prizes, variance = r.variance + excluded.variance,
	most_gain = CASE WHEN excluded.most_gain > r.most_gain THEN excluded.most_gain ELSE r.most_gain END,
	most_loss = CASE WHEN excluded.most_loss > r.most_loss THEN excluded.most_loss ELSE r.most_loss END`

// A BetReturn is one kind of bet's at a table, over many hours.
type BetReturn struct {
	TableID, Bet string
	Return
}

// Returns totals those from an hour on, by table and bet.
func (s *Store) Returns(ctx context.Context, fromHour int64) ([]BetReturn, error) {
	return readAll(ctx, s, func(rows *sql.Rows) (r BetReturn, err error) {
		err = rows.Scan(&r.TableID, &r.Bet, &r.Stakes, &r.Wagers, &r.Wins,
			&r.Expected, &r.ByPlay, &r.BySkill, &r.ByPrizes, &r.Variance, &r.MostGain, &r.MostLoss)
		return r, err
	}, `SELECT table_id, bet, CAST(SUM(stakes) AS BIGINT), CAST(SUM(wagers) AS BIGINT), CAST(SUM(wins) AS BIGINT),
		SUM(expected), SUM(by_play), SUM(by_skill), SUM(by_prizes), SUM(variance), MAX(most_gain), MAX(most_loss)
		FROM returns WHERE hour >= $1 GROUP BY table_id, bet ORDER BY table_id, bet`, fromHour)
}
