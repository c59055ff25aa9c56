package dominoes

import (
	"math/rand/v2"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

// A referee knows the rules of a game, and holds the options that only that game has.
type referee interface {
	// options declares the game's options, beyond those of every game.
	options(r *Rules) option.Set
	// handSize is the default.
	handSize(r *Rules) int
	// complete fills in other defaults that follow from the options given, and
	// refuses what this game cannot play.
	complete(r *Rules, given map[string]string) error
	// describe says in paragraphs how a deal is played and scored.
	describe(r *Rules) []phrase.Phrase

	// shuffling gives the game's part of a Shuffling.
	shuffling(r *Rules, match Match) Shuffling
	// begin names the first to move, once the hands are dealt. A game with no line adds its ends too.
	begin(d *Deal, match Match)
	// appendLegal adds the moves of the seat in turn, of which there is always one.
	appendLegal(moves []Move, d *Deal) []Move
	// apply makes a legal move, and ends the deal if that is the result.
	apply(d *Deal, m Move)

	// obstacle says what keeps a held tile from an end that exists, if anything does.
	obstacle(d *Deal, m Move) phrase.Phrase
	// needs gives the halves that may touch an end.
	needs(r *Rules, shows Tile) []int
	// wild names the tiles that go on any end, if there are any. isWild reports whether a tile is one.
	wild() phrase.Phrase
	isWild(r *Rules, tile Tile) bool
	// note is the View's.
	note(d *Deal) phrase.Phrase
	// markTrain sets a train's Marked and Cover for a View.
	markTrain(d *Deal, train *Train)

	// choose is the default bot's move, where there are several. howChosen tells a player how it was found.
	choose(r *Rules, view View, random *rand.Rand) Move
	howChosen() phrase.Phrase
}

// matching has what most referees do alike: halves must match, and a view has nothing added.
type matching struct{}

func (matching) complete(*Rules, map[string]string) error { return nil }
func (matching) needs(_ *Rules, shows Tile) []int         { return []int{int(shows.Low)} }
func (matching) wild() phrase.Phrase                      { return nothing }
func (matching) isWild(*Rules, Tile) bool                 { return false }
func (matching) note(*Deal) phrase.Phrase                 { return nothing }
func (matching) markTrain(*Deal, *Train)                  {}

// keeps gives a referee that embeds it an S in each deal, which starts at zero.
// Bots copy an S by assignment, so it must hold no pointer.
type keeps[S comparable] struct{}

// own returns the game's own state in a deal.
func (keeps[S]) own(d *Deal) *S { return &d.own.(*kept[S]).value }

func (keeps[S]) newOwnState() ownState { return new(kept[S]) }

// A keeper is a referee that embeds [keeps].
type keeper interface{ newOwnState() ownState }

// ownState is a game's own state, to a deal that does not know its type.
type ownState interface {
	reset()
	copyFrom(other ownState)
}

type kept[S comparable] struct{ value S }

func (k *kept[S]) reset()                  { *k = kept[S]{} }
func (k *kept[S]) copyFrom(other ownState) { *k = *other.(*kept[S]) }
