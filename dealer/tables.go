package dealer

import (
	"context"
	"fmt"
	"maps"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// configAuthor is who the journal says made a change that came from the configuration.
const configAuthor = "configuration"

// openTables opens the configured tables, and gives those that exist their configured rules.
// Nothing is changed unless every table's rules are sound.
func (h *house) openTables(ctx context.Context) error {
	tables, configured := h.config.Tables, h.config.Tables != nil
	if !configured {
		var err error
		if tables, err = h.missingDefaults(ctx); err != nil {
			return err
		}
	}
	rules := map[string]*table.Rules{}
	for _, t := range tables {
		if rules[t.ID] != nil {
			return badConfig("%vtable %s is configured twice", t.written, t.ID)
		}
		resolved, err := h.resolve(ctx, t)
		if refusal.Is(err) && !refusal.Unavailable.Matches(err) {
			at := t.placeOfFault(err, func(t TableConfig) error {
				_, err := h.resolve(ctx, t)
				return err
			})
			return badConfig("%vtable %s: %w", at, t.ID, err)
		} else if err != nil {
			return err
		}
		rules[t.ID] = resolved
	}

	for _, t := range tables {
		_, err := h.floor.Create(ctx, t.ID, rules[t.ID], configAuthor)
		if refusal.AlreadyExists.Matches(err) {
			revise := func(*table.Rules) (*table.Rules, error) { return rules[t.ID], nil }
			_, err = h.floor.Change(ctx, t.ID, revise, pb.TableStatus_TABLE_STATUS_UNSPECIFIED, configAuthor)
		}
		if err != nil {
			return fmt.Errorf("table %s: %w", t.ID, err)
		}
		h.floor.Warn(t.ID, rules[t.ID])
	}
	return nil
}

func (h *house) resolve(ctx context.Context, t TableConfig) (*table.Rules, error) {
	if err := table.CheckName("id", t.ID); err != nil {
		return nil, err
	}
	options, ways := t.Options, h.archive.Ways(ctx)
	if t.Way != nil && t.Game == banked.Poker || t.PokerWay != nil && t.Game != banked.Poker {
		return nil, refusal.Invalid.Errorf("its way is for another game")
	}
	if t.Way != nil || t.PokerWay != nil {
		options = map[string]string{}
		maps.Copy(options, t.Options)
	}
	if t.Way != nil {
		options["way"], ways.Tiles = t.Way.Name(), func(string) (*houseway.Way, error) { return t.Way, nil }
	} else if t.PokerWay != nil {
		options["way"], ways.Poker = t.PokerWay.Name(), func(string) (*poker.Way, error) { return t.PokerWay, nil }
	}
	var payTables []*pb.PayTable
	for _, p := range t.PayTables {
		payTables = append(payTables, banked.PayTableMessage(p))
	}
	rules, err := games.Resolve(t.Game, options, payTables, ways)
	if err != nil {
		return nil, err
	}
	head, err := h.store.Head(ctx, t.ID)
	if refusal.NotFound.Matches(err) {
		return rules, nil
	} else if err == nil && head.Listing.GetGame() != rules.Message.GetGame() {
		err = refusal.Invalid.Errorf("it plays %s, and a table cannot change its game; use another id", head.Listing.GetGame())
	}
	return rules, err
}

// missingDefaults are the tables, one for each game, that the store lacks.
// A store with a table of another name, or with a currency and any table, has an operator who chooses, and gets none.
func (h *house) missingDefaults(ctx context.Context) ([]TableConfig, error) {
	heads, _, err := h.store.Heads(ctx, store.Page{Size: len(games.Names()) + 1})
	if err != nil {
		return nil, err
	}
	missing := games.All()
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
