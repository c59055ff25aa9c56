package wallet

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/phrase"
)

// readReply reads a 200. Only the contract's own reply is a yes: many wallets refuse with a 200 that has an
// error in it, and no list of the ways to write one could be complete.
func readReply(status int, body []byte) (*pb.WalletReply, error) {
	if status != http.StatusOK {
		return nil, badStatus(status)
	}
	reply := &pb.WalletReply{}
	if err := protojson.Unmarshal(body, reply); err != nil {
		return nil, fmt.Errorf("status 200, but not with JSON that has a whole number as balanceCents and nothing else: %w", err)
	}
	return reply, nil
}

// readBalance reads the reply to any call but a rollback. The balance shows that it was a wallet that
// answered: a proxy or a route that does nothing can give a 204 or an empty 200.
func readBalance(status int, body []byte) (int64, error) {
	reply, err := readReply(status, body)
	if err == nil && reply.BalanceCents == nil {
		err = errors.New("status 200, but with no balanceCents")
	}
	return reply.GetBalanceCents(), err
}

// readRolledBack reads the reply to a rollback, which needs no balance: the wallet may never have heard of the player.
func readRolledBack(status int, body []byte) error {
	if status == http.StatusNoContent || status == http.StatusOK && len(bytes.TrimSpace(body)) == 0 {
		return nil
	}
	_, err := readReply(status, body)
	return err
}

// A badStatus is one that is neither a yes nor a refusal.
type badStatus int

func (status badStatus) Error() string {
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Sprintf("status %d; check that the wallet has the same secret, and the right time", int(status))
	case http.StatusNoContent:
		return "status 204, which is a yes only to a rollback; this call needs 200 with balanceCents"
	default:
		return fmt.Sprintf("status %d", int(status))
	}
}

const maxWords = 300

// readRefusal reads a 402, which is final whatever it holds.
func readRefusal(body []byte) error {
	refused := &pb.WalletRefusal{}
	_ = protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(body, refused)
	reason := refusal.WalletRefused
	if strings.EqualFold(refused.GetReason(), "INSUFFICIENT_FUNDS") {
		reason = refusal.InsufficientFunds
	}
	message := phrase.Text(plain(refused.GetMessage()))
	if message.IsZero() {
		message = phrase.Of("the site has refused this stake")
	}
	return reason.With(message, map[string]string{"wallet_reason": plain(refused.GetReason())})
}

// plain makes a stranger's words fit for one line of a terminal or a log.
func plain(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return fmt.Sprintf("%.*s", maxWords, strings.Join(words, " "))
}
