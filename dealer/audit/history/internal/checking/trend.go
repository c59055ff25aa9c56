package checking

import (
	"maps"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
)

// A trend is the hold in the commonest currency, step by step: by time, and by the number of bets in case the times are no use.
type trend struct {
	byTime, byBets steps
	betsInStep     int64
}

const (
	trendPoints   = 400
	secondsInStep = 10 * 60
	maxTimeSteps  = 200_000
)

// steps have the sums of each step. Current has those of the step that the current round is in.
type steps struct {
	sums    map[int64]*holdSums
	current *holdSums
}

func newSteps() steps { return steps{sums: map[int64]*holdSums{}} }

func (s *steps) moveTo(step int64) {
	s.current = s.sums[step]
	if s.current == nil {
		s.current = &holdSums{}
		s.sums[step] = s.current
	}
}

func newTrend(rows int64) trend {
	return trend{byTime: newSteps(), byBets: newSteps(), betsInStep: rows/trendPoints + 1}
}

// moveTo begins a round, at a time and after so many bets.
func (t *trend) moveTo(time, bets int64) {
	if time == record.UnknownTime || len(t.byTime.sums) >= maxTimeSteps {
		t.byTime.moveTo(record.UnknownTime)
	} else {
		t.byTime.moveTo(time - time%secondsInStep)
	}
	t.byBets.moveTo(bets / t.betsInStep)
}

func (t *trend) addBet(r *record.Row, risk game.Risk, round int64) {
	// A repeated row is judged before its round begins, and so may come before any.
	if t.byTime.current != nil {
		t.byTime.current.addBet(r, risk, round)
		t.byBets.current.addBet(r, risk, round)
	}
}

// A Point is the hold so far, at a time in seconds or after a number of bets.
type Point struct {
	Hold
	At int64
}

// Trend gives a few hundred points of the hold, and says whether they are by time.
func (r *Result) Trend() (points []Point, byTime bool) {
	const leastSteps = 6
	sums := r.trend.byTime.sums
	byTime = sums[record.UnknownTime] == nil && len(sums) >= leastSteps && r.Calendar.Doubt() == nil
	if !byTime {
		sums = r.trend.byBets.sums
	}
	every := len(sums)/trendPoints + 1
	var soFar holdSums
	for i, at := range slices.Sorted(maps.Keys(sums)) {
		soFar.add(sums[at])
		if !byTime {
			at = soFar.main.Bets
		}
		if stepsLeft := len(sums) - 1 - i; soFar.main.Bets > 0 && stepsLeft%every == 0 {
			points = append(points, Point{*soFar.hold(), at})
		}
	}
	return points, byTime
}
