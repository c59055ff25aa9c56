package dominoes

import (
	"errors"
	"fmt"
	"slices"
)

// refusal explains why a move is not among the legal ones. It speaks only of
// what the seat can see.
func (d *Deal) refusal(seat int, m Move) error {
	switch {
	case d.over:
		return errors.New("the deal is over")
	case !d.rules.hasSeats(seat):
		return fmt.Errorf("there is no seat %d: they run from 1 to %d", seat, d.rules.seats)
	case seat != d.Turn():
		return fmt.Errorf("it is seat %d's turn, not seat %d's", d.Turn(), seat)
	case m.Kind < Lead || m.Kind > TurnUp:
		return fmt.Errorf("there is no move of kind %d: lead, play, draw, pass, end the turn or turn up", m.Kind)
	case m.lays():
		return fmt.Errorf("cannot %s %s: %s", m.Kind, m.Tile, d.whyNotLay(m))
	}
	return fmt.Errorf("cannot %s: %s", m.Kind, d.whyNotDecline(m))
}

// whyNotDecline explains a move that lays no tile.
func (d *Deal) whyNotDecline(m Move) string {
	switch first := d.legal[0]; {
	case slices.Contains(d.legal, Move{Kind: m.Kind}):
		return "that move names no tile, end or half"
	case slices.Contains(d.legal, Move{Kind: EndTurn}):
		return "you have played in this turn, and may only play on or end it"
	case first.Kind == TurnUp:
		return fmt.Sprintf("your turn goes on when you %s", first)
	case first.lays():
		return fmt.Sprintf("you must play when you can, and you can %s", first)
	case m.Kind == Draw && d.drawable() == 0:
		return "there is no tile to draw, so you must pass"
	case m.Kind == Draw:
		return "you have drawn all that one turn allows, so you must pass"
	default:
		return fmt.Sprintf("you must %s", first)
	}
}

func (d *Deal) whyNotLay(m Move) string {
	leading := d.legal[0].Kind == Lead
	switch {
	case m.Tile.Low > m.Tile.High:
		return "write a tile with its smaller half first"
	case d.rows != nil && d.rows[d.turn].findFaceUp(m.Tile) < 0:
		return "it is not face up in your row"
	case !d.hand().has(m.Tile):
		return "it is not in your hand"
	case leading && m.Kind == Play:
		return "the first tile is led, and has no end to go on"
	case !leading && m.Kind == Lead:
		return "play has begun, so a tile must go on an end"
	case m.Kind == Play && d.endAt(m.At) == nil:
		return fmt.Sprintf("this table has no such end (%s)", m.At)
	}
	var instead string
	for _, legal := range d.legal {
		if legal.Kind == m.Kind && legal.Tile == m.Tile && (leading || legal.At == m.At) {
			instead += " or " + legal.String()
		}
	}
	if instead != "" {
		return "it cannot lie that way, but you can" + instead[len(" or"):]
	}
	if obstacle := d.rules.referee.obstacle(d, m); obstacle != "" {
		return obstacle
	}
	return fmt.Sprintf("it does not fit %s, which shows %d", m.At, d.endAt(m.At).shows.Low)
}
