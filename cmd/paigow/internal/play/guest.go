package play

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

// guestFolder is where the guests of other dealers are remembered.
func guestFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "paigow", "guests")
}

// brokeBelow is the balance at which a guest is given up for a new one.
const brokeBelow = 5_00

// beGuest returns the token of a guest of this name, the same one as last time
// if it can, so that their money is still there. Until release is called,
// another terminal gets another guest.
func beGuest(ctx context.Context, client *api.Client, folder, dealerKey, name string) (token string, release func(), err error) {
	file, release := holdGuestFile(folder, dealerKey, name)
	if text, err := os.ReadFile(file); err == nil {
		token = strings.TrimSpace(string(text))
		known, err := client.As(token).Dealer.GetBalance(ctx, &pb.GetBalanceRequest{})
		if err == nil && known.GetAccount().GetBalanceCents()+known.GetAccount().GetInPlayCents() >= brokeBelow {
			return token, release, nil
		}
	}
	guest, err := client.Dealer.CreateGuest(ctx, &pb.CreateGuestRequest{Name: name})
	if err != nil {
		release()
		return "", nil, err
	}
	_ = os.WriteFile(file, []byte(guest.GetToken()+"\n"), 0o600) // a guest who cannot be remembered can still play
	return guest.GetToken(), release, nil
}

// holdGuestFile locks the first of a guest's files that no other terminal has. It gives "" if it cannot.
func holdGuestFile(folder, dealerKey, name string) (file string, release func()) {
	if folder == "" || os.MkdirAll(folder, 0o700) != nil {
		return "", func() {}
	}
	id := sha256.Sum256([]byte(dealerKey + "\n" + name))
	for slot := 1; ; slot++ {
		file = filepath.Join(folder, fmt.Sprintf("%x-%d", id[:8], slot))
		lock := flock.New(file + ".lock")
		if held, err := lock.TryLock(); err != nil {
			return "", func() {}
		} else if held {
			return file, func() { _ = lock.Close() }
		}
	}
}
