package dominoes

import (
	"slices"

	"github.com/paigow/paigow/paigow/phrase"
)

// refusal explains why a move is not among the legal ones. It speaks only of
// what the seat can see.
func (d *Deal) refusal(seat int, m Move) error {
	switch {
	case d.over:
		return phrase.Errorf("the deal is over")
	case !d.rules.hasSeats(seat):
		return phrase.Errorf("there is no seat %d: they run from 1 to %d", seat, d.rules.seats)
	case seat != d.Turn():
		return phrase.Errorf("it is seat %d's turn, not seat %d's", d.Turn(), seat)
	case m.Kind < Lead || m.Kind > TurnUp:
		return phrase.Errorf("there is no move of kind %d: lead, play, draw, pass, end the turn or turn up", m.Kind)
	case m.lays():
		return phrase.Errorf("cannot %s %s: %s", m.Kind, m.Tile, d.whyNotLay(m))
	}
	return phrase.Errorf("cannot %s: %s", m.Kind, d.whyNotDecline(m))
}

// whyNotDecline explains a move that lays no tile.
func (d *Deal) whyNotDecline(m Move) phrase.Phrase {
	switch first := d.legal[0]; {
	case slices.Contains(d.legal, Move{Kind: m.Kind}):
		return phrase.Of("that move names no tile, end or half")
	case slices.Contains(d.legal, Move{Kind: EndTurn}):
		return phrase.Of("you have played in this turn, and may only play on or end it")
	case first.Kind == TurnUp:
		return phrase.Of("your turn goes on when you %s", d.SayMove(first))
	case first.lays():
		return phrase.Of("you must play when you can, and you can %s", d.SayMove(first))
	case m.Kind == Draw && d.drawable() == 0:
		return phrase.Of("there is no tile to draw, so you must pass")
	case m.Kind == Draw:
		return phrase.Of("you have drawn all that one turn allows, so you must pass")
	default:
		return phrase.Of("you must %s", d.SayMove(first))
	}
}

func (d *Deal) whyNotLay(m Move) phrase.Phrase {
	leading := d.legal[0].Kind == Lead
	switch {
	case m.Tile.Low > m.Tile.High:
		return phrase.Of("write a tile with its smaller half first")
	case d.rows != nil && d.rows[d.turn].findFaceUp(m.Tile) < 0:
		return phrase.Of("it is not face up in your row")
	case !d.hand().has(m.Tile):
		return phrase.Of("it is not in your hand")
	case leading && m.Kind == Play:
		return phrase.Of("the first tile is led, and has no end to go on")
	case !leading && m.Kind == Lead:
		return phrase.Of("play has begun, so a tile must go on an end")
	case m.Kind == Play && d.endAt(m.At) == nil:
		return phrase.Of("this table has no such end (%s)", m.At)
	}
	var instead []phrase.Phrase
	for _, legal := range d.legal {
		if legal.Kind == m.Kind && legal.Tile == m.Tile && (leading || legal.At == m.At) {
			instead = append(instead, d.SayMove(legal))
		}
	}
	if len(instead) > 0 {
		return phrase.Of("it cannot lie that way, but you can %s", phrase.Join("%s or %s", instead...))
	}
	if obstacle := d.rules.referee.obstacle(d, m); !obstacle.IsZero() {
		return obstacle
	}
	return phrase.Of("it does not fit %s, which shows %d", d.SayEnd(m.At), d.endAt(m.At).shows.Low)
}
