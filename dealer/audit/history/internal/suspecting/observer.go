package suspecting

import (
	"slices"

	"github.com/sourcegraph/conc"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
)

// An Observer follows each player's luck and play. It does so on one core while another checks the payouts.
type Observer struct {
	conduct *conductTests
	luck    *luckTests

	// Batches go round between the two goroutines. The channels are nil if there is only one.
	batch       []checking.Sighting
	full, empty chan []checking.Sighting
	observing   conc.WaitGroup
}

const batchSize = 1024

// NewObserver returns an observer of so many players, which must be stopped. With oneCore, it works on its caller's goroutine.
func NewObserver(players int, oneCore bool) *Observer {
	o := &Observer{conduct: newConductTests(players), luck: newLuckTests(players)}
	if oneCore {
		return o
	}
	// Each channel has room for every batch, so that no send waits.
	const batches = 4
	o.full = make(chan []checking.Sighting, batches)
	o.empty = make(chan []checking.Sighting, batches)
	for range batches - 1 {
		o.empty <- nil
	}
	o.observing.Go(func() {
		defer close(o.empty)
		for batch := range o.full {
			for i := range batch {
				o.observe(&batch[i])
			}
			o.empty <- batch[:0]
		}
	})
	return o
}

// See takes in one bet.
func (o *Observer) See(s checking.Sighting) {
	if s.PlayerRows < leastHits {
		return
	}
	if o.full == nil {
		o.observe(&s)
		return
	}
	o.batch = append(o.batch, s)
	if len(o.batch) < batchSize {
		return
	}
	o.full <- o.batch
	var isOpen bool
	if o.batch, isOpen = <-o.empty; !isOpen {
		o.observing.Wait() // the goroutine has panicked, and this passes that on
	}
}

func (o *Observer) observe(s *checking.Sighting) {
	o.luck.observe(s)
	if s.PlayerRows >= leastRows {
		c := o.conduct.of(s)
		c.observeLuck(s)
		c.observeChoice(s)
	}
}

// Stop waits until every bet has been taken in.
func (o *Observer) Stop() {
	if o.full != nil {
		o.full <- o.batch
		close(o.full)
		o.observing.Wait()
	}
}

// Suspects names the players whose luck or play stands out. The observer must have been stopped.
func (o *Observer) Suspects(checked *checking.Result) []*Lead {
	leads, swappers := findSwaps(checked, o.conduct)
	o.observeApart(checked, swappers)
	followers := slices.Concat(o.conduct.suspects(checked), o.luck.suspects(checked))
	follow(checked, followers, swappers)
	for _, f := range withoutRepeats(followers) {
		leads = append(leads, &f.Lead)
	}
	return leads
}

// observeApart judges the luck of players who swap afresh, by the rounds without their partners.
func (o *Observer) observeApart(checked *checking.Result, swappers partners) {
	isWanted := make([]bool, len(checked.PlayerNames))
	for player := range swappers {
		isWanted[player] = true
		o.luck.byPlayer[player] = nil
		o.conduct.forgetLuck(player)
	}
	for s, bets := range checked.Sightings(isWanted) {
		if !swappers.areTogether(s, bets) {
			o.luck.observe(s)
			o.conduct.of(s).observeLuck(s)
		}
	}
}
