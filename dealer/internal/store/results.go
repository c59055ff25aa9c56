package store

import (
	"context"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A HistoryKey is a round's place in a player's history, which is ordered by these fields.
type HistoryKey struct {
	End     time.Time
	TableID string
	Round   int64
}

// A Played is a round of one player's.
type Played struct {
	HistoryKey
	// Result is what it paid them. It is nil if the round settled no stake, as a deal in the middle of a match does not.
	Result *Event
}

// PlayedAfter lists up to limit of the rounds that an account played after one, earliest first.
func (s *Store) PlayedAfter(ctx context.Context, accountID string, after HistoryKey, limit int) (rounds []Played, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		seals, err := collect(ctx, q, scanSeal,
			sealColumns+`FROM history h JOIN rounds r ON r.table_id = h.table_id AND r.round = h.round`+withLastEntry+
				`WHERE h.account_id = $1 AND (h.end_time, h.table_id, h.round) > ($2, $3, $4)
			ORDER BY h.end_time, h.table_id, h.round LIMIT $5`, accountID, after.End.UnixMicro(), after.TableID, after.Round, limit)
		if err != nil {
			return err
		}
		rounds = make([]Played, len(seals))
		for i, seal := range seals {
			rounds[i].HistoryKey = HistoryKey{seal.End, seal.TableID, seal.Round}
			if rounds[i].Result, err = resultFor(ctx, q, accountID, seal); err != nil {
				return err
			}
		}
		return nil
	})
	return rounds, err
}

// resultFor is the event that [Store.EachResult] gives for one player of a round, or nil.
func resultFor(ctx context.Context, q Querier, accountID string, seal *Seal) (*Event, error) {
	postings, err := postingsOf(ctx, q, seal.TableID, seal.Last-1, seal.Last)
	if err != nil || len(postings) == 0 {
		return nil, err
	}
	own := slices.DeleteFunc(eventsOfEntry(&pb.Table{Id: seal.TableID}, postings, seal), func(event Event) bool {
		return event.GetAccountId() != accountID
	})
	if len(own) == 0 {
		return nil, nil
	}
	return &own[0], findStakes(ctx, q, own)
}
