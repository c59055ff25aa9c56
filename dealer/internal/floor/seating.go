package floor

import (
	"cmp"
	"context"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/internal/tableid"
)

// Seatings says who sits where at each of a page of tables, and at their copies that are in use.
func (f *Floor) Seatings(ctx context.Context, originals, copies []*store.Head) ([]*pb.Seating, error) {
	var seatings []*pb.Seating
	byID := map[string]*pb.Seating{}
	slices.SortFunc(copies, func(a, b *store.Head) int { return compareCopies(a.Listing, b.Listing) })
	for _, head := range slices.Concat(originals, copies) {
		seating, err := f.seating(ctx, head)
		if err != nil {
			return nil, err
		}
		if head.Listing.GetCopyOf() == "" {
			seatings = append(seatings, seating)
			byID[head.Listing.GetId()] = seating
		} else if original := byID[head.Listing.GetCopyOf()]; original != nil {
			original.Copies = append(original.Copies, seating)
		}
	}
	return seatings, nil
}

// compareCopies puts copies in the order of their numbers, with the demos last.
func compareCopies(a, b *pb.Table) int {
	switch {
	case a.GetDemo() == b.GetDemo():
		return cmp.Compare(tableid.Number(a.GetId()), tableid.Number(b.GetId()))
	case a.GetDemo():
		return 1
	default:
		return -1
	}
}

// seating says who sits where at a table. An empty table is not woken for it.
func (f *Floor) seating(ctx context.Context, head *store.Head) (*pb.Seating, error) {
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
