package archive

import (
	"context"
	"fmt"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// Evidence is a finished round's receipt, with its people, the store's key, and its currency unless it was for play money.
func (a *Archive) Evidence(ctx context.Context, tableID string, round int64) (*pb.Evidence, error) {
	head, err := a.store.Head(ctx, tableID)
	if err != nil {
		return nil, err
	}
	seal, err := a.store.Seal(ctx, tableID, round)
	if err != nil {
		return nil, err
	}
	identity, err := a.store.Identity(ctx)
	if err != nil {
		return nil, err
	}
	evidence := &pb.Evidence{PublicKey: identity.PublicKey}
	if !head.Listing.GetDemo() {
		evidence.Currency = head.Listing.GetCurrency()
	}
	if evidence.Receipt, err = a.Receipt(ctx, seal); err != nil {
		return nil, err
	}
	entries, err := a.store.Entries(ctx, tableID, seal.First, seal.Last)
	for _, entry := range entries {
		beside := &pb.Beside{}
		if err := proto.Unmarshal(entry.Beside, beside); err != nil {
			return nil, fmt.Errorf("the people beside entry %d at table %s cannot be read; run an audit", entry.Sequence, tableID)
		}
		evidence.Besides = append(evidence.Besides, beside)
	}
	return evidence, err
}
