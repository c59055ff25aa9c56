package family

import (
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
)

// A Teller puts one finished round into words. The times, the seats, the money and the proof are told for it.
//
// It tells what was recorded, which in a round that does not verify may be anything.
type Teller interface {
	// Move is called for each move in order, and says what was done: "bet 25.00".
	// Shown is the move as the other players saw it, or nil if the round does not replay.
	Move(play *pb.Play, shown *pb.Move) string
	// Ending is called after the last move. It says who won what, and then shows why.
	Ending() (summary []string, scenes []*pb.Scene)
}

// A Record is the round that a Teller tells.
type Record struct {
	// Game is one that the entry's Load made, and has explained the result.
	Game   table.Game
	Result *pb.Result
	// Name is what to call whoever is at a position, such as "Ada (seat 1)" or "The house". It can start a sentence.
	Name func(position int32) string
}

// Amount writes an amount of the table's money.
func (r Record) Amount(cents int64) string {
	return paigow.Cents(cents).In(paigow.Cents(r.Game.Terms().Unit))
}

// Names lists some positions as a sentence does.
func (r Record) Names(positions []int32) string {
	var names []string
	for _, position := range positions {
		names = append(names, r.Name(position))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
