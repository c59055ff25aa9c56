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

	"github.com/paigow/paigow/paigow/poker"
)

// Ranks has four bits for each of the 13 ranks, and then the joker. Each holds twice the number
// of cards outside the side's flush suit, plus one for the card in it.
type Ranks uint64

// RanksOf gives a class's ranks with no suit told apart, and with the cards of its flush told apart.
func RanksOf(class poker.Class) (plain, suited Ranks) {
	for _, card := range class.Holding().Cards() {
		one := Ranks(1) << (4 * (card / 4))
		plain += 2 * one
		suited += 2 * one
		if card%4 == 3 {
			suited -= one // a class's flush is in spades
		}
	}
	return plain, suited
}

const (
	// JokerPlace is the joker's place in Ranks.
	JokerPlace = 13
	// NoSuit is the flush suit of a side whose suits are not told apart.
	NoSuit = -1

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

// shares are one side's, and states has a bit for each state whose share is not zero.
type shares struct {
	byState [16]share
	states  uint32
}

// A shape is a kind of subset of one rank's cards.
type shape struct{ player, opponent shares }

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
	sharesOf := func(flush int, subset uint, times int32) (all shares) {
		for cards := range uint(16) {
			s := &all.byState[state(flush, cards)]
			s.over++
			if cards&subset == subset {
				s.times, all.states = s.times+times, all.states|1<<state(flush, cards)
			}
		}
		return all
	}
	alike := map[[2]int][]uint{}
	var kinds [][2]int
	for subset := uint(1); subset < 16; subset++ {
		kind := [2]int{state(player, subset), state(opponent, subset)}
		alike[kind] = append(alike[kind], subset)
		if len(alike[kind]) == 1 {
			kinds = append(kinds, kind)
		}
	}
	var shapes []shape
	for _, kind := range kinds {
		subset := alike[kind][0]
		sign := int32(1 - 2*(bits.OnesCount(subset)%2))
		shapes = append(shapes, shape{sharesOf(player, subset, 1), sharesOf(opponent, subset, sign*int32(len(alike[kind])))})
	}
	s := new(Suits)
	for place := range JokerPlace {
		s.shapes[place] = shapes
	}
	s.shapes[JokerPlace] = []shape{{shares{[16]share{2: {1, 1}}, 1 << 2}, shares{[16]share{2: {-1, 1}}, 1 << 2}}}
	return s
}

// Parts is how many parts [Counter.Count] has.
const Parts = JokerPlace + 2

// A level is the lists at one depth of the walk.
type level struct {
	players, opponents    []Group
	parents               []holder // each player's place in the level above
	tallies               []Tally
	withRank, againstRank []holder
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
	c.suits = suits
	root.players = players
	root.opponents = opponents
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

// A holder is a group's place in its list, times 16, plus its state at one rank.
type holder uint32

// holding lists the groups that have any card at a place, and the states that they have there.
func holding(groups []Group, shift uint, found []holder) (_ []holder, seen uint32) {
	found, n := resize(found, len(groups)), 0
	for i := range groups {
		state := holder(groups[i].Ranks>>(shift&63)) & 15
		found[n], seen = holder(i)<<4|state, seen|1<<state
		n += int(state+15) >> 4 // no branch, since it could not be predicted
	}
	return found[:n], seen
}

// narrow keeps the holdings that contain a subset, and returns the ranks that any of them has.
func narrow(from []Group, among []holder, s *shares, into *[]Group, parents *[]holder) (ranks Ranks) {
	kept := resize(*parents, len(among))
	n := 0
	states := s.states
	for _, h := range among {
		kept[n] = h
		n += int(states >> (h & 15) & 1)
	}
	kept, groups := kept[:n], resize(*into, n)
	for i, h := range kept {
		g, share := &from[h>>4], &s.byState[h&15]
		groups[i] = Group{g.Ranks, g.Strength, g.Holdings * share.times / share.over}
		ranks |= g.Ranks
	}
	*into, *parents = groups, kept
	return ranks
}

// extend adds to a level's tallies those of every set that goes on with cards at this place.
func (c *Counter) extend(depth, place int) {
	l := &c.levels[depth]
	next := &c.levels[depth+1]
	shift := uint(4 * place)
	c.work += len(l.players) + len(l.opponents)
	if c.work > 1<<18 && !c.stopped {
		c.work, c.stopped = 0, c.Pause != nil && !c.Pause()
	}
	if c.stopped {
		return
	}
	var playerStates, opponentStates uint32
	l.withRank, playerStates = holding(l.players, shift, l.withRank)
	l.againstRank, opponentStates = holding(l.opponents, shift, l.againstRank)
	for i := range c.suits.shapes[place] {
		s := &c.suits.shapes[place][i]
		if s.player.states&playerStates == 0 || s.opponent.states&opponentStates == 0 {
			continue
		}
		opponentRanks := narrow(l.opponents, l.againstRank, &s.opponent, &next.opponents, &next.parents)
		playerRanks := narrow(l.players, l.withRank, &s.player, &next.players, &next.parents)
		next.tallies = resize(next.tallies, len(next.players))
		next.sweep()
		for later := place + 1; later <= JokerPlace; later++ {
			if playerRanks>>(4*later)&15 != 0 && opponentRanks>>(4*later)&15 != 0 {
				c.extend(depth+1, later)
			}
		}
		for j, tally := range next.tallies {
			above := &l.tallies[next.parents[j]>>4]
			above.Wins, above.Losses = above.Wins+tally.Wins, above.Losses+tally.Losses
		}
	}
}
