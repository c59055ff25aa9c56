package archive

import (
	"context"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/paigow/houseway"
)

// Ways returns a function that finds a shipped or an installed way by name.
func (a *Archive) Ways(ctx context.Context) func(name string) (*houseway.Way, error) {
	return func(name string) (*houseway.Way, error) {
		if slices.Contains(houseway.Names(), name) {
			return houseway.Named(name)
		}
		if store.IsText(name) {
			compiled, err := a.store.Way(ctx, name)
			if err != nil {
				return nil, err
			}
			if way := new(houseway.Way); compiled != nil {
				return way, way.UnmarshalBinary(compiled)
			}
		}
		return nil, refusal.NotFound.Errorf("there is no way %q installed; the shipped ways are %s", name, strings.Join(houseway.Names(), ", "))
	}
}
