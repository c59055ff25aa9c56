package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"math"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

const (
	tokenColumns = `id, role, account_id, label, create_time, expire_time, revoked`
	selectTokens = `SELECT ` + tokenColumns + ` FROM tokens `
)

func scanToken(rows *sql.Rows) (*pb.Token, error) { return scanTokenAnd(rows) }

// scanTokenAnd scans a token's columns, and then more.
func scanTokenAnd(rows *sql.Rows, more ...any) (*pb.Token, error) {
	t := &pb.Token{}
	created := int64(0)
	expires := sql.NullInt64{}
	err := rows.Scan(append([]any{&t.Id, &t.Role, &t.AccountId, &t.Label, &created, &expires, &t.Revoked}, more...)...)
	t.CreateTime = stamp(created)
	if expires.Valid {
		t.ExpireTime = stamp(expires.Int64)
	}
	return t, err
}

// vouchedValues are those that a token's mac covers.
func vouchedValues(t *pb.Token, hash []byte) []any {
	return []any{t.GetId(), hash, int64(t.GetRole()), t.GetAccountId(), t.GetLabel(), micros(t.GetExpireTime())}
}

// CreateToken stores a token, with only the hash of its secret.
func (s *Store) CreateToken(ctx context.Context, token *pb.Token, secret, author string) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		if token.GetRole() == pb.Role_ROLE_PLAYER {
			if _, err := s.lockPlayer(ctx, q, token.GetAccountId()); err != nil {
				return err
			}
		}
		return s.insertToken(ctx, q, token, secret, author)
	})
}

func (s *Store) insertToken(ctx context.Context, q Querier, t *pb.Token, secret, author string) error {
	if err := exec(ctx, q, callOffEndings, t.GetAccountId()); err != nil {
		return err
	}
	hash := sha256.Sum256([]byte(secret))
	expires := sql.NullInt64{Int64: micros(t.GetExpireTime()), Valid: t.GetExpireTime() != nil}
	err := touch(ctx, q, refusal.AlreadyExists.Errorf("the token is already stored"),
		`INSERT INTO tokens (id, hash, role, account_id, label, create_time, expire_time, mac)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING`,
		t.GetId(), hash[:], int64(t.GetRole()), t.GetAccountId(), t.GetLabel(), micros(t.GetCreateTime()), expires,
		s.mac(vouchedTokens, vouchedValues(t, hash[:])...))
	if err != nil {
		return err
	}
	return s.record(ctx, q, houselog.TokenIssued(t, author))
}

// Token returns a token by its id.
func (s *Store) Token(ctx context.Context, id string) (*pb.Token, error) {
	token, err := readFirst(ctx, s, scanToken, selectTokens+`WHERE id = $1`, id)
	if err == nil && token == nil {
		err = refusal.NotFound.Errorf("there is no token with the id %q", id)
	}
	return token, err
}

// Tokens lists tokens, by id or the latest first: one account's if given, and otherwise all, or all players'.
func (s *Store) Tokens(ctx context.Context, accountID string, playersOnly bool, page Page) ([]*pb.Token, string, error) {
	whose := `account_id >= $1`
	if accountID != "" {
		whose = `account_id = $1`
	} else if playersOnly {
		whose = `account_id <> $1`
	}
	return s.tokens(ctx, whose, accountID, page)
}

// StaffTokens lists the tokens that are no player's.
func (s *Store) StaffTokens(ctx context.Context, page Page) ([]*pb.Token, string, error) {
	return s.tokens(ctx, `account_id = $1`, "", page)
}

func (s *Store) tokens(ctx context.Context, whose, accountID string, page Page) ([]*pb.Token, string, error) {
	markOf := func(t *pb.Token) mark { return mark{Time: micros(t.GetCreateTime()), ID: t.GetId()} }
	return paged(page, mark{Time: math.MaxInt64}, markOf, func(after mark, limit int) ([]*pb.Token, error) {
		rest, args := page.byIDOrAge(after, limit, accountID)
		return readAll(ctx, s, scanToken, selectTokens+`WHERE `+whose+` AND `+rest, args...)
	})
}

// RevokeToken stops a token from working.
func (s *Store) RevokeToken(ctx context.Context, id, author string) error {
	return s.changeAccess(ctx, func(ctx context.Context, q Querier) error {
		revoked, err := s.revokeTokens(ctx, q, author, `id = $1`, id)
		if err == nil && revoked == 0 {
			return errUnchanged
		}
		return err
	})
}

// revokeTokens revokes the tokens that meet a condition, and counts them. Each loses its mac, so that it cannot be switched on again.
func (s *Store) revokeTokens(ctx context.Context, q Querier, author, where string, args ...any) (int, error) {
	changes, err := collect(ctx, q, func(rows *sql.Rows) (*houselog.Change, error) {
		var id, account string
		err := rows.Scan(&id, &account)
		return houselog.TokenRevoked(id, account, author, s.Now()), err
	}, `UPDATE tokens SET revoked = TRUE, mac = NULL WHERE NOT revoked AND `+where+` RETURNING id, account_id`, args...)
	if err != nil {
		return 0, err
	}
	return len(changes), s.record(ctx, q, changes...)
}

// RevokeAll revokes every token that still works, and every launch.
func (s *Store) RevokeAll(ctx context.Context, author string) error {
	const batch = `id IN (SELECT id FROM tokens WHERE NOT revoked AND (expire_time IS NULL OR expire_time > $1) LIMIT 2000)`
	for revoked := 1; revoked > 0; {
		err := s.changeAccess(ctx, func(ctx context.Context, q Querier) (err error) {
			if revoked, err = s.revokeTokens(ctx, q, author, batch, s.Now().UnixMicro()); err != nil {
				return err
			}
			return exec(ctx, q, `DELETE FROM launches`)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// HasToken reports whether an account has a token that still works.
func (s *Store) HasToken(ctx context.Context, accountID string) (bool, error) {
	id, err := readFirst(ctx, s, scanValue[string],
		`SELECT id FROM tokens WHERE account_id = $1 AND NOT revoked AND (expire_time IS NULL OR expire_time > $2) LIMIT 1`,
		accountID, s.Now().UnixMicro())
	return id != "", err
}

// HasOperator reports whether any operator's token still works.
func (s *Store) HasOperator(ctx context.Context) (bool, error) {
	id, err := readFirst(ctx, s, scanValue[string], `SELECT id FROM tokens
		WHERE account_id = '' AND role = $1 AND NOT revoked AND (expire_time IS NULL OR expire_time > $2) LIMIT 1`,
		int64(pb.Role_ROLE_OPERATOR), s.Now().UnixMicro())
	return id != "", err
}
