package dominoes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const maxSeats = 10

// A game is all that sets one game apart. Each has a file of its own.
type game struct {
	name    string
	referee referee
	keys    []string                     // its options, beyond commonKeys
	presets map[string]map[string]string // named groups of options
	// defaults has the value of each option that does not depend on another.
	defaults           Rules
	minSeats, maxSeats int
	smallestSet        int
	// complete fills in the defaults that depend on other options, and refuses
	// what this game cannot play. It may be nil.
	complete func(*Rules) error
	handSize func(*Rules) int // the default

	anyMatchPlays bool // any tile that matches an end of the line may go there
	partners      bool // opposite seats win and score together
	lowestWins    bool // points are penalties
	centre        bool // a double is set aside before the shuffle
	replaysTies   bool // a tied deal does not count towards the match's deals
}

var games = []*game{drawGame, blockGame, partnershipGame, matadorGame, basicTrainsGame, mexicanTrainGame}

// Games returns the names that ParseRules knows.
func Games() []string {
	names := make([]string, len(games))
	for i, g := range games {
		names[i] = g.name
	}
	return names
}

// Rules are a game with every option settled. They come from ParseRules, never
// change, and may be shared between goroutines.
type Rules struct {
	game  *game
	tiles []Tile // in start order

	seats     int
	set       Set
	handSize  int
	target    int // 0 for none
	deals     int // 0 for none
	opening   opening
	draws     bool // the boneyard can be drawn from
	drawLimit int  // in one turn; 0 for none
	reserve   int
	refill    bool
	crosswise bool
	bonus     int
}

// ParseRules reads a game's name and options, such as seats=3 or preset=celko.
// A preset applies first and the other keys over it. Options that the game does
// not have, or that cannot work together, are refused with the cause.
func ParseRules(name string, options map[string]string) (*Rules, error) {
	i := slices.Index(Games(), name)
	if i < 0 {
		return nil, fmt.Errorf("there is no domino game %q: choose from %s", name, strings.Join(Games(), ", "))
	}
	rules, err := games[i].parse(options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return rules, nil
}

func (g *game) parse(options map[string]string) (*Rules, error) {
	given, err := g.expandPreset(options)
	if err != nil {
		return nil, err
	}
	r := g.defaults
	r.game = g
	// A match's length, given one way, is not cut short by the other's default.
	if given["target"] != "" && given["target"] != none || given["deals"] != "" && given["deals"] != none {
		r.target, r.deals = 0, 0
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(g.allKeys(), key) {
			return nil, fmt.Errorf("there is no option %q: choose from %s", key, strings.Join(g.allKeys(), ", "))
		}
		if o := r.option(key); !o.parse(given[key]) {
			return nil, fmt.Errorf("%s cannot be %q: it takes %s", key, given[key], o.takes)
		}
	}
	r.tiles = r.set.Tiles()
	r.handSize = cmp.Or(r.handSize, g.handSize(&r))
	if err := r.checkTiles(); err != nil {
		return nil, err
	}
	if g.complete != nil {
		if err := g.complete(&r); err != nil {
			return nil, err
		}
	}
	if r.target == 0 && r.deals == 0 {
		return nil, fmt.Errorf("a match needs an end: give a target or a number of deals")
	}
	return &r, nil
}

func (g *game) expandPreset(options map[string]string) (map[string]string, error) {
	name, ok := options["preset"]
	if !ok {
		return options, nil
	}
	if len(g.presets) == 0 {
		return nil, fmt.Errorf("there is no preset %q: this game has none", name)
	}
	given := maps.Clone(g.presets[name])
	if given == nil {
		return nil, fmt.Errorf("there is no preset %q: choose from %s", name, strings.Join(slices.Sorted(maps.Keys(g.presets)), ", "))
	}
	maps.Copy(given, options)
	delete(given, "preset")
	return given, nil
}

func (g *game) allKeys() []string { return slices.Concat(commonKeys, g.keys) }

func (r *Rules) checkTiles() error {
	tiles := len(r.tiles)
	if r.game.centre {
		tiles--
	}
	switch boneyard := tiles - r.seats*r.handSize; {
	case boneyard < 0:
		return fmt.Errorf("%d hands of %d need %d tiles, and the %s set has %d to deal: hand-size can be at most %d",
			r.seats, r.handSize, r.seats*r.handSize, r.set, tiles, tiles/r.seats)
	case r.reserve > boneyard:
		return fmt.Errorf("a reserve of %d is larger than the boneyard of %d", r.reserve, boneyard)
	}
	return nil
}

// Options spells out every option of the game, with no preset. ParseRules gives
// the same rules from it whatever the defaults have become.
func (r *Rules) Options() map[string]string {
	options := map[string]string{}
	for _, key := range r.game.allKeys() {
		options[key] = r.option(key).format()
	}
	return options
}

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

// sides counts those who score apart. A seat's side is its index mod that.
func (r *Rules) sides() int {
	if r.game.partners {
		return 2
	}
	return r.seats
}
