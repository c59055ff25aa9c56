package tiengow

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// A Bot chooses moves from one seat's view alone.
type Bot interface {
	// Name tells bots apart in a simulation's report.
	Name() string
	// Move returns one of view.Legal, or the zero Move if there are none. It
	// may be called from several goroutines, each with its own source.
	Move(rules Rules, view View, random *rand.Rand) Move
}

// The shipped bots. Given the same view and source, they make the same move.
var (
	// DefaultBot deals the tiles that it cannot see in many ways, plays each deal out, and makes the move that gains most.
	DefaultBot Bot = defaultBot{}
	// RandomBot picks uniformly among the legal moves.
	RandomBot Bot = randomBot{}
)

// BotNamed finds a shipped bot: default or random.
func BotNamed(name string) (Bot, error) {
	for _, bot := range []Bot{DefaultBot, RandomBot} {
		if bot.Name() == name {
			return bot, nil
		}
	}
	return nil, fmt.Errorf("there is no bot %q: choose default or random", name)
}

type randomBot struct{}

func (randomBot) Name() string { return "random" }

func (randomBot) Move(_ Rules, view View, random *rand.Rand) Move {
	if len(view.Legal) == 0 {
		return Move{}
	}
	return view.Legal[random.IntN(len(view.Legal))]
}

type defaultBot struct{}

func (defaultBot) Name() string { return "default" }

// These fix the work that goes into a move.
const (
	guesses      = 48
	discardsKept = 4
)

func (defaultBot) Move(rules Rules, view View, random *rand.Rand) Move {
	if len(view.Legal) < 2 {
		return RandomBot.Move(rules, view, random)
	}
	known, unseen := recall(rules, view)
	plays := known.legal()
	plays = plays[:min(len(plays), len(known.faceUp(nil))+discardsKept)]
	gains := make([]int, len(plays))
	for range guesses {
		// Every play meets the same guess and the same luck, so that the difference between them shows sooner.
		guessed := known.guess(view.Seat, unseen, random)
		luck := random.Uint64()
		for i, p := range plays {
			d := guessed
			d.put(p)
			gains[i] += d.playOut(luck)[view.Seat-1]
		}
	}
	return plays[slices.Index(gains, slices.Max(gains))].move()
}

// recall rebuilds a deal as far as a view shows it, with the other hands empty, and lists the tiles that it does not show.
func recall(rules Rules, view View) (d Deal, unseen []paigow.Tile) {
	d = Deal{rules: rules, bank: view.Bank, turn: view.Bank.Seat}
	rest := ^paigow.TileSet(0)
	take := func(tiles []paigow.Tile) paigow.TileSet {
		taken, _, _ := pick(rest, tiles)
		rest &^= taken
		return taken
	}
	for _, t := range view.Tricks {
		for _, p := range t.Plays {
			d.put(play{take(p.Tiles), p.FaceDown})
		}
	}
	d.hands[view.Seat-1] = take(view.Hand)
	for tile := range paigow.Tile(paigow.TileCount) {
		if rest.Has(tile) {
			unseen = append(unseen, tile)
		}
	}
	return d, unseen
}

// guess fills the other hands with unseen tiles. Those left over were discarded, and are more often low than high.
func (d Deal) guess(seat int, unseen []paigow.Tile, random *rand.Rand) Deal {
	t := &d.tricks[d.taken]
	var sizes [Seats]int
	held := 0
	for step := 1; step < Seats; step++ {
		size := count(d.hands[seat-1])
		if step >= Seats-t.playsMade {
			size -= t.size
		}
		sizes[after(seat, step)-1] = size
		held = held + size
	}
	for last := len(unseen) - 1; last >= held; last-- {
		discard, other := random.IntN(last+1), random.IntN(last+1)
		if standings[unseen[other]].height < standings[unseen[discard]].height {
			discard = other
		}
		unseen[discard], unseen[last] = unseen[last], unseen[discard]
	}
	random.Shuffle(held, func(i, j int) { unseen[i], unseen[j] = unseen[j], unseen[i] })
	for i, size := range sizes {
		for _, tile := range unseen[:size] {
			d.hands[i] |= only(tile)
		}
		unseen = unseen[size:]
	}
	return d
}

// playOut ends a deal by rules of thumb, and returns what each seat gains.
func (d *Deal) playOut(luck uint64) [Seats]int {
	source := rand.NewPCG(luck, 0)
	var plays [32]play
	for d.turn != 0 {
		up := d.faceUp(plays[:0])
		switch t := &d.tricks[d.taken]; {
		case t.lead == nil:
			// The later of two draws, since the longer leads come last and are seldom beaten.
			draw, n := source.Uint64(), uint64(len(up))
			d.put(up[max(draw>>32%n, draw<<32>>32%n)])
		case len(up) > 0:
			d.put(up[0])
		default:
			d.put(play{cheapest(d.hands[d.turn-1], t.size), true})
		}
	}
	var payments [4 * Seats]Payment
	return net(d.rules.settle(d.ending(), d.bonuses(payments[:0])))
}

func cheapest(hand paigow.TileSet, size int) (discard paigow.TileSet) {
	for range size {
		least := hand & -hand
		for rest := hand &^ least; rest != 0; rest &= rest - 1 {
			if tile := rest & -rest; tileWorth(tile, hand) < tileWorth(least, hand) {
				least = tile
			}
		}
		discard, hand = discard|least, hand&^least
	}
	return discard
}
