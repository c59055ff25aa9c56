package dealertest

import (
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/hooks"
	"github.com/paigow/paigow/dealer/internal/store"
)

// WithSeeds has a dealer draw its seeds from a function.
func WithSeeds(config dealer.Config, newSeed func() fair.Seed) dealer.Config {
	hooks.Of(&config).NewSeed = newSeed
	return config
}

// WithBackend puts something between a dealer and its database.
func WithBackend(config dealer.Config, wrap func(store.Backend) store.Backend) dealer.Config {
	hooks.Of(&config).WrapBackend = wrap
	return config
}

// WithClock has a dealer read the time of day from a function.
func WithClock(config dealer.Config, now func() time.Time) dealer.Config {
	hooks.Of(&config).Now = now
	return config
}

// WithBot has a function give every move that a dealer's bots would.
func WithBot(config dealer.Config, bot func() *pb.Move) dealer.Config {
	hooks.Of(&config).ReplaceBot = bot
	return config
}
