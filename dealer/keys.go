package dealer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/paigow/paigow/dealer/internal/floor"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/secret"
	"github.com/paigow/paigow/dealer/internal/store"
)

// A Rotation is a change of a store's signing key.
type Rotation struct {
	// PublicKey checks what is signed from now on, and EarlierPublicKey what was signed before.
	PublicKey        string `json:"public_key"`
	EarlierPublicKey string `json:"earlier_public_key"`
	// File has the new signing key. EarlierFile has the old one, which backups made before now were made under.
	File        string `json:"file"`
	EarlierFile string `json:"earlier_file"`
}

// RotateKey gives a store a new signing key, while no dealer is serving it. Tokens and rounds that were dealt carry on.
// Rounds not yet dealt get new seeds, and their bets are returned. If it is cut short, the next start finishes it.
func RotateKey(ctx context.Context, config Config) (*Rotation, error) {
	config, err := config.complete()
	if err != nil {
		return nil, err
	}
	if !exists(config.SigningKey) {
		return nil, badConfig("there is no signing key at %s; give the store's --data or --signing-key", config.SigningKey)
	}
	if !exists(nextKeyFile(config.SigningKey)) {
		if err := beginRotation(ctx, config); err != nil {
			return nil, err
		}
	}
	h, err := openHouse(ctx, config)
	if err != nil {
		return nil, err
	}
	earlier := h.identity.EarlierKeys[len(h.identity.EarlierKeys)-1]
	return &Rotation{h.identity.PublicKey, earlier, config.SigningKey, earlierKeyFile(config.SigningKey, earlier)}, h.close()
}

// beginRotation draws the next key, once the store has opened under its present one.
func beginRotation(ctx context.Context, config Config) (err error) {
	h, err := openHouse(ctx, config)
	if errors.Is(err, errFolderInUse) {
		return badConfig("%w; stop it before changing the key", err)
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, h.close()) }()
	dealers, err := h.store.Dealers(ctx)
	if err != nil {
		return err
	}
	if dealers > 0 {
		return badConfig("the database is being served (dealers: %d); stop them all before changing the key", dealers)
	}
	// The new key would never vouch for these, even once they were put right, and their money would be stuck.
	altered, err := h.store.AlteredMoney(ctx)
	if err != nil {
		return err
	}
	if len(altered) > 0 {
		return badConfig("rows have been altered in the database (%d, the first of them %q); run `paigow audit`, and put them back "+
			"before changing the key. If you cannot, back the store up and restore it without its key", len(altered), altered[0])
	}
	_, err = readOrCreateKey(nextKeyFile(config.SigningKey))
	return err
}

// nextKeyFile holds the new key for as long as a rotation is under way.
func nextKeyFile(path string) string { return path + ".new" }

// earlierKeyFile is named by the key's id, which is the middle of its public half.
func earlierKeyFile(path, publicKey string) string {
	_, rest, _ := strings.Cut(publicKey, "+")
	id, _, _ := strings.Cut(rest, "+")
	return path + "." + filepath.Base(id)
}

// nextKey takes up the key of a rotation that is under way.
func (h *house) nextKey(ctx context.Context, present roundlog.Key) (roundlog.Key, error) {
	next, err := readOrCreateKey(nextKeyFile(h.config.SigningKey))
	if err != nil {
		return next, err
	}
	if next.Public != h.identity.PublicKey {
		if err := checkKey(h.config.SigningKey, present, h.identity); err != nil {
			return next, err
		}
	}
	h.earlierKey = &present
	return next, h.store.ReplaceKey(ctx, next)
}

// finishNewKey has a new key vouch for all that the store's last one did. Each step can be taken twice.
func (h *house) finishNewKey(ctx context.Context) error {
	replaced, err := h.store.ReplacedKey(ctx)
	if err != nil {
		return err
	}
	if replaced != "" {
		if err := h.takeOverFrom(ctx, replaced); err != nil {
			return fmt.Errorf("changing the signing key: %w", err)
		}
	}
	if h.earlierKey == nil {
		return nil
	}
	path := h.config.SigningKey
	_, err = readOrCreate(earlierKeyFile(path, h.earlierKey.Public), func() (string, error) {
		text, err := os.ReadFile(path)
		return string(text), err
	})
	if err != nil {
		return err
	}
	if err := os.Rename(nextKeyFile(path), path); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

func (h *house) takeOverFrom(ctx context.Context, replaced string) error {
	reason, revouch := "it was rotated", h.encryptAgain
	if h.earlierKey == nil {
		reason, revouch = "it was lost", h.trustBackup
	}
	if err := revouch(ctx); err != nil {
		return err
	}
	earlier, err := roundlog.NewVerifier(replaced)
	if err != nil {
		return err
	}
	if err := h.floor.Cosign(ctx, earlier); err != nil {
		return err
	}
	return h.store.FinishReplacingKey(ctx, replaced, reason)
}

// encryptAgain moves the rows' macs and the rounds' secrets from the earlier key to the new one.
func (h *house) encryptAgain(ctx context.Context) error {
	earlier := h.floor.Config
	var err error
	if earlier.Secrets, err = secret.Derive(h.earlierKey.Private()); err != nil {
		return err
	}
	if err := h.store.Revouch(ctx, &earlier.Secrets); err != nil {
		return err
	}
	if err := floor.New(earlier).EncryptAgain(ctx, h.floor); err != nil {
		return err
	}
	return h.store.SetMark(ctx, store.SeedsKnown, true)
}

// trustBackup has the new key vouch for a backup whose own key is lost, since nothing else can.
func (h *house) trustBackup(ctx context.Context) error {
	restored, err := h.store.Marked(ctx, store.Restored)
	if err != nil {
		return err
	}
	if !restored {
		return badConfig("a rotation was cut short: put the earlier key back at %s and the new one at %s, and start again",
			h.config.SigningKey, nextKeyFile(h.config.SigningKey))
	}
	return h.store.Revouch(ctx, nil)
}
