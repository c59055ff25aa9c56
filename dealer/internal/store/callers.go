package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A Caller is the bearer of a token.
type Caller struct {
	Token *pb.Token
	// Name and Suspended are those of a player's account.
	Name      string
	Suspended bool
}

// callerLife bounds how long a revoked token works at a dealer that missed
// the news. A dealer that has the store to itself misses none, and forgets only to save memory.
func (s *Store) callerLife() time.Duration {
	if s.Shared() {
		return 10 * time.Second
	}
	return 10 * time.Minute
}

// callersKept is well above the connections that a dealer takes by default.
const callersKept = 50_000

// callers remembers who has which token, which saves a read on nearly every call.
// It is emptied whole, when anything changes or when it grows old.
type callers struct {
	mu    sync.Mutex
	known *lru.Cache[[sha256.Size]byte, *Caller]
	until time.Time
	// changes counts the times that anything may have changed.
	changes atomic.Int64
}

func (c *callers) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.known = nil
	c.changes.Add(1)
}

// AccessChanges is a number that rises whenever a token or an account may have changed.
func (s *Store) AccessChanges() int64 { return s.callers.changes.Load() }

// current returns the cache to look in and to add to. What is read before
// a change and added after it goes into a cache that is already dropped.
func (c *callers) current(life time.Duration) *lru.Cache[[sha256.Size]byte, *Caller] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now := time.Now(); c.known == nil || now.After(c.until) {
		c.known = newCache[[sha256.Size]byte, *Caller](callersKept)
		c.until = now.Add(life)
	}
	return c.known
}

// Caller finds the bearer of a secret, or nil. The token may be expired or revoked.
func (s *Store) Caller(ctx context.Context, secret string) (*Caller, error) {
	hash := sha256.Sum256([]byte(secret))
	known := s.callers.current(s.callerLife())
	if caller, found := known.Get(hash); found {
		return caller, nil
	}
	var mac []byte
	scan := func(rows *sql.Rows) (*pb.Token, error) { return scanTokenAnd(rows, &mac) }
	token, err := readFirst(ctx, s, scan, `SELECT `+tokenColumns+`, mac FROM tokens WHERE hash = $1`, hash[:])
	if err != nil || token == nil {
		return nil, err
	}
	if !token.GetRevoked() && !s.vouches(vouchedTokens, mac, vouchedValues(token, hash[:])...) {
		s.log.Error("a token was refused that is not as this dealer issued it; run an audit", "token", token.GetId())
		return nil, nil
	}
	caller := &Caller{Token: token}
	if token.GetAccountId() != "" {
		account, err := s.Account(ctx, token.GetAccountId())
		if err != nil {
			return nil, err
		}
		caller.Name = account.GetName()
		caller.Suspended = account.GetSuspended()
	}
	known.Add(hash, caller)
	return caller, nil
}

// errUnchanged is how a change to access says that there was nothing to do.
var errUnchanged = errors.New("nothing changed")

// changeAccess makes a change that bears on callers.
func (s *Store) changeAccess(ctx context.Context, change Change) error {
	defer s.callers.forget()
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		if err := change(ctx, q); errors.Is(err, errUnchanged) {
			return nil
		} else if err != nil {
			return err
		}
		return s.backend.Announce(ctx, q, accessNews)
	})
}
