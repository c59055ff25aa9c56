package advice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/phrase"
)

// A Hand is a front or a rear.
type Hand struct {
	// Pieces are tiles such as "4-5", or cards such as "As".
	Pieces []string
	Name   phrase.Phrase
}

// String is such as "6-6 4-5 (Teen Wong)".
func (h Hand) String() string { return fmt.Sprintf("%s (%s)", strings.Join(h.Pieces, " "), h.Name) }

// A Setting is a holding, split into its two hands.
type Setting struct{ Front, Rear Hand }

// String gives the front, a slash and the rear.
func (s Setting) String() string { return fmt.Sprintf("%v / %v", s.Front, s.Rear) }

func (s Setting) equal(other Setting) bool {
	return slices.Equal(s.Front.Pieces, other.Front.Pieces) && slices.Equal(s.Rear.Pieces, other.Rear.Pieces)
}

// A Play is a setting, and the rule that chose it.
type Play struct {
	Setting
	Rule string
}

// A Comparison says which of two hands wins, and why.
type Comparison struct {
	First, Second Hand
	// Order is +1 if the first wins, -1 if the second does, and 0 for a copy.
	Order  int
	Reason phrase.Phrase
}

func texts[Piece fmt.Stringer](pieces []Piece) []string {
	all := make([]string, len(pieces))
	for i, piece := range pieces {
		all[i] = piece.String()
	}
	return all
}

// Hand reads and names a hand.
func (t Terms) Hand(pieces string) (Hand, error) { return t.Game.kit().hand(t, pieces) }

// Compare ranks each hand on its own, so the two may name the same piece.
func (t Terms) Compare(first, second string) (Comparison, error) {
	return t.Game.kit().compare(t, first, second)
}

// Chart has an example of each kind of hand, the best first.
func (t Terms) Chart() []Hand { return t.Game.kit().chart(t) }

// Set sets a holding by the house way.
func (a *Adviser) Set(holding string) (Play, error) {
	return a.terms.Game.kit().set(a.terms, a.way, holding)
}

// A View is the pieces that a player knows of.
type View struct {
	Holding string
	// Seen are others that the banker cannot hold, and BankerShows are some that they do. Either may be empty.
	Seen, BankerShows string
}

// A Value is how one setting fares against each holding that the banker could have.
type Value struct {
	Setting
	odds.Counts
	// Gain is the player's mean, as a fraction of the wager.
	Gain float64
	// Rule is the house way's, if that way would make this setting.
	Rule string
	// minor marks one of the many splits of cards that another beats outright.
	minor bool
}

// Values gives every setting of a holding that is not foul, the best first.
func (a *Adviser) Values(view View) ([]Value, error) {
	values, err := a.counter.values(view)
	if err != nil {
		return nil, err
	}
	for i := range values {
		values[i].Gain = 0 - a.terms.charges().HouseEdge(values[i].Counts) // a plain minus would give -0 for a push
	}
	return values, nil
}

// Choose gives the play that a player makes, and the values of that and of the others that are worth a look.
func (a *Adviser) Choose(view View, p Player) (play Play, values []Value, err error) {
	if p, err = a.Player(p); err != nil {
		return play, nil, err
	}
	if values, err = a.Values(view); err != nil {
		return play, nil, err
	}
	if !p.Optimal {
		// These are the very pieces that were valued, whichever twin a name stood for.
		holding := slices.Concat(values[0].Front.Pieces, values[0].Rear.Pieces)
		if play, err = a.terms.Game.kit().set(a.terms, p.Way, strings.Join(holding, " ")); err != nil {
			return play, nil, err
		}
	}
	values = slices.DeleteFunc(values, func(v Value) bool { return v.minor && !v.equal(play.Setting) })
	if p.Optimal && view.Seen+view.BankerShows != "" {
		play = Play{values[0].Setting, "The best play against " + a.way.Name() + ", given what was seen"}
	} else if p.Optimal {
		play = Play{values[0].Setting, "The best reply to " + a.way.Name()}
	}
	return play, values, nil
}
