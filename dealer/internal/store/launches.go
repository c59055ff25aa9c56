package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// A Launch is what a code is good for.
type Launch struct {
	AccountID, TableID, ReturnURL string
	Expires                       time.Time
}

// CreateLaunch stores a launch, with only the hash of its code, for the account that has an external id.
// If there is none it opens the one given.
func (s *Store) CreateLaunch(ctx context.Context, fresh *pb.Account, launch Launch, code string) (account *pb.Account, err error) {
	hash := sha256.Sum256([]byte(code))
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		if err := insertAccount(ctx, q, nil, fresh); err != nil {
			return err
		}
		if account, err = first(ctx, q, scanAccount, selectAccounts+`WHERE external_id = $1`, fresh.GetExternalId()); err != nil {
			return err
		}
		if account.GetSuspended() {
			return refusal.AccountSuspended.Errorf("the account with the external id %q is suspended", account.GetExternalId())
		}
		var script Script
		script.add(`INSERT INTO launches (hash, account_id, table_id, return_url, expire_time) VALUES ($1, $2, $3, $4, $5)`,
			hash[:], account.GetId(), launch.TableID, launch.ReturnURL, launch.Expires.UnixMicro())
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
	launch, err = readFirst(ctx, s, func(rows *sql.Rows) (l Launch, err error) {
		err = rows.Scan(&l.AccountID, &l.TableID, &l.ReturnURL)
		return l, err
	}, `SELECT account_id, table_id, return_url`+byCode, hash[:], now.UnixMicro())
	if err != nil || launch.AccountID == "" {
		return launch, cmp.Or(err, errNoLaunch)
	}
	token.AccountId = launch.AccountID
	var revoked int64
	err = s.write(ctx, func(ctx context.Context, q Querier) (err error) {
		if err := touch(ctx, q, errNoLaunch, `DELETE`+byCode, hash[:], now.UnixMicro()); err != nil {
			return err
		}
		if revoked, err = replaceToken(ctx, q, token, secret); err != nil || revoked == 0 {
			return err
		}
		return s.backend.Announce(ctx, q, accessNews)
	})
	// A first launch changes nobody's access, so a crowd of them leaves the callers remembered.
	if revoked > 0 {
		s.callers.forget()
	}
	return launch, err
}

// replaceToken stores a token, and revokes those of its account that have its label and still work.
func replaceToken(ctx context.Context, q Querier, token *pb.Token, secret string) (revoked int64, err error) {
	// Of two at once, the lock has the second see the first.
	if err := exec(ctx, q, `UPDATE accounts SET balance = balance WHERE id = $1`, token.GetAccountId()); err != nil {
		return 0, err
	}
	revoked, err = count(ctx, q, `UPDATE tokens SET revoked = TRUE WHERE account_id = $1 AND label = $2 AND NOT revoked AND expire_time > $3`,
		token.GetAccountId(), token.GetLabel(), micros(token.GetCreateTime()))
	if err != nil {
		return 0, err
	}
	return revoked, insertToken(ctx, q, token, secret)
}
