package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/roundlog"
)

// houseLog is the house log's tree, as far as this dealer has checked it. Any dealer may add to the tree, one batch
// at a time. It adds only records that the key signed, and only to a tree that the key signed.
type houseLog struct {
	// mu is held while a batch is signed.
	mu         sync.Mutex
	signers    roundlog.Verifier
	checkpoint houselog.Checkpoint
	tree       roundlog.Tree
	// signed is the checkpoint as it is stored.
	signed atomic.Pointer[string]
	marks  waitingMarks
}

// checkpointNote names the house log's checkpoint among the signed notes.
const checkpointNote = "house_checkpoint"

const selectNote = `SELECT note FROM signed_notes WHERE name = $1`

// ErrLogAltered says that the house log is not as the dealer signed it, so nothing more can be added to its tree.
var ErrLogAltered = fmt.Errorf("%w: the house log has been altered; run an audit", errDamaged)

// HouseCheckpoint returns the house log's latest signed checkpoint, or nothing if the log has not begun.
func (s *Store) HouseCheckpoint(ctx context.Context) (signed string, err error) {
	return readFirst(ctx, s, scanValue[string], selectNote, checkpointNote)
}

// KnownCheckpoint is the latest checkpoint that this dealer has signed or checked, whatever the database now says.
func (s *Store) KnownCheckpoint() string {
	if signed := s.houseLog.signed.Load(); signed != nil {
		return *signed
	}
	return ""
}

// SignLog adds the changes that are waiting to the house log's tree, and signs its checkpoint.
func (s *Store) SignLog(ctx context.Context) error {
	s.houseLog.mu.Lock()
	defer s.houseLog.mu.Unlock()
	return s.signWaiting(ctx)
}

// signBatch is how many changes are added to the tree in one transaction.
const signBatch = 200

type waitingChange struct {
	id        int64
	body      []byte
	signature string
}

func scanWaiting(rows *sql.Rows) (w waitingChange, err error) {
	err = rows.Scan(&w.id, &w.body, &w.signature)
	return w, err
}

func (s *Store) signWaiting(ctx context.Context) error {
	for after := int64(0); ; {
		// The checkpoint is read first, so the changes that are read were not in its tree.
		if err := s.followLog(ctx); err != nil {
			return err
		}
		waiting, err := readAll(ctx, s, scanWaiting,
			`SELECT id, body, COALESCE(signature, '') FROM changes WHERE number IS NULL AND id > $1 ORDER BY id LIMIT $2`, after, signBatch)
		if err != nil || len(waiting) == 0 {
			return err
		}
		switch err := s.addToTree(ctx, waiting); {
		case errors.Is(err, ErrBehind): // another dealer got in first
		case err != nil || len(waiting) < signBatch:
			return err
		default:
			// Skip ahead only past a batch in which every change is forged. Otherwise a change that commits late could be missed.
			if !s.anySigned(waiting) {
				after = waiting[len(waiting)-1].id
			}
		}
	}
}

func (s *Store) anySigned(waiting []waitingChange) bool {
	for _, w := range waiting {
		if houselog.IsSigned(s.houseLog.signers, w.body, w.signature) {
			return true
		}
	}
	return false
}

// addToTree numbers the changes that the key signed. Any other is left for an audit to report.
func (s *Store) addToTree(ctx context.Context, waiting []waitingChange) error {
	var script Script
	tree := s.houseLog.tree
	for _, w := range waiting {
		if houselog.IsSigned(s.houseLog.signers, w.body, w.signature) {
			hashes := tree.Append(tlog.RecordHash(w.body))
			script.must(failWith(ErrBehind),
				`UPDATE changes SET number = $1, hashes = $2, signature = NULL WHERE id = $3 AND number IS NULL`,
				tree.Size(), hashes, w.id)
		}
	}
	if len(script.statements) == 0 {
		return nil
	}
	return s.putCheckpoint(ctx, s.houseLog.checkpoint.Origin, tree, script.Run)
}

// putCheckpoint signs a tree and stores its checkpoint with a change, unless another dealer has stored one first.
func (s *Store) putCheckpoint(ctx context.Context, origin string, tree roundlog.Tree, with Change) error {
	checkpoint := houselog.Checkpoint{Origin: origin, Size: tree.Size(), Root: tree.Root()}
	signed, err := s.keys.Signing.SignText(checkpoint.Text())
	if err != nil {
		return err
	}
	var script Script
	script.must(failWith(ErrBehind), `UPDATE signed_notes SET note = $1 WHERE name = $2 AND note = $3`,
		[]byte(signed), checkpointNote, []byte(s.KnownCheckpoint()))
	if err := s.write(ctx, inOrder(script.Run, with)); err != nil {
		return err
	}
	s.houseLog.know(signed, checkpoint, tree)
	return nil
}

