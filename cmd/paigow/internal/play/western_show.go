package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func (t *westernTable) narrate(before, view *pb.View) {
	western := view.GetWestern()
	if before.GetRound() != view.GetRound() {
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
		move := play.GetMove()
		switch mine := play.GetPosition() == view.GetPosition(); {
		case t.Auto || words == "":
		case !mine:
			t.notef("%s: %s.", nameAt(view, play.GetPosition()), words)
		case play.GetMover() == pb.Mover_MOVER_DEALER: // a notice has said so
		case move.GetTurnUp() != nil || move.GetLay().GetPoints() != 0:
			t.sayf("You: %s.", words)
		}
	}
}

func describeMove(view *pb.View, move *pb.Move) (words string) {
	switch lay, turned := move.GetLay(), move.GetTurnUp(); {
	case lay.GetEnd() != "":
		words = lay.GetTile() + " on " + endName(view, lay.GetEnd())
	case lay != nil:
		words = lay.GetTile() + " to lead"
	case turned.GetMissed():
		words = "turn up " + turned.GetTile() + ", which does not fit"
	case turned != nil:
		words = "turn up " + cmp.Or(turned.GetTile(), "a tile")
	case move.GetDraw() != nil:
		words = "draw"
	case move.GetPass() != nil:
		words = "pass"
	case move.GetEndTurn() != nil:
		words = "end of turn"
	}
	if points := move.GetLay().GetPoints(); points != 0 {
		words += ", scoring " + fmt.Sprint(points)
	}
	return cli.Printable(words)
}

func endName(view *pb.View, id string) string {
	for _, train := range view.GetWestern().GetLayout().GetTrains() {
		for _, end := range train.GetEnds() {
			if end.GetId() == id {
				return cmp.Or(end.GetName(), id)
			}
		}
	}
	return id
}

func counted(n int32, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func hasRow(seat *pb.WesternSeat) bool { return len(seat.GetRow()) > 0 }

func (t *westernTable) showTable(view *pb.View) {
	western := view.GetWestern()
	t.sayf("")
	t.showLayout(view, western.GetLayout())
	if note := western.GetNote(); note != "" {
		t.sayf("%s", cli.Printable(note))
	}
	var seats []string
	for _, seat := range western.GetSeats() {
		name, scored := cli.Printable(nameAt(view, seat.GetPosition())), ""
		if slices.Contains(seat.GetPartners(), view.GetPosition()) {
			name += " (partner)"
		}
		if seat.GetPoints() != 0 {
			scored = fmt.Sprintf(" (%+d this deal)", seat.GetPoints())
		}
		seats = append(seats, fmt.Sprintf("%s: %s, %s%s ·",
			name, counted(seat.GetTileCount(), "tile"), counted(seat.GetScore()+seat.GetPoints(), "point"), scored))
	}
	for line := range strings.SplitSeq(wrap("", append(seats, fmt.Sprint("boneyard: ", western.GetBoneyard())), " "), "\n") {
		t.notef("%s", strings.TrimSuffix(line, " ·"))
	}
	own := wrap(column("Your hand"), bones(western.GetHand()), " ")
	for _, seat := range western.GetSeats() {
		if hasRow(seat) && seat.GetPosition() == view.GetPosition() {
			own = wrap(column("Your row"), bones(seat.GetRow()), " ")
		} else if hasRow(seat) {
			t.sayf("%s", wrap(column(seatLabel(view, seat.GetPosition())), bones(seat.GetRow()), " "))
		}
	}
	t.sayf("%s", own)
}

func (t *westernTable) showResult(view *pb.View, whole *pb.Result) {
	result := whole.GetWestern()
	names := func(positions []int32) string {
		var all []string
		for _, position := range positions {
			all = append(all, cli.Printable(nameAt(view, position)))
		}
		return strings.Join(all, " and ")
	}
	t.sayf("")
	t.showLayout(view, result.GetLayout())
	ending := "The deal is blocked."
	if result.GetOut() != 0 {
		ending = names([]int32{result.GetOut()}) + " went out."
	} else if result.GetTargetReached() {
		ending = "A play reached the target."
	}
	if len(result.GetWinners()) > 0 {
		ending += " " + names(result.GetWinners()) + " won the deal."
	}
	t.sayf("%s", t.bold(ending))
	for _, seat := range result.GetSeats() {
		label := fmt.Sprintf("  %-12.12s %+4d = %-4d ", cli.Printable(nameAt(view, seat.GetPosition())), seat.GetPoints(), seat.GetScore())
		t.sayf("%s", wrap(label, bones(seat.GetLeft()), " "))
	}
	if winners := result.GetMatchWinners(); len(winners) > 0 {
		mine := result.GetSeats()[view.GetPosition()-1]
		t.sayf("%s Your result: %s%s",
			t.bold(names(winners)+" won the match."), t.gain(mine.GetNetCents()), t.after(mine.GetCommissionCents()))
	}
}
