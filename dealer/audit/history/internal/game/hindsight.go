package game

// Hindsight is how a player's choice of setting turned out.
type Hindsight struct {
	// Bettered is that another setting would have done better, and Gained that this one did better than the house way.
	Bettered, Gained Event
	// A player who peeks departs from their own habit. So choices are judged apart by how many of
	// the common habits they depart from: the house way, and where it is known, the safest setting.
	Departures int
}

// MaxDepartures is the number of those habits.
const MaxDepartures = 2

// An Event is something that the banker's hands decide, with its chance for a player who cannot see them.
type Event struct {
	Happened bool
	Chance   float64
}

// A strength is the levels of a setting's two hands.
type strength struct{ front, rear int32 }

// beats counts the hands in which a player beats the banker.
// It adds up two sign bits, since a branch here would be mispredicted half the time.
func (s strength) beats(banker strength) int32 {
	front := uint32(banker.front-s.front) >> 31
	rear := uint32(banker.rear-s.rear) >> 31
	return int32(front + rear)
}

// isBettered reports whether any of the choices does better than this one against the banker.
func (s strength) isBettered(choices []strength, banker strength) bool {
	return bestOf(choices, banker) > s.beats(banker)
}

// bestOf is the most hands that any of the choices wins.
func bestOf(choices []strength, banker strength) (won int32) {
	for _, choice := range choices {
		won = max(won, choice.beats(banker))
	}
	return won
}
