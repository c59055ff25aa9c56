package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/paigow/paigow/dealer/internal/houselog"
)

// restoreTime is the setting that says when the store was last restored, in microseconds.
const restoreTime = "restore_time"

// doubtBatch is how many debits are put in doubt in one write.
const doubtBatch = 500

// DoubtDebits puts in doubt each debit that a restored store has as asked or staked, since the wallet may have heard more of it after
// the backup. It must come before any entry that returns a stake. It does nothing unless the store has the mark [Restored].
func (s *Store) DoubtDebits(ctx context.Context) error {
	for {
		// If another dealer that is starting gets to a debit first, this begins again.
		if err := s.doubtDebits(ctx); !errors.Is(err, ErrRepeated) {
			return err
		}
	}
}

func (s *Store) doubtDebits(ctx context.Context) error {
	// With the debits read before the mark, none is from a dealer that has finished the restore and begun to serve.
	debits, err := readAll(ctx, s, scanDebit, selectDebits+`WHERE `+isAskedOrStaked)
	if err != nil {
		return err
	}
	if restored, err := s.Marked(ctx, Restored); err != nil || !restored {
		return err
	}
	// One that has been altered is left to be held.
	debits = slices.DeleteFunc(debits, func(d *Debit) bool { return !s.isOwnDebit(d) })
	slices.SortFunc(debits, func(a, b *Debit) int { return cmp.Compare(a.id, b.id) }) // the order to lock them in
	now := s.Now().UnixMicro()
	for batch := range slices.Chunk(debits, doubtBatch) {
		var script Script
		for _, d := range batch {
			next := d.in(inDoubt)
			next.OwedTime = stamp(now)
			if err := s.moveAndRecord(&script, houselog.WalletDoubt, d, next); err != nil {
				return err
			}
		}
		if err := s.write(ctx, script.Run); err != nil {
			return err
		}
	}
	return s.write(ctx, func(ctx context.Context, q Querier) error { return putSetting(ctx, q, restoreTime, fmt.Sprint(now)) })
}

// RestoreTime is when the store was last restored, or nil.
func (s *Store) RestoreTime(ctx context.Context) (*timestamppb.Timestamp, error) {
	var restored int64
	err := s.read(ctx, func(ctx context.Context, q Querier) (err error) {
		restored, err = numberSetting(ctx, q, restoreTime)
		return err
	})
	return stampIfSet(restored), err
}
