package history

import (
	"math"
	"math/bits"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A piece is a tile or a card as it was typed.
type piece uint8

// pieces are two hands as they were typed, the front first, which one set or deck may be unable to supply.
type pieces [7]piece

// A setting is two hands that could be dealt, of whichever game.
type setting struct {
	tiles paigow.Setting
	cards poker.Setting
	// held has a bit for each piece, and class numbers the holding among those that play alike.
	held  uint64
	class int32
}

// A game is all that differs between tiles and poker, under one table's rules.
type game interface {
	deck() *deck
	// setting fails if a piece comes too often.
	setting(pieces) (setting, bool)
	// same reports whether two records could be of the same two hands.
	same(a, b pieces) bool
	// take adds to a set the pieces that were typed as faces, or else those that
	// were named, which should come after every face. It fails at one that has run out.
	take(set uint64, ps pieces, named bool) (_ uint64, lacking piece, ok bool)
	// supply says how many there are of a piece, and which others count as it.
	supply(piece) (words string, alike func(piece) bool)
	show(pieces) [2]shownHand

	outcome(player, banker setting) paigow.Outcome
	sideBet(*sidebet.Bet, setting) (sidebet.Line, bool)
	// houseWay sets a holding, and reports whether it was already set as strongly.
	houseWay(setting) (right setting, kept bool)
	// wayOf gives the house way's hands for a holding, and the rule that decides it.
	wayOf(setting) (_ pieces, rule string)
	// rivals are the games that a table might have dealt by mistake.
	rivals(money paigow.Rules) []rival

	theory() *theory
	// hindsight looks back on a player's choice. Banker is set the house way. Salt varies any sampling.
	hindsight(player, banker setting, salt uint64) hindsight
}

// Hindsight is how a player's choice of setting turned out.
type hindsight struct {
	// Bettered is that another setting would have done better, and gained that this one did better than the house way.
	bettered, gained event
	// A player who peeks departs from their own habit. So choices are judged apart by how many of
	// the common habits they depart from: the house way, and where it is known, the safest setting.
	departures int
}

// An event is something that the banker's hands decide, with its chance for a player who cannot see them.
type event struct {
	happened bool
	chance   float64
}

// A strength is the levels of a setting's two hands.
type strength struct{ front, rear int32 }

// beats counts the hands in which a player beats the banker.
func (s strength) beats(banker strength) int32 {
	return int32(uint32(banker.front-s.front)>>31 + uint32(banker.rear-s.rear)>>31)
}

// isBettered reports whether any of the choices does better than this one against the banker.
func (s strength) isBettered(choices []strength, banker strength) bool {
	return bestOf(choices, banker) > s.beats(banker)
}

// bestOf is the most hands that any of the choices wins.
func bestOf(choices []strength, banker strength) (won int32) {
	for _, choice := range choices {
		won = max(won, choice.beats(banker))
	}
	return won
}

// A deck is what a fair deal of one game's pieces looks like, whatever the rules.
type deck struct {
	// piece is "tile" or "card", and whole "set" or "deck".
	piece, whole string
	// size counts the pieces, and holding those that one position is dealt.
	size, holding int
	// Each kind has alike pieces, with numbers in a run.
	alike int
	// marks are the pieces that a cheat might keep from the bank, or give it. The last is the likeliest: the best of all.
	marks []mark
	// worths are made when first needed.
	worths func() *worths
}

type mark struct {
	name   string
	pieces uint64
}

// chanceOf is how often a holding has any of a mark's pieces.
func (d *deck) chanceOf(m mark) float64 {
	none := 1.0
	for i := range d.holding {
		none *= float64(d.size-bits.OnesCount64(m.pieces)-i) / float64(d.size-i)
	}
	return 1 - none
}

// Worths grade every class of holding from 0, a sure loss, to 255, a sure win.
type worths struct {
	ofClass []uint8
	// shares are of all holdings, by grade.
	shares [256]float64
	mean   float64
}

// gradesToWager is the number of grades that make a difference of one wager.
const gradesToWager = 127.5

// add grades the next class, by what it gains on a wager of one.
func (w *worths) add(gain, share float64) {
	grade := uint8(math.Round((gain + 1) * gradesToWager))
	w.ofClass = append(w.ofClass, grade)
	w.shares[grade] += share
	w.mean += share * float64(grade)
}

func inWords(hands [2]shownHand, named bool) string {
	var parts [2]string
	for i, hand := range hands {
		if parts[i] = hand.Faces; named {
			parts[i] += " (" + hand.Name + ")"
		}
	}
	return parts[0] + " / " + parts[1]
}
