package play

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

// westernTable asks for the moves of every domino game.
type westernTable struct{ *session }

func needsPlayers(view *pb.View) bool {
	return view.GetWestern().GetBots() && len(view.GetTable().GetSeats()) < int(view.GetTable().GetSeatCount())
}

func (t *westernTable) seatBots(ctx context.Context) error {
	response, err := t.client.Dealer.SeatBots(ctx, &pb.SeatBotsRequest{TableId: t.Table, Hurry: t.Auto || !t.Typed})
	if api.ReasonOf(err) == pb.Reason_REASON_TABLE_FULL {
		return nil // people got there first
	} else if err != nil {
		return err
	}
	return t.see(ctx, response.GetView())
}

// ready seats the bots first, unless the player would rather wait for people.
func (t *westernTable) ready(ctx context.Context, view *pb.View, bots bool) (*pb.Move, error) {
	if bots && needsPlayers(view) {
		// If the bots change what the match is for, the player is asked again.
		if err := t.seatBots(ctx); err != nil || t.view.GetTurn() != view.GetTurn() {
			return nil, err
		}
	}
	return choice[*pb.Move_Ready](view).GetMove(), nil
}

func (t *westernTable) auto(ctx context.Context, view *pb.View) (*pb.Move, error) {
	if !view.GetDealt() {
		return t.ready(ctx, view, !t.Wait)
	}
	if choices := view.GetChoices(); len(choices) == 1 {
		return choices[0].GetMove(), nil
	}
	hint, err := t.client.Dealer.GetHint(ctx, &pb.GetHintRequest{TableId: t.Table})
	return hint.GetMove(), err
}

func (t *westernTable) ask(view *pb.View) string {
	choices := view.GetChoices()
	switch ready := choice[*pb.Move_Ready](view); {
	case view.GetDealt():
	case ready == nil:
		return "Waiting for the others; b fills the table with bots, w withdraws"
	case needsPlayers(view) && !t.Bots && !t.Wait:
		return ready.GetLabel() + " [Enter: against bots; p: wait for people]"
	default:
		return ready.GetLabel() + " [Enter]"
	}

	t.showTable(view)
	for i, choice := range choices {
		t.sayf("  %s  %s", t.bold(fmt.Sprintf("%2d", i+1)), choice.GetLabel())
	}
	if len(choices) == 1 {
		return "Move [Enter]"
	}
	return "A number, a tile, or h for a hint"
}

func (t *westernTable) read(ctx context.Context, view *pb.View, answer string) (*pb.Move, error) {
	answer, choices := strings.ToLower(answer), view.GetChoices()
	number, notNumber := strconv.Atoi(answer)
	switch {
	case choice[*pb.Move_Ready](view) != nil:
		return t.ready(ctx, view, !t.Wait && answer != "p")
	case !view.GetDealt() && answer == "b":
		return nil, t.seatBots(ctx)
	case !view.GetDealt() && answer != "w":
		return nil, nil
	case !view.GetDealt() || answer == "" && len(choices) == 1:
		return choices[0].GetMove(), nil
	case answer == "h":
		hint, err := t.client.Dealer.GetHint(ctx, &pb.GetHintRequest{TableId: t.Table})
		if err == nil {
			t.notef("A bot's move: %s.", describeMove(view, hint.GetMove()))
		}
		return nil, err
	case notNumber == nil && number >= 1 && number <= len(choices):
		return choices[number-1].GetMove(), nil
	case notNumber == nil || answer == "":
		return nil, fmt.Errorf("choose a move from 1 to %d", len(choices))
	}
	tile, end, _ := strings.Cut(answer, " ")
	return &pb.Move{Kind: &pb.Move_Lay{Lay: &pb.Lay{Tile: tile, End: strings.TrimSpace(end)}}}, nil
}
