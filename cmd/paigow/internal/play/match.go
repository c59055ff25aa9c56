package play

import (
	"context"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

// matchTable is what the games with bots share: getting ready, and asking the dealer for a move.
type matchTable struct{ *session }

func needsPlayers(view *pb.View) bool {
	return view.GetBots() && len(view.GetTable().GetSeats()) < int(view.GetTable().GetSeatCount())
}

func (t matchTable) seatBots(ctx context.Context) error {
	response, err := t.client.Dealer.SeatBots(ctx, &pb.SeatBotsRequest{TableId: t.Table, Hurry: t.Auto || !t.Typed})
	if api.ReasonOf(err) == pb.Reason_REASON_TABLE_FULL {
		return nil // people got there first
	} else if err != nil {
		return err
	}
	return t.see(ctx, response.GetView())
}

// ready seats the bots first, unless the player would rather wait for people.
func (t matchTable) ready(ctx context.Context, view *pb.View, bots bool) (*pb.Move, error) {
	if bots && needsPlayers(view) {
		// If the bots change what the match is for, the player is asked again.
		if err := t.seatBots(ctx); err != nil || t.view.GetTurn() != view.GetTurn() {
			return nil, err
		}
	}
	return choice[*pb.Move_Ready](view).GetMove(), nil
}

func (t matchTable) auto(ctx context.Context, view *pb.View) (*pb.Move, error) {
	if !view.GetDealt() {
		return t.ready(ctx, view, !t.Wait)
	}
	if choices := view.GetChoices(); len(choices) == 1 {
		return choices[0].GetMove(), nil
	}
	hint, err := t.hint(ctx)
	return hint.GetMove(), err
}

func (t matchTable) hint(ctx context.Context) (*pb.GetHintResponse, error) {
	return t.client.Dealer.GetHint(ctx, &pb.GetHintRequest{TableId: t.Table})
}

func (t matchTable) askBeforeDeal(view *pb.View) string {
	switch ready := choice[*pb.Move_Ready](view); {
	case ready == nil:
		return "Waiting for the others; b fills the table with bots, w withdraws"
	case needsPlayers(view) && !t.Bots && !t.Wait:
		return ready.GetLabel() + " [Enter: against bots; p: wait for people]"
	default:
		return ready.GetLabel() + " [Enter]"
	}
}

// readBeforeDeal takes an answer in lower case.
func (t matchTable) readBeforeDeal(ctx context.Context, view *pb.View, answer string) (*pb.Move, error) {
	switch {
	case choice[*pb.Move_Ready](view) != nil:
		return t.ready(ctx, view, !t.Wait && answer != "p")
	case answer == "b":
		return nil, t.seatBots(ctx)
	case answer == "w":
		return view.GetChoices()[0].GetMove(), nil
	default:
		return nil, nil
	}
}
