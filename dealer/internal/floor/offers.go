package floor

import (
	"cmp"
	"context"
	"slices"
	"sync"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/internal/tableid"
)

// Players who join at the same time must not all make for one free seat, nor each open a copy. So they are taken in batches.
// One reading of the free seats is shared out among a batch, whose players then sit all at once, and the next batch
// starts when they have. Dealers do not agree their offers: the loser of a seat simply joins the next batch.

// A group is the tables that are alike to one who joins: an original with its copies, or else its demos.
type group struct {
	original string
	demo     bool
}

// An arrival is a player in the queue for a group.
type arrival struct {
	// prefers is tried first, and avoids never.
	prefers string
	avoids  []string
	offered chan offer
	// done tells the batch that the player has tried the offer.
	done func()
}

// An offer is a table to try.
type offer struct {
	tableID string
	// ready opens the table if it is new, or says why there is none to try.
	ready func() error
}

func refusedOffer(err error) offer { return offer{ready: func() error { return err }} }

// awaitOffer queues for a seat. The caller must call done once it has tried the offer.
func (f *Floor) awaitOffer(g group, prefers string, avoids []string) (_ offer, done func()) {
	a := &arrival{prefers: prefers, avoids: avoids, offered: make(chan offer, 1)}
	f.mu.Lock()
	queue, isServed := f.queues[g]
	f.queues[g] = append(queue, a)
	f.mu.Unlock()
	if !isServed {
		go f.serveQueue(g)
	}
	offered := <-a.offered
	return offered, a.done
}

// serveQueue makes offers until nobody is waiting. It serves many callers, so it goes on whichever of them hangs up.
func (f *Floor) serveQueue(g group) {
	ctx := context.Background()
	for batch := f.nextBatch(g); len(batch) > 0; batch = f.nextBatch(g) {
		var sitting sync.WaitGroup
		sitting.Add(len(batch))
		heads, err := f.Store.WithCopies(ctx, g.original)
		free := f.newVacancies(g, heads)
		for _, a := range batch {
			a.done = sitting.Done
			if err != nil {
				a.offered <- refusedOffer(err)
			} else {
				a.offered <- free.take(ctx, a)
			}
		}
		sitting.Wait()
	}
}

// nextBatch takes all who are waiting. If nobody is, the queue is no longer served.
func (f *Floor) nextBatch(g group) []*arrival {
	f.mu.Lock()
	defer f.mu.Unlock()
	batch := f.queues[g]
	f.queues[g] = nil
	if len(batch) == 0 {
		delete(f.queues, g)
	}
	return batch
}

// vacancies are the free seats of a group, less those that have been offered.
type vacancies struct {
	floor *Floor
	group group
	// rooms are the tables with a free seat, the fullest first.
	rooms []*room
	// seats is how many a new copy would have, and numbers are those in use.
	seats   int
	numbers map[int]bool
	// next is the lowest number that may be free.
	next int
}

type room struct {
	offer
	free int
}

func (f *Floor) newVacancies(g group, heads []*store.Head) *vacancies {
	v := &vacancies{floor: f, group: g, numbers: map[int]bool{}, next: 1}
	for _, head := range heads {
		listing := head.Listing
		id := listing.GetId()
		if id == g.original {
			v.seats = int(listing.GetSeatCount())
		}
		if listing.GetDemo() != g.demo {
			continue
		}
		v.numbers[tableid.Number(id)] = true
		free := int(listing.GetSeatCount()) - len(listing.GetSeats())
		if free > 0 && listing.GetStatus() != pb.TableStatus_TABLE_STATUS_CLOSED {
			v.rooms = append(v.rooms, &room{offer{id, func() error { return nil }}, free})
		}
	}
	slices.SortFunc(v.rooms, func(a, b *room) int {
		return cmp.Or(cmp.Compare(a.free, b.free), cmp.Compare(tableid.Number(a.tableID), tableid.Number(b.tableID)))
	})
	return v
}

// take offers a seat: at the copy that was asked for, else at the fullest table that has one, else at a new copy.
func (v *vacancies) take(ctx context.Context, a *arrival) offer {
	isUsable := func(r *room) bool { return !slices.Contains(a.avoids, r.tableID) }
	i := -1
	if tableid.IsCopy(a.prefers) {
		i = slices.IndexFunc(v.rooms, func(r *room) bool { return r.tableID == a.prefers && isUsable(r) })
	}
	if i < 0 {
		i = slices.IndexFunc(v.rooms, isUsable)
	}
	if i < 0 {
		if err := v.addCopy(ctx); err != nil {
			return refusedOffer(err)
		}
		i = len(v.rooms) - 1
	}
	taken := v.rooms[i]
	taken.free--
	if taken.free <= 0 {
		v.rooms = slices.Delete(v.rooms, i, i+1)
	}
	return taken.offer
}

// addCopy adds the room of a copy that its first player will open.
func (v *vacancies) addCopy(ctx context.Context) error {
	copies := len(v.numbers)
	if !v.group.demo {
		copies-- // for the original
	}
	if copies >= v.floor.MostCopies {
		return refusal.LimitReached.Errorf("table %s is full, and so is each of its copies, of which this dealer opens at most %d; "+
			"try another table, or again later", v.group.original, v.floor.MostCopies)
	}
	for v.numbers[v.next] {
		v.next++
	}
	v.numbers[v.next] = true
	id := tableid.Copy(v.group.original, v.group.demo, v.next)
	open := sync.OnceValue(func() error { return v.floor.openCopy(ctx, id) })
	v.rooms = append(v.rooms, &room{offer{id, open}, v.seats})
	return nil
}
