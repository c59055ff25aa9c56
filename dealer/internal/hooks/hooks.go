// Package hooks lets this module's tests put known seeds, faults and a wrong clock into a dealer.
// It is internal, so no other program can.
package hooks

import (
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/store"
)

// Hooks replace parts of a dealer. One that is nil leaves its part alone.
type Hooks struct {
	// NewSeed draws each round's seed.
	NewSeed func() fair.Seed
	// WrapBackend puts something between the dealer and its database.
	WrapBackend func(store.Backend) store.Backend
	// ReplaceBot gives every move that a bot would.
	ReplaceBot func() *pb.Move
	// Now reads the time of day.
	Now func() time.Time
}

// Of returns the hooks inside a *dealer.Config. Package dealer sets it, since this package cannot import that one.
var Of func(config any) *Hooks
