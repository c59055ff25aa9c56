package counting

import (
	"context"
	"slices"
	"sync"

	"github.com/paigow/paigow/internal/counting/internal/overlap"
	"github.com/paigow/paigow/internal/workers"
	"github.com/paigow/paigow/paigow/poker"
)

// Suits matter only in a flush. So each side is first counted as if it never had one, by its ranks
// alone, and then corrected: for each class with a flush, its own setting is added, and the setting
// of the same ranks with no flush is taken away.

// A pokerClass is what the counts need to know of a class.
type pokerClass struct {
	// ranks tells no suits apart, and suited has the flush.
	ranks, suited overlap.Ranks
	// plain is the class of the same ranks with no flush.
	plain poker.Class
	// size counts its own holdings, and family all those of its ranks.
	size, family int32
}

var pokerClasses = sync.OnceValue(func() []pokerClass {
	all := make([]pokerClass, poker.ClassCount)
	for class := range poker.Class(poker.ClassCount) {
		c := pokerClass{plain: class, size: int32(class.Size())}
		c.ranks, c.suited = overlap.RanksOf(class)
		if class > 0 && all[class-1].ranks == c.ranks {
			c.plain = all[class-1].plain
		}
		all[class] = c
		all[c.plain].family += c.size
	}
	for class := range all {
		all[class].family = all[all[class].plain].family
	}
	return all
})

// questions are the strengths that each class asks about, and their tallies so far.
type questions struct {
	start     []int32 // by class
	strengths []strength
	tallies   []overlap.Tally
}

func (q *questions) of(class poker.Class) (first int32, asked []strength) {
	return q.start[class], q.strengths[q.start[class]:q.start[class+1]]
}

// A seat is one group of players in a pass, and where its tally goes.
type seat struct {
	strength strength
	class    poker.Class
	// own is a question of the class, and plain one of its plain class. Either may be none.
	own, plain int32
}

const none = -1

// count asks each class for some strengths, and then tells it how each fares over all its deals.
func (o *PokerOpponent) count(
	ctx context.Context, work Work, ask func(poker.Class, []strength) []strength, tell func(poker.Class, []Counts),
) error {
	run := &countRun{ctx: ctx, Work: work}
	classes, q := pokerClasses(), &questions{start: make([]int32, poker.ClassCount+1)}
	var asked []strength
	for class := range poker.Class(poker.ClassCount) {
		if class%4096 == 0 && !run.pause() {
			return ctx.Err()
		}
		asked = ask(class, asked[:0])
		q.strengths = append(q.strengths, asked...)
		q.start[class+1] = int32(len(q.strengths))
	}
	q.tallies = make([]overlap.Tally, len(q.strengths))
	byRanks, corrections := o.groups()
	q.countByRanks(run, byRanks, corrections)
	q.countFlushes(run, corrections)
	if err := ctx.Err(); err != nil {
		return err
	}

	var counts []Counts
	for class := range poker.Class(poker.ClassCount) {
		counts = counts[:0]
		for _, t := range q.tallies[q.start[class]:q.start[class+1]] {
			pushes := int64(classes[class].size)*opposingPokerHoldings - t.Wins - t.Losses
			counts = append(counts, Counts{Wins: t.Wins, Pushes: pushes, Losses: t.Losses})
		}
		tell(class, counts)
	}
	return nil
}

// groups gives the opponent as if it had no flushes, and the corrections for the flushes of one suit.
func (o *PokerOpponent) groups() (byRanks, corrections []overlap.Group) {
	add := func(groups []overlap.Group, ranks overlap.Ranks, s strength, holdings int32) []overlap.Group {
		if s == pushesAll {
			return groups
		}
		return append(groups, overlap.Group{Ranks: ranks, Strength: uint32(s), Holdings: holdings})
	}
	for class, c := range pokerClasses() {
		own, plain := o.strengths[class], o.strengths[c.plain]
		if c.plain == poker.Class(class) {
			byRanks = add(byRanks, c.ranks, own, c.family)
		} else if own != plain {
			corrections = add(add(corrections, c.suited, own, c.size/4), c.suited, plain, -c.size/4)
		}
	}
	strengthOf := func(g *overlap.Group) uint32 { return g.Strength }
	return sortByRear(byRanks, strengthOf), sortByRear(corrections, strengthOf)
}

