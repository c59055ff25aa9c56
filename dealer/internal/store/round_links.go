package store

import (
	"context"
	"encoding/base32"
	"strconv"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/phrase"
)

// A round link has no row. Its code is the link itself, encrypted with the dealer's key,
// so every dealer of the store can read it, and nobody without the key can make one.

// roundLinkLabel keeps anything else that the key encrypts from passing for a link.
const roundLinkLabel = "paigow/round-link"

// roundLinkEncoding has only letters and digits, which no mail or chat program takes for the end of a URL.
var roundLinkEncoding = base32.StdEncoding.WithPadding(base32.NoPadding)

// CreateRoundLink records a link in the house log, and returns its code.
func (s *Store) CreateRoundLink(ctx context.Context, link *pb.RoundLink, author string) (string, error) {
	plain, err := proto.Marshal(link)
	if err != nil {
		return "", err
	}
	c := houselog.OfAccount(houselog.RoundLink, link.GetAccountId(), author, s.Now())
	c.TableId = link.GetTableId()
	c.After = houselog.Values{"round": strconv.FormatInt(link.GetRound(), 10), "expires": houselog.TimeValue(link.GetExpireTime())}
	if err := s.Record(ctx, c); err != nil {
		return "", err
	}
	return roundLinkEncoding.EncodeToString(s.keys.Secrets.Encrypt(plain, []byte(roundLinkLabel), 0)), nil
}

// OpenRoundLink returns the link that a code holds, and its player. It refuses one that no longer works.
func (s *Store) OpenRoundLink(ctx context.Context, code string) (*pb.RoundLink, *pb.Account, error) {
	link, err := s.decryptRoundLink(code)
	if err != nil {
		return nil, nil, deadRoundLink("damaged",
			"this link is damaged, or is not one of this dealer's; check that all of it was copied, or ask for a new one")
	}
	if expiry := link.GetExpireTime().AsTime(); !s.Now().Before(expiry) {
		return nil, nil, deadRoundLink("expired", "this link expired at "+expiry.Format(time.DateTime)+" UTC; ask for a new one")
	}
	account, err := s.Account(ctx, link.GetAccountId())
	if err != nil {
		return nil, nil, err
	}
	// The account's mac covers its external id, and not its mark of erasure, which anyone who can write the database could clear.
	if account.GetExternalId() == "" {
		return nil, nil, deadRoundLink("erased", "this link no longer works, since its player has been erased")
	}
	return link, account, nil
}

func (s *Store) decryptRoundLink(code string) (*pb.RoundLink, error) {
	encrypted, err := roundLinkEncoding.DecodeString(code)
	if err != nil {
		return nil, err
	}
	plain, err := s.keys.Secrets.Decrypt(encrypted, []byte(roundLinkLabel))
	if err != nil {
		return nil, err
	}
	link := &pb.RoundLink{}
	return link, proto.Unmarshal(plain, link)
}

func deadRoundLink(cause, message string) error {
	return refusal.TokenInvalid.With(phrase.Text(message), map[string]string{"link": cause})
}
