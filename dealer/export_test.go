package dealer

import (
	"time"

	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/store"
)

// WithSeeds has a dealer draw its seeds from a function.
func (c Config) WithSeeds(newSeed func() fair.Seed) Config {
	c.newSeed = newSeed
	return c
}

// WithBackend puts something between a dealer and its database.
func (c Config) WithBackend(wrap func(store.Backend) store.Backend) Config {
	c.wrapBackend = wrap
	return c
}

// WithClock has a dealer read the time of day from a function.
func (c Config) WithClock(now func() time.Time) Config {
	c.now = now
	return c
}
