package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/secret"
)

// A store changes its key in two steps. The first names the new key, and leaves a note signed by it that says which it
// replaces. The second has the new key vouch for all that the old one did, and removes the note. Only the note makes
// the dealer trust another key, and nobody without the new one can write it.
const (
	replacedNote = "replaced_key"
	replacedText = "paigow/replaces\n"
)

// ReplaceKey gives the store a new key, and keeps its present one among the earlier.
func (s *Store) ReplaceKey(ctx context.Context, key roundlog.Key) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		identity, err := readIdentity(ctx, q)
		if err != nil || identity.PublicKey == key.Public {
			return err
		}
		// A replacement that was cut short has not yet taken over from the key before that.
		unfinished, err := replacedBy(ctx, q, identity.PublicKey)
		if err != nil {
			return err
		}
		note, err := key.SignText(replacedText + strings.TrimSpace(unfinished+" "+identity.PublicKey) + "\n")
		if err != nil {
			return err
		}
		earlier := strings.Join(append(identity.EarlierKeys, identity.PublicKey), " ")
		if err := putSetting(ctx, q, "earlier_keys", earlier); err != nil {
			return err
		}
		if err := putSetting(ctx, q, "public_key", key.Public); err != nil {
			return err
		}
		return exec(ctx, q, `INSERT INTO signed_notes (name, note) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET note = excluded.note`,
			replacedNote, []byte(note))
	})
}

// ReplacedKey is the public key that the store is changing from, or nothing.
func (s *Store) ReplacedKey(ctx context.Context) (replaced string, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		replaced, err = replacedBy(ctx, q, s.keys.Signing.Public)
		return err
	})
	return replaced, err
}

// replacedBy reads the note, if a key signed it.
func replacedBy(ctx context.Context, q Querier, publicKey string) (string, error) {
	note, err := first(ctx, q, scanValue[string], selectNote, replacedNote)
	if err != nil || note == "" {
		return "", err
	}
	key, err := roundlog.NewVerifier(publicKey)
	if err != nil {
		return "", fmt.Errorf("%w: %w", errDamaged, err)
	}
	text, err := key.OpenText(note)
	replaced, isNote := strings.CutPrefix(text, replacedText)
	if err != nil || !isNote {
		return "", nil
	}
	return strings.TrimSpace(replaced), nil
}

// Revouch has the store's key vouch for the rows that an earlier one did.
// If the earlier key is lost, it is nil, and the rows are taken on trust.
func (s *Store) Revouch(ctx context.Context, earlier *secret.Key) error {
	return s.vouchAll(ctx, earlier, inOrder())
}

// FinishReplacingKey signs the house log with the new key, and says there which key it replaced, and why.
func (s *Store) FinishReplacingKey(ctx context.Context, replaced, reason string) error {
	l := &s.houseLog
	l.mu.Lock()
	defer l.mu.Unlock()
	own := l.signers
	defer func() { l.signers = own }()
	var err error
	if l.signers, err = roundlog.NewVerifier(replaced + " " + s.keys.Signing.Public); err != nil {
		return err
	}

	c := houselog.New(houselog.KeyReplace, "signing key", houselog.ByCommandLine, s.Now())
	c.Before = houselog.Values{"key": replaced}
	c.After = houselog.Values{"key": s.keys.Signing.Public, "reason": reason}
	finish := func(ctx context.Context, q Querier) error {
		if err := s.record(ctx, q, c); err != nil {
			return err
		}
		return exec(ctx, q, `DELETE FROM signed_notes WHERE name = $1`, replacedNote)
	}
	switch err := s.signWaiting(ctx); {
	case errors.Is(err, ErrLogAltered):
		// The new key does not sign what was altered, so an audit still reports it.
		return s.write(ctx, finish)
	case err != nil:
		return err
	default:
		return s.putCheckpoint(ctx, l.checkpoint.Origin, l.tree, finish)
	}
}

// dealersLock is an advisory lock that each dealer of a PostgreSQL store shares, on the connection that it listens on.
const dealersLock = "1885432167"

// Dealers counts the dealers that are serving a shared store.
func (s *Store) Dealers(ctx context.Context) (int64, error) {
	if !s.Shared() {
		return 0, nil
	}
	return readFirst(ctx, s, scanValue[int64],
		`SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND classid = 0 AND objid = `+dealersLock+`
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`)
}
