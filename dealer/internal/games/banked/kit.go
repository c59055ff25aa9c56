// Package banked is the table at which players bet against a bank and set two
// hands: Pai Gow and Pai Gow Poker. Betting, banking and settlement are one
// piece of code; a kit supplies the tiles or the cards.
package banked

import (
	"context"
	"fmt"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/sidebet"
)

// The names of the games.
const (
	Tiles = "tiles"
	Poker = "poker"
)

// A kit is what differs between tiles and cards. H is a holding, and S a setting.
type kit[H, S any] interface {
	// Positions counts the house and the seats.
	Positions() int
	// Deliveries are those that a banker may name, the house's own first.
	Deliveries() []string
	// Shuffle shuffles, throws the dice and gives each position its holding.
	Shuffle(below func(n int) int, banker int, delivery string) (deal[H], error)
	// FaceUp says that the house shows its hands before anyone sets.
	FaceUp() bool
	// PieceKind says how its pieces are drawn.
	PieceKind() pb.PieceKind

	Holding(pieces []string) (H, error)
	Pieces(H) []string
	// Settings lists what a player may do with a holding.
	Settings(H) []S
	// Warning says why one of those is a mistake, if it is.
	Warning(S) phrase.Phrase
	// Split sets a holding by naming one of its hands, or both.
	Split(holding H, one, other []string) (S, error)
	HouseWay(H) (setting S, rule string)
	// Show gives a setting's pieces, and Names the names of its hands.
	Show(S) *pb.Setting
	Names(S) (front, rear phrase.Phrase)

	// Judge compares each hand, as +1, 0 or -1 for the player, and gives the outcome.
	Judge(player, banker S) (front, rear int, outcome paigow.Outcome)
	// Overruled says why an outcome is not what the two comparisons give.
	Overruled(pb.Outcome) phrase.Phrase
	SideBet(bet *sidebet.Bet, own, bankers H) (line sidebet.Line, made bool)

	// ExpertEdge is the house edge against a lone player who makes the best play.
	ExpertEdge(ctx context.Context, terms counting.Game, study table.Study) (float64, error)
	// SharingGains are what one, two and more friends gain on that player by showing each other their hands, as shares of a wager.
	SharingGains() []float64
}

type deal[H any] struct {
	woodpile string
	dice     paigow.Dice
	holdings []H
}

func throw(below func(n int) int) (dice paigow.Dice) {
	for i := range dice {
		dice[i] = below(6) + 1
	}
	return dice
}

func texts[T fmt.Stringer](things []T) []string {
	all := make([]string, len(things))
	for i, thing := range things {
		all[i] = thing.String()
	}
	return all
}

func outcomeOf(outcome paigow.Outcome) pb.Outcome {
	return [...]pb.Outcome{pb.Outcome_OUTCOME_LOSE, pb.Outcome_OUTCOME_PUSH, pb.Outcome_OUTCOME_WIN}[outcome+1]
}
