package archive

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// Ways finds a shipped or an installed way by name.
func (a *Archive) Ways(ctx context.Context) family.Ways {
	return family.Ways{
		Tiles: func(name string) (*houseway.Way, error) {
			if slices.Contains(houseway.Names(), name) {
				return houseway.Named(name)
			}
			switch compiled, forPoker, err := a.InstalledWay(ctx, name); {
			case err != nil:
				return nil, err
			case forPoker:
				return nil, refusal.Invalid.Errorf("the way %s is for poker, not tiles", name)
			case compiled != nil:
				return family.StoredWays(compiled).Tiles(name)
			}
			return nil, refusal.NotFound.Errorf("there is no way %q installed; the shipped ways are %s",
				name, strings.Join(houseway.Names(), ", "))
		},
		Poker: func(name string) (*poker.Way, error) {
			way, notShipped := poker.WayNamed(name)
			if notShipped == nil {
				return way, nil
			}
			switch compiled, forPoker, err := a.InstalledWay(ctx, name); {
			case err != nil:
				return nil, err
			case forPoker:
				return family.StoredWays(compiled).Poker(name)
			case compiled != nil:
				return nil, refusal.Invalid.Errorf("the way %s is for tiles, not poker", name)
			}
			return nil, refusal.Invalid.Errorf("%v, or install one", notShipped)
		},
	}
}

// InstalledWay returns a way's compiled bytes, which tell its game, or nil.
func (a *Archive) InstalledWay(ctx context.Context, name string) (compiled []byte, forPoker bool, err error) {
	if store.IsText(name) {
		compiled, err = a.store.Way(ctx, name)
	}
	return compiled, bytes.HasPrefix(compiled, []byte(poker.CompiledWayPrefix)), err
}
