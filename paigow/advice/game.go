package advice

import (
	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/poker"
)

// A Game is one in which hands are set.
type Game string

// The games.
const (
	Tiles Game = "tiles"
	Poker Game = "poker"
)

// Games lists them, the default first.
func Games() []Game { return []Game{Tiles, Poker} }

// ParseGame takes no name for tiles.
func ParseGame(name string) (Game, error) {
	switch Game(name) {
	case "", Tiles:
		return Tiles, nil
	case Poker:
		return Poker, nil
	}
	return "", phrase.Errorf("hands are set in %s and %s only, not in %.40q", Tiles, Poker, name)
}

// A kit is what differs between tiles and cards. Every way that it is given is one of its own game's.
type kit interface {
	pieces() string
	classes() int
	sheet(*paigow.Rules, *poker.Rules) option.Sheet
	deal(chance.Source) []string

	wayNames() []string
	shippedWay(name string) (Way, error)
	parseWay(file string, data []byte, resolve Resolver) (Way, error)
	extends(Way) Way
	// settings is the same for two ways exactly when they set every holding alike.
	settings(Way) []byte

	hand(t Terms, pieces string) (Hand, error)
	compare(t Terms, first, second string) (Comparison, error)
	chart(Terms) []Hand
	set(t Terms, way Way, holding string) (Play, error)
	// setClass gives one holding of a class, and how a way sets it.
	setClass(t Terms, way Way, class int) (holding []string, play Play)
	// ruleIndex finds among a way's rules the one that decides a class.
	ruleIndex(way Way, class int) int
	// classSize is the number of holdings in a class.
	classSize(class int) int
	// hasChoice reports whether some setting of a class has a better front or rear than the way's.
	hasChoice(way Way, class int) bool
	// question draws a holding of a class. It leaves out the Rule.
	question(t Terms, way Way, class int, source chance.Source) Question

	counter(Terms, Way, *Cache) counter
}

func (g Game) kit() kit {
	if g == Poker {
		return cards{}
	}
	return tiles{}
}

// seats is the most players at a table.
func (g Game) seats() int {
	if g == Poker {
		return poker.Positions - 1
	}
	return paigow.Positions - 1
}

// Pieces is what the game is played with: "tiles" or "cards".
func (g Game) Pieces() string { return g.kit().pieces() }

// Classes is the number of classes of holding. A way sets every holding of a class alike.
func (g Game) Classes() int { return g.kit().classes() }

// Deal deals one holding, for practice. Below is a source of chance, such as [math/rand/v2.IntN].
func (g Game) Deal(below func(n int) int) []string { return g.kit().deal(below) }

// Faces has one tile of each face that the game uses, the best first. A game of cards has none.
func (g Game) Faces() (faces []paigow.Tile) {
	for tile := range paigow.Tile(paigow.TileCount) {
		if g != Poker && tile.Face() == tile {
			faces = append(faces, tile)
		}
	}
	return faces
}
