package history

import (
	"fmt"
	"math"

	"github.com/sourcegraph/conc"

	"github.com/paigow/paigow/paigow"
)

// Conduct is what one player was dealt at one game, how they set it and what they won.
type conduct struct {
	// The last round counted for each test. A player with two seats is counted at the first.
	dealtIn, choseIn, betIn int64

	holdings int
	// grades adds up the holdings' worths, and luck what they were worth above the mean, in cents.
	grades, luck float64

	// choices are by their departures.
	choices [3]choices

	bets int
	// excess is what was won beyond the best play's mean. Squares adds up each round's wagers, squared.
	excess, squares, inRound float64
}

// leastRows is the fewest from which a player's conduct could make them a suspect.
const leastRows = 10

// A sighting is a row whose round could have been dealt. Banker is set the house way, whoever banked.
type sighting struct {
	row            *row
	table          *table
	player, banker setting
	// serial counts all rounds, and round is this one's number at its table.
	serial, round int64
	// run counts the stretches of rounds that are known to be in order: those of one table and shift.
	run int64
	// bet is set for a side bet, and regular for a player with [leastRows].
	bet     *sideBet
	regular bool
}

// An observer follows the players' conduct on one core, while another checks their payouts.
type observer struct {
	// conduct is by deck and player, and may be read once the observer has stopped.
	conduct map[*deck][]*conduct
	players int
	// luck is by player, and may be read then too.
	luck           [][]*luck
	holdingLadders map[*deck]*ladder
	outcomeLadders map[game]*ladder
	// inline has it keep to the checker's core.
	inline      bool
	batch       []sighting
	full, empty chan []sighting
	watching    conc.WaitGroup
}

func (o *observer) start(players int, inline bool) {
	const batches = 3
	o.inline = inline
	o.conduct, o.players = map[*deck][]*conduct{}, players
	o.luck = make([][]*luck, players)
	o.holdingLadders, o.outcomeLadders = map[*deck]*ladder{}, map[game]*ladder{}
	// Each has room for every batch, so that no send waits.
	o.full, o.empty = make(chan []sighting, batches+1), make(chan []sighting, batches+1)
	for range batches {
		o.empty <- nil
	}
	o.watching.Go(func() {
		defer close(o.empty)
		for batch := range o.full {
			for i := range batch {
				o.observe(&batch[i])
			}
			o.empty <- batch[:0]
		}
	})
}

func (o *observer) see(s sighting) {
	if o.inline {
		o.observe(&s)
		return
	}
	if o.batch = append(o.batch, s); len(o.batch) == blockSize {
		o.full <- o.batch
		var open bool
		if o.batch, open = <-o.empty; !open {
			o.watching.Wait() // it has panicked, and so does this
		}
	}
}

func (o *observer) stop() {
	o.full <- o.batch
	close(o.full)
	o.watching.Wait()
}

func (o *observer) observe(s *sighting) {
	o.observeDeal(s)
	if s.regular {
		o.observeConduct(s)
	}
}

func (o *observer) observeConduct(s *sighting) {
	r, t, d := s.row, s.table, s.table.deck()
	if o.conduct[d] == nil {
		o.conduct[d] = make([]*conduct, o.players)
	}
	p := o.conduct[d][r.player]
	if p == nil {
		p = &conduct{}
		o.conduct[d][r.player] = p
	}
	wager := float64(r.action)
	if p.dealtIn != s.serial {
		w := d.worths()
		grade := float64(w.ofClass[s.player.class])
		p.dealtIn, p.holdings, p.grades = s.serial, p.holdings+1, p.grades+grade
		p.luck += wager * (grade - w.mean) / gradesToWager
	}
	if r.sideBet != 0 {
		return
	}
	if p.choseIn != s.serial {
		p.choseIn = s.serial
		h := t.hindsight(s.player, s.banker, uint64(s.round))
		p.choices[h.departures].add(h, wager)
	}
	if r.banker == paigow.House {
		if p.betIn != s.serial {
			p.betIn, p.inRound = s.serial, 0
		}
		p.bets++
		p.excess += float64(r.net) - wager*t.theory().best
		p.squares += wager * (wager + 2*p.inRound)
		p.inRound += wager
	}
}

func (c *checker) suspectPlayers() (suspects []Suspect) {
	tests := 0
	for _, players := range c.observer.conduct {
		for _, p := range players {
			if p != nil {
				tests++
			}
		}
	}
	for d, players := range c.observer.conduct {
		for number, p := range players {
			if p == nil || !c.isOfInterest(uint32(number)) {
				continue
			}
			name := c.playerNames[number]
			test := func(kind string, chance, cents float64, format string, args ...any) {
				if adjusted, suspicious := adjust(chance, tests); suspicious {
					message := "Player " + name + " " + fmt.Sprintf(format, args...)
					suspects = append(suspects, Suspect{Kind: kind, Message: message, PValue: rounded(adjusted), Cents: int64(math.Round(max(cents, 0))), Player: name})
				}
			}
			if w := d.worths(); p.grades > w.mean*float64(p.holdings) {
				test(Holdings, w.tail(p.holdings, p.grades), p.luck, "was dealt better %ss than chance allows: over %s holdings, worth %.1f%% of a wager more than the mean.",
					d.piece, grouped(p.holdings), 100*(p.grades/float64(p.holdings)-w.mean)/gradesToWager)
			}
			var all choices
			evidence := 0.0
			for _, some := range p.choices {
				evidence += some.evidence()
				all.bettered, all.expected, all.saved = all.bettered+some.bettered, all.expected+some.expected, all.saved+some.saved
			}
			// By Markov's inequality, an honest player's likelihood reaches x no more than once in x.
			test(Foreknowledge, math.Exp(-evidence), all.saved,
				"set hands as if they could see the banker's. Another setting would have done better in %s rounds, where the same choices made blind give %s.",
				grouped(all.bettered), grouped(int64(math.Round(all.expected))))
			// This is Hoeffding's bound, since no bet can win or lose more than its wager.
			if p.excess > 0 {
				test(Winnings, math.Exp(-p.excess*p.excess/(2*p.squares)), p.excess, "won %s more on %s bets than the best play would be expected to.",
					money(int64(math.Round(p.excess))), grouped(p.bets))
			}
		}
	}
	return suspects
}
