package history

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
)

// A station is where errors should fall evenly on whoever plays: one bet, with one dealer, at one table.
type station struct {
	table, dealer uint32
	bet           uint16
}

type visitor struct {
	station
	player uint32
}

// A favour is the overpayments that one player got, of all that were made where they played.
type favour struct {
	got, made int
	expected  float64
	cents     int64
}

// favoured tests whether overpayments fall on a player, with one dealer or with any, more often than their share of the bets.
func (e *explanation) favoured() (suspects []Suspect) {
	stationOf := func(t *table, r *row) station { return station{t.number, r.dealer, r.sideBet} }
	made, visits := map[station]int{}, map[visitor]*favour{}
	for f := range e.faults.all() {
		// Some wagers are harder to work out than others, so a miscount may fall on one player honestly.
		if !f.isPayout() || f.gain() < 0 || f.slip == commissionMiscounted || e.isGeneral(f) {
			continue
		}
		v := visitor{stationOf(f.table, f.row), f.row.player}
		visits[v] = cmp.Or(visits[v], &favour{})
		made[v.station]++
		visits[v].got++
		visits[v].cents = plus(visits[v].cents, f.gain())
	}
	if len(made) == 0 {
		return nil
	}
	bets, own := map[station]int{}, map[visitor]int{}
	for _, t := range e.tables {
		for _, k := range t.keys {
			if r := e.rows.at(k.row); !r.unreadable && made[stationOf(t, r)] > 0 {
				bets[stationOf(t, r)]++
				own[visitor{stationOf(t, r), r.player}]++
			}
		}
	}

	const anyDealer = math.MaxUint32
	favours := map[[2]uint32]*favour{}
	for v, count := range own {
		for _, dealer := range [2]uint32{v.dealer, anyDealer} {
			if e.playerNames[v.player] == "" || dealer != anyDealer && e.dealers.list[dealer] == "" {
				continue
			}
			f, visit := cmp.Or(favours[[2]uint32{v.player, dealer}], &favour{}), cmp.Or(visits[v], &favour{})
			f.got, f.made, f.cents = f.got+visit.got, f.made+made[v.station], f.cents+visit.cents
			f.expected += float64(made[v.station]) * float64(count) / float64(bets[v.station])
			favours[[2]uint32{v.player, dealer}] = f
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