// sortByRear is a radix sort, several times as quick as comparing on lists of millions.
func sortByRear[T any](list []T, strength func(*T) uint32) []T {
	other := make([]T, len(list))
	for shift := 8; shift < 32; shift += 12 {
		var next [1<<12 + 1]int
		for i := range list {
			next[strength(&list[i])>>shift&4095+1]++
		}
		for digit := range 1 << 12 {
			next[digit+1] += next[digit]
		}
		for i := range list {
			digit := strength(&list[i]) >> shift & 4095
			other[next[digit]] = list[i]
			next[digit]++
		}
		list, other = other, list
	}
	return list
}

func seatPlayers(seats []seat, group func(pokerClass) (overlap.Ranks, int32)) ([]seat, []overlap.Group) {
	seats = sortByRear(seats, func(s *seat) uint32 { return uint32(s.strength) })
	players, classes := make([]overlap.Group, len(seats)), pokerClasses()
	for i, s := range seats {
		players[i].Strength = uint32(s.strength)
		players[i].Ranks, players[i].Holdings = group(classes[s.class])
	}
	return seats, players
}

func (q *questions) add(question int32, t overlap.Tally, times int64) {
	if question != none {
		q.tallies[question].Wins += times * t.Wins
		q.tallies[question].Losses += times * t.Losses
	}
}

// countByRanks does the two passes in which the player's suits do not matter.
func (q *questions) countByRanks(run *countRun, byRanks, corrections []overlap.Group) {
	classes := pokerClasses()
	family := func(c pokerClass) (overlap.Ranks, int32) { return c.ranks, c.family }
	// Against ranks alone, every holding of a family fares the same, so each strength is asked once.
	var seats, plainSeats []seat
	first, shared := 0, make([]int32, len(q.strengths))
	for class := range poker.Class(poker.ClassCount) {
		start, asked := q.of(class)
		if classes[class].plain == class {
			first = len(seats)
		}
		for i, s := range asked {
			at := slices.IndexFunc(seats[first:], func(other seat) bool { return other.strength == s })
			if at < 0 {
				at, seats = len(seats)-first, append(seats, seat{s, class, int32(len(seats)), none})
			}
			shared[int(start)+i] = int32(first + at)
			if classes[class].plain == class {
				plainSeats = append(plainSeats, seat{s, class, start + int32(i), none})
			}
		}
	}
	families := &questions{tallies: make([]overlap.Tally, len(seats))}
	seats, players := seatPlayers(seats, family)
	run.pass(0.1, overlap.NewSuits(overlap.NoSuit, overlap.NoSuit), players, byRanks, func(i int, t overlap.Tally) {
		families.add(seats[i].own, t, 1)
	})
	for class, c := range classes {
		for question := q.start[class]; question < q.start[class+1]; question++ {
			t := families.tallies[shared[question]]
			q.add(question, overlap.Tally{Wins: t.Wins / int64(c.family), Losses: t.Losses / int64(c.family)}, int64(c.size))
		}
	}

	// The plain class is credited with its whole family's corrections. countFlushes takes back those that are not its own.
	plainSeats, players = seatPlayers(plainSeats, family)
	run.pass(0.15, overlap.NewSuits(overlap.NoSuit, 0), players, corrections, func(i int, t overlap.Tally) {
		q.add(plainSeats[i].own, t, 4)
	})
}

