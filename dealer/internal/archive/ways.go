package archive

import (
	"context"
	"strings"

	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/paigow/advice"
)

// Ways finds a shipped or an installed way by name.
func (a *Archive) Ways(ctx context.Context) family.Ways {
	return func(game advice.Game, name string) (advice.Way, error) {
		if advice.GameOfName(name) == game {
			return game.Way(name)
		}
		compiled, err := a.InstalledWay(ctx, name)
		if err != nil {
			return nil, err
		}
		if compiled == nil {
			shipped := strings.Join(game.WayNames(), ", ")
			return nil, refusal.NotFound.Errorf("there is no way %.60q installed for %s; the shipped ways are %s", name, game, shipped)
		}
		way, err := family.StoredWays(compiled)(game, name)
		return way, refusal.Invalid.Wrap(err)
	}
}

// InstalledWay returns a way's compiled bytes, or nil.
func (a *Archive) InstalledWay(ctx context.Context, name string) ([]byte, error) {
	if !store.IsText(name) {
		return nil, nil
	}
	return a.store.Way(ctx, name)
}

// GameOfWay is that of the installed or the shipped way of this name, or "" if there is none.
func (a *Archive) GameOfWay(ctx context.Context, name string) (advice.Game, error) {
	compiled, err := a.InstalledWay(ctx, name)
	if compiled == nil || err != nil {
		return advice.GameOfName(name), err
	}
	return advice.GameOfStored(compiled), nil
}