func (l *houseLog) know(signed string, checkpoint houselog.Checkpoint, tree roundlog.Tree) {
	l.checkpoint, l.tree = checkpoint, tree
	l.signed.Store(&signed)
}

// followLog reads the stored checkpoint. If it lacks changes that this dealer knew of, that loss is recorded in the log.
func (s *Store) followLog(ctx context.Context) error {
	l, known := &s.houseLog, s.KnownCheckpoint()
	signed, err := s.HouseCheckpoint(ctx)
	if err != nil || signed == known && signed != "" {
		return err
	}
	checkpoint, err := houselog.OpenCheckpoint(l.signers, signed)
	if err != nil {
		return ErrLogAltered
	}
	tree, err := roundlog.Load(checkpoint.Size, s.changeHashes(ctx))
	if err != nil {
		return err
	}
	if tree.Root() != checkpoint.Root {
		return ErrLogAltered
	}
	if known != "" {
		if err := s.noteAnyLoss(ctx, checkpoint); err != nil {
			return err
		}
	}
	l.know(signed, checkpoint, tree)
	return nil
}

func (s *Store) noteAnyLoss(ctx context.Context, stored houselog.Checkpoint) error {
	known := s.houseLog.checkpoint
	if follows, err := s.Follows(ctx, stored, known); err != nil || follows {
		return err
	}
	s.log.Error("the store has gone back to an earlier state while in use; stop the dealers, and run `paigow restore`",
		"changes", stored.Size, "had", known.Size)
	c := houselog.New(houselog.LogCutShort, stored.Origin, houselog.ByDealer, s.Now())
	c.Before = houselog.Values{"changes": strconv.FormatInt(known.Size, 10), "checkpoint": s.KnownCheckpoint()}
	c.After = houselog.Values{"changes": strconv.FormatInt(stored.Size, 10)}
	return s.Record(ctx, c)
}

// Follows reports whether the store's checkpoint has all of an earlier one's changes, or is from a restore made since.
func (s *Store) Follows(ctx context.Context, stored, earlier houselog.Checkpoint) (bool, error) {
	switch {
	case stored.Origin != earlier.Origin:
		return stored.Origin > earlier.Origin, nil
	case stored.Size < earlier.Size:
		return false, nil
	case earlier.Size == 0:
		return true, nil
	}
	proof, err := s.ProveLog(ctx, stored.Size, earlier.Size)
	if err != nil {
		return false, err
	}
	return tlog.CheckTree(proof, stored.Size, stored.Root, earlier.Size, earlier.Root) == nil, nil
}

// ProveLog proves that the house log's tree of one size begins with that of an earlier one, which is not 0.
func (s *Store) ProveLog(ctx context.Context, size, earlier int64) (tlog.TreeProof, error) {
	return tlog.ProveTree(size, earlier, s.changeHashes(ctx))
}

func (s *Store) changeHashes(ctx context.Context) roundlog.Sealed {
	return func(number int64) ([]byte, error) {
		hashes, err := readFirst(ctx, s, scanValue[[]byte], `SELECT hashes FROM changes WHERE number = $1`, number)
		if err == nil && len(hashes) < tlog.HashSize {
			err = ErrLogAltered
		}
		return hashes, err
	}
}

// StartOriginAgain gives a restored store's log a new name, since the old one's lost changes may have been seen.
// The change that says so gains the old origin and its last checkpoint.
func (s *Store) StartOriginAgain(ctx context.Context, restore *houselog.Change) error {
	l := &s.houseLog
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := s.signWaiting(ctx); err != nil {
		return err
	}
	origin := houselog.NewOrigin(s.Now())
	restore.Before = houselog.Values{"origin": l.checkpoint.Origin, "checkpoint": s.KnownCheckpoint()}
	restore.After["origin"] = origin
	err := s.putCheckpoint(ctx, origin, l.tree, func(ctx context.Context, q Querier) error { return s.record(ctx, q, restore) })
	if err != nil {
		return err
	}
	return s.signWaiting(ctx)
}
