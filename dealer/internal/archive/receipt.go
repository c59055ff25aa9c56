package archive

import (
	"context"

	"golang.org/x/mod/sumdb/tlog"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/store"
)

// Checkpoint returns a table's latest signed checkpoint. It was signed when
// its round ended, never on demand, so a store that is altered gets no new signature.
func (a *Archive) Checkpoint(ctx context.Context, tableID string) (string, error) {
	if _, err := a.store.Head(ctx, tableID); err != nil {
		return "", err
	}
	prover, err := a.prover(ctx, tableID)
	if err != nil {
		return "", err
	}
	return prover.latest.Checkpoint, nil
}

// Receipt proves a round against its table's latest checkpoint.
func (a *Archive) Receipt(ctx context.Context, seal *store.Seal) (*pb.Receipt, error) {
	prover, err := a.prover(ctx, seal.TableID)
	if err != nil {
		return nil, err
	}
	return prover.receipt(ctx, seal)
}

// A prover makes receipts against one checkpoint.
type prover struct {
	*Archive
	latest    *store.Seal
	numbering roundlog.Numbering
	// hashes are those of the last proof, most of which the next round's shares.
	hashes map[int64][]byte
}

// prover refuses, with [refusal.NotFound], a table that has finished no round.
func (a *Archive) prover(ctx context.Context, tableID string) (*prover, error) {
	latest, err := a.store.LatestSeal(ctx, tableID)
	if err != nil {
		return nil, err
	}
	if latest == nil {
		return nil, refusal.NotFound.Errorf("table %s has finished no round yet", tableID)
	}
	numbering, err := a.store.Numbering(ctx, tableID)
	return &prover{Archive: a, latest: latest, numbering: numbering}, err
}

func (p *prover) receipt(ctx context.Context, seal *store.Seal) (*pb.Receipt, error) {
	rules, err := p.Rules(ctx, seal.Rules)
	if err != nil {
		return nil, err
	}
	entries, err := p.store.Entries(ctx, seal.TableID, seal.First, seal.Last)
	if err != nil {
		return nil, err
	}
	earlier := p.hashes
	p.hashes = map[int64][]byte{}
	size := p.numbering.Place(p.latest.Round)
	record := p.numbering.Place(seal.Round) - 1
	proof, err := tlog.ProveRecord(size, record, roundlog.Sealed(func(place int64) (hashes []byte, err error) {
		round := p.numbering.Round(place)
		hashes = earlier[round]
		if hashes == nil {
			hashes, err = p.store.Hashes(ctx, seal.TableID, round)
		}
		p.hashes[round] = hashes
		return hashes, err
	}))
	if err != nil {
		return nil, err
	}

	receipt := &pb.Receipt{TableId: seal.TableID, Round: seal.Round, Rules: rules.Stored, Checkpoint: p.latest.Checkpoint}
	for _, entry := range entries {
		receipt.Entries = append(receipt.Entries, entry.Body)
	}
	for _, hash := range proof {
		receipt.Proof = append(receipt.Proof, hash[:])
	}
	return receipt, nil
}
