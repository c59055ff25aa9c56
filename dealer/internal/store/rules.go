package store

import (
	"context"
	"database/sql"
	"fmt"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// PutRules stores rules under their digest, once.
func (s *Store) PutRules(ctx context.Context, digest, body []byte) error {
	if _, stored := s.rules.Load(string(digest)); stored {
		return nil
	}
	err := s.write(ctx, func(ctx context.Context, q Querier) error {
		return exec(ctx, q, `INSERT INTO rules (digest, body) VALUES ($1, $2) ON CONFLICT DO NOTHING`, digest, body)
	})
	if err == nil {
		s.rules.Store(string(digest), struct{}{})
	}
	return err
}

// Rules returns the rules that are stored under a digest.
func (s *Store) Rules(ctx context.Context, digest []byte) ([]byte, error) {
	body, err := readFirst(ctx, s, scanValue[[]byte], `SELECT body FROM rules WHERE digest = $1`, digest)
	if err == nil && body == nil {
		err = fmt.Errorf("the rules %x are missing from the store", digest)
	}
	return body, err
}

// PutWay installs a house way, in place of any of the same name.
func (s *Store) PutWay(ctx context.Context, way *pb.Way, source, compiled []byte) error {
	if !IsText(way.GetDescription()) {
		return refusal.Invalid.Errorf("the way's description holds a NUL, or is not UTF-8")
	}
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		return exec(ctx, q, `INSERT INTO ways (name, description, source, compiled) VALUES ($1, $2, $3, $4)
			ON CONFLICT (name) DO UPDATE SET description = excluded.description, source = excluded.source, compiled = excluded.compiled
			WHERE ways.source <> excluded.source OR ways.compiled <> excluded.compiled`,
			way.GetName(), way.GetDescription(), source, compiled)
	})
}

// Way returns an installed way's compiled table, or nil.
func (s *Store) Way(ctx context.Context, name string) ([]byte, error) {
	return readFirst(ctx, s, scanValue[[]byte], `SELECT compiled FROM ways WHERE name = $1`, name)
}

// WaySource returns the file that a way was installed from, or nil.
func (s *Store) WaySource(ctx context.Context, name string) ([]byte, error) {
	return readFirst(ctx, s, scanValue[[]byte], `SELECT source FROM ways WHERE name = $1`, name)
}

// Ways lists the installed ways.
func (s *Store) Ways(ctx context.Context) ([]*pb.Way, error) {
	return readAll(ctx, s, func(rows *sql.Rows) (*pb.Way, error) {
		way := &pb.Way{Installed: true}
		return way, rows.Scan(&way.Name, &way.Description)
	}, `SELECT name, description FROM ways ORDER BY name`)
}
