package dealer

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/paigow/paigow/dealer/internal/witness"
)

// witnesses reads those of a configuration.
func (c Config) witnesses() (all []*witness.Witness, _ error) {
	if len(c.Witnesses) > witness.Most {
		return nil, badConfig("%vthere are %d witnesses, and the limit is %d", c.written.key("witnesses"), len(c.Witnesses), witness.Most)
	}
	for i, given := range c.Witnesses {
		at := c.written.key("witnesses").item(i)
		w, err := witness.New(given.URL, given.Key, c.Plaintext)
		if err != nil {
			return nil, badConfig("%v%w", at, err)
		}
		if slices.ContainsFunc(all, func(earlier *witness.Witness) bool { return earlier.Name() == w.Name() }) {
			return nil, badConfig("%vthe witness %s is listed twice", at, w.Name())
		}
		all = append(all, w)
	}
	return all, nil
}

// signed passes on each checkpoint of the house log.
func (h *house) signed(checkpoint string) error {
	for _, feed := range h.witnesses {
		feed.Wake()
	}
	return h.kept.write(checkpoint)
}

// lastCall is how long a dealer that is stopping gives its witnesses.
const lastCall = time.Second

// sendLastCheckpoint leaves the witnesses with all that was signed. What one misses, it is sent at the next start.
func (h *house) sendLastCheckpoint(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lastCall)
	defer cancel()
	var sending sync.WaitGroup
	for _, feed := range h.witnesses {
		sending.Go(func() { _ = feed.Send(ctx) })
	}
	sending.Wait()
}
