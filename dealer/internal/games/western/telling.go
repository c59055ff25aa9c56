package western

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
)

type teller struct {
	family.Record
	result *pb.WesternResult
	// boneyard is what has not yet been drawn.
	boneyard []string
}

func tell(record family.Record) family.Teller {
	result := record.Result.GetWestern()
	return &teller{record, result, strings.Fields(result.GetBoneyard())}
}

func (t *teller) Move(play *pb.Play, shown *pb.Move) string {
	switch move := cmp.Or(shown, play.GetMove()).GetKind().(type) {
	case *pb.Move_Ready:
		return "got ready for the deal"
	case *pb.Move_Withdraw:
		return "withdrew from the match"
	case *pb.Move_Pass:
		return "passed"
	case *pb.Move_EndTurn:
		return "ended the turn"
	case *pb.Move_Lay:
		return layInWords(move.Lay)
	case *pb.Move_TurnUp:
		return turnUpInWords(move.TurnUp)
	case *pb.Move_Draw:
		if len(t.boneyard) == 0 {
			return "drew from an empty boneyard"
		}
		drawn := t.boneyard[0]
		t.boneyard = t.boneyard[1:]
		return "drew " + drawn
	}
	return "made a move that this game does not have"
}

func layInWords(lay *pb.Lay) string {
	words := fmt.Sprintf("played %s on %s, leaving %d open", lay.GetTile(), endNames()[lay.GetEnd()], lay.GetOpen())
	if lay.GetEnd() == "" {
		words = "led " + lay.GetTile()
	} else if lay.Open == nil {
		words = fmt.Sprintf("played %s crosswise on %s", lay.GetTile(), endNames()[lay.GetEnd()])
	}
	if lay.GetPoints() != 0 {
		words += ", for " + family.Counted(lay.GetPoints(), "point")
	}
	return words
}

func turnUpInWords(turned *pb.TurnUp) string {
	words := fmt.Sprintf("turned up tile %d of the row", max(turned.GetPlace(), 1))
	if turned.GetTile() != "" {
		words += ": " + turned.GetTile()
	}
	if turned.GetMissed() {
		words += ", which could not be laid"
	}
	return words
}

func dominoesOf(label string, faces []string) *pb.Pieces {
	return &pb.Pieces{Label: label, Kind: pb.PieceKind_PIECE_KIND_DOMINO, Faces: faces}
}

func (t *teller) Ending() (summary []string, scenes []*pb.Scene) {
	dealt := &pb.Scene{Title: "The deal"}
	score := &pb.Scene{Title: "The score", Sentences: []string{t.howItEnded()}}
	for _, seat := range t.result.GetSeats() {
		name := t.Name(seat.GetPosition())
		dealt.Pieces = append(dealt.Pieces, dominoesOf(name, strings.Fields(seat.GetDealt())))
		if len(seat.GetLeft()) > 0 {
			score.Pieces = append(score.Pieces, dominoesOf(name+" was left with", seat.GetLeft()))
		}
		score.Sentences = append(score.Sentences, fmt.Sprintf("%s had %s left, and took %s, for a score of %d.",
			name, family.Counted(seat.GetPips(), "pip"), family.Counted(seat.GetPoints(), "point"), seat.GetScore()))
	}
	if boneyard := strings.Fields(t.result.GetBoneyard()); len(boneyard) > 0 {
		dealt.Pieces = append(dealt.Pieces, dominoesOf("The boneyard, in the order of drawing", boneyard))
	}
	if shuffles := t.result.GetShuffles(); shuffles > 1 {
		dealt.Sentences = []string{
			fmt.Sprintf("The set was shuffled %d times, as the rules ask for a lot or a redeal. The last gave these hands.", shuffles),
		}
	}
	return append([]string{t.howItEnded()}, t.match()...), []*pb.Scene{dealt, t.layout(), score}
}

func (t *teller) howItEnded() string {
	how := fmt.Sprintf("Deal %d was blocked, since nobody could move.", t.result.GetDeal())
	if t.result.GetOut() != 0 {
		how = fmt.Sprintf("Deal %d ended when %s went out.", t.result.GetDeal(), t.Name(t.result.GetOut()))
	} else if t.result.GetTargetReached() {
		how = fmt.Sprintf("Deal %d ended when a play reached the target.", t.result.GetDeal())
	}
	if len(t.result.GetWinners()) == 0 {
		return how + " Nobody won it."
	}
	return how + " " + t.Names(t.result.GetWinners()) + " won it."
}

func (t *teller) match() []string {
	winners := t.result.GetMatchWinners()
	if len(winners) == 0 {
		return []string{"The match goes on, and any stakes stay in the pot."}
	}
	sentences := []string{t.Names(winners) + " won the match."}
	for _, seat := range t.result.GetSeats() {
		name, net := t.Name(seat.GetPosition()), seat.GetNetCents()
		switch {
		case net < 0:
			sentences = append(sentences,
				fmt.Sprintf("%s scored %d, and is down %v over the match.", name, seat.GetScore(), t.Amount(-net)))
		case net > 0 || seat.GetCommissionCents() > 0:
			sentences = append(sentences, fmt.Sprintf("%s scored %d, and is up %v over the match, after %v to the house.",
				name, seat.GetScore(), t.Amount(net), t.Amount(seat.GetCommissionCents())))
		}
	}
	return sentences
}

func (t *teller) layout() *pb.Scene {
	layout := t.result.GetLayout()
	scene := &pb.Scene{Title: "The table at the end"}
	if layout.GetCentre() != "" {
		scene.Pieces = append(scene.Pieces, dominoesOf("The centre", []string{layout.GetCentre()}))
	}
	for _, train := range slices.DeleteFunc(slices.Clone(layout.GetTrains()), func(t *pb.Train) bool { return len(t.GetTiles()) == 0 }) {
		label := "The line"
		switch {
		case train.GetOwner() != 0:
			label = "The train of " + t.Name(train.GetOwner())
		case train.GetBranch() != nil && len(train.GetEnds()) > 0:
			label = "Outward along " + train.GetEnds()[0].GetName()
		case train.GetBranch() != nil:
			label = "Outward along an arm"
		case layout.GetCentre() != "":
			label = "The shared train"
		}
		var faces []string
		for _, tile := range train.GetTiles() {
			faces = append(faces, fmt.Sprintf("%d-%d", tile.GetLeft(), tile.GetRight()))
		}
		scene.Pieces = append(scene.Pieces, dominoesOf(label, faces))
	}
	return scene
}
