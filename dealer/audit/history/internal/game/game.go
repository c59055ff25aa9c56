// Package game is all that differs between tiles and poker, for an audit: the pieces, who wins, and what chance gives.
package game

import (
	"fmt"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A Piece is a tile or a card as it was recorded.
type Piece uint8

// Pieces are two hands as they were recorded, the front first. One set or deck may be unable to supply them.
type Pieces [7]Piece

// A Setting is two hands that could be dealt, of either game.
type Setting struct {
	tiles paigow.Setting
	cards poker.Setting
	// Held has a bit for each piece, and Class numbers the holding among those that play alike.
	Held  uint64
	Class int32
}

// IsFoul reports whether a poker setting's front beats its rear.
func (s Setting) IsFoul() bool { return s.cards.Foul() != nil }

// A Game is tiles or poker under one ranking and one house way.
// Setting and Hindsight each keep what they work out, so neither may be called from two goroutines at once.
type Game interface {
	Deck() *Deck
	// Setting fails if a piece comes too often.
	Setting(Pieces) (Setting, bool)
	// Same reports whether two records could be of the same two hands.
	Same(a, b Pieces) bool
	// Take adds pieces to a set, and fails at one that has run out. It takes those that were recorded by their faces,
	// or else those that were recorded by a name. A name takes whichever tile is free, so all faces should be taken first.
	Take(set uint64, pieces Pieces, named bool) (taken uint64, lacking Piece, ok bool)
	// Supply says how many there are of a piece, and which others count as it.
	Supply(Piece) (words string, alike func(Piece) bool)
	Show(Pieces) ShownHands

	Outcome(player, banker Setting) paigow.Outcome
	SideBet(bet *sidebet.Bet, player, banker Setting) (line sidebet.Line, made bool)
	// HouseWay sets a holding, and reports whether it was already set as strongly.
	HouseWay(Setting) (right Setting, kept bool)
	// WayOf gives the house way's hands for a holding, and the rule that decides it.
	WayOf(Setting) (right Pieces, rule string)
	// Alternatives are the games that a table might have dealt by mistake.
	Alternatives(money paigow.Rules) []Alternative

	Theory() *Theory
	// Hindsight looks back on a player's choice. Banker is set the house way. Salt varies any sampling.
	Hindsight(player, banker Setting, salt uint64) Hindsight
}

// Terms are what main bets are judged by.
type Terms struct {
	Game
	Money paigow.Rules
}

// A ShownHand has tiles or cards. Its name is empty if they make no hand.
type ShownHand struct {
	Tiles       []paigow.Tile
	Cards       []poker.Card
	Faces, Name string
}

// ShownHands are a front and a rear, as a report shows them.
type ShownHands [2]ShownHand

// Faces gives the pieces alone.
func (h ShownHands) Faces() string { return h[0].Faces + " / " + h[1].Faces }

// String gives the pieces, and the name of each hand.
func (h ShownHands) String() string {
	return fmt.Sprintf("%s (%s) / %s (%s)", h[0].Faces, h[0].Name, h[1].Faces, h[1].Name)
}
