package suspecting

import (
	"fmt"
	"math"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/paigow"
)

// A fair wager is made before the deal. So however it follows from the past, the holding that then comes is an ordinary one,
// and its worth above the mean, times how far the wager was raised, has a mean of 0.

// A run is bets that are known to be in order, and whose wagers can be compared.
type run struct {
	sequence int64
	currency uint8
}

func runOf(s *checking.Sighting) run { return run{s.Sequence, s.Row.Currency} }

// A usualWager is a moving mean of the logarithms of a player's last wagers in one run.
type usualWager struct {
	run  run
	bets int
	log  float64
}

// add says how far a wager is above the usual, from -1 to 1, and then takes it in. A short bank cuts the action, which is left aside.
func (u *usualWager) add(s *checking.Sighting) (raise float64) {
	const memory = 8
	log := math.Log(float64(max(s.Row.Wager, 1)))
	if u.run != runOf(s) {
		*u = usualWager{run: runOf(s), log: log}
	}
	raise = log - u.log
	u.bets = min(u.bets+1, memory)
	u.log += raise / float64(u.bets)
	return min(max(raise, -1), 1)
}

// A side is whose holding a wager may follow.
type side int

const (
	playerSide side = iota
	// bankerSide is for Face Up above all, where the banker's cards are shown before the player's.
	bankerSide
	sides
)

// grade is that of the side's holding.
func (whose side) grade(s *checking.Sighting) uint8 {
	if whose == bankerSide {
		return s.BankerGrade
	}
	return s.Grade
}

// gain is what the side's holding is worth to the player, above the mean.
func (whose side) gain(s *checking.Sighting) float64 {
	gain := s.Table.Deck().Grades().Gain(whose.grade(s))
	if whose == bankerSide {
		return -gain
	}
	return gain
}

// wagers are a player's main wagers, against the holdings that came with them.
type wagers struct {
	usual usualWager
	// gains adds up each raise times its gain, and squares the squares of the raises.
	gains   [sides]float64
	squares float64
}

func (w *wagers) add(s *checking.Sighting) {
	raise := w.usual.add(s)
	w.squares += raise * raise
	if raise != 0 {
		grades := s.Table.Deck().Grades()
		w.gains[playerSide] += raise * grades.Gain(s.Grade)
		w.gains[bankerSide] -= raise * grades.Gain(s.BankerGrade)
	}
}

// test gives the chance that fair wagers follow either side's holdings so closely, and the side that they follow more.
func (w *wagers) test(spread float64) (chance float64, whose side) {
	if w.gains[bankerSide] > w.gains[playerSide] {
		whose = bankerSide
	}
	// The evidence is exp(slope*sum - slope*slope*squares/2), averaged over the positive slopes of a normal distribution.
	// In fair play that has a mean of 1 or less, so it ever reaches x no more than once in x (Ville's inequality).
	z := w.gains[whose] / spread / math.Sqrt(w.squares+1)
	if z <= 0 {
		return 1, whose
	}
	evidence := z*z/2 + math.Log(math.Erfc(-z/math.Sqrt2)) - math.Log(w.squares+1)/2
	return float64(sides) * math.Exp(-evidence), whose
}

// spreadOf is the standard deviation of a normal distribution whose exponential moments are all above those of a holding's gain.
func spreadOf(grades *game.Grades) float64 {
	// The margin is for the slopes between those that are tried. Steeper ones give less, since gains are bounded.
	const margin = 1.01
	var variance float64
	for slope := 0.01; slope < 50; slope *= 1.2 {
		var up, down float64
		for grade, share := range grades.Shares {
			factor := math.Exp(slope * grades.Gain(uint8(grade)))
			up += share * factor
			down += share / factor
		}
		variance = max(variance, 2*math.Log(max(up, down))/(slope*slope))
	}
	return math.Sqrt(margin * variance)
}

// results count how some bets came out.
type results struct{ bets, wins, losses int }

func (r *results) add(outcome paigow.Outcome) {
	r.bets++
	r.wins += stats.OneIf(outcome == paigow.Win)
	r.losses += stats.OneIf(outcome == paigow.Lose)
}

func (r *results) String() string {
	return fmt.Sprintf("they won %s and lost %s", words.Grouped(r.wins), words.Grouped(r.losses))
}

// followWagers finds the highest wagers on good deals, and the lowest on bad.
func (f *follower) followWagers(whose side) {
	const leastRaise = 1e-6 // less is the noise of arithmetic
	var usual usualWager
	var raised, others results
	f.isOfMainWagers = true
	f.see = func(s *checking.Sighting) {
		if !isFirstMainBet(s) {
			return
		}
		before := math.Exp(usual.log)
		raise := usual.add(s)
		if raise > leastRaise {
			raised.add(s.Row.Outcome)
		} else {
			others.add(s.Row.Outcome)
		}
		if math.Abs(raise) <= leastRaise {
			return
		}
		seen := *s
		covered := float64(s.Row.Action) / float64(max(s.Row.Wager, 1))
		f.addCents(s, covered*(float64(s.Row.Wager)-before)*whose.gain(s))
		f.addBet(s, raise*whose.gain(s), func() string { return f.tellWager(&seen, whose, raise > 0) })
	}
	f.words = func() string {
		when := "their " + f.deck.Piece + "s were good"
		if whose == bankerSide {
			when = "the banker's " + f.deck.Piece + "s were poor"
		}
		return fmt.Sprintf("bet more when %s, as if they had seen them first. Of %s above their usual wager, %v. Of the other %s, %v.",
			when, words.CountOf(raised.bets, "bet"), &raised, words.Grouped(others.bets), &others)
	}
}

func (f *follower) tellWager(s *checking.Sighting, whose side, isRaised bool) string {
	than, chips := "less", "taken back"
	if isRaised {
		than, chips = "more", "added"
	}
	holder, hands := "they", s.Row.Hands
	if whose == bankerSide {
		holder, hands = "the banker", s.Row.BankerHands
	}
	return fmt.Sprintf("They bet %s, %s than usual, and %s held %s, %s. Look for chips %s after the %ss were seen.",
		f.checked.Amount(s.Row, s.Row.Wager), than, holder, s.Table.Show(hands).Faces(),
		standing(f.deck.Grades(), whose.grade(s)), chips, f.deck.Piece)
}
