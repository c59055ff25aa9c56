//go:build long

package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/paigow/paigow/dealer/internal/pgtest"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// SQLite can start its log again only at a moment when no reader is in it, and here one always is.
func TestLongTheWriteAheadLogStaysBoundedUnderReaders(t *testing.T) {
	t.Parallel()
	const writers, readers, each = 8, 4, 15 * writesInLog / 8
	d := newSQLite(t)
	s, ctx := d.open(t, Options{}), t.Context()
	s.player("p-1", writers*each)
	var writing atomic.Int32
	writing.Store(writers)
	var largest int64
	must(t, errors.Join(together(writers+readers, func(i int) (err error) {
		for i >= writers && writing.Load() > 0 && err == nil {
			for _, err = range s.Records(ctx, "") {
				time.Sleep(10 * time.Millisecond) // a slow read
				break
			}
		}
		if i >= writers {
			return err
		}
		defer writing.Add(-1)
		table := fmt.Sprint(i)
		err = s.Append(ctx, entry(table, 1))
		for sequence := int64(2); sequence <= each && err == nil; sequence++ {
			err = s.Append(ctx, stake(table, sequence, "p-1", 1))
			log, _ := os.Stat(string(d) + "-wal")
			if i == 0 {
				largest = max(largest, log.Size())
			}
		}
		return err
	})...))
	t.Logf("the log reached %d MB", largest>>20)
	if largest > 200<<20 {
		t.Error("the log grows with the history")
	}
}

func TestLongADealerFrozenInAWriteHoldsNoOtherForGood(t *testing.T) {
	t.Parallel()
	d := database(pgtest.Start(t).Database(t))
	frozen, other := d.open(t, Options{}), d.open(t, Options{})
	frozen.add(entry("t", 1))
	err := frozen.backend.Write(t.Context(), func(ctx context.Context, q Querier) error {
		must(t, exec(ctx, q, `UPDATE tables SET sequence = 2`))
		other.add(entry("t", 2))
		return nil
	})
	other.hasRecent("t", 0, "1 2")
	if err == nil {
		t.Error("the frozen write was committed too")
	}
}

func TestLongADatabaseThatHangsIsDown(t *testing.T) {
	t.Parallel()
	s := database(pgtest.Start(t).Database(t)).open(t, Options{})
	hang, err := s.backend.Readers().Begin()
	must(t, err)
	must(t, exec(t.Context(), hang, `LOCK TABLE tables, settings`))
	for _, err := range together(2, func(i int) error {
		if i == 0 {
			return errorOf(s.Head(t.Context(), "t"))
		}
		return s.Append(t.Context(), entry("t", 1))
	}) {
		refused(t, err, refusal.Unavailable)
	}
	if s.Up() {
		t.Error("the store is up")
	}
	must(t, hang.Rollback())
	s.Probe(t.Context())
	if !s.Up() {
		t.Error("the store did not come back")
	}
}
