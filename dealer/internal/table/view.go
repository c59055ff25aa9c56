package table

import (
	"encoding/hex"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/internal/tableid"
	"github.com/paigow/paigow/paigow/phrase"
)

// View is what an account may know. It shares parts with other views, so it must not be changed.
func (s *State) View(account string, language phrase.Language) *pb.View {
	position := s.PositionOf(account)
	view := &pb.View{
		Table: s.Listing(), Sequence: s.sequence, Round: s.number, Commitment: hex.EncodeToString(s.commitment),
		Dealt: s.Dealt(), Position: int32(position), Plays: slices.Clip(s.plays), Bots: s.rules.Game.Terms().Bots,
		RulesDigest: hex.EncodeToString(s.rules.Digest), TableId: s.id,
	}
	if s.IsPrivateTo(account) {
		view.Plays = s.ownPlays(position)
	}
	s.round.View(position, view, language)

	open := s.status == pb.TableStatus_TABLE_STATUS_OPEN
	if position != 0 {
		view.Turn = s.turn(position)
		view.StakedCents = s.round.Staked(position)
		view.Held = s.round.Standing().Held.Has(position)
	}
	if !open || position == 0 || s.mover(position) != pb.Mover_MOVER_PLAYER {
		view.Choices = nil
	}
	if open {
		for awaited := range s.round.Standing().Awaited.All() {
			view.Awaited = append(view.Awaited, int32(awaited))
		}
		if deadline := s.deadline(); !deadline.IsZero() {
			view.Deadline = timestamppb.New(deadline)
		}
		if end := s.holdEnd(); !end.IsZero() {
			view.HoldUntil = timestamppb.New(end)
		}
		if earliest := s.EarliestMove(); !earliest.IsZero() {
			view.EarliestMoveTime = timestamppb.New(earliest)
		}
	}
	return view
}

// PastSeats are the players of an earlier round, with whether each still has that seat.
func (s *State) PastSeats(players []*pb.Occupant) []*pb.PastSeat {
	seats, taken := make([]*pb.PastSeat, len(players)), s.taken()
	for i, player := range players {
		position := int(player.GetPosition())
		gone := !taken.Has(position) || s.Account(position) != player.GetAccountId()
		seats[i] = &pb.PastSeat{Position: player.GetPosition(), Name: player.GetName(), Gone: gone}
	}
	return seats
}

// Listing is the table as a lobby shows it, without its options and pay tables.
// It is the same value until the seats, the rules or the status change.
func (s *State) Listing() *pb.Table {
	if s.listing == nil {
		terms := s.rules.Game.Terms()
		currency := s.Book().Currency(ledger.Currency(s.storeCurrency))
		s.listing = &pb.Table{
			Id: s.id, Game: s.rules.Message.GetGame(), Status: s.status, ChangePending: s.pending != nil,
			SeatCount: int32(terms.Seats), MinWagerCents: terms.MinWager, MaxWagerCents: terms.MaxWager,
			Currency: string(currency), UnitCents: int64(currency.Unit()), Demo: tableid.IsDemo(s.id),
		}
		if tableid.IsCopy(s.id) {
			s.listing.CopyOf = tableid.Original(s.id)
		}
		for position := range s.taken().All() {
			seat := &s.seats[position]
			s.listing.Seats = append(s.listing.Seats, &pb.Seat{
				Position: int32(position), Name: seat.name, Bot: seat.bot, Leaving: seat.leaving, Away: seat.away(),
				Unseated: seat.unseated,
			})
		}
	}
	return s.listing
}

// Detail is a copy of a listing with these rules written in.
func (r *Rules) Detail(listing *pb.Table, language phrase.Language) *pb.Table {
	detailed := proto.CloneOf(listing)
	detailed.Options = r.Options
	detailed.Rules = language.All(r.Words)
	detailed.Variants = language.All(r.Sign.Variants)
	detailed.Price = r.Sign.Price.In(language)
	detailed.Stakes = r.Sign.Stakes.In(language)
	detailed.PayTables = r.Message.GetPayTables()
	return detailed
}
