package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/phrase"
)

// A Launch is what a code is good for.
type Launch struct {
	AccountID, TableID, ReturnURL, Language string
	RealityCheckMinutes                     int32
	// Author made the launch, and so is the author of its token.
	Author  string
	Expires time.Time
}

// launchColumns are those that its mac covers, after its hash.
const launchColumns = `account_id, table_id, return_url, language, reality_check_minutes, author, expire_time`

func (l Launch) vouchedValues(hash []byte) []any {
	return []any{hash, l.AccountID, l.TableID, l.ReturnURL, l.Language, int64(l.RealityCheckMinutes), l.Author, l.Expires.UnixMicro()}
}

// These say why a launch no longer works.
const (
	launchUsed    = "used"
	launchEnded   = "ended"
	launchExpired = "expired"
)

// spendLaunches is followed by a condition. They lose their macs, so that they cannot be made to work again.
const spendLaunches = `UPDATE launches SET spent = $1, mac = NULL WHERE spent = '' AND `

// launchesKept is how long a link that no longer works can still lead back to its site.
const launchesKept = 7 * 24 * time.Hour

// CreateLaunch stores a launch, with only the hash of its code, for the account that a person has in a new account's book.
// If they have none it opens that one, which for a demo starts with some play money.
func (s *Store) CreateLaunch(
	ctx context.Context, fresh *pb.Account, playMoney int64, launch Launch, code string,
) (account *pb.Account, err error) {
	hash := sha256.Sum256([]byte(code))
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		var opened bool
		if account, opened, err = s.findOrOpen(ctx, q, fresh, launch.Author); err != nil {
			return err
		}
		if account.GetSuspended() {
			return refusal.AccountSuspended.Errorf("the account with the external id %q is suspended", account.GetExternalId())
		}
		if opened && playMoney > 0 {
			if err := s.startDemo(ctx, q, account, playMoney); err != nil {
				return err
			}
		}
		var script Script
		launch.AccountID = account.GetId()
		values := launch.vouchedValues(hash[:])
		script.add(`INSERT INTO launches (hash, `+launchColumns+`, mac) VALUES (`+places(1, len(values)+1)+`)`,
			append(values, s.mac(vouchedLaunches, values...))...)
		c := houselog.OfAccount(houselog.LaunchCreate, account.GetId(), launch.Author, s.Now())
		c.TableId = launch.TableID
		if err := s.addChanges(&script, c); err != nil {
			return err
		}
		// Each launch clears away an old one, so they cannot pile up.
		script.add(`DELETE FROM launches WHERE hash IN (SELECT hash FROM launches WHERE expire_time < $1 LIMIT 1)`,
			s.Now().Add(-launchesKept).UnixMicro())
		return script.Run(ctx, q)
	})
	return account, err
}

func (s *Store) startDemo(ctx context.Context, q Querier, account *pb.Account, playMoney int64) error {
	var script Script
	book := ledger.BookOf(account.GetId())
	script.openHouseAccount(book.Cashier(), book, s.Now())
	if err := script.Run(ctx, q); err != nil {
		return err
	}
	account.BalanceCents = playMoney
	return s.insertTransfer(ctx, q, &pb.Transfer{
		AccountId: account.GetId(), Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: playMoney,
		Reason: "play money for a demo", CreateTime: account.GetCreateTime(),
	}, nil)
}

var errNoLaunch = refusal.TokenInvalid.Errorf("this link has been used or has expired; open the game again from the site")

// refuse says why a launch no longer works, and gives its way back.
func (l Launch) refuse(why string) error {
	message := phrase.Of("this link has expired; open the game again from the site")
	switch why {
	case launchUsed:
		message = phrase.Of("this link has already been used; open the game again from the site")
	case launchEnded:
		message = phrase.Of("this link's session has been ended; open the game again from the site")
	}
	return refusal.TokenInvalid.With(message, map[string]string{"launch": why, "return_url": l.ReturnURL, "language": l.Language})
}

// findLaunch reads a launch that still works.
func (s *Store) findLaunch(ctx context.Context, hash []byte) (Launch, error) {
	var spent string
	var mac []byte
	launch, err := readFirst(ctx, s, func(rows *sql.Rows) (l Launch, err error) {
		var expires int64
		err = rows.Scan(&l.AccountID, &l.TableID, &l.ReturnURL, &l.Language, &l.RealityCheckMinutes, &l.Author, &expires, &spent, &mac)
		l.Expires = time.UnixMicro(expires)
		return l, err
	}, `SELECT `+launchColumns+`, spent, mac FROM launches WHERE hash = $1`, hash)
	switch {
	case err != nil:
		return Launch{}, err
	case spent != "":
		return Launch{}, launch.refuse(spent)
	case !s.vouches(vouchedLaunches, mac, launch.vouchedValues(hash)...):
		return Launch{}, errNoLaunch
	case !launch.Expires.After(s.Now()):
		return Launch{}, launch.refuse(launchExpired)
	default:
		return launch, nil
	}
}

// RedeemLaunch uses a code up, and stores a token for its account in place of any that have the same label.
func (s *Store) RedeemLaunch(ctx context.Context, code string, token *pb.Token, secret string) (Launch, error) {
	hash := sha256.Sum256([]byte(code))
	// Anyone may call this, so a wrong code must not reach the writer.
	launch, err := s.findLaunch(ctx, hash[:])
	if err != nil {
		return Launch{}, err
	}
	token.AccountId = launch.AccountID
	var revoked int
	err = s.write(ctx, func(ctx context.Context, q Querier) (err error) {
		// If two launches are redeemed at once, the lock makes the second see the first one's token.
		if _, err := s.lockPlayer(ctx, q, launch.AccountID); err != nil {
			return err
		}
		if err := touch(ctx, q, launch.refuse(launchUsed), spendLaunches+`hash = $2`, launchUsed, hash[:]); err != nil {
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
