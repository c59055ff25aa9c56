package play

import (
	"fmt"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
)

const lineWidth = 78

func (t *westernTable) narrate(before, view *pb.View) {
	if western := view.GetWestern(); before.GetRound() != view.GetRound() {
		goal := fmt.Sprintf(" of %d", western.GetDeals())
		if western.GetDeals() == 0 {
			goal = fmt.Sprintf(", to %d points", western.GetTarget())
		}
		t.sayf("\n%s%s", t.bold(fmt.Sprintf("Deal %d", western.GetDeal())), goal)
	}
	if view.GetWestern().GetNoStake() && !before.GetWestern().GetNoStake() {
		t.sayf("The house does not stake bots here, so this match is for no stake.")
	}
	for _, play := range newPlays(before, view) {
		words := describeMove(view, play.GetMove())
		switch mine := play.GetPosition() == view.GetPosition(); {
		case t.Auto || words == "":
		case !mine:
			t.notef("%s: %s.", nameAt(view, play.GetPosition()), words)
		case play.GetMover() == pb.Mover_MOVER_DEALER:
			t.sayf("Your time ran out, so the dealer moved for you: %s.", words)
		}
	}
}

func describeMove(view *pb.View, move *pb.Move) string {
	switch lay := move.GetLay(); {
	case lay.GetEnd() != "":
		return lay.GetTile() + " on " + endName(view, lay.GetEnd())
	case lay != nil:
		return lay.GetTile() + " to lead"
	case move.GetDraw() != nil:
		return "draw"
	case move.GetPass() != nil:
		return "pass"
	case move.GetEndTurn() != nil:
		return "end of turn"
	default:
		return ""
	}
}

func endName(view *pb.View, id string) string {
	for _, train := range view.GetWestern().GetLayout().GetTrains() {
		for _, end := range train.GetEnds() {
			if end.GetId() == id && train.GetOwner() != 0 {
				return fmt.Sprintf("train %d", train.GetOwner())
			}
		}
	}
	if id == "shared" {
		return "the shared train"
	}
	return "the " + id + " end"
}

func (t *westernTable) showTable(view *pb.View) {
	western := view.GetWestern()
	t.sayf("")
	t.showLayout(view, western.GetLayout())
	var seats []string
	for _, seat := range western.GetSeats() {
		seats = append(seats, fmt.Sprintf("%s: %d tiles, %d points", nameAt(view, seat.GetPosition()), seat.GetTileCount(), seat.GetScore()))
	}
	t.notef("%s · boneyard: %d", strings.Join(seats, " · "), western.GetBoneyard())
	t.sayf("%s", wrap("Your hand  ", bones(western.GetHand()), " "))
}

// showLayout draws each train in a row. A tile that lies crosswise has round ends.
func (t *westernTable) showLayout(view *pb.View, layout *pb.Layout) {
	if layout.GetCentre() != "" {
		t.sayf("%-11s%s", "Centre", bones([]string{layout.GetCentre()})[0])
	}
	for _, train := range layout.GetTrains() {
		label := "Line"
		if owner := train.GetOwner(); owner != 0 {
			label = fmt.Sprintf("%d %.8s", owner, printable(nameAt(view, owner)))
		} else if len(layout.GetTrains()) > 1 {
			label = "Shared"
		}
		var tiles []string
		for _, tile := range train.GetTiles() {
			form := "[%d|%d]"
			if tile.GetCrosswise() {
				form = "(%d|%d)"
			}
			tiles = append(tiles, fmt.Sprintf(form, tile.GetLeft(), tile.GetRight()))
		}
		if train.GetMarked() {
			tiles = append(tiles, " ⚑ open to all")
		}
		if train.GetCover() {
			tiles = append(tiles, " ← cover this")
		}
		t.sayf("%s", wrap(fmt.Sprintf("%-11s", label), tiles, ""))
	}
}

func bones(tiles []string) []string {
	drawn := make([]string, len(tiles))
	for i, tile := range tiles {
		drawn[i] = "[" + strings.Replace(tile, "-", "|", 1) + "]"
	}
	return drawn
}

// wrap joins pieces after a label, and goes on under them when a line is full.
func wrap(label string, pieces []string, between string) string {
	indent := len([]rune(label))
	text, width := label, indent
	for _, piece := range pieces {
		if width+len(piece) > lineWidth {
			text, width = text+"\n"+strings.Repeat(" ", indent), indent
		}
		text, width = text+piece+between, width+len(piece+between)
	}
	return strings.TrimRight(text, " ")
}

func (t *westernTable) showResult(view *pb.View, whole *pb.Result) {
	result := whole.GetWestern()
	names := func(positions []int32) string {
		var all []string
		for _, position := range positions {
			all = append(all, printable(nameAt(view, position)))
		}
		return strings.Join(all, " and ")
	}
	t.sayf("")
	t.showLayout(view, result.GetLayout())
	ending := "The deal is blocked."
	if result.GetOut() != 0 {
		ending = names([]int32{result.GetOut()}) + " went out."
	}
	if len(result.GetWinners()) > 0 {
		ending += " " + names(result.GetWinners()) + " won the deal."
	}
	t.sayf("%s", t.bold(ending))
	for _, seat := range result.GetSeats() {
		label := fmt.Sprintf("  %-12.12s %+4d = %-4d ", printable(nameAt(view, seat.GetPosition())), seat.GetPoints(), seat.GetScore())
		t.sayf("%s", wrap(label, bones(seat.GetLeft()), " "))
	}
	if winners := result.GetMatchWinners(); len(winners) > 0 {
		mine := result.GetSeats()[view.GetPosition()-1]
		t.sayf("%s Your result: %s%s", t.bold(names(winners)+" won the match."), t.gain(mine.GetNetCents()), after(mine.GetCommissionCents()))
	}
}
