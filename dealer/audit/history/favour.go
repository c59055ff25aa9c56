package history

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// A station is where errors should fall evenly on whoever plays: one bet, with one dealer, at one table.
type station struct{ table, dealer, bet uint32 }

// A traffic is the bets and the overpayments at one station, in all and by player.
type traffic struct {
	bets, made int
	visits     map[uint32]*visit
}

type visit struct {
	bets, got int
	cents     int64
}

func (t *traffic) of(player uint32) *visit {
	v := t.visits[player]
	if v == nil {
		v = &visit{}
		t.visits[player] = v
	}
	return v
}

// traffic counts the stations where anything was overpaid.
func (e *explanation) traffic() map[station]*traffic {
	stationOf := func(t *table, r *row) station { return station{t.number, r.dealer, uint32(r.sideBet)} }
	stations := map[station]*traffic{}
	for f := range e.faults.all() {
		// Some wagers are harder to work out than others, so a miscount may fall on one player honestly.
		if !f.isPayout() || f.gain() < 0 || f.slip == commissionMiscounted || e.isGeneral(f) {
			continue
		}
		at := stationOf(f.table, f.row)
		if stations[at] == nil {
			stations[at] = &traffic{visits: map[uint32]*visit{}}
		}
		v := stations[at].of(f.row.player)
		stations[at].made, v.got, v.cents = stations[at].made+1, v.got+1, plus(v.cents, f.gain())
	}
	for _, t := range e.tables {
		at, here := station{bet: math.MaxUint32}, (*traffic)(nil)
		for i, fetched := 0, 0; i < len(t.keys) && len(stations) > 0; i++ {
			if i == fetched {
				fetched = e.fetch(t.keys, i)
			}
			r := e.rows.at(t.keys[i].row)
			if next := stationOf(t, r); next != at {
				at, here = next, stations[next]
			}
			if here != nil && !r.unreadable {
				here.bets++
				here.of(r.player).bets++
			}
		}
	}
	return stations
}

// A favour is the overpayments that one player got, of all that were made where they played.
type favour struct {
	got, made int
	expected  float64
	cents     int64
}

// favoured tests whether overpayments fall on a player, with one dealer or with any, more often than their share of the bets.
func (e *explanation) favoured() (suspects []Suspect) {
	const anyDealer = math.MaxUint32
	favours := map[[2]uint32]*favour{}
	for at, t := range e.traffic() {
		for player, v := range t.visits {
			for _, dealer := range [2]uint32{at.dealer, anyDealer} {
				if e.playerNames[player] == "" || dealer != anyDealer && e.dealers.list[dealer] == "" {
					continue
				}
				f := cmp.Or(favours[[2]uint32{player, dealer}], &favour{})
				f.got, f.made, f.cents = f.got+v.got, f.made+t.made, plus(f.cents, paigow.Cents(v.cents))
				f.expected += float64(t.made) * float64(v.bets) / float64(t.bets)
				favours[[2]uint32{player, dealer}] = f
			}
		}
	}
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
		s.Message += fmt.Sprintf(" %s times. Of the %s overpayments made where they played, %.1f would have been their share.", grouped(f.got), grouped(f.made), f.expected)
		suspects = append(suspects, s)
	}
	return suspects
}
