package suspecting

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/paigow"
)

// A station is one kind of bet, with one dealer, at one table.
type station struct {
	table, dealer uint32
	bet           record.Kind
}

// A window is a few consecutive rounds at a station, within which overpayments should fall evenly on whoever plays.
// It is short, since a mistake may be made for a while, and so fall only on those who were there.
type window struct {
	station
	bets, overpayments int
	players            []share
	// last is the round of its latest bet.
	last *checking.Round
}

// A share is one player's part of a window.
type share struct {
	player             uint32
	bets, overpayments int
}

// isFull reports whether it has enough bets, and enough players to compare.
func (w *window) isFull() bool { return w.bets >= 24 && len(w.players) >= 3 }

func (w *window) add(player uint32, overpaid paigow.Cents) {
	i := slices.IndexFunc(w.players, func(s share) bool { return s.player == player })
	if i < 0 {
		i = len(w.players)
		w.players = append(w.players, share{player: player})
	}
	own := &w.players[i]
	w.bets++
	own.bets++
	if overpaid > 0 {
		w.overpayments++
		own.overpayments++
	}
}

// A pair is a player with one dealer, or with anyDealer.
type pair struct{ player, dealer uint32 }

const anyDealer = math.MaxUint32

// A favour is the overpayments that a pair's player got, of all that were made while they played.
type favour struct {
	got, made int
	expected  float64
}

// chanceOf is that of getting so many of the overpayments, or more.
func (f *favour) chanceOf(got int) float64 {
	return stats.BinomialTail(got, f.made, f.expected/float64(f.made))
}

type payoutTests struct {
	*checking.Result
	isGeneral func(*checking.Fault) bool
	favours   map[pair]*favour
	// open has the latest window at each station.
	open map[station]*window
}

// InPayouts tests whether overpayments fall on a player, with one dealer or with any, more often than their share of the bets.
// IsGeneral reports whether a fault comes of a rule that was applied to everyone, and so is no favour.
func InPayouts(checked *checking.Result, isGeneral func(*checking.Fault) bool) (leads []*Lead) {
	if checked.Faults.Len() == 0 {
		return nil
	}
	t := payoutTests{Result: checked, isGeneral: isGeneral, favours: map[pair]*favour{}, open: map[station]*window{}}
	t.countFavours()
	// A test that could not succeed even if the player had got every overpayment is not counted.
	maps.DeleteFunc(t.favours, func(_ pair, f *favour) bool { return f.chanceOf(f.made) > stats.FalseAlarms*payoutsShare })

	// In this order, each player's test with any dealer comes last.
	pairs := slices.SortedFunc(maps.Keys(t.favours), func(a, b pair) int {
		return cmp.Or(cmp.Compare(a.player, b.player), cmp.Compare(a.dealer, b.dealer))
	})
	isNamed := map[uint32]bool{}
	named := map[pair]*Lead{}
	for _, who := range pairs {
		f := t.favours[who]
		p, suspicious := adjust(f.chanceOf(f.got), len(pairs), payoutsShare)
		if !suspicious || !checked.ShowsPlayer(who.player) || who.dealer == anyDealer && isNamed[who.player] {
			continue
		}
		isNamed[who.player] = true
		named[who] = t.describe(who, p)
		leads = append(leads, named[who])
	}
	t.gather(named)
	return leads
}

// gather gives each lead its overpayments.
func (t *payoutTests) gather(leads map[pair]*Lead) {
	if len(leads) == 0 {
		return
	}
	for round := range t.Rounds.All() {
		if round.FirstFault == round.EndFault {
			continue
		}
		for _, k := range round.Keys() {
			r := t.Rows.At(k.Row)
			lead := cmp.Or(leads[pair{r.Player, r.Dealer}], leads[pair{r.Player, anyDealer}])
			if lead == nil || r.Unreadable || r.Duplicate {
				continue
			}
			if over := t.overpaid(round, r); over > 0 {
				lead.addMoney(t.CurrencyOf(r), float64(over))
				lead.addExample(exampleOf(t.Result, round.Table, k.Round, r), float64(over)/float64(max(r.Wager, 1)), func() string {
					return fmt.Sprintf("A bet of %s was overpaid by %s. Watch the payout.", t.Amount(r, r.Wager), t.Amount(r, over))
				})
			}
		}
	}
}

