// Package family is what a family of games gives the catalogue for each of its games.
package family

import (
	"fmt"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/option"
)

// An Entry is one game of the catalogue.
type Entry struct {
	// Family is the name of the field that the game fills in a view and a result.
	Name, Family string
	// Sheet has the title, and the options and the rules of a usual table. It is not to be read into.
	Sheet option.Sheet
	// Showcase is the options of the game's default table.
	Showcase func(playMoney bool) map[string]string
	// Resolve fills in rules from what was given, and Load makes a game of them.
	Resolve func(rules *pb.Rules, ways Ways) error
	Load    func(rules *pb.Rules) (table.Game, option.Sheet, error)
	// Shuffle gives a usual table's pieces as one shuffle leaves them, and then its dice.
	Shuffle func(below func(n int) int) (pieces []string, dice []int)
	// Compare names the first thing in a stored result that is not as in the right one, or gives nil.
	Compare func(stored, right *pb.Result) *Difference
	// Tell begins the telling of a finished round.
	Tell func(Record) Teller
}

// A Difference is a fault in a stored result. Its seat is 0 if it is no player's.
type Difference struct {
	In      Part
	Seat    int32
	Message string
}

// A Part of a result is where a Difference lies.
type Part int

// The parts: the pieces dealt, the house's play, a player's, and what came of them.
const (
	Deal Part = iota
	HouseWay
	Play
	Outcome
)

// Differs describes a difference in this part.
func (p Part) Differs(seat int32, format string, args ...any) *Difference {
	return &Difference{p, seat, fmt.Sprintf(format, args...)}
}
