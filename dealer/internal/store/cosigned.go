package store

import (
	"context"

	"github.com/paigow/paigow/dealer/internal/houselog"
)

// Among the signed notes, each witness has the latest checkpoint that it cosigned.
const (
	cosignedPrefix = "cosigned "
	selectCosigned = `SELECT note FROM signed_notes WHERE name LIKE '` + cosignedPrefix + `%' ORDER BY name`
)

// PutCosigned stores a checkpoint that a witness has cosigned, unless another dealer has stored a later one.
func (s *Store) PutCosigned(ctx context.Context, witness, cosigned string) error {
	name := cosignedPrefix + witness
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		stored, err := first(ctx, q, scanValue[string], `INSERT INTO signed_notes (name, note) VALUES ($1, $2)
			ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING note`, name, []byte(cosigned))
		if err != nil {
			return err
		}
		// A stored checkpoint that cannot be read has no origin, and so is replaced.
		old, _ := houselog.ReadCheckpoint(stored)
		next, _ := houselog.ReadCheckpoint(cosigned)
		if old.Origin == next.Origin && old.Size > next.Size {
			return nil
		}
		return exec(ctx, q, `UPDATE signed_notes SET note = $2 WHERE name = $1`, name, []byte(cosigned))
	})
}

// Cosigned returns the latest checkpoint that each witness has cosigned.
func (s *Store) Cosigned(ctx context.Context) ([]string, error) {
	return readAll(ctx, s, scanValue[string], selectCosigned)
}