func (t *payoutTests) describe(who pair, p float64) *Lead {
	f := t.favours[who]
	s := Suspect{Kind: Payouts, PValue: p, Player: t.PlayerNames[who.player]}
	s.Message = "Player " + s.Player + " was overpaid"
	if who.dealer != anyDealer {
		s.Dealer = t.Dealers.List[who.dealer]
		s.Message = fmt.Sprintf("Dealer %s overpaid player %s", s.Dealer, s.Player)
	}
	s.Message += fmt.Sprintf(" on %s bets. That is out of %s overpayments to anyone while they played, of which chance would give them %s.",
		words.Grouped(f.got), words.Grouped(f.made), roughly(f.expected))
	return &Lead{Suspect: s}
}

// A placedBet is what the test needs of a row.
type placedBet struct {
	station
	round  *checking.Round
	row    *record.Row
	player uint32
}

// countFavours takes some hundreds of bets at a time. In a shuffled file their rows lie far apart,
// and a loop that does nothing but gather them spends less time waiting for memory.
func (t *payoutTests) countFavours() {
	const atOnce = 256
	var bets []placedBet
	for round := range t.Rounds.All() {
		for _, k := range round.Keys() {
			if r := t.Rows.At(k.Row); !r.Unreadable && !r.Duplicate {
				bets = append(bets, placedBet{station{round.Table.Original, r.Dealer, r.Kind}, round, r, r.Player})
			}
		}
		if len(bets) >= atOnce {
			t.addToWindows(bets)
			bets = bets[:0]
		}
	}
	t.addToWindows(bets)
	for _, w := range t.open {
		t.countWindow(w)
	}
}

func (t *payoutTests) addToWindows(bets []placedBet) {
	var w *window
	for _, bet := range bets {
		if w == nil || w.station != bet.station {
			if t.open[bet.station] == nil {
				t.open[bet.station] = &window{station: bet.station}
			}
			w = t.open[bet.station]
		}
		if w.last != bet.round && w.isFull() {
			t.countWindow(w)
			*w = window{station: w.station, players: w.players[:0]}
		}
		w.last = bet.round
		w.add(bet.player, t.overpaid(bet.round, bet.row))
	}
}

// overpaid is what a row got too much, in a way that could be a favour.
func (t *payoutTests) overpaid(round *checking.Round, r *record.Row) paigow.Cents {
	for i := round.FirstFault; i < round.EndFault; i++ {
		f := t.Faults.At(i)
		// Some wagers are harder to work out than others, so a miscount may fall on one player honestly.
		if f.Row == r && f.IsPayout() && f.Mistake != checking.CommissionMiscounted && !t.isGeneral(f) {
			return max(f.Gain(), 0)
		}
	}
	return 0
}

func (t *payoutTests) countWindow(w *window) {
	if w.overpayments == 0 {
		return
	}
	for _, own := range w.players {
		if t.PlayerNames[own.player] == "" {
			continue
		}
		t.countShare(pair{own.player, anyDealer}, own, w)
		if t.Dealers.List[w.dealer] != "" {
			t.countShare(pair{own.player, w.dealer}, own, w)
		}
	}
}

func (t *payoutTests) countShare(who pair, own share, w *window) {
	if t.favours[who] == nil {
		t.favours[who] = &favour{}
	}
	f := t.favours[who]
	f.got += own.overpayments
	f.made += w.overpayments
	f.expected += float64(w.overpayments) * float64(own.bets) / float64(w.bets)
}
