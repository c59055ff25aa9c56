package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// A Launch is what a code is good for.
type Launch struct {
	AccountID, TableID, ReturnURL string
	// Author made the launch, and so is the author of its token.
	Author  string
	Expires time.Time
}

func (l Launch) vouchedValues(hash []byte) []any {
	return []any{hash, l.AccountID, l.TableID, l.ReturnURL, l.Author, l.Expires.UnixMicro()}
}

// CreateLaunch stores a launch, with only the hash of its code, for the account that has an external id.
// If there is none it opens the one given.
func (s *Store) CreateLaunch(ctx context.Context, fresh *pb.Account, launch Launch, code string) (account *pb.Account, err error) {
	hash := sha256.Sum256([]byte(code))
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		if _, err := s.openAccount(ctx, q, fresh, launch.Author); err != nil {
			return err
		}
		if account, err = s.trustedAccount(ctx, q, "external_id", fresh.GetExternalId()); err != nil {
			return err
		}
		if account == nil {
			return refusal.Busy(refusal.Shortly, "the player's account was erased just now; launch them again")
		}
		if account.GetSuspended() {
			return refusal.AccountSuspended.Errorf("the account with the external id %q is suspended", account.GetExternalId())
		}
		var script Script
		launch.AccountID = account.GetId()
		values := launch.vouchedValues(hash[:])
		script.add(`INSERT INTO launches (hash, account_id, table_id, return_url, author, expire_time, mac)
			VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			append(values, s.mac(vouchedLaunches, values...))...)
		c := houselog.OfAccount(houselog.LaunchCreate, account.GetId(), launch.Author, s.Now())
		c.TableId = launch.TableID
		if err := s.addChanges(&script, c); err != nil {
			return err
		}
		// Each launch clears away one that was never redeemed, so they cannot pile up.
		script.add(`DELETE FROM launches WHERE hash IN (SELECT hash FROM launches WHERE expire_time < $1 LIMIT 1)`, s.Now().UnixMicro())
		return script.Run(ctx, q)
	})
	return account, err
}

var errNoLaunch = refusal.TokenInvalid.Errorf("this link has been used or has expired; open the game again from the site")

// RedeemLaunch uses a code up, and stores a token for its account in place of any that have the same label.
func (s *Store) RedeemLaunch(ctx context.Context, code string, token *pb.Token, secret string) (launch Launch, err error) {
	const byCode = ` FROM launches WHERE hash = $1 AND expire_time > $2`
	hash, now := sha256.Sum256([]byte(code)), s.Now()
	// Anyone may call this, so a wrong code must not reach the writer.
	var mac []byte
	launch, err = readFirst(ctx, s, func(rows *sql.Rows) (l Launch, err error) {
		var expires int64
		err = rows.Scan(&l.AccountID, &l.TableID, &l.ReturnURL, &l.Author, &expires, &mac)
		l.Expires = time.UnixMicro(expires)
		return l, err
	}, `SELECT account_id, table_id, return_url, author, expire_time, mac`+byCode, hash[:], now.UnixMicro())
	if err != nil {
		return Launch{}, err
	}
	if !s.vouches(vouchedLaunches, mac, launch.vouchedValues(hash[:])...) {
		return Launch{}, errNoLaunch
	}
	token.AccountId = launch.AccountID
	var revoked int
	err = s.write(ctx, func(ctx context.Context, q Querier) (err error) {
		// If two launches are redeemed at once, the lock makes the second see the first one's token.
		if _, err := s.lockPlayer(ctx, q, launch.AccountID); err != nil {
			return err
		}
		if err := touch(ctx, q, errNoLaunch, `DELETE`+byCode, hash[:], now.UnixMicro()); err != nil {
			return err
		}
		if revoked, err = s.replaceToken(ctx, q, token, secret, launch.Author); err != nil || revoked == 0 {
			return err
		}
		return s.backend.Announce(ctx, q, accessNews)
	})
	// A first launch revokes no token, so it need not empty the cache of callers.
	if revoked > 0 {
		s.callers.forget()
	}
	return launch, err
}

// replaceToken stores a token, and revokes those of its account that have its label and still work.
func (s *Store) replaceToken(ctx context.Context, q Querier, token *pb.Token, secret, author string) (revoked int, err error) {
	revoked, err = s.revokeTokens(ctx, q, author, `account_id = $1 AND label = $2 AND expire_time > $3`,
		token.GetAccountId(), token.GetLabel(), micros(token.GetCreateTime()))
	if err != nil {
		return 0, err
	}
	return revoked, s.insertToken(ctx, q, token, secret, author)
}
