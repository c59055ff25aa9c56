package floor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/fold"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/tableid"
)

// A CopyChoice says which of a table's copies are wanted.
type CopyChoice struct {
	Most int
	// Search leaves out the copies that lack it, if any has it.
	Search string
}

// Seatings says who sits where at each of a page of tables, and at some of their copies that are in use. The rest are only counted.
func (f *Floor) Seatings(ctx context.Context, originals, copies []*store.Head, choice CopyChoice) ([]*pb.Seating, error) {
	escrows, err := f.Store.Escrows(ctx, originals[0].Listing.GetId(), originals[len(originals)-1].Listing.GetId())
	if err != nil {
		return nil, err
	}
	slices.SortFunc(copies, func(a, b *store.Head) int { return compareCopies(a.Listing, b.Listing) })
	copiesOf := map[string][]*store.Head{}
	for _, head := range copies {
		copiesOf[head.Listing.GetCopyOf()] = append(copiesOf[head.Listing.GetCopyOf()], head)
	}
	var seatings []*pb.Seating
	for _, head := range originals {
		seating, err := f.seating(ctx, head)
		if err != nil {
			return nil, err
		}
		seating.EscrowCents = escrows[head.Listing.GetId()]
		if err := f.addCopies(ctx, seating, copiesOf[head.Listing.GetId()], choice); err != nil {
			return nil, err
		}
		seatings = append(seatings, seating)
	}
	return seatings, nil
}

func (f *Floor) addCopies(ctx context.Context, original *pb.Seating, copies []*store.Head, choice CopyChoice) error {
	if len(copies) == 0 {
		return nil
	}
	original.CopyCounts = f.countCopies(copies)
	chosen := withText(copies, fold.Text(choice.Search))
	if len(chosen) > choice.Most {
		original.CopyCounts.More = int32(len(chosen) - choice.Most)
		stopped := slices.DeleteFunc(slices.Clone(chosen), func(head *store.Head) bool { return !f.hasStopped(head) })
		chosen = append(stopped, slices.DeleteFunc(chosen, f.hasStopped)...)[:choice.Most]
	}
	for _, head := range chosen {
		seating, err := f.seating(ctx, head)
		if err != nil {
			return err
		}
		original.Copies = append(original.Copies, seating)
	}
	return nil
}

func (f *Floor) hasStopped(head *store.Head) bool {
	_, stopped := f.stoppedIDs.Load(head.Listing.GetId())
	return stopped
}

func (f *Floor) countCopies(copies []*store.Head) *pb.CopyCounts {
	counts := &pb.CopyCounts{}
	for _, head := range copies {
		var people int32
		for _, seat := range head.Listing.GetSeats() {
			if !seat.GetBot() {
				people++
			}
		}
		if head.Listing.GetDemo() {
			counts.Demos++
			counts.DemoPlayers += people
		} else {
			counts.Copies++
			counts.Players += people
		}
		if f.hasStopped(head) {
			counts.Stopped++
		}
	}
	return counts
}

// withText gives the copies that have a folded text in their id or a sitter's name, or all if none has.
func withText(copies []*store.Head, text string) (found []*store.Head) {
	if text == "" {
		return copies
	}
	isNamed := func(seat *pb.Seat) bool { return strings.Contains(fold.Text(seat.GetName()), text) }
	for _, head := range copies {
		if strings.Contains(head.Listing.GetId(), text) || slices.ContainsFunc(head.Listing.GetSeats(), isNamed) {
			found = append(found, head)
		}
	}
	if len(found) == 0 {
		return copies
	}
	return found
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
		return f.addWaiting(ctx, seating, l.state)
	})
	if refusal.TableStopped.Matches(err) {
		seating.Stopped, err = true, nil
	}
	return seating, err
}

// addWaiting says what change is waiting for the match to end, if any is.
func (f *Floor) addWaiting(ctx context.Context, seating *pb.Seating, state *table.State) error {
	if !seating.GetTable().GetChangePending() {
		return nil
	}
	intended := state.Intended()
	rules, err := f.Archive.Rules(ctx, intended.GetRules())
	if err != nil {
		return err
	}
	seating.WaitingChanges = state.Rules().ChangesTo(rules)
	if intended.GetStatus() != seating.GetTable().GetStatus() {
		seating.WaitingStatus = intended.GetStatus()
	}
	return nil
}
