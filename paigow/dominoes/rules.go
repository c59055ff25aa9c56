package dominoes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

const maxSeats = 10

// A game is all that sets one game apart. Each has a file of its own.
type game struct {
	name           string
	title, summary phrase.Phrase
	// referee returns a referee whose own options are at their defaults.
	referee func() referee
	// defaults has the value of each shared option that does not depend on another.
	defaults           Rules
	presets            map[string]map[string]string
	minSeats, maxSeats int
	smallestSet        int

	lowestWins   bool // points are penalties
	centre       bool // a double is set aside before the shuffle, and starts the layout
	replaysTies  bool // a tied deal does not count towards the match's deals
	scoresInPlay bool // laying a tile can score
	playsOnLevel bool // leaders who are level at the target play on
	outLeads     bool // whoever went out leads the next deal
}

var games = []*game{
	drawGame,
	blockGame,
	partnershipGame,
	matadorGame,
	basicTrainsGame,
	mexicanTrainGame,
	bergenGame,
	sebastopolGame,
	blindGame,
	allFivesGame,
	instantGame,
}

// Games returns the names that ParseRules knows.
func Games() []string {
	names := make([]string, len(games))
	for i, g := range games {
		names[i] = g.name
	}
	return names
}

// Rules are a game with a value for every option. They come from ParseRules, never
// change, and may be shared between goroutines.
type Rules struct {
	game    *game
	referee referee
	line    lineReferee       // the same referee in a line game, and otherwise nil
	keeper  keeper            // the same referee if it has state of its own, and otherwise nil
	tiles   []Tile            // in start order
	values  map[string]string // of the options

	seats     int
	partners  bool // opposite seats win and score together
	set       Set
	handSize  int
	target    int // 0 for none
	deals     int // 0 for none
	opening   opening
	draws     bool // the boneyard can be drawn from
	drawLimit int  // in one turn; 0 for none
	reserve   int
	refill    bool
}

// ParseRules reads a game's name and options, such as seats=3 or preset=celko.
// A preset applies first and the other keys over it. Options that the game does
// not have, or that cannot work together, are refused with the cause.
func ParseRules(name string, options map[string]string) (*Rules, error) {
	rules, sheet, err := NewSheet(name)
	if err != nil {
		return nil, err
	}
	if err := sheet.Read(options); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return rules, nil
}

// NewSheet returns a game's usual rules, and the sheet that is bound to them.
// Read the sheet, if at all, before the rules are used.
func NewSheet(name string) (*Rules, option.Sheet, error) {
	i := slices.Index(Games(), name)
	if i < 0 {
		return nil, option.Sheet{}, fmt.Errorf("there is no domino game %q: choose from %s", name, strings.Join(Games(), ", "))
	}
	return games[i].newSheet()
}

// Options spells out every option of the game, with no preset. ParseRules gives
// the same rules from it whatever the defaults have become.
func (r *Rules) Options() map[string]string { return maps.Clone(r.values) }

// Game returns the game's name.
func (r *Rules) Game() string { return r.game.name }

// Seats returns the number of players.
func (r *Rules) Seats() int { return r.seats }

// Set returns the set of tiles played with.
func (r *Rules) Set() Set { return r.set }

// Target returns the score that ends a match, or 0 if none does.
func (r *Rules) Target() int { return r.target }

// Deals returns the number of deals that ends a match, or 0 if none does.
func (r *Rules) Deals() int { return r.deals }

// LowestWins reports whether points are penalties, as in Mexican Train.
func (r *Rules) LowestWins() bool { return r.game.lowestWins }

// Partners returns the seats of each side that wins and scores together, or nil
// if everyone plays alone.
func (r *Rules) Partners() [][]int {
	if !r.partners {
		return nil
	}
	return [][]int{{1, 3}, {2, 4}}
}

// sides counts those who score apart. A seat's side is its index mod that.
func (r *Rules) sides() int {
	if r.partners {
		return 2
	}
	return r.seats
}
