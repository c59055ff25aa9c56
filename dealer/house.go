package dealer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/archive"
	"github.com/paigow/paigow/dealer/internal/budget"
	"github.com/paigow/paigow/dealer/internal/floor"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/returns"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/rpc"
	"github.com/paigow/paigow/dealer/internal/secret"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/wallet"
	"github.com/paigow/paigow/dealer/internal/witness"
)

// A house is a store opened for dealing, with no ports yet.
type house struct {
	config    Config
	identity  store.Identity
	metrics   *rpc.Metrics
	budget    *budget.Budget
	store     *store.Store
	archive   *archive.Archive
	floor     *floor.Floor
	returns   *returns.Watch
	kept      *keptCheckpoint
	witnesses []*witness.Feed
	// earlierKey is set while a rotation is under way.
	earlierKey *roundlog.Key
	wallet     *wallet.Client // nil if there is none
	closers    []func() error
}

// openHouse opens the store of a configuration that is complete, creating or upgrading it.
func openHouse(ctx context.Context, config Config) (_ *house, err error) {
	h := &house{config: config, metrics: rpc.NewMetrics(), budget: budget.New(), kept: &keptCheckpoint{data: config.Data}}
	defer func() {
		if err != nil {
			_ = h.close()
		}
	}()
	h.wallet, err = config.Wallet.client(config.Plaintext)
	if err != nil {
		return nil, err
	}
	witnesses, err := config.witnesses()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(config.Data, 0o700); err != nil {
		return nil, badConfig("the data folder: %w", err)
	}
	if config.DB == "" {
		lock, err := holdFolder(config.Data)
		if err != nil {
			return nil, err
		}
		h.closers = append(h.closers, lock.Close)
	}
	// A key is written after its store's tables, so with a key and no tables the store has been lost.
	h.store, err = openStore(ctx, config, store.Options{Committed: h.metrics.Committed, Existing: h.expectsStore()})
	if errors.Is(err, store.ErrNoStore) && h.expectsStore() {
		return nil, h.lostStore(err)
	} else if err != nil {
		return nil, err
	}
	h.closers = append(h.closers, h.store.Close)

	if err := h.store.KeepTime(ctx, config.hooks.Now); err != nil {
		return nil, err
	}
	key, err := h.establish(ctx)
	if err != nil {
		return nil, err
	}
	secrets, err := secret.Derive(key.Private())
	if err != nil {
		return nil, err
	}
	if err := h.store.UseKeys(store.Keys{Signing: key, Secrets: secrets}); err != nil {
		return nil, err
	}
	for _, w := range witnesses {
		h.witnesses = append(h.witnesses, witness.NewFeed(w, h.store, config.Log))
	}
	h.archive = archive.New(h.store)
	purse := wallet.New(h.wallet, h.store, config.Log)
	purse.Called = h.metrics.WalletCalled
	h.floor = floor.New(floor.Config{
		Store: h.store, Archive: h.archive, Wallet: purse, Key: key, Secrets: secrets, Log: config.Log,
		MostCopies: config.Limits.Copies, MostSeats: config.Limits.Seats, Budget: h.budget,
		Grace: config.Grace, NewSeed: config.hooks.NewSeed, Stored: h.metrics.Stored, Signed: h.signed,
		BotFailed: h.metrics.BotFailed, ReplaceBot: config.hooks.ReplaceBot,
	})
	h.returns = returns.New(h.store, h.archive, h.budget, config.Log)
	h.metrics.FollowReturns(h.returns)
	h.metrics.Follow(h.store.Up, h.floor.StoppedTables)
	h.metrics.FollowStore(h.store)
	h.metrics.FollowHouseLog(h.floor.UnsignedFor, h.witnesses)
	if err := h.openHouseLog(ctx); err != nil {
		return nil, err
	}
	if err := h.finishNewKey(ctx); err != nil {
		return nil, err
	}
	// A restore comes before an upgrade, which would return stakes that are in doubt.
	if err := h.ifMarked(ctx, store.Restored, h.finishRestore); err != nil {
		return nil, err
	}
	if err := h.ifMarked(ctx, store.SeedsKnown, h.renewSeeds); err != nil {
		return nil, fmt.Errorf("renewing the tables' seeds: %w", err)
	}
	upgrade := func(ctx context.Context) error { return h.floor.Upgrade(ctx, games.Renew, upgradeAuthor) }
	if err := h.ifMarked(ctx, store.Upgraded, upgrade); err != nil {
		return nil, fmt.Errorf("upgrading the tables: %w", err)
	}
	return h, h.signHouseLog(ctx)
}

func (h *house) expectsStore() bool { return exists(h.config.SigningKey) && !h.config.NewStore }

func (h *house) lostStore(cause error) error {
	return badConfig("the signing key %s is here, but its store is gone (%w). Bring the store back with `paigow restore`. "+
		"To start afresh on purpose, use a new data folder and key, or give --new-store once to keep this key", h.config.SigningKey, cause)
}

func openStore(ctx context.Context, config Config, options store.Options) (*store.Store, error) {
	open, address := store.OpenPostgres, config.DB
	if address == "" {
		open, address = store.OpenSQLite, filepath.Join(config.Data, databaseFile)
	}
	options.Warn = func(warning string) { config.Log.Warn(warning) }
	backend, err := open(ctx, address, options)
	if err != nil {
		return nil, err
	}
	if config.hooks.WrapBackend != nil {
		backend = config.hooks.WrapBackend(backend)
	}
	return store.New(backend, config.Log), nil
}

// ifMarked does the work that a mark calls for, before any player can connect. If it is cut short, the mark stays and it runs again.
func (h *house) ifMarked(ctx context.Context, mark store.Mark, work func(context.Context) error) error {
	if marked, err := h.store.Marked(ctx, mark); err != nil || !marked {
		return err
	}
	if err := work(ctx); err != nil {
		return err
	}
	return h.store.SetMark(ctx, mark, false)
}

// renewSeeds replaces the seeds that it can, since earlier backups have them in the clear or under an earlier key.
func (h *house) renewSeeds(ctx context.Context) error {
	if err := h.floor.RenewSeeds(ctx); err != nil {
		return err
	}
	h.config.Log.Info("the store's secrets are newly encrypted: rounds not yet dealt have new seeds, and their bets were returned")
	return nil
}

// issueOperatorToken makes sure that the data folder has an operator's token, and that the store knows it.
// The file comes first, so a crash between the two loses nothing. One that was revoked stays revoked.
func (h *house) issueOperatorToken(ctx context.Context) error {
	path := filepath.Join(h.config.Data, tokenFile)
	secret, err := readOrCreate(path, func() (string, error) { return rpc.NewSecret() + "\n", nil })
	if err != nil {
		return err
	}
	if !strings.HasPrefix(secret, rpc.SecretPrefix) || len(secret) < len(rpc.NewSecret()) {
		return badConfig("%s does not hold a token; delete it, and the dealer will write a new one", path)
	}
	token := rpc.NewToken(pb.Role_ROLE_OPERATOR, rpc.FirstTokenLabel, h.store.Stamp())
	err = h.store.CreateToken(ctx, token, secret, houselog.ByDealer)
	if !refusal.AlreadyExists.Matches(err) {
		return err
	}
	bearer, err := h.store.Caller(ctx, secret)
	if err == nil && (bearer == nil || bearer.Token.GetRevoked()) {
		h.config.Log.Warn("the token in the data folder no longer works. "+rpc.WayBackIn, "file", path)
	}
	return err
}

func (h *house) close() (err error) {
	for _, closer := range slices.Backward(h.closers) {
		err = errors.Join(err, closer())
	}
	return err
}
