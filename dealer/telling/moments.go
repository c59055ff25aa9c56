package telling

import (
	"fmt"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
)

// A narrator follows a round's entries, and tells what all games share.
type narrator struct {
	teller family.Teller
	// state is nil if the round does not replay.
	state   *table.State
	moments []*pb.Moment

	// seats has whoever is at each position, and everyone all who have been, in order.
	seats    map[int32]*seat
	everyone []*seat
	purses   map[pb.Purse]int64
	// unit is the smallest amount of the table's money.
	unit paigow.Cents
}

// follow tells one entry.
func (n *narrator) follow(step table.Step) {
	entry := step.Entry
	var awaited []int32
	var shown *pb.Move
	dealt := false
	if n.state != nil && entry.GetOpened() == nil {
		for position := range n.state.Awaited().All() {
			awaited = append(awaited, int32(position))
		}
		wasDealt := n.state.Dealt()
		_, _ = n.state.Apply(step) // the round has been replayed once already
		if entry.GetPlayed() != nil {
			plays := n.state.Plays()
			shown = plays[len(plays)-1].GetMove()
		}
		dealt = !wasDealt && n.state.Dealt()
	}

	moment := n.note(entry, "")
	if play := entry.GetPlayed().GetPlay(); play != nil {
		moment.Position = play.GetPosition()
		moment.Mover = play.GetMover()
		moment.Words = n.move(play, shown)
	} else {
		moment.Words = n.event(step, awaited)
	}
	if refunds := n.book(entry); refunds != "" {
		moment.Words += " " + refunds
	}
	if dealt {
		n.note(entry, "The pieces were shuffled and dealt.")
	}
	if entry.GetResult() != nil {
		n.note(entry, "The round was settled, and its seed revealed.")
	}
}

func (n *narrator) note(entry *pb.Entry, words string) *pb.Moment {
	moment := &pb.Moment{Time: entry.GetTime(), Sequence: entry.GetSequence(), Words: words}
	n.moments = append(n.moments, moment)
	return moment
}

func (n *narrator) move(play *pb.Play, shown *pb.Move) string {
	s, did := n.at(play.GetPosition()), n.teller.Move(play, shown)
	if play.GetMover() != pb.Mover_MOVER_DEALER {
		return s.Name + " " + did + "."
	}
	why := "had run out of time"
	if s.absence != "" {
		why = s.absence
	}
	words := fmt.Sprintf("%s %s, so the dealer moved for them, and %s.", s.Name, why, did)
	s.dealersMoves = append(s.dealersMoves, words)
	return words
}

// dealersMoves are what most disputes are about, so the summary has them.
func (n *narrator) dealersMoves() (sentences []string) {
	for _, s := range n.everyone {
		if moves := s.dealersMoves; len(moves) > 1 {
			sentences = append(sentences, fmt.Sprintf("%s That was the first of %d such moves.", moves[0], len(moves)))
		} else {
			sentences = append(sentences, moves...)
		}
	}
	return sentences
}

func (n *narrator) names(positions []int32) string {
	return family.Record{Name: n.name}.Names(positions)
}

// event tells an entry that is no move.
func (n *narrator) event(step table.Step, awaited []int32) string {
	by := ""
	if author := step.Beside.GetAuthor(); author != "" {
		by = " by " + author
	}
	switch event := step.Entry.GetEvent().(type) {
	case *pb.Entry_Opened:
		return n.opened(event.Opened, step.Beside)
	case *pb.Entry_Sat:
		for _, position := range event.Sat.GetPositions() {
			n.sit(position, event.Sat.GetBot(), step.Beside)
		}
		if event.Sat.GetNoStake() {
			return n.names(event.Sat.GetPositions()) + " sat down, which made the match one for no stake."
		}
		return n.names(event.Sat.GetPositions()) + " sat down."
	case *pb.Entry_Left:
		return n.left(event.Left, by)
	case *pb.Entry_TimedOut:
		if len(awaited) == 0 {
			return "Time ran out."
		}
		return "Time ran out for " + n.names(awaited) + "."
	case *pb.Entry_Unseated:
		return n.name(event.Unseated.GetPosition()) + " was unseated" + by + ", as of the end of the match."
	case *pb.Entry_Changed:
		return "The table's rules or status were changed" + by + ", as of the end of the match."
	case *pb.Entry_CalledOff:
		return "The round was called off" + by + " before the deal."
	case *pb.Entry_Restored:
		return "The round was given a new seed, since its old one may have been known."
	case *pb.Entry_Wanted:
		return "The dealer stopped holding the match for its only player, who was done with it or whose table was wanted."
	case *pb.Entry_ClockSet:
		return "The dealer's clock was set back. Every timer kept the time that it had left."
	}
	return "An entry cannot be read."
}

func (n *narrator) opened(opened *pb.Opened, beside *pb.Beside) string {
	var positions []int32
	for _, carried := range opened.GetSeats() {
		s := n.sit(carried.GetPosition(), carried.GetBot(), beside)
		if carried.GetLeaving() {
			s.absence = "had left the table"
		}
		positions = append(positions, carried.GetPosition())
	}
	if positions == nil {
		return "The round opened, and its commitment was published."
	}
	return "The round opened with " + n.names(positions) + " at the table, and its commitment was published."
}

func (n *narrator) left(left *pb.Left, by string) string {
	s := n.at(left.GetPosition())
	s.absence = "had left the table"
	switch {
	case left.GetAway():
		s.absence = "had missed two deadlines in a row"
		return s.Name + " had missed two deadlines in a row, and was taken to have left."
	case left.GetIdle():
		return s.Name + " lost the seat, since nobody was playing there."
	case by != "":
		return s.Name + " was unseated" + by + "."
	}
	return s.Name + " left."
}
