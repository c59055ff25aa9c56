package dealer

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/store"
)

// A keptCheckpoint is the house log's latest, in a file of the data folder. Whoever can write only the database
// cannot take that back too, so it shows up a store that has been replaced by an older copy of itself.
type keptCheckpoint struct {
	data string

	mu      sync.Mutex
	written string
}

func (k *keptCheckpoint) path() string { return filepath.Join(k.data, checkpointFile) }

// read gives nothing if there is none.
func (k *keptCheckpoint) read() (string, error) {
	text, err := os.ReadFile(k.path())
	if errors.Is(err, os.ErrNotExist) {
		return "", nil
	}
	return string(text), err
}

// write does not wait for the disk. A power cut can leave the file behind the store or empty, but never ahead.
func (k *keptCheckpoint) write(signed string) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if signed == k.written {
		return nil
	}
	partial := filepath.Join(k.data, fmt.Sprint(".partial-checkpoint-", os.Getpid()))
	// It is no secret, and whoever is let read the database needs it too.
	if err := os.WriteFile(partial, []byte(signed), 0o644); err != nil {
		return err
	}
	if err := os.Rename(partial, k.path()); err != nil {
		return err
	}
	k.written = signed
	return nil
}

// checkNotRolledBack refuses a store that lacks what this folder has seen, unless it is being restored or started afresh.
func (h *house) checkNotRolledBack(ctx context.Context, stored string) error {
	text, err := h.kept.read()
	if err != nil {
		return err
	}
	anyKey, err := roundlog.NewVerifier(h.identity.PublicKey + " " + strings.Join(h.identity.EarlierKeys, " "))
	if err != nil {
		return err
	}
	kept, err := houselog.OpenCheckpoint(anyKey, text)
	if err != nil {
		return nil // this folder knows nothing of this store
	}
	if h.config.restoring {
		return h.forgetKept(stored)
	}
	if afresh, err := h.startsAfresh(ctx, stored); err != nil || afresh {
		return err
	}
	restored, err := h.store.Marked(ctx, store.Restored)
	if err != nil {
		return err
	}
	if restored {
		return badConfig("the store that was last served from %s now says that it is a backup. If you put one there, "+
			"or a restore was cut short, run `paigow restore`. If not, someone has altered the database", h.config.Data)
	}
	latest, _ := houselog.ReadCheckpoint(stored) // one that cannot be read has no changes
	follows, err := h.store.Follows(ctx, latest, kept)
	if follows || err != nil && !errors.Is(err, store.ErrLogAltered) {
		return err
	}
	return badConfig("the store is not the one that was last served from %s: its house log has lost changes that %s has. "+
		"If it is a backup or a copy, put it back with `paigow restore`, so that no round is played or paid twice", h.config.Data,
		checkpointFile)
}

// forgetKept lets a restore that is cut short be finished by the next start.
func (h *house) forgetKept(stored string) error {
	if stored == "" {
		h.config.Log.Warn("this folder has served a house log, and the backup has none, so its accounts and transfers are " +
			"taken on trust. " +
			"Unless it was made before the upgrade to format 3, it has been altered: restore another")
	}
	return os.Remove(h.kept.path())
}

// startsAfresh reports whether a new store was asked for, and this is one. So the flag does no harm if it is left on.
func (h *house) startsAfresh(ctx context.Context, stored string) (bool, error) {
	if !h.config.NewStore || stored != "" {
		return false, nil
	}
	return h.store.HasNobody(ctx)
}

// openHouseLog begins the house log, if the store has none yet.
func (h *house) openHouseLog(ctx context.Context) error {
	stored, err := h.store.HouseCheckpoint(ctx)
	if err != nil {
		return err
	}
	if err := h.checkNotRolledBack(ctx, stored); err != nil || stored != "" {
		return err
	}
	if err := h.store.BeginLog(ctx, h.identity, h.floor.Adopt); err != nil {
		return fmt.Errorf("beginning the house log: %w", err)
	}
	return nil
}

// signHouseLog does not let a log that has been altered keep the tables from opening.
func (h *house) signHouseLog(ctx context.Context) error {
	err := h.floor.SignHouseLog(ctx)
	if errors.Is(err, store.ErrLogAltered) {
		h.config.Log.Error("the house log cannot be signed", "error", err)
		return nil
	}
	return err
}

// recordConfig tells the house log of the settings that differ from those of the last start.
func (h *house) recordConfig(ctx context.Context) error {
	return h.recordIfChanged(ctx, houselog.New(houselog.ConfigChange, "settings", houselog.ByConfigFile, h.store.Now()), h.config.values())
}

// recordWayFile keeps the text of a way that a table's entry names by its file.
func (h *house) recordWayFile(ctx context.Context, t TableConfig) error {
	if t.wayText == "" {
		return nil
	}
	c := houselog.New(houselog.WayConfigure, t.wayName(), houselog.ByConfigFile, h.store.Now())
	c.Way, c.TableId = t.wayName(), t.ID
	return h.recordIfChanged(ctx, c, houselog.Values{"text": t.wayText})
}

// recordIfChanged gives a change all the values, and as its earlier ones those that differ.
func (h *house) recordIfChanged(ctx context.Context, c *houselog.Change, values houselog.Values) error {
	last, err := h.store.LatestChange(ctx, c.GetAction(), c.GetWay())
	if err != nil {
		return err
	}
	c.After = values
	if last != nil {
		c.Before, _ = houselog.Differences(last.GetAfter(), values)
		if len(c.GetBefore()) == 0 {
			return nil
		}
	}
	return h.store.Record(ctx, c)
}

// values are the settings that bear on who may play and where money goes. None is secret, or particular to one machine.
func (c Config) values() houselog.Values {
	values := houselog.Values{
		"origins": strings.Join(c.Origins, " "), "public-url": c.PublicURL,
		"behind-proxy": strconv.FormatBool(c.BehindProxy), "plaintext": strconv.FormatBool(c.Plaintext),
		"no-guests": strconv.FormatBool(c.NoGuests), "guest-balance": c.GuestBalance, "grace": c.Grace.String(),
		"limits.calls-per-second": strconv.Itoa(c.Limits.CallsPerSecond), "limits.streams": strconv.Itoa(c.Limits.Streams),
		"limits.guests-per-hour": strconv.Itoa(c.Limits.GuestsPerHour), "limits.connections": strconv.Itoa(c.Limits.Connections),
		"limits.silence": c.Limits.Silence.String(), "limits.copies": strconv.Itoa(c.Limits.Copies),
		"limits.seats": strconv.Itoa(c.Limits.Seats),
	}
	for _, w := range c.Witnesses {
		values["witnesses"] += w.URL + " " + strings.TrimSpace(w.Key) + "\n"
	}
	// The rest of the address may hold a password.
	if wallet, err := url.Parse(c.Wallet.URL); err == nil && wallet.Host != "" {
		values["wallet.url"] = wallet.Scheme + "://" + wallet.Host + wallet.Path
	}
	return values
}
