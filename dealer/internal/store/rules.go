package store

import (
	"context"
	"crypto/sha256"
	"fmt"
)

// digestsKept is how many rules the store remembers having stored. One that it forgets costs a write that changes nothing.
const digestsKept = 4096

// PutRules stores rules under their digest, once.
func (s *Store) PutRules(ctx context.Context, digest, body []byte) error {
	if s.rules.Contains(string(digest)) {
		return nil
	}
	err := s.write(ctx, func(ctx context.Context, q Querier) error {
		return exec(ctx, q, `INSERT INTO rules (digest, body) VALUES ($1, $2) ON CONFLICT DO NOTHING`, digest, body)
	})
	if err == nil {
		s.rules.Add(string(digest), struct{}{})
	}
	return err
}

// Rules returns the rules that are stored under a digest.
func (s *Store) Rules(ctx context.Context, digest []byte) ([]byte, error) {
	body, err := readFirst(ctx, s, scanValue[[]byte], `SELECT body FROM rules WHERE digest = $1`, digest)
	if sum := sha256.Sum256(body); err == nil && string(sum[:]) != string(digest) {
		err = fmt.Errorf("the rules %x are missing from the store, or have been altered; run an audit", digest)
	}
	return body, err
}
