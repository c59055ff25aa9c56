package dealer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"slices"

	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/paigow/advice"
)

// BankedTables gives the tables of tiles and poker, for advice on what they make. It takes rules under which players have
// the edge too. A table with no seats option has every seat if allSeats is set, and otherwise those that a dealer would give it.
func (c Config) BankedTables(ctx context.Context, allSeats bool) (tables []advice.Table, _ error) {
	if err := c.checkCurrency(); err != nil {
		return nil, err
	}
	ways := map[[sha256.Size]byte]advice.Way{} // so that tables with one way are counted once
	for i, t := range c.Tables {
		order := t.order(advice.Game.Way)
		if _, err := games.Named(order.Game); err != nil {
			return nil, t.Fault(err)
		}
		if t.From != "" || slices.ContainsFunc(c.Tables[:i], func(earlier TableConfig) bool { return earlier.ID == t.ID }) {
			return nil, t.Fault(errors.New("give a table one entry, with no from"))
		}
		if !banked.Plays(order.Game) {
			continue
		}
		policy := games.Policy{Currency: ledger.Currency(c.CurrencyOf(t))}
		rules, err := policy.Suppose(order)
		if err == nil && !allSeats {
			rules, err = policy.WithUsualSeats(ctx, order)
		}
		if err != nil {
			return nil, t.Fault(err)
		}
		table, err := banked.ForAdvice(t.ID, rules)
		if err != nil {
			return nil, t.Fault(err)
		}
		// Unlike its stored form, a file's way knows the one that it extends, which its players still set by.
		if t.Way != nil {
			digest := advice.Digest(t.Way)
			ways[digest] = cmp.Or(ways[digest], t.Way)
			table.Way = ways[digest]
		}
		tables = append(tables, table)
	}
	return tables, nil
}
