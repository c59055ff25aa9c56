package tiengow

import (
	"errors"
	"fmt"
	"slices"

	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

// A Move puts tiles out: a lead or a play face up, or a discard face down.
// A dealt win is shown by putting out the whole hand face up.
type Move struct {
	Tiles    []paigow.Tile
	FaceDown bool
}

// ErrNotHeld is in the refusal of a move that names a tile which its player does not hold.
var ErrNotHeld = phrase.Errorf("you do not hold")

// A Deal is one deal, from the first lead to the last trick.
type Deal struct {
	rules        Rules
	bank         Bank
	dealt, hands [Seats]paigow.TileSet
	// tricks has those that are taken, and then the one being played.
	tricks [HandSize]trick
	taken  int
	stacks [Seats]int
	turn   int
	// dealtWin is that of the seat whose turn it is, or who has won.
	dealtWin Sweep
	winner   int
}

type trick struct {
	lead, best      *Combination
	leader, holder  int
	plays           [Seats]play // from the leader's
	playsMade, size int
}

type play struct {
	tiles    paigow.TileSet
	faceDown bool
}

func after(seat, steps int) int { return (seat-1+steps)%Seats + 1 }

// Deal shuffles the set and gives seat 1 the first eight tiles, seat 2 the next, and so on.
// Then, if the bank has no seat, it draws one. below(n) must return a uniform number from 0 to n−1,
// as [math/rand/v2.IntN] does.
func (r Rules) Deal(bank Bank, below func(n int) int) (*Deal, error) {
	tiles := paigow.ShuffleWoodpile(chance.Source(below).Shuffle).Tiles()
	if bank.Seat == 0 {
		bank = Bank{below(Seats) + 1, firstFactor}
	}
	return r.DealFrom(bank, tiles[:])
}

// DealFrom deals the whole set from a given order, eight tiles to each seat in turn.
func (r Rules) DealFrom(bank Bank, order []paigow.Tile) (*Deal, error) {
	if r == (Rules{}) {
		return nil, errors.New("these rules are blank; begin with DefaultRules or ParseRules")
	}
	if bank.Seat < 1 || bank.Seat > Seats {
		return nil, fmt.Errorf("the banker sits in a seat from 1 to %d, not %d", Seats, bank.Seat)
	}
	woodpile, err := paigow.NewWoodpile(order)
	if err != nil {
		return nil, err
	}
	d := &Deal{rules: r, bank: Bank{bank.Seat, r.Factor(bank)}, turn: bank.Seat}
	for i, tile := range woodpile.Tiles() {
		d.dealt[i/HandSize] |= only(tile)
	}
	d.hands = d.dealt
	for step := 0; r.dealtWins && d.dealtWin == "" && step < Seats; step++ {
		seat := after(bank.Seat, step)
		if win := dealtWinOf(d.hands[seat-1]); win != "" {
			d.turn, d.dealtWin = seat, win
		}
	}
	return d, nil
}

// Turn is the seat that moves next, or 0 when the deal is over.
func (d *Deal) Turn() int { return d.turn }

// Apply makes a seat's move, or refuses it and changes nothing. A refusal tells nothing of another seat's tiles.
func (d *Deal) Apply(seat int, move Move) error {
	switch {
	case d.turn == 0:
		return phrase.Errorf("the deal is over")
	case seat != d.turn:
		return phrase.Errorf("it is seat %d's turn", d.turn)
	}
	hand := d.hands[seat-1]
	tiles, lacking, ok := pick(hand, move.Tiles)
	if !ok && lacking.Valid() && slices.Contains(listed(hand), lacking.Face()) {
		return phrase.Errorf("%w another %s", ErrNotHeld, lacking)
	} else if !ok {
		return phrase.Errorf("%w %s", ErrNotHeld, lacking)
	}
	p := play{tiles, move.FaceDown}
	if err := d.check(p); err != nil {
		return err
	}
	d.put(p)
	return nil
}

func (d *Deal) check(p play) error {
	t, made := &d.tricks[d.taken], combinationOf(p.tiles)
	switch {
	case d.dealtWin != "":
		if p != (play{tiles: d.hands[d.turn-1]}) {
			return phrase.Errorf("your hand wins as it was dealt; show all eight tiles")
		}
	case t.lead == nil && p.faceDown:
		return phrase.Errorf("it is your lead, and a lead goes face up")
	case t.lead == nil:
		if made == nil {
			return notALead(p.tiles)
		}
	case count(p.tiles) != t.size:
		return phrase.Errorf("put out as many tiles as were led: %d, not %d", t.size, count(p.tiles))
	case p.faceDown:
	case d.mustDiscard():
		return phrase.Errorf("you have no stack, so you cannot take a last trick of single tiles; discard instead")
	case made == nil || !d.rules.takes(made, t):
		return phrase.Errorf("%s does not beat %s: %s; discard instead", spaced(p.tiles), spaced(t.best.tiles), d.rules.whatTakes(t))
	}
	return nil
}

// takes reports whether a play goes face up. It must beat the lead too, so that no pair beats the civil supreme's captor.
func (r Rules) takes(c *Combination, t *trick) bool {
	return r.Beats(*c, *t.best) && r.Beats(*c, *t.lead)
}

func (r Rules) whatTakes(t *trick) phrase.Phrase {
	switch {
	case r.isCivilSupreme(t.lead.tiles):
		return phrase.Of("only the pair of 1-6 takes a led pair of 1-5")
	case t.best.rank == 1:
		return phrase.Of("nothing does")
	default:
		return phrase.Of("only a higher %s does", t.best.kind)
	}
}

// mustDiscard reports whether the last-trick rule binds a seat that follows.
func (d *Deal) mustDiscard() bool {
	return d.rules.lastTrickRule && d.stacks[d.turn-1] == 0 && count(d.hands[d.turn-1]) == 1
}

// put makes a legal play for the seat whose turn it is.
func (d *Deal) put(p play) {
	seat, t := d.turn, &d.tricks[d.taken]
	if d.dealtWin != "" {
		d.stacks[seat-1] = HandSize
		d.winner = seat
		d.turn = 0
		return
	}
	if !p.faceDown {
		t.best = combinationOf(p.tiles)
		t.holder = seat
	}
	if t.playsMade == 0 {
		t.lead = t.best
		t.leader = seat
		t.size = count(p.tiles)
	}
	d.hands[seat-1] &^= p.tiles
	t.plays[t.playsMade] = p
	t.playsMade++
	d.turn = after(seat, 1)
	if t.playsMade < Seats {
		return
	}
	d.stacks[t.holder-1] += t.size
	d.taken++
	d.turn = t.holder
	if d.stacks[0]+d.stacks[1]+d.stacks[2]+d.stacks[3] == HandSize {
		d.winner, d.turn = t.holder, 0
	}
}
