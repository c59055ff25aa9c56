package dealer

import (
	"bytes"
	"context"
	"crypto/sha256"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow/advice"
)

// isNewEntry returns the digest of a table's entry, and reports whether that differs from the one that last took effect.
func (h *house) isNewEntry(ctx context.Context, t TableConfig) (digest []byte, isNew bool, err error) {
	if digest, err = t.digest(); err != nil || table.CheckName("id", t.ID) != nil {
		return digest, true, err
	}
	applied, err := h.store.Configured(ctx, t.ID)
	if err != nil {
		return nil, false, err
	}
	if applied != nil {
		return digest, !bytes.Equal(applied, digest), nil
	}

	// Formats 1 and 2 kept no digests, but the journal has the rules that the configuration last gave.
	earlier, err := h.lastConfigured(ctx, t)
	if err != nil || !bytes.Equal(earlier, digest) {
		return digest, true, err
	}
	return digest, false, h.store.PutConfigured(ctx, t.ID, digest)
}

func (t TableConfig) digest() ([]byte, error) {
	order := t.order(nil)
	return digestOf(&pb.Rules{Game: order.Game, GivenOptions: order.Options, GivenPayTables: order.PayTables}, t.Way)
}

// digestOf covers what an entry gives. A way from a file counts by how it sets hands, and any other by its name.
func digestOf(rules *pb.Rules, way advice.Way) ([]byte, error) {
	given := &pb.Rules{Game: rules.GetGame(), GivenOptions: rules.GetGivenOptions()}
	for _, payTable := range rules.GetGivenPayTables() {
		// A message has two places for a shipped bet's pays, and stored rules may use either.
		given.GivenPayTables = append(given.GivenPayTables, messages.FromPayTable(messages.ToPayTable(payTable)))
	}
	if way != nil {
		ofWay := advice.Digest(way)
		given.Way = ofWay[:]
	}
	encoded, err := proto.MarshalOptions{Deterministic: true}.Marshal(given)
	digest := sha256.Sum256(encoded)
	return digest[:], err
}

// lastConfigured is the digest of the rules that the configuration last gave a table, or nil if it gave none.
func (h *house) lastConfigured(ctx context.Context, t TableConfig) ([]byte, error) {
	rules, err := h.archive.LastRulesBy(ctx, t.ID, configAuthor)
	if err != nil || rules == nil {
		return nil, err
	}
	return digestOf(rules.Message, t.wayIn(rules))
}

// wayIn is the way of some stored rules, if the entry has a way of its own and the rules are of its game.
func (t TableConfig) wayIn(rules *table.Rules) advice.Way {
	if t.Way == nil {
		return nil
	}
	way, err := family.StoredWays(rules.Message.GetWay())(advice.GameOf(t.Way), rules.Options["way"])
	if err != nil {
		return nil
	}
	return way
}

// withStoredWay gives an entry whose way has not changed the bytes that the table has for it.
// Another version of Go may compress the way otherwise, and the house log would take that for a new way.
func (h *house) withStoredWay(ctx context.Context, t TableConfig) (TableConfig, error) {
	if t.Way == nil {
		return t, nil
	}
	rules, err := h.archive.LastRulesBy(ctx, t.ID, configAuthor)
	if err != nil || rules == nil {
		return t, err
	}
	if stored := t.wayIn(rules); stored != nil && advice.Digest(stored) == advice.Digest(t.Way) {
		t.Way = stored
	}
	return t, nil
}
