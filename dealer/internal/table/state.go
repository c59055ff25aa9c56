package table

import (
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/internal/tableid"
)

// Format is the version of the entries that this code writes, and the latest that it reads.
const Format = 3

// A Step is an entry with the people that it concerns.
type Step struct {
	Entry  *pb.Entry
	Beside *pb.Beside
}

// State is a table from one opening to the next.
type State struct {
	id string
	// currency is empty for the store's own, which is storeCurrency.
	currency, storeCurrency string

	rules    *Rules
	status   pb.TableStatus
	pending  *pb.Changed
	opened   int64 // the sequence of the opening
	openedAt time.Time
	sequence int64
	time     time.Time
	// lead is how far the round's own clock is ahead of the journal's, since that was set back.
	lead time.Duration

	number     int64
	numbering  roundlog.Numbering
	seed       fair.Seed
	commitment []byte
	// seedLost says that the round was opened without its seed, so that any pieces dealt are not the true ones.
	seedLost bool
	carried  *pb.Carry
	round    Round
	seats    [MaxSeats + 1]seat
	overdue  Positions
	plays    []*pb.Play
	news     *News
	// churn counts each account's comings and goings.
	churn map[string]int
	// wanted says that somebody is waiting for the match to end, so it is not held for a lone player.
	wanted bool
	// lastCall is the deadline that a lone player is given when a hold is cut short. It is by the round's clock.
	lastCall time.Time

	// Set by the deal.
	players Positions
	fields  []string

	finished, restored bool
	turned             bool
	listing            *pb.Table // built on demand, and shared by views
}

// A Plan describes a new table.
type Plan struct {
	ID string
	// Currency is empty for the store's own.
	Currency string
	Rules    *Rules
	// Paused opens it paused, as a copy of a paused table is.
	Paused bool
	Author string
}

// First is the step that opens a new table. Its first round is 1, unless a restore may have lost a table of that id.
func First(plan Plan, round int64, seed fair.Seed, now time.Time) Step {
	commitment := seed.Commitment()
	opened := &pb.Opened{
		Commitment: commitment[:], Rules: plan.Rules.Digest, Status: pb.TableStatus_TABLE_STATUS_OPEN, Currency: plan.Currency,
	}
	if plan.Paused {
		opened.Status = pb.TableStatus_TABLE_STATUS_PAUSED
	}
	if round > 1 {
		opened.Lost = roundlog.Numbering{}.Lose(1, round-1)
	}
	entry := &pb.Entry{Format: Format, TableId: plan.ID, Sequence: 1, Round: round, Time: timestamppb.New(now)}
	entry.Event = &pb.Entry_Opened{Opened: opened}
	return Step{entry, &pb.Beside{Author: plan.Author}}
}

// Open starts from an opening entry, under the rules that it names.
func Open(step Step, rules *Rules, seed fair.Seed) *State {
	entry, opened := step.Entry, step.Entry.GetOpened()
	s := &State{
		id: entry.GetTableId(), rules: rules, status: opened.GetStatus(), pending: opened.GetPending(),
		opened: entry.GetSequence(), sequence: entry.GetSequence(), time: entry.GetTime().AsTime(),
		number: entry.GetRound(), seed: seed, commitment: opened.GetCommitment(), carried: opened.GetCarry(),
		numbering: opened.GetLost(), wanted: step.Beside.GetWanted(), currency: opened.GetCurrency(), openedAt: entry.GetTime().AsTime(),
	}
	for _, carried := range opened.GetSeats() {
		// New rules may have fewer seats.
		if position := int(carried.GetPosition()); s.isSeat(position) {
			s.seats[position] = seat{
				taken: true, bot: carried.GetBot(), hurry: carried.GetHurry(), leaving: carried.GetLeaving(),
				active: carried.GetActiveTime().AsTime(), moves: carried.GetMoves(),
				missed: step.Beside.GetMissed()[carried.GetPosition()], unseated: carried.GetUnseated(),
			}
		}
	}
	s.name(step.Beside)
	s.news = NewsOf(rules.Game, []Step{step})
	s.round = rules.Game.Open(s.carried, s.seated(), s.time)
	return s
}

// OpenWithoutSeed starts a round that can only be given up, by [State.GiveUp]. It follows the seats
// and the stakes, and passes over the play after the deal.
func OpenWithoutSeed(step Step, rules *Rules) *State {
	s := Open(step, rules, fair.Seed{})
	s.seedLost = true
	return s
}

// InStoreOf tells a table that has just been opened the store's own currency, which its journal leaves out, for its listing.
func (s *State) InStoreOf(currency string) *State {
	s.storeCurrency = currency
	return s
}

// crowded is how many entries a round at rest may gather before it is opened
// again, which keeps loading quick and receipts small.
const crowded = 200

// MustOpen reports whether the next entry has to be an opening.
func (s *State) MustOpen() bool {
	return s.NeedsSeed() || !s.seedLost && s.round.Standing().AtRest && (s.pending != nil || s.sequence-s.opened >= crowded)
}

