package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"

	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/secret"
)

// A Request is a call that must take effect once, however often it is sent.
type Request struct {
	scope, id string
	hash      []byte
	// stored is the hash as it is stored.
	stored []byte
}

// A Repeatable is a request message with an id.
type Repeatable interface {
	proto.Message
	GetRequestId() string
}

const maxRequestID = 128

func checkRequestID(id string) error {
	if id == "" || len(id) > maxRequestID {
		return refusal.Invalid.Errorf("request_id must be 1 to %d characters, and new for each request", maxRequestID)
	}
	return nil
}

// NewRequest identifies a call within a scope, which is an account.
func NewRequest(scope string, message Repeatable) (*Request, error) {
	id := message.GetRequestId()
	if err := checkRequestID(id); err != nil {
		return nil, err
	}
	content, err := proto.MarshalOptions{Deterministic: true}.MarshalAppend([]byte(proto.MessageName(message)), message)
	hash := sha256.Sum256(content)
	return &Request{scope: scope, id: id, hash: hash[:hashSize], stored: hash[:hashSize]}, err
}

const hashSize = 16

// ID is the request's id, or nothing if there is no request.
func (r *Request) ID() string {
	if r == nil {
		return ""
	}
	return r.id
}

// Hide has a request stored by a keyed hash, followed by the key's tag. A move can be one of so few that a plain hash would tell which.
func (r *Request) Hide(key secret.Key) { r.stored = append(key.Hash(r.hash)[:hashSize], key.Tag()...) }

// mayBe reports whether a stored hash may be this request's.
func (r *Request) mayBe(stored []byte) bool {
	// One that an earlier key hid cannot be compared. It was a move, and the answer to a repeated move is only the view.
	if len(stored) > hashSize && len(r.stored) > hashSize && !bytes.Equal(stored[hashSize:], r.stored[hashSize:]) {
		return true
	}
	// Formats 1 and 2 hid no request.
	return bytes.Equal(stored, r.stored) || bytes.Equal(stored, r.hash)
}

// remember stores a request, if there is one, with the entry or transfer that it makes.
func (s *Script) remember(r *Request, tableID string, sequence int64) {
	if r != nil {
		s.request = r.scope + " " + r.id
		s.must(failWith(ErrRepeated),
			`INSERT INTO requests (scope, id, hash, table_id, sequence) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
			r.scope, r.id, r.stored, tableID, sequence)
	}
}

// Done returns the number of the entry or transfer that a request made, or 0
// if it has made none. It refuses an id that was used with other content.
func (s *Store) Done(ctx context.Context, r *Request) (int64, error) {
	_, sequence, err := s.done(ctx, r)
	return sequence, err
}

// DoneAt is [Store.Done] for the table at which a request made an entry.
func (s *Store) DoneAt(ctx context.Context, r *Request) (string, error) {
	tableID, _, err := s.done(ctx, r)
	return tableID, err
}

func (s *Store) done(ctx context.Context, r *Request) (tableID string, sequence int64, err error) {
	if r == nil {
		return "", 0, nil
	}
	var hash []byte
	sequence, err = readFirst(ctx, s, func(rows *sql.Rows) (sequence int64, err error) {
		err = rows.Scan(&tableID, &sequence, &hash)
		return sequence, err
	}, `SELECT table_id, sequence, hash FROM requests WHERE scope = $1 AND id = $2`, r.scope, r.id)
	if sequence != 0 && !r.mayBe(hash) {
		return "", 0, Reused(r.id)
	}
	return tableID, sequence, err
}

// Reused is the refusal of a request id that was used with other content.
func Reused(id string) error {
	return refusal.RequestIDReused.Errorf("request id %q was already used for a different request", id)
}
