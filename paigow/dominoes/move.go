package dominoes

import (
	"fmt"
	"strings"

	"github.com/paigow/paigow/paigow/phrase"
)

// A Kind is what a move does.
type Kind uint8

// The kinds of move.
const (
	Lead    Kind = iota + 1 // lay the first tile of the line, or found one's train
	Play                    // lay a tile on an end
	Draw                    // take the next tile from the boneyard
	Pass                    // give up a turn with nothing to play or draw
	EndTurn                 // stop, in a turn that may lay several tiles
	TurnUp                  // show everyone a face-down tile of one's row
)

var kindNames = [...]string{Lead: "lead", Play: "play", Draw: "draw", Pass: "pass", EndTurn: "end the turn", TurnUp: "turn up"}

// String names the kind as a verb.
func (k Kind) String() string {
	if k < Lead || k > TurnUp {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kindNames[k]
}

// Say names the kind in any language.
func (k Kind) Say() phrase.Phrase { return phrase.Term("move", k.String()) }

// A Side tells the ends of the line, or of a train, apart.
type Side uint8

// The sides.
const (
	Tip Side = iota // the only end of a train that runs from the centre or a spinner
	Left
	Right
)

// A TrainID is Line, SharedTrain, the seat that owns the train, or above
// SharedTrain an arm of a spinner.
type TrainID uint8

// The trains that no seat owns.
const (
	Line        TrainID = 0
	SharedTrain TrainID = maxSeats + 1
)

// String names the train, such as "seat 2's train" or "the top arm of 5-5".
func (id TrainID) String() string { return id.Say().String() }

// Say names the train in any language.
func (id TrainID) Say() phrase.Phrase {
	half, name, isArm := id.arm()
	switch {
	case id == Line:
		return phrase.Of("the line")
	case id == SharedTrain:
		return phrase.Of("the shared train")
	case isArm:
		return phrase.Of("the %s arm of %s", phrase.Term("arm", name), Tile{half, half})
	}
	return phrase.Of("seat %d's train", uint8(id))
}

// An End is a place where a tile can go.
type End struct {
	Train TrainID `json:"train"`
	Side  Side    `json:"side"`
}

// String names the end, such as "the left end".
func (e End) String() string { return e.Say().String() }

// Say names the end in any language, as it would lie if the line were straight. See also [Deal.SayEnd].
func (e End) Say() phrase.Phrase {
	var side phrase.Phrase
	switch e.Side {
	case Tip:
		return e.Train.Say()
	case Left:
		side = phrase.Of("the left end")
	case Right:
		side = phrase.Of("the right end")
	default:
		side = phrase.Of("side %d", e.Side)
	}
	if e.Train == Line {
		return side
	}
	return phrase.Of("%s of %s", side, e.Train)
}

// ID is a word for the end that no other end has: left, right, shared, seat-2,
// seat-2-left, or for an arm of 5-5 top-5.
func (e End) ID() string {
	var train string
	half, name, isArm := e.Train.arm()
	switch {
	case isArm:
		train = fmt.Sprintf("%s-%d", name, half)
	case e.Train == SharedTrain:
		train = "shared"
	case e.Train != Line:
		train = fmt.Sprintf("seat-%d", e.Train)
	}
	return strings.Trim(train+"-"+map[Side]string{Left: "left", Right: "right"}[e.Side], "-")
}

// BothHalves is the Open of a matador laid crosswise.
const BothHalves = 255

// A Move is plain data, and equal moves are the same move. Fields that its Kind
// has no use for are zero.
type Move struct {
	Kind Kind `json:"kind"`
	Tile Tile `json:"tile"` // for a Lead or a Play
	At   End  `json:"at"`   // for a Play; a Lead names only the train
	// Open is the half that a Play leaves open, or BothHalves. For a TurnUp it is
	// the place in the row that is opened, from 1 at the front.
	Open uint8 `json:"open"`
}

// String describes the move in words: "play 3-5 on the left end, leaving 5 open".
func (m Move) String() string { return m.say(m.At.Say()).String() }

// SayMove describes a move in any language, with its end named as by [Deal.SayEnd].
func (d *Deal) SayMove(m Move) phrase.Phrase { return m.say(d.SayEnd(m.At)) }

func (m Move) say(end phrase.Phrase) phrase.Phrase {
	switch {
	case m.Kind == TurnUp && m.Open == 1:
		return phrase.Of("turn up the first tile of the row")
	case m.Kind == TurnUp:
		return phrase.Of("turn up tile %d of the row", m.Open)
	case !m.lays():
		return m.Kind.Say()
	case m.Kind == Lead && m.At.Train != Line:
		return phrase.Of("found %s with %s", m.At.Train, m.Tile)
	case m.Kind == Lead && m.Open == BothHalves:
		return phrase.Of("lead %s crosswise", m.Tile)
	case m.Kind == Lead:
		return phrase.Of("lead %s", m.Tile)
	case m.Open == BothHalves:
		return phrase.Of("play %s crosswise on %s", m.Tile, end)
	}
	return phrase.Of("play %s on %s, leaving %d open", m.Tile, end, m.Open)
}

func (m Move) lays() bool { return m.Kind == Lead || m.Kind == Play }

// An Event is a move that a seat made. A draw does not show the tile.
type Event struct {
	Seat int  `json:"seat"`
	Move Move `json:"move"`
	// Points are what the move scored for the seat, and for any partner. They
	// leave out what the end of the deal adds.
	Points int   `json:"points,omitempty"`
	Shown  *Tile `json:"shown,omitempty"` // the tile that a TurnUp showed
}
