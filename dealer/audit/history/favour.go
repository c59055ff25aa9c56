package history

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// A station is one bet, with one dealer, at one table.
type station struct{ table, dealer, bet uint32 }

// A stretch is a few rounds in a row at a station, within which errors should fall evenly on whoever plays.
// It is short, since a slip may last for a spell and so fall only on those who were there.
type stretch struct {
	station
	bets, made int
	visits     []visit
	// last is the round of its latest bet.
	last *round
}

type visit struct {
	player    uint32
	bets, got int
	cents     int64
}

// isWhole reports whether it has enough bets, and enough players to compare.
func (s *stretch) isWhole() bool { return s.bets >= 24 && len(s.visits) >= 3 }

func (s *stretch) add(player uint32, overpaid paigow.Cents) {
	i := slices.IndexFunc(s.visits, func(v visit) bool { return v.player == player })
	if i < 0 {
		i, s.visits = len(s.visits), append(s.visits, visit{player: player})
	}
	v, got := &s.visits[i], oneIf(overpaid > 0)
	s.bets, s.made, v.bets, v.got, v.cents = s.bets+1, s.made+got, v.bets+1, v.got+got, plus(v.cents, overpaid)
}

// overpaid is what a row got too much, in a way that could be a favour.
func (e *explanation) overpaid(in *round, r *row) paigow.Cents {
	for i := range in.faults {
		// Some wagers are harder to work out than others, so a miscount may fall on one player honestly.
		if f := e.faults.at(in.firstFault + i); f.row == r && f.isPayout() && f.slip != commissionMiscounted && !e.isGeneral(f) {
			return max(f.gain(), 0)
		}
	}
	return 0
}

// eachStretch visits those in which anything was overpaid.
func (e *explanation) eachStretch(visit func(*stretch)) {
	open, s := map[station]*stretch{}, (*stretch)(nil)
	end := func(s *stretch) {
		if s.made > 0 {
			visit(s)
		}
		s.bets, s.made, s.visits = 0, 0, s.visits[:0]
	}
	fetched := 0
	for round := range e.rounds.all() {
		t := round.table
		if start := int(round.firstKey); start >= fetched || s == nil || s.last.table != t {
			fetched = e.fetch(t.keys, start)
		}
		for _, k := range t.keys[round.firstKey:][:round.keys] {
			r := e.rows.at(k.row)
			if r.unreadable || r.duplicate {
				continue
			}
			if at := (station{t.number, r.dealer, uint32(r.sideBet)}); s == nil || s.station != at {
				if s = open[at]; s == nil {
					s = &stretch{station: at}
					open[at] = s
				}
			}
			if s.last != round && s.isWhole() {
				end(s)
			}
			s.last = round
			s.add(r.player, e.overpaid(round, r))
		}
	}
	for _, s := range open {
		end(s)
	}
}

// A favour is the overpayments that one player got, of all that were made while they played.
type favour struct {
	got, made int
	expected  float64
	cents     int64
}

// favoured tests whether overpayments fall on a player, with one dealer or with any, more often than their share of the bets.
func (e *explanation) favoured() (suspects []Suspect) {
	const anyDealer = math.MaxUint32
	favours := map[[2]uint32]*favour{}
	if e.faults.count == 0 {
		return nil
	}
	e.eachStretch(func(s *stretch) {
		for _, v := range s.visits {
			for _, dealer := range [2]uint32{s.dealer, anyDealer} {
				if e.playerNames[v.player] == "" || dealer != anyDealer && e.dealers.list[dealer] == "" {
					continue
				}
				f := cmp.Or(favours[[2]uint32{v.player, dealer}], &favour{})
				f.got, f.made, f.cents = f.got+v.got, f.made+s.made, plus(f.cents, paigow.Cents(v.cents))
				f.expected += float64(s.made) * float64(v.bets) / float64(s.bets)
				favours[[2]uint32{v.player, dealer}] = f
			}
		}
	})
	// A test that could not succeed even if the player had got every overpayment is not counted.
	tail := func(f *favour, got int) float64 { return binomialTail(got, f.made, f.expected/float64(f.made)) }
	maps.DeleteFunc(favours, func(_ [2]uint32, f *favour) bool { return tail(f, f.made) > falseAlarms/families })

	named := map[uint32]bool{}
	for _, who := range slices.SortedFunc(maps.Keys(favours), func(a, b [2]uint32) int { return slices.Compare(a[:], b[:]) }) {
		f, player, dealer := favours[who], who[0], who[1]
		p, suspicious := adjust(tail(f, f.got), len(favours))
		if !suspicious || !e.isOfInterest(player) || dealer == anyDealer && named[player] {
			continue
		}
		s := Suspect{Kind: Payouts, PValue: rounded(p), Cents: f.cents, Player: e.playerNames[player]}
		if s.Message = "Player " + s.Player + " was overpaid"; dealer != anyDealer {
			s.Dealer, named[player] = e.dealers.list[dealer], true
			s.Message = fmt.Sprintf("Dealer %s overpaid player %s", s.Dealer, s.Player)
		}
		s.Message += fmt.Sprintf(" %s times. Of the %s overpayments made while they played, %.1f would have been their share.", grouped(f.got), grouped(f.made), f.expected)
		suspects = append(suspects, s)
	}
	return suspects
}
