// Package overlap counts the deals that settings win and lose, over pairs of holdings that share no card.
//
// Two holdings share no card exactly when the sum of (-1)^|S|, over the sets S of cards in both, is 1;
// otherwise it is 0. So for each S it is enough to compare all the holdings that contain S, with no
// regard to overlap, which one sweep does. The sets are walked a rank at a time, and those that differ
// only in suits that neither side tells apart are walked once.
package overlap

import (
	"math/bits"
	"slices"
)

// Ranks has four bits for each of the 13 ranks, and then the joker. Each holds twice the number
// of cards outside the side's flush suit, plus one for the card in it.
type Ranks uint64

const (
	// JokerPlace is the joker's place in Ranks.
	JokerPlace = 13
	// NoSuit is the flush suit of a side whose suits are not told apart.
	NoSuit = -1

	states = 10
	// Fronts is one more than the highest level of a front that can be asked about.
	Fronts = 92
)

// A Group is the holdings that have some ranks, all set alike.
type Group struct {
	Ranks Ranks
	// Strength is the rear's level times 256, plus the front's.
	Strength uint32
	// Holdings is how many there are. It may be negative, to take back part of another group.
	Holdings int32
}

// A Tally counts pairs of holdings. The player wins with both hands stronger, and loses with neither.
type Tally struct{ Wins, Losses int64 }

// A share is the part of a group's holdings that contain some cards of one rank, times any multiplier.
type share struct{ times, over int32 }

// A shape is a kind of subset of one rank's cards. By state, it has each side's share.
type shape struct{ player, opponent [16]share }

// Suits says which suit each side's flush is in.
type Suits struct{ shapes [JokerPlace + 1][]shape }

// NewSuits works out the shapes by trying every subset of the four suits.
func NewSuits(player, opponent int) *Suits {
	state := func(flush int, cards uint) int {
		if flush != NoSuit && cards>>flush&1 != 0 {
			return 2*bits.OnesCount(cards) - 1
		}
		return 2 * bits.OnesCount(cards)
	}
	shares := func(flush int, subset uint, times int32) (all [16]share) {
		for cards := range uint(16) {
			s := &all[state(flush, cards)]
			if s.over++; cards&subset == subset {
				s.times += times
			}
		}
		return all
	}
	alike := map[[2]int][]uint{}
	var kinds [][2]int
	for subset := uint(1); subset < 16; subset++ {
		kind := [2]int{state(player, subset), state(opponent, subset)}
		if alike[kind] = append(alike[kind], subset); len(alike[kind]) == 1 {
			kinds = append(kinds, kind)
		}
	}
	var shapes []shape
	for _, kind := range kinds {
		subset := alike[kind][0]
		sign := int32(1 - 2*(bits.OnesCount(subset)%2))
		shapes = append(shapes, shape{shares(player, subset, 1), shares(opponent, subset, sign*int32(len(alike[kind])))})
	}
	s := new(Suits)
	for place := range JokerPlace {
		s.shapes[place] = shapes
	}
	s.shapes[JokerPlace] = []shape{{[16]share{2: {1, 1}}, [16]share{2: {-1, 1}}}}
	return s
}

// Parts is how many parts [Counter.Count] has.
const Parts = JokerPlace + 2

// A level is the lists at one depth of the walk.
type level struct {
	players, opponents    []Group
	parents               []int32 // each player's place in the level above
	tallies               []Tally
	withRank, againstRank []int32
}

// A Counter is one worker's memory.
type Counter struct {
	// Pause is called every few milliseconds. Once it returns false the count is abandoned.
	Pause func() bool

	levels  [9]level
	suits   *Suits
	work    int
	stopped bool
}

// Count returns one part of each player's tally, good until the next call. The parts add up to the
// count of deals against all the opponents. Both lists are in order of Strength.
func (c *Counter) Count(suits *Suits, players, opponents []Group, part int) []Tally {
	root := &c.levels[0]
	c.suits, root.players, root.opponents = suits, players, opponents
	root.tallies = resize(root.tallies, len(players))
	if part == Parts-1 {
		root.sweep()
	} else {
		clear(root.tallies)
		c.extend(0, part)
	}
	return root.tallies
}

func resize[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// holding lists the groups that have any card at a place, and the states that they have there.
func holding(groups []Group, shift uint, found []int32) (_ []int32, seen uint16) {
	found, n := resize(found, len(groups)), 0
	for i := range groups {
		state := uint(groups[i].Ranks>>(shift&63)) & 15
		found[n], seen = int32(i), seen|1<<state
		n += int(state+15) >> 4 // no branch, since it could not be predicted
	}
	return found[:n], seen
}

func possible(shares *[16]share, seen uint16) bool {
	for state := range states {
		if seen>>state&1 != 0 && shares[state].times != 0 {
			return true
		}
	}
	return false
}

// narrow keeps the holdings that contain a subset, and returns the ranks that any of them has.
func narrow(from []Group, among []int32, shift uint, shares *[16]share, into []Group, parents []int32) (n int, ranks Ranks) {
	for _, i := range among {
		g := from[i]
		s := shares[g.Ranks>>(shift&63)&15]
		g.Holdings = g.Holdings * s.times / s.over
		into[n], parents[n], ranks = g, i, ranks|g.Ranks
		n += int(uint32(s.times|-s.times) >> 31)
	}
	return n, ranks
}

// extend adds to a level's tallies those of every set that goes on with cards at this place.
func (c *Counter) extend(depth, place int) {
	l, next, shift := &c.levels[depth], &c.levels[depth+1], uint(4*place)
	if c.work += len(l.players) + len(l.opponents); c.work > 1<<18 && !c.stopped {
		c.work, c.stopped = 0, c.Pause != nil && !c.Pause()
	}
	if c.stopped {
		return
	}
	var playerStates, opponentStates uint16
	l.withRank, playerStates = holding(l.players, shift, l.withRank)
	l.againstRank, opponentStates = holding(l.opponents, shift, l.againstRank)
	for i := range c.suits.shapes[place] {
		s := &c.suits.shapes[place][i]
		if !possible(&s.player, playerStates) || !possible(&s.opponent, opponentStates) {
			continue
		}
		next.players, next.opponents = resize(next.players, len(l.withRank)), resize(next.opponents, len(l.againstRank))
		next.parents = resize(next.parents, max(len(l.withRank), len(l.againstRank)))
		opponents, opponentRanks := narrow(l.opponents, l.againstRank, shift, &s.opponent, next.opponents, next.parents)
		players, playerRanks := narrow(l.players, l.withRank, shift, &s.player, next.players, next.parents)
		next.players, next.opponents, next.tallies = next.players[:players], next.opponents[:opponents], resize(next.tallies, players)
		next.sweep()
		for later := place + 1; later <= JokerPlace; later++ {
			if playerRanks>>(4*later)&15 != 0 && opponentRanks>>(4*later)&15 != 0 {
				c.extend(depth+1, later)
			}
		}
		for j, tally := range next.tallies {
			above := &l.tallies[next.parents[j]]
			above.Wins, above.Losses = above.Wins+tally.Wins, above.Losses+tally.Losses
		}
	}
}
