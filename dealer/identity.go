package dealer

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/store"
)

// establish gives a new store its currency and its key, and holds an old one to them.
func (h *house) establish(ctx context.Context) (key roundlog.Key, err error) {
	if h.identity, err = h.store.Identity(ctx); err != nil {
		return key, err
	}
	if err := h.checkCurrency(); err != nil {
		return key, err
	}
	// The operator's token is written after the identity. Without one, the first start was only cut short.
	if h.isNew() && h.expectsStore() && exists(filepath.Join(h.config.Data, tokenFile)) {
		return key, h.lostStore(errors.New("the database is empty"))
	}

	path := h.config.SigningKey
	if h.isNew() || exists(path) {
		key, err = readOrCreateKey(path)
	} else {
		key, err = h.replaceKey(ctx)
	}
	if err == nil && !h.isNew() && exists(nextKeyFile(path)) {
		key, err = h.nextKey(ctx, key)
	}
	if err != nil {
		return key, err
	}

	if h.identity, err = h.store.Establish(ctx, store.Identity{Currency: h.config.Currency, PublicKey: key.Public}); err != nil {
		return key, err
	}
	// Another dealer may have established it first.
	if err := h.checkCurrency(); err != nil {
		return key, err
	}
	return key, checkKey(path, key, h.identity)
}

func (h *house) isNew() bool { return h.identity.PublicKey == "" }

func (h *house) currency() ledger.Currency { return ledger.Currency(h.identity.Currency) }

func (h *house) checkCurrency() error {
	wanted := h.config.Currency
	switch {
	case h.config.Wallet.URL != "" && cmp.Or(h.identity.Currency, wanted) == "":
		return badConfig("a wallet needs a currency")
	case wanted == "" || wanted == h.identity.Currency:
		return nil
	case !h.isNew():
		return badConfig("this store holds %s, and cannot change to %s", cmp.Or(h.identity.Currency, "play money"), wanted)
	case !ledger.Currency(wanted).IsInUse():
		return badConfig("%vcurrency %s is not an ISO 4217 code in use, such as USD, HKD or JPY",
			h.config.written.saying("currency", wanted), wanted)
	}
	return nil
}

// replaceKey starts a new key for a store that is being restored without its own.
func (h *house) replaceKey(ctx context.Context) (key roundlog.Key, err error) {
	path := h.config.SigningKey
	restored, err := h.store.Marked(ctx, store.Restored)
	if err != nil {
		return key, err
	}
	if !restored {
		return key, badConfig("the signing key %s is missing; this database needs the file of the key %s. "+
			"If that is lost, back the store up and restore it, which starts a new key", path, h.identity.PublicKey)
	}
	text, err := roundlog.NewKeyText()
	if err != nil {
		return key, err
	}
	if key, err = roundlog.ParseKey(text); err != nil {
		return key, err
	}
	// The file comes last. A crash before it leaves a store that has lost its key again, not a key that it would refuse.
	if err := h.store.ReplaceKey(ctx, key); err != nil {
		return key, err
	}
	if err := writeNew(path, strings.NewReader(text)); err != nil {
		return key, err
	}
	h.config.Log.Warn("the store's signing key was not found, so it has a new one; give its public half to your auditors",
		"file", path, "key", key.Public, "earlier", h.identity.PublicKey)
	return key, nil
}

func readOrCreateKey(path string) (roundlog.Key, error) {
	text, err := readOrCreate(path, roundlog.NewKeyText)
	if err != nil {
		return roundlog.Key{}, err
	}
	key, err := roundlog.ParseKey(text)
	if err != nil {
		return key, badConfig("%s: %w", path, err)
	}
	return key, nil
}

func checkKey(path string, key roundlog.Key, identity store.Identity) error {
	if key.Public == identity.PublicKey {
		return nil
	}
	advice := ""
	if earlier := earlierKeyFile(path, identity.PublicKey); exists(earlier) {
		advice = ". The database is from before a rotation, which kept its key as " + earlier
	}
	return badConfig("the signing key %s is not this database's, which is %s%s", path, identity.PublicKey, advice)
}
