package table

import (
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
)

type seat struct {
	taken, leaving, unseated bool
	account, name            string
	active                   time.Time
	clientSeed               string
	// missed counts the deadlines that have passed since the player last acted.
	missed int32
	// joinBy is when a player who keeps the others from their match loses the seat, or zero.
	joinBy time.Time
	// moves outlasts the occupant, so that no turn of a round comes twice.
	moves int32
	// earlierPlays counts the round's moves from before the occupant sat down.
	earlierPlays int

	bot, hurry, noStake bool
	// caller is the account that asked for a bot, and unwanted says that they have since backed out.
	caller   string
	unwanted bool
}

// awayAfter is how many deadlines in a row a player can miss and still be waited for.
const awayAfter = 2

// away says that the player did not leave, but is taken to have.
func (s *seat) away() bool { return s.leaving && s.missed >= awayAfter }

// Away reports whether an account has a seat that the dealer no longer waits for.
func (s *State) Away(account string) bool {
	return s.seats[s.PositionOf(account)].away()
}

// HasLeft reports whether an account has itself given up a seat whose match is not over.
func (s *State) HasLeft(account string) bool {
	seat := &s.seats[s.PositionOf(account)]
	return seat.leaving && !seat.away()
}

// Account is that of the player who last sat at a position.
func (s *State) Account(position int) string {
	if !s.isSeat(position) {
		return ""
	}
	return s.seats[position].account
}

// Staked is what an account has in escrow.
func (s *State) Staked(account string) int64 {
	if position := s.PositionOf(account); position != 0 {
		return s.round.Staked(position)
	}
	return 0
}

// Accounts are those of the people who have a seat, by position.
func (s *State) Accounts() (accounts [MaxSeats + 1]string) {
	for position := range (s.taken() &^ s.bots()).All() {
		accounts[position] = s.seats[position].account
	}
	return accounts
}

// PositionOf is the seat of an account, or 0.
func (s *State) PositionOf(account string) int {
	if mine := s.where(func(seat *seat) bool { return seat.account == account }); account != "" && mine != 0 {
		return mine.First()
	}
	return 0
}

func (s *State) isSeat(position int) bool {
	return position >= 1 && position <= s.rules.Game.Terms().Seats
}

func (s *State) where(test func(*seat) bool) Positions {
	var found Positions
	for position := range s.seats {
		if seat := &s.seats[position]; seat.taken && test(seat) {
			found |= Only(position)
		}
	}
	return found
}

func (s *State) taken() Positions  { return s.where(func(*seat) bool { return true }) }
func (s *State) seated() Positions { return s.where(func(seat *seat) bool { return !seat.leaving }) }
func (s *State) bots() Positions   { return s.where(func(seat *seat) bool { return seat.bot }) }

func (s *State) people() Positions { return s.seated() &^ s.bots() }

// noStake reports whether the next match would be for no stake.
func (s *State) noStake() bool {
	return s.where(func(seat *seat) bool { return seat.noStake })&s.seated() != 0
}

func (s *State) free() Positions { return Seats(s.rules.Game.Terms().Seats) &^ s.taken() }

// gather starts a timer for each player who keeps a full table from its match, and stops it when nobody waits for them.
func (s *State) gather(standing Standing, now time.Time) {
	people, patience := s.people(), s.rules.Game.Terms().Gather
	waiting := patience > 0 && !standing.UnderWay && people&^standing.Awaited != 0
	for position := range people.All() {
		switch seat := &s.seats[position]; {
		case !waiting || !standing.Awaited.Has(position):
			seat.joinBy = time.Time{}
		case seat.joinBy.IsZero() && s.free() == 0:
			seat.joinBy = now.Add(patience)
			s.turned = true
		}
	}
}

// deadline is when the dealer next stops waiting for anyone, or zero.
func (s *State) deadline() time.Time {
	deadline := s.turnEnd()
	if end := s.heldTurnEnd(); !end.IsZero() && s.seats[s.alone()].leaving {
		return end
	}
	for position := range s.people().All() {
		if joinBy := s.seats[position].joinBy; !joinBy.IsZero() && (deadline.IsZero() || joinBy.Before(deadline)) {
			deadline = joinBy
		}
	}
	return deadline
}

// sendBotsAway marks the bots that a player asked for.
func (s *State) sendBotsAway(position int) {
	for bot := range s.bots().All() {
		if account := s.seats[position].account; account != "" && s.seats[bot].caller == account {
			s.seats[bot].unwanted = true
		}
	}
}

func (s *State) name(beside *pb.Beside) {
	for _, occupant := range beside.GetOccupants() {
		if position := int(occupant.GetPosition()); s.isSeat(position) {
			s.seats[position].account = occupant.GetAccountId()
			s.seats[position].name = occupant.GetName()
		}
	}
}

func (s *State) occupants(positions Positions) []*pb.Occupant {
	var occupants []*pb.Occupant
	for position := range positions.All() {
		seat := &s.seats[position]
		occupants = append(occupants, &pb.Occupant{Position: int32(position), AccountId: seat.account, Name: seat.name})
	}
	return occupants
}
