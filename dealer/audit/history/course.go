package history

import (
	"maps"
	"slices"
)

// A course is the hold as it went: by time, and by the number of bets in case the times are no use.
type course struct {
	byTime, byBets map[int64]*tally
	betsToStep     int64
	// The two steps that the round in hand is in.
	now [2]*tally
}

const (
	coursePoints  = 400
	secondsToStep = 10 * 60
	maxTimeSteps  = 200_000
)

func newCourse(rows int64) course {
	return course{byTime: map[int64]*tally{}, byBets: map[int64]*tally{}, betsToStep: rows/coursePoints + 1}
}

func (c *course) turnTo(time, bets int64) {
	if time == unknownTime || len(c.byTime) >= maxTimeSteps {
		time = unknownTime
	} else {
		time -= time % secondsToStep
	}
	for i, step := range [2]int64{time, bets / c.betsToStep} {
		steps := [2]map[int64]*tally{c.byTime, c.byBets}[i]
		if c.now[i] = steps[step]; c.now[i] == nil {
			c.now[i] = &tally{}
			steps[step] = c.now[i]
		}
	}
}

func (c *course) addBet(r *row, risk risk, round int64) {
	for _, t := range c.now {
		if t != nil {
			t.addBet(r, risk, round)
		}
	}
}

// A point is the hold so far, at a time in seconds or after a number of bets.
type point struct {
	Hold
	at int64
}

func (c *course) points() (points []point, timed bool) {
	const leastSteps = 6
	steps := c.byBets
	if timed = c.byTime[unknownTime] == nil && len(c.byTime) >= leastSteps; timed {
		steps = c.byTime
	}
	var sum tally
	for i, at := range slices.Sorted(maps.Keys(steps)) {
		t := steps[at]
		sum.bets, sum.action, sum.held, sum.mean, sum.variance = sum.bets+t.bets, sum.action+t.action, sum.held+t.held, sum.mean+t.mean, sum.variance+t.variance
		if !timed {
			at = sum.bets
		}
		if sum.bets > 0 && (len(steps)-1-i)%(len(steps)/coursePoints+1) == 0 {
			points = append(points, point{*sum.hold(), at})
		}
	}
	return points, timed
}
