package floor

import (
	"context"
	"time"

	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// RenewSeeds replaces the seed of every round not yet dealt, and returns its bets: that seed may be known
// from another copy of the store. It does the same for a dealt round whose seed was encrypted under a lost key.
func (f *Floor) RenewSeeds(ctx context.Context) error {
	return f.eachTable(ctx, func(l *live) error {
		l.restoring = true
		defer func() { l.restoring = false }()
		return l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) { return state.Restore(now) })
	})
}

// Cosign adds this dealer's signature to each table's latest checkpoint, so that its key vouches for the rounds
// played under earlier ones. A checkpoint that none of those signed is left for an audit to report.
func (f *Floor) Cosign(ctx context.Context, earlier roundlog.Verifier) error {
	return f.Store.EachHead(ctx, func(head *store.Head) error {
		id, latest := head.Listing.GetId(), head.Round-1
		if latest == 0 {
			return nil
		}
		seal, err := f.Store.Seal(ctx, id, latest)
		if err != nil {
			return f.passOver(ctx, id, err)
		}
		cosigned, err := f.Key.Cosign(seal.Checkpoint, earlier)
		if err != nil {
			return nil
		}
		return f.Store.PutCheckpoint(ctx, id, latest, cosigned)
	})
}
