package dealer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/internal/tableid"
	"github.com/paigow/paigow/paigow"
)

// A Restoration tells what a restore found in its backup, and what is left to do.
type Restoration struct {
	// BackupTime is when [BackUp] made the copy. For any other copy it is the time of the latest write.
	BackupTime time.Time `json:"backup_time"`
	// Currency is the store's own, or empty for play money.
	Currency  string      `json:"currency"`
	PublicKey string      `json:"public_key"`
	Stakes    []OpenStake `json:"stakes"`
	// DamagedTables are those whose stakes are neither listed nor returned.
	DamagedTables []string `json:"damaged_tables"`
	// Next has a sentence for each thing that the operator must now do.
	Next []string `json:"next"`
}

// An OpenStake is what a player had on a round or a match when the backup was made.
type OpenStake struct {
	Table      string `json:"table"`
	Round      int64  `json:"round"`
	Account    string `json:"account"`
	Player     string `json:"player"`
	ExternalID string `json:"external_id"`
	Cents      int64  `json:"cents"`
	// InDoubt says that it came from the wallet, which may have been paid for it since. Any other stake was returned.
	InDoubt  bool   `json:"in_doubt"`
	Currency string `json:"currency"`
}

// Amount writes the stake, with its currency if it has one.
func (s OpenStake) Amount() string {
	return strings.TrimSpace(paigow.Cents(s.Cents).In(ledger.Currency(s.Currency).Unit()) + " " + s.Currency)
}

// finishRestore makes a store that came from a backup safe to deal from. Each step can be run again.
func (h *house) finishRestore(ctx context.Context) error {
	if err := h.store.DoubtDebits(ctx); err != nil {
		return fmt.Errorf("putting the backup's open debits in doubt: %w", err)
	}
	backup, err := h.noteBackup(ctx)
	if err != nil {
		return fmt.Errorf("reading the backup's open stakes: %w", err)
	}
	if err := h.recordRestore(ctx, backup); err != nil {
		return err
	}
	if err := h.voidTokens(ctx); err != nil {
		return fmt.Errorf("revoking the backup's tokens: %w", err)
	}
	now := h.store.Now()
	if now.Before(backup.BackupTime) {
		h.config.Log.Warn("the clock is behind the backup; if it is wrong, set it and restore again, or lost round numbers "+
			"may be used twice",
			"clock", now.UTC(), "backup", backup.BackupTime)
		now = backup.BackupTime
	}
	if err := h.store.SkipLostNumbers(ctx, now); err != nil {
		return err
	}
	if backup.Damaged, err = h.floor.GiveUpRounds(ctx); err != nil {
		return fmt.Errorf("giving up the rounds of a restored store: %w", err)
	}
	return h.store.NoteRestore(ctx, backup)
}

// recordRestore tells the house log, which goes on under a new origin.
func (h *house) recordRestore(ctx context.Context, backup *store.Restore) error {
	c := houselog.New(houselog.StoreRestore, "store", houselog.ByCommandLine, h.store.Now())
	c.After = houselog.Values{"backup_time": backup.BackupTime.UTC().Format(time.RFC3339), "open_stakes": strconv.Itoa(len(backup.Stakes))}
	err := h.store.StartOriginAgain(ctx, c)
	if errors.Is(err, store.ErrLogAltered) {
		// Signing it anew would hide that from an audit.
		return h.store.Record(ctx, c)
	}
	return err
}

// voidTokens keeps out whoever has been shut out since the backup. With play money, guests keep their accounts instead.
func (h *house) voidTokens(ctx context.Context) error {
	if h.currency().IsPlayMoney() {
		return nil
	}
	if err := os.Remove(filepath.Join(h.config.Data, tokenFile)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if err := h.store.RevokeAll(ctx, houselog.ByCommandLine); err != nil {
		return err
	}
	return h.issueOperatorToken(ctx)
}

// noteBackup stores what the backup holds, unless a restore that was cut short already has.
func (h *house) noteBackup(ctx context.Context) (*store.Restore, error) {
	backup, err := h.store.NotedRestore(ctx)
	if err != nil || backup != nil {
		return backup, err
	}
	backup = &store.Restore{}
	if backup.BackupTime, err = h.store.BackupTime(ctx); err != nil {
		return nil, err
	}
	if backup.Stakes, err = h.floor.OpenStakes(ctx); err != nil {
		return nil, err
	}
	return backup, h.store.NoteRestore(ctx, backup)
}

// restoration describes a restore that no dealer has served yet. It is nil if there is none.
func (h *house) restoration(ctx context.Context) (*Restoration, error) {
	backup, err := h.store.NotedRestore(ctx)
	if err != nil || backup == nil {
		return nil, err
	}
	r := &Restoration{
		BackupTime: backup.BackupTime, Currency: h.identity.Currency, PublicKey: h.identity.PublicKey,
		Stakes: []OpenStake{}, DamagedTables: append([]string{}, backup.Damaged...),
	}
	for _, stake := range backup.Stakes {
		if slices.Contains(backup.Damaged, stake.Table) || tableid.IsDemo(stake.Table) {
			continue
		}
		account, err := h.store.Account(ctx, stake.Account)
		if err != nil {
			return nil, err
		}
		r.Stakes = append(r.Stakes, OpenStake{
			Table: stake.Table, Round: stake.Round, Cents: stake.Cents, InDoubt: ledger.IsWalletPlayer(stake.Account),
			Account: stake.Account, Player: account.GetName(), ExternalID: account.GetExternalId(), Currency: account.GetCurrency(),
		})
	}
	r.Next = r.nextSteps()
	return r, nil
}

func (r *Restoration) nextSteps() (steps []string) {
	if len(r.DamagedTables) > 0 {
		steps = append(steps, "Run `paigow audit`. These tables are damaged, so their stakes are still in escrow: "+
			strings.Join(r.DamagedTables, ", ")+".")
	}
	if r.Currency == "" {
		return append(steps, "Make again any suspension, erasure or revocation of a token since the backup.")
	}
	return append(steps,
		"Issue new tokens to staff and to your site, since all earlier ones are void. The data folder's "+tokenFile+" is new.",
		"Make again any suspension or erasure since the backup, and any transfer that your own records have.",
		"If players stake from a wallet, give its statement to `paigow reconcile`. Until then nothing is sent for a stake in doubt, "+
			"and debits made since the backup stay open.")
}

// logRestoration tells the log of the first dealer to serve a restored store all that `paigow restore` prints.
// It names players by account, so that the log keeps nothing of one who is erased.
func (h *house) logRestoration(ctx context.Context) error {
	r, err := h.restoration(ctx)
	if err != nil || r == nil {
		return err
	}
	log := h.config.Log
	log.Warn("this store came from a backup: all that happened since is lost, and every round in play was given up",
		"backup_time", r.BackupTime, "open_stakes", len(r.Stakes))
	for _, stake := range r.Stakes {
		message := "an open stake was returned"
		if stake.InDoubt {
			message = "an open stake is in doubt"
		}
		log.Warn(message, "table", stake.Table, "round", stake.Round, "account", stake.Account, "amount", stake.Amount())
	}
	for _, step := range r.Next {
		log.Warn(step)
	}
	return h.store.ForgetRestore(ctx)
}
