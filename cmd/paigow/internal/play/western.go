package play

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// westernTable asks for the moves of every domino game.
type westernTable struct{ matchTable }

func (t *westernTable) ask(view *pb.View) string {
	if !view.GetDealt() {
		return t.askBeforeDeal(view)
	}
	choices := view.GetChoices()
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
	case !view.GetDealt():
		return t.readBeforeDeal(ctx, view, answer)
	case answer == "" && len(choices) == 1:
		return choices[0].GetMove(), nil
	case answer == "h":
		hint, err := t.hint(ctx)
		if err == nil {
			t.paragraph("", fmt.Sprintf("A bot's move: %s. %s", describeMove(view, hint.GetMove()), hint.GetReason()))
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
