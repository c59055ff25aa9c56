package dealer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow/advice"
)

// configAuthor is who the journal says made a change that came from the configuration.
const configAuthor = "configuration"

// upgradeAuthor is who it says made one that a new release called for.
const upgradeAuthor = houselog.ByUpgrade

// A configuredTable is an entry of the configuration that is to take effect.
type configuredTable struct {
	entry    TableConfig
	digest   []byte
	currency ledger.Currency
	games.Approved
}

// openTables opens the configured tables. One that exists is given its entry's rules only if the entry has
// changed, so that the later change wins: the file's, or one made by staff. Nothing is changed unless every entry is sound.
func (h *house) openTables(ctx context.Context) error {
	tables := h.config.Tables
	if tables == nil {
		var err error
		if tables, err = h.missingDefaults(ctx); err != nil {
			return err
		}
	}
	var changed []configuredTable
	for i, t := range tables {
		if slices.ContainsFunc(tables[:i], func(earlier TableConfig) bool { return earlier.ID == t.ID }) {
			return badConfig("%vtable %s is configured twice", t.written, t.ID)
		}
		currency, err := h.currencyOf(ctx, t)
		if err != nil {
			return err
		}
		digest, isNew, err := h.isNewEntry(ctx, t)
		if err != nil {
			return err
		}
		if !isNew {
			continue
		}
		approved, err := h.approve(ctx, t, currency)
		if refusal.Is(err) && !refusal.Unavailable.Matches(err) {
			return t.Fault(err)
		} else if err != nil {
			return err
		}
		changed = append(changed, configuredTable{entry: t, digest: digest, currency: currency, Approved: approved})
	}

	for _, t := range changed {
		if err := h.openTable(ctx, t); err != nil {
			return fmt.Errorf("table %s: %w", t.entry.ID, err)
		}
	}
	return h.ifMarked(ctx, store.Unchecked, h.mendTables)
}

// currencyOf gives an entry's currency, and refuses one that the store or an existing table cannot have.
func (h *house) currencyOf(ctx context.Context, t TableConfig) (ledger.Currency, error) {
	wanted := cmp.Or(ledger.Currency(t.Currency), h.currency())
	existing, err := h.archive.CurrencyOf(ctx, t.ID)
	if refusal.NotFound.Matches(err) {
		if _, err := h.currency().ForTable(wanted); err != nil {
			return "", badConfig("%vtable %s: %w", t.written.saying("currency", t.Currency), t.ID, err)
		}
		return wanted, nil
	}
	if err == nil && existing != wanted {
		err = t.Fault(fmt.Errorf("it plays in %s, and a table cannot change to %s; use another id", existing, wanted))
	}
	return wanted, err
}

func (h *house) openTable(ctx context.Context, t configuredTable) error {
	id := t.entry.ID
	if err := h.recordWayFile(ctx, t.entry); err != nil {
		return err
	}
	_, err := h.floor.Create(ctx, id, t.currency, t.Rules, configAuthor)
	if refusal.AlreadyExists.Matches(err) {
		revise := func(*table.Rules) (*table.Rules, error) { return t.Rules, nil }
		_, err = h.floor.Change(ctx, id, revise, pb.TableStatus_TABLE_STATUS_UNSPECIFIED, configAuthor)
		if err == nil {
			h.config.Log.Info("a table takes its rules from its entry in the config file", "table", id, "seats", t.Game.Terms().Seats)
		}
	}
	if err != nil {
		return err
	}
	h.floor.Warn(id, t.Warnings)
	return h.store.PutConfigured(ctx, id, t.digest)
}

// mendTables holds the tables that an earlier release opened to the policy.
func (h *house) mendTables(ctx context.Context) error {
	if h.currency().IsPlayMoney() {
		return nil
	}
	return h.floor.Mend(ctx, func(old *table.Rules) (*table.Rules, error) {
		mended, err := games.Policy{Currency: h.currency()}.Mend(ctx, old)
		return mended.Rules, err
	}, upgradeAuthor)
}

func (h *house) approve(ctx context.Context, t TableConfig, currency ledger.Currency) (games.Approved, error) {
	if err := table.CheckName("id", t.ID); err != nil {
		return games.Approved{}, err
	}
	if t.Way != nil && string(advice.GameOf(t.Way)) != cmp.Or(t.Game, games.Names()[0]) {
		return games.Approved{}, refusal.Invalid.Errorf("its way is for another game")
	}
	t, err := h.withStoredWay(ctx, t)
	if err != nil {
		return games.Approved{}, err
	}
	approved, err := games.Policy{Currency: currency}.Approve(ctx, t.order(h.archive.Ways(ctx)))
	if err != nil {
		return approved, err
	}
	head, err := h.store.Head(ctx, t.ID)
	if refusal.NotFound.Matches(err) {
		return approved, nil
	} else if err == nil && head.Listing.GetGame() != approved.Message.GetGame() {
		err = refusal.Invalid.Errorf("it plays %s, and a table cannot change its game; use another id", head.Listing.GetGame())
	}
	return approved, err
}

func (t TableConfig) wayName() string { return t.order(nil).Options["way"] }

// order is the table's rules as given. A way of its own takes the place of the others.
func (t TableConfig) order(ways family.Ways) games.Order {
	order := games.Order{Game: cmp.Or(t.Game, games.Names()[0]), Options: map[string]string{}, Ways: ways}
	maps.Copy(order.Options, t.Options)
	if t.Way != nil {
		order.Options["way"] = t.Way.Name()
		order.Ways = func(advice.Game, string) (advice.Way, error) { return t.Way, nil }
	}
	for _, payTable := range t.PayTables {
		order.PayTables = append(order.PayTables, messages.FromPayTable(payTable))
	}
	return order
}

// missingDefaults are the tables, one for each game, that the store lacks. With a currency they are only those of tiles and poker.
// A store with a table of another name, or with a currency and any table, has an operator who chooses, and gets none.
func (h *house) missingDefaults(ctx context.Context) ([]TableConfig, error) {
	heads, _, err := h.store.Originals(ctx, nil, store.Page{Size: len(games.Names()) + 1})
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(games.All(), func(game family.Entry) bool {
		return !h.currency().IsPlayMoney() && !banked.Plays(game.Name)
	})
	for _, head := range heads {
		if h.identity.Currency != "" || !slices.Contains(games.Names(), head.Listing.GetId()) {
			return nil, nil
		}
		missing = slices.DeleteFunc(missing, func(game family.Entry) bool { return game.Name == head.Listing.GetId() })
	}
	var tables []TableConfig
	for _, game := range missing {
		tables = append(tables, TableConfig{ID: game.Name, Game: game.Name, Options: game.Showcase(h.identity.Currency == "")})
	}
	return tables, nil
}