// NeedsSeed reports whether the next opening needs a fresh seed.
func (s *State) NeedsSeed() bool { return s.finished || s.restored }

// Opening is the step that opens the next round, or this one again.
func (s *State) Opening(commitment []byte) Step {
	standing := s.round.Standing()
	opened := &pb.Opened{Commitment: commitment, Rules: s.rules.Digest, Status: s.status, Pending: s.pending, Carry: standing.Carry()}
	if standing.AtRest && s.pending != nil {
		opened.Rules = s.pending.GetRules()
		opened.Status = s.pending.GetStatus()
		opened.Pending = nil
		if s.pending.GetAfresh() {
			opened.Carry = nil
		}
	}

	var staying Positions
	missed := map[int32]int32{}
	for position, seat := range s.seats {
		// Bots are seated for one match.
		gone := standing.AtRest && (seat.bot || seat.leaving || seat.unseated)
		if !seat.taken || gone || opened.Status == pb.TableStatus_TABLE_STATUS_CLOSED {
			continue
		}
		if s.finished {
			seat.moves = 0
		}
		staying |= Only(position)
		if seat.missed > 0 {
			missed[int32(position)] = seat.missed
		}
		opened.Seats = append(opened.Seats, &pb.SeatState{
			Position: int32(position), Bot: seat.bot, Hurry: seat.hurry, Leaving: seat.leaving,
			ActiveTime: timestamppb.New(seat.active), Moves: seat.moves, Unseated: seat.unseated,
		})
	}

	entry := s.header(s.time)
	entry.Event = &pb.Entry_Opened{Opened: opened}
	opened.Lost = s.numbering
	opened.Currency = s.currency
	if lost := s.numbering.Lost(s.number); lost != nil {
		entry.Round = lost.GetLast() + 1
	} else if s.finished {
		entry.Round++
	}
	return Step{
		entry, &pb.Beside{Occupants: s.occupants(staying), Missed: missed, Wanted: s.wanted && standing.UnderWay, Notices: s.keptNotices()},
	}
}

// header starts the next entry. A clock that is a little behind does not reorder the journal's times.
func (s *State) header(now time.Time) *pb.Entry {
	if now.Before(s.time) {
		now = s.time
	}
	return &pb.Entry{Format: Format, TableId: s.id, Sequence: s.sequence + 1, Round: s.number, Time: timestamppb.New(now)}
}

// standing is where the round stands, by the journal's clock.
func (s *State) standing() Standing {
	standing := s.round.Standing()
	if !standing.Deadline.IsZero() {
		standing.Deadline = standing.Deadline.Add(-s.lead)
	}
	return standing
}

// Sequence is the number of the latest entry.
func (s *State) Sequence() int64 { return s.sequence }

// Opened is the number of the opening entry.
func (s *State) Opened() int64 { return s.opened }

// Time is that of the latest entry.
func (s *State) Time() time.Time { return s.time }

// Round is the number of the round.
func (s *State) Round() int64 { return s.number }

// Numbering gives the places of the table's rounds in its log.
func (s *State) Numbering() roundlog.Numbering { return s.numbering }

// Place is the one that the round will have in the table's log.
func (s *State) Place() int64 { return s.numbering.Place(s.number) }

// Book is the part of the ledger that the table posts to.
func (s *State) Book() ledger.Book {
	return ledger.Book{Other: ledger.Currency(s.currency), Demo: tableid.IsDemo(s.id)}
}

// EarliestMove is when a round that is not yet dealt has lasted long enough to be, or zero if the table sets no such time.
func (s *State) EarliestMove() time.Time {
	shortest := s.rules.Game.Terms().Shortest
	if shortest == 0 || s.Dealt() {
		return time.Time{}
	}
	return s.openedAt.Add(shortest - s.lead)
}

// Rules are the rules that apply.
func (s *State) Rules() *Rules { return s.rules }

// Seed is the round's secret.
func (s *State) Seed() fair.Seed { return s.seed }

// Commitment is the SHA-256 of that secret.
func (s *State) Commitment() []byte { return s.commitment }

// Dealt reports whether the round has been shuffled.
func (s *State) Dealt() bool { return s.players != 0 }

// Turned reports whether the last entry gave anyone something new to do, or dealt.
func (s *State) Turned() bool { return s.turned }

// AtRest reports whether no match is under way and nothing is staked.
func (s *State) AtRest() bool { return s.round.Standing().AtRest }

// Awaited are the positions that the round cannot go on without.
func (s *State) Awaited() Positions { return s.round.Standing().Awaited }

// Plays are the round's moves as the other players see them. They must not be changed.
func (s *State) Plays() []*pb.Play { return s.plays }

// News is what the round has done for or to its players.
func (s *State) News() *News { return s.news }

// Players are the people who were dealt in.
func (s *State) Players() []*pb.Occupant { return s.occupants(s.players) }

// Intended is the rules and status that the table will have between matches.
func (s *State) Intended() *pb.Changed {
	if s.pending != nil {
		return s.pending
	}
	return &pb.Changed{Rules: s.rules.Digest, Status: s.status}
}