// countFlushes does the two passes in which both sides have a flush: in one suit, and in two.
func (q *questions) countFlushes(run *countRun, corrections []overlap.Group) {
	classes := pokerClasses()
	// A batch bounds the memory, at the cost of walking the opponent's side again.
	batch := 2_000_000
	if run.SaveMemory {
		batch = 150_000
	}
	var seats []seat
	from := poker.Class(0)
	for class := range poker.Class(poker.ClassCount) {
		if plain := classes[class].plain; plain != class {
			start, asked := q.of(class)
			plainStart, plainAsked := q.of(plain)
			first := len(seats)
			for i, s := range asked {
				seats = append(seats, seat{s, class, start + int32(i), none})
			}
			for i, s := range plainAsked {
				if at := slices.Index(asked, s); at >= 0 && seats[first+at].plain == none {
					seats[first+at].plain = plainStart + int32(i)
				} else {
					seats = append(seats, seat{s, class, none, plainStart + int32(i)})
				}
			}
		}
		if len(seats) < batch && class < poker.ClassCount-1 {
			continue
		}
		sorted, players := seatPlayers(seats, func(c pokerClass) (overlap.Ranks, int32) { return c.suited, c.size / 4 })
		// There are 4 ways to have both flushes in one suit, and 12 in two.
		for suit, times := range []int64{4, 12} {
			share := 0.375 * float64(class+1-from) / poker.ClassCount
			run.pass(share, overlap.NewSuits(0, suit), players, corrections, func(i int, t overlap.Tally) {
				q.add(sorted[i].own, t, times)
				q.add(sorted[i].plain, t, -times)
			})
		}
		seats, from = seats[:0], class+1
	}
}

// maxWorkers bounds the memory, since each keeps over 10 MB of the opponent's side.
const maxWorkers = 24

// A countRun shares the passes of one count among workers.
type countRun struct {
	Work
	ctx      context.Context
	counters []overlap.Counter
	lock     sync.Mutex
	done     float64
}

func (r *countRun) pause() bool {
	if r.Progress != nil {
		r.lock.Lock()
		defer r.lock.Unlock()
		r.Progress(min(r.done, 1))
	}
	return r.ctx.Err() == nil
}

// pass calls add, one call at a time, with parts of each player's tally.
func (r *countRun) pass(share float64, suits *overlap.Suits, players, opponents []overlap.Group, add func(player int, t overlap.Tally)) {
	count := min(workers.Count(r.Workers), maxWorkers)
	if r.counters == nil {
		r.counters = make([]overlap.Counter, count)
	}
	// More workers each take a smaller slice of the players, so that together they use no more memory.
	pieces := (count + 1) / 2
	// The only error is that the context has ended, which the count checks when its passes are over.
	_ = workers.Job[counted]{
		Blocks:  int64(pieces * overlap.Parts),
		Workers: count,
		Do: func(worker int, task int64) (counted, error) {
			if !r.pause() {
				return counted{}, r.ctx.Err()
			}
			part, piece := int(task)/pieces, int(task)%pieces
			from, to := piece*len(players)/pieces, (piece+1)*len(players)/pieces
			counter := &r.counters[worker]
			counter.Pause = r.pause
			tallies := counter.Count(suits, players[from:to], opponents, part)
			// Each part is about two thirds of the one before.
			return counted{share: share / float64(pieces) * partShares[part], firstPlayer: from, tallies: tallies}, nil
		},
		Collect: func(c counted) { r.finish(c, add) },
	}.Run(r.ctx)
}

// counted is one part of the tallies of some players in a row, and its share of the whole count.
type counted struct {
	share       float64
	firstPlayer int
	tallies     []overlap.Tally
}

func (r *countRun) finish(c counted, add func(player int, t overlap.Tally)) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for i, t := range c.tallies {
		add(c.firstPlayer+i, t)
	}
	r.done += c.share
}

var partShares = func() (shares [overlap.Parts]float64) {
	left := 1.0
	for part := range shares {
		shares[part], left = left/3, left*2/3
	}
	shares[overlap.Parts-1] += left
	return shares
}()
