package suspecting

import (
	"fmt"
	"math"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/money"
)

// winnings are what a player won from the house in one currency.
type winnings struct {
	currency uint8
	bets     int
	// excess is what was won beyond the best play's mean.
	excess float64
	// squares adds up the square of what was bet in each round, and inRound is what has been bet in the last.
	squares, inRound float64
	lastRound        int64
}

func (c *conduct) winningsIn(currency uint8) *winnings {
	i := slices.IndexFunc(c.winnings, func(w winnings) bool { return w.currency == currency })
	if i < 0 {
		i = len(c.winnings)
		c.winnings = append(c.winnings, winnings{currency: currency})
	}
	return &c.winnings[i]
}

func (w *winnings) add(s *checking.Sighting) {
	if w.lastRound != s.Serial {
		w.lastRound = s.Serial
		w.inRound = 0
	}
	wager := float64(s.Row.Action)
	w.bets++
	w.excess += excessOf(s)
	w.squares += wager * (wager + 2*w.inRound)
	w.inRound += wager
}

func excessOf(s *checking.Sighting) float64 {
	return float64(s.Row.Net) - float64(s.Row.Action)*s.Table.Theory().Best
}

// chance is Hoeffding's bound, since no bet can win or lose more than its wager.
func (w *winnings) chance() float64 {
	if w.excess <= 0 {
		return 1
	}
	return math.Exp(-w.excess * w.excess / (2 * w.squares))
}

// followWinnings finds a player's largest wins.
func (f *follower) followWinnings(w winnings) {
	var all results
	f.see = func(s *checking.Sighting) {
		row, table := s.Row, s.Table
		if !isAgainstHouse(s) || row.Currency != w.currency {
			return
		}
		all.add(row.Outcome)
		f.addCents(s, excessOf(s))
		f.addBet(s, float64(row.Net), func() string {
			return fmt.Sprintf("They won %s on a bet of %s, holding %s. Watch the bet, the setting and the payout.",
				f.checked.Amount(row, row.Net), f.checked.Amount(row, row.Wager), table.Show(row.Hands).Faces())
		})
	}
	f.words = func() string {
		return fmt.Sprintf("came out %s better than even a perfect player could expect. Of %s, %v.",
			money.Format(whole(w.excess), f.checked.Currencies[w.currency]),
			words.CountOf(w.bets, "bet"), &all)
	}
}
