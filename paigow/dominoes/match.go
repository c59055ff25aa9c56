package dominoes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// maxDeals ends a match that ties keep from ending any other way.
const maxDeals = 1000

// A Match is all that lasts from one deal to the next. It is plain data that
// can be stored and resumed. The zero Match is a new one.
type Match struct {
	Deals  int   `json:"deals"`  // deals finished
	Leader int   `json:"leader"` // the seat that led the last of them
	Scores []int `json:"scores"` // by seat; partners each have their side's score
	Wins   []int `json:"wins"`   // deals won, by seat
	// Out is the seat that went out in the last deal, in a game where that seat leads the next. Otherwise it is 0.
	Out int `json:"out,omitempty"`
}

// A Result is how a deal ended.
type Result struct {
	Leader  int      `json:"leader"`  // the seat that moved first
	Out     int      `json:"out"`     // the seat that went out, or 0
	Blocked bool     `json:"blocked"` // nobody could move; with no Out either, a play reached the target
	Winners []int    `json:"winners"` // a seat, two partners, or none in a tie
	Hands   [][]Tile `json:"hands"`   // the tiles left, by seat
	Pips    []int    `json:"pips"`    // on those tiles, by seat
	Points  []int    `json:"points"`  // added to the score, those of plays included, by seat
}

// Deal shuffles and deals the next deal of a match. below(n) must return a
// uniform number from 0 to n−1, as [math/rand/v2.IntN] does. A lot or a redeal
// shuffles from the start order again, and reads on from the same source.
func (r *Rules) Deal(match Match, below func(n int) int) (*Deal, error) {
	if err := r.checkUnfinished(match); err != nil {
		return nil, err
	}
	d := newDeal(r)
	if err := d.begin(match, below); err != nil {
		return nil, err
	}
	return d, nil
}

// Score returns the match with a deal's result added.
func (r *Rules) Score(match Match, result Result) (Match, error) {
	if err := r.checkUnfinished(match); err != nil {
		return match, err
	}
	if len(result.Points) != r.seats || !r.hasSeats(result.Leader) || !r.hasSeats(result.Winners...) || !r.hasSeats(cmp.Or(result.Out, 1)) {
		return match, fmt.Errorf("the result is not that of a finished deal for %d seats", r.seats)
	}
	next := Match{Deals: match.Deals + 1, Leader: result.Leader, Scores: make([]int, r.seats), Wins: make([]int, r.seats)}
	if r.game.outLeads {
		next.Out = result.Out
	}
	copy(next.Scores, match.Scores)
	copy(next.Wins, match.Wins)
	for i, points := range result.Points {
		next.Scores[i] += points
	}
	for _, seat := range result.Winners {
		next.Wins[seat-1]++
	}
	return next, nil
}

// Winners returns the seats that won a match, or nil while it goes on. Partners
// win together, and so do seats that finish level.
func (r *Rules) Winners(match Match) []int {
	if !r.fits(match) || !r.isOver(match) {
		return nil
	}
	ahead := func(a, b int) int {
		if r.game.lowestWins {
			return match.Scores[b] - match.Scores[a]
		}
		// Going out against a lone 0-0 wins a deal and scores nothing.
		return cmp.Or(match.Scores[a]-match.Scores[b], match.Wins[a]-match.Wins[b])
	}
	winners := []int{1}
	for i := 1; i < r.seats; i++ {
		if by := ahead(i, winners[0]-1); by > 0 {
			winners = []int{i + 1}
		} else if by == 0 {
			winners = append(winners, i+1)
		}
	}
	return winners
}

func (r *Rules) isOver(match Match) bool {
	if match.Deals == 0 {
		return false
	}
	counted := match.Deals
	if r.game.replaysTies {
		counted = 0
		for _, wins := range match.Wins {
			counted += wins
		}
	}
	best := slices.Max(match.Scores)
	level := r.game.playsOnLevel && slices.Contains(match.Scores[slices.Index(match.Scores, best)+1:], best)
	return match.Deals >= maxDeals || r.deals > 0 && counted >= r.deals || r.target > 0 && best >= r.target && !level
}

// fits reports whether a match, which may come from storage, suits these rules.
func (r *Rules) fits(match Match) bool {
	if match.Deals == 0 {
		return len(match.Scores) <= r.seats && len(match.Wins) <= r.seats
	}
	return match.Deals > 0 && r.hasSeats(match.Leader, cmp.Or(match.Out, 1)) && len(match.Scores) == r.seats && len(match.Wins) == r.seats
}

func (r *Rules) checkUnfinished(match Match) error {
	if !r.fits(match) {
		return fmt.Errorf("the match is not one for %d seats: it has %d deals, leader %d, %d scores and %d counts of wins",
			r.seats, match.Deals, match.Leader, len(match.Scores), len(match.Wins))
	}
	if r.isOver(match) {
		return errors.New("the match is over")
	}
	return nil
}

func (r *Rules) hasSeats(seats ...int) bool {
	return !slices.ContainsFunc(seats, func(seat int) bool { return seat < 1 || seat > r.seats })
}

// nextLeader is the index of the seat after the last deal's leader.
func (r *Rules) nextLeader(match Match) int {
	if match.Deals == 0 {
		return 0
	}
	return match.Leader % r.seats
}
