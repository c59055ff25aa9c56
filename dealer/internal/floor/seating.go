package floor

import (
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

// Seating says who sits where at a table. An empty table is not woken for it.
func (f *Floor) Seating(ctx context.Context, head *store.Head) (*pb.Seating, error) {
	lost, err := f.Store.Numbering(ctx, head.Listing.GetId())
	if err != nil {
		return nil, err
	}
	seating := &pb.Seating{Table: head.Listing, Round: head.Round, Lost: lost}
	if len(head.Listing.GetSeats()) == 0 {
		return seating, nil
	}
	err = f.with(ctx, head.Listing.GetId(), func(l *live) error {
		if err := l.catchUp(ctx); err != nil {
			return err
		}
		seating.Table = l.state.Listing()
		seating.Round = l.state.Round()
		for position, account := range l.state.Accounts() {
			if account != "" {
				seating.Sitters = append(seating.Sitters,
					&pb.Sitter{Position: int32(position), AccountId: account, StakedCents: l.state.Staked(account)})
			}
		}
		return nil
	})
	if refusal.TableStopped.Matches(err) {
		seating.Stopped, err = true, nil
	}
	return seating, err
}
