package telling

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

// A seat is one person's or bot's stay at a position.
type seat struct {
	*pb.Party
	// absence is why the dealer no longer waits for them, if it does not.
	absence      string
	dealersMoves []string
	// played says that they were dealt in, or their money moved.
	played bool
}

// sit keeps a seat's line for the player who had it. A receipt names nobody, so there a seat has one line for all its people.
func (n *narrator) sit(position int32, bot bool, beside *pb.Beside) *seat {
	party := &pb.Party{Name: fmt.Sprintf("Seat %d", position), Purse: pb.Purse_PURSE_PLAYER, Position: position}
	for _, occupant := range beside.GetOccupants() {
		if occupant.GetPosition() == position {
			party.Name = fmt.Sprintf("%s (seat %d)", occupant.GetName(), position)
			party.AccountId = occupant.GetAccountId()
		}
	}
	if bot {
		party.Name = fmt.Sprintf("Bot %d", position)
		party.Purse = pb.Purse_PURSE_BANK
	}
	s := n.seats[position]
	if s == nil || s.AccountId != party.AccountId || s.Purse != party.Purse {
		s = &seat{Party: party}
		n.seats[position] = s
		n.everyone = append(n.everyone, s)
	}
	s.Name, s.absence = party.Name, ""
	return s
}

func (n *narrator) at(position int32) *seat {
	if s := n.seats[position]; s != nil {
		return s
	}
	return n.sit(position, false, nil)
}

func (n *narrator) name(position int32) string {
	if position == paigow.House {
		return "The house"
	}
	return n.at(position).Name
}

// book counts an entry's money, and tells of any that came back before the end.
func (n *narrator) book(entry *pb.Entry) (refunds string) {
	var sentences []string
	for _, movement := range entry.GetMovements() {
		cents := movement.GetCents()
		if movement.GetPosition() == paigow.House {
			n.purses[movement.GetPurse()] += cents
			continue
		}
		s := n.at(movement.GetPosition())
		s.StakedCents += max(-cents, 0)
		s.ReturnedCents += max(cents, 0)
		s.NetCents += cents
		s.played = true
		if cents > 0 && entry.GetResult() == nil {
			sentences = append(sentences, fmt.Sprintf("%s got %v back.", s.Name, paigow.Cents(cents).In(n.unit)))
		}
	}
	for _, field := range entry.GetResult().GetClientSeeds() {
		var position int32
		if _, err := fmt.Sscanf(field, "%d:", &position); err == nil {
			n.at(position).played = true
		}
	}
	return strings.Join(sentences, " ")
}

func (n *narrator) parties(charged func(position int32) int64) (parties []*pb.Party) {
	for _, s := range n.everyone {
		if n.seats[s.Position] == s {
			s.ChargedCents = charged(s.Position)
		}
		if s.played {
			parties = append(parties, s.Party)
		}
	}
	slices.SortStableFunc(parties, func(a, b *pb.Party) int { return cmp.Compare(a.Position, b.Position) })
	for _, house := range []*pb.Party{
		{Name: "The house's bank", Purse: pb.Purse_PURSE_BANK},
		{Name: "Commission and fees", Purse: pb.Purse_PURSE_COMMISSION},
		{Name: "Held in escrow for the match", Purse: pb.Purse_PURSE_ESCROW},
	} {
		house.NetCents = n.purses[house.Purse]
		if house.NetCents != 0 {
			parties = append(parties, house)
		}
	}
	return parties
}
