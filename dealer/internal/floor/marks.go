package floor

import (
	"bytes"
	"context"
	"errors"

	"golang.org/x/mod/sumdb/tlog"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/secret"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// Each commit stores the table's mark, which the key vouches for. A table is loaded only if its entries are those
// that the mark covers, so the dealer never plays on from a round that somebody else has edited, and so never signs one.

var errAltered = errors.New("its round in progress is not as the dealer stored it; run an audit, and then restore")

// cover adds to the table's digest an entry that it has just applied.
func (l *live) cover(stored store.Entry, step table.Step) {
	if step.Entry.GetOpened() != nil {
		l.digest = nil
	}
	l.digest = houselog.Chain(l.digest, houselog.EntryDigest(stored.Body, stored.Encrypted, step.Beside))
}

// checkMark holds the entries that have just been read to the table's mark.
func (l *live) checkMark(ctx context.Context, mark *pb.TableMark) error {
	if mark.GetSequence() == l.state.Sequence() && bytes.Equal(mark.GetDigest(), l.digest) {
		l.rounds = mark.GetRounds()
		l.root = mark.GetRoot()
		return nil
	}
	if !l.restoring && !l.trusting {
		return errAltered
	}
	if err := l.loadTree(ctx); err != nil {
		return err
	}
	l.noteTree()
	return nil
}

// loadTree reads the log of the rounds before this one, unless it is in memory.
func (l *live) loadTree(ctx context.Context) (err error) {
	if rounds := l.state.Place() - 1; l.tree.Size() != rounds {
		l.tree, err = roundlog.Load(rounds, func(place int64) ([]byte, error) {
			return l.floor.Store.Hashes(ctx, l.id, l.state.Numbering().Round(place))
		})
	}
	return err
}

func (l *live) noteTree() tlog.Hash {
	root := l.tree.Root()
	l.rounds, l.root = l.tree.Size(), root[:]
	return root
}

// checkTree keeps the dealer from signing a log whose earlier rounds have been rewritten.
func (l *live) checkTree() error {
	if root := l.tree.Root(); l.tree.Size() != l.rounds || l.rounds > 0 && !bytes.Equal(root[:], l.root) {
		return errors.New("the table's log of rounds is not as the dealer signed it; run an audit, and then restore")
	}
	return nil
}

// mark is where the table stands.
func (l *live) mark() *pb.TableMark {
	return &pb.TableMark{
		TableId: l.id, Sequence: l.state.Sequence(), Time: l.state.Time().UnixNano(), Digest: l.digest, Rounds: l.rounds, Root: l.root,
	}
}

// Adopt encrypts what formats 1 and 2 left in the clear of the rounds in progress, and gives each table its first mark.
func (f *Floor) Adopt(ctx context.Context) error {
	return f.eachTable(ctx, func(l *live) error {
		if err := f.Store.EncryptSeed(ctx, l.id, f.encryptSeed); err != nil {
			return err
		}
		l.trusting = true
		defer func() { l.trusting = false }()
		if err := l.load(ctx); err != nil {
			return err
		}
		// Another dealer that is starting may have marked it first.
		if err := l.encryptAgain(ctx, f, f.Store.MarkFirst); !errors.Is(err, store.ErrBehind) {
			return err
		}
		return nil
	})
}

// EncryptAgain moves the secrets of the rounds in progress from this floor's key to another's.
func (f *Floor) EncryptAgain(ctx context.Context, under *Floor) error {
	return f.eachTable(ctx, func(l *live) error {
		switch err := l.load(ctx); {
		case errors.Is(err, secret.ErrOtherKey):
			return nil // an attempt that was cut short has done this one
		case err != nil:
			return err
		}
		return l.encryptAgain(ctx, under, under.Store.MarkAgain)
	})
}

// encryptAgain stores the round in progress with its secrets under a floor's key, and marks the table.
func (l *live) encryptAgain(ctx context.Context, under *Floor, write func(context.Context, *pb.TableMark, []store.Entry) error) error {
	opening := store.Entry{Sequence: l.state.Opened(), Body: l.bodies[0]}
	opening.Encrypted = under.encryptSeed(l.seed[:], opening.Body)
	l.cover(opening, l.steps[0])

	entries, state := []store.Entry{opening}, l.opened()
	for i, step := range l.steps[1:] {
		entry, err := state.Apply(step)
		if err != nil {
			return err
		}
		stored, err := under.encryptMove(store.Entry{Sequence: entry.GetSequence(), Body: l.bodies[i+1]}, state.Shown(entry))
		if err != nil {
			return err
		}
		l.cover(stored, step)
		if stored.Encrypted != nil {
			entries = append(entries, stored)
		}
	}
	return write(ctx, l.mark(), entries)
}
