package checking

import (
	"iter"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
)

// A Sighting is one player's bet, for the tests of suspects.
type Sighting struct {
	Row   *record.Row
	Table *record.Table
	// SideBet is nil for any other bet.
	SideBet *record.SideBet
	// Banker is set the house way, whoever banked.
	Player, Banker game.Setting
	// Round is the round's number at its table.
	Round int64
	// Serial is the same for the bets of one round, and Sequence for a run of rounds that is known to be in order: one table's shift.
	Serial, Sequence int64
	// PlayerRows counts all of the player's rows.
	PlayerRows int32
	// Grade is that of the player's holding, and BankerGrade that of the banker's.
	Grade, BankerGrade uint8
	// IsFirstSeat says that the player has no lower seat in the round.
	IsFirstSeat bool
}

// sighting leaves the settings and the place among the rounds to its caller.
func (r *Result) sighting(t *record.Table, row *record.Row, bets []*record.Row) Sighting {
	s := Sighting{Row: row, Table: t, PlayerRows: r.PlayerRows[row.Player], IsFirstSeat: IsFirstSeat(row, bets)}
	if row.IsSideBet() {
		s.SideBet = r.SideBet(t, row.Kind)
	}
	return s
}

func (s *Sighting) hold(player, banker game.Setting) {
	grades := s.Table.Deck().Grades().OfClass
	s.Player, s.Grade = player, grades[player.Class]
	s.Banker, s.BankerGrade = banker, grades[banker.Class]
}

// IsFirstSeat reports whether a row's player has no lower seat among the bets of its round.
func IsFirstSeat(row *record.Row, bets []*record.Row) bool {
	return !slices.ContainsFunc(bets, func(other *record.Row) bool { return other.Player == row.Player && other.Seat < row.Seat })
}

// Number is the round's own, at its table.
func (r *Round) Number() int64 { return r.Keys()[0].Round }

// AppendBets appends the rows of a round that were judged.
func (r *Result) AppendBets(bets []*record.Row, round *Round) []*record.Row {
	for _, k := range round.Keys() {
		if row := r.Rows.At(k.Row); !row.Unreadable && !row.Duplicate && !row.Void {
			bets = append(bets, row)
		}
	}
	return bets
}

// Sightings yields again those of the players who are wanted, by number, each with all the bets of its round.
// Neither may be kept. Nothing else may use the tables' games meanwhile.
func (r *Result) Sightings(isWanted []bool) iter.Seq2[*Sighting, []*record.Row] {
	return func(yield func(*Sighting, []*record.Row) bool) {
		if !slices.Contains(isWanted, true) {
			return
		}
		var s Sighting
		var bets []*record.Row
		var last *Round
		var serial, sequence int64
		for round := range r.Rounds.All() {
			serial++
			if !round.follows(last) {
				sequence++
			}
			last = round
			if round.Seen == 0 {
				continue
			}
			bets = r.AppendBets(bets[:0], round)
			for _, row := range bets {
				if !isWanted[row.Player] {
					continue
				}
				s = r.sighting(round.Table, row, bets)
				s.Round, s.Serial, s.Sequence = round.Number(), serial, sequence
				// The round's pieces could all be dealt, so neither setting fails.
				player, _ := s.Table.Setting(row.Hands)
				banker, _ := s.Table.Setting(round.Banker.BankerHands)
				banker, _ = s.Table.HouseWay(banker)
				s.hold(player, banker)
				if !yield(&s, bets) {
					return
				}
			}
		}
	}
}

// follows reports whether a round is known to come after another in one sequence.
func (r *Round) follows(last *Round) bool {
	if last == nil || last.Table.Number != r.Table.Number {
		return false
	}
	return last.Number() != record.NoRound && last.Keys()[0].Series == r.Keys()[0].Series
}
