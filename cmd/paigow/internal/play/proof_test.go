package play

import (
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
)

func TestTheDominoesShownMustBeThoseDealt(t *testing.T) {
	result := &pb.Result{Family: &pb.Result_Western{Western: &pb.WesternResult{
		Boneyard: "0-0 0-1 0-2", Seats: []*pb.WesternSeatResult{{Dealt: "3-4 1-2"}, {Dealt: "5-5 6-6"}},
	}}}
	draw := func(seat int32) *pb.Play {
		return &pb.Play{Position: seat, Move: &pb.Move{Kind: &pb.Move_Draw{Draw: &pb.Draw{}}}}
	}
	lay := &pb.Play{Position: 1, Move: &pb.Move{Kind: &pb.Move_Lay{Lay: &pb.Lay{Tile: "1-2"}}}}
	turn := func(tile string) *pb.Play {
		return &pb.Play{Position: 1, Move: &pb.Move{Kind: &pb.Move_TurnUp{TurnUp: &pb.TurnUp{Tile: tile}}}}
	}
	for _, c := range []struct {
		hand  string
		plays []*pb.Play
		want  bool
	}{
		{"1-2 3-4", nil, true},
		{"1-2 3-5", nil, false},
		{"1-2", nil, false},
		{"0-1 3-4", []*pb.Play{lay, draw(2), draw(1)}, true},
		{"0-0 3-4", []*pb.Play{lay, draw(2), draw(1)}, false},
		{"1-2 3-4", []*pb.Play{draw(2), draw(2), draw(2), draw(2)}, false},
		{"", []*pb.Play{turn("3-4"), turn("1-2"), turn("3-4")}, true},
		{"", []*pb.Play{turn("1-2")}, false},
	} {
		western := &pb.WesternView{Hand: strings.Fields(c.hand)}
		if c.hand == "" {
			western.Seats = []*pb.WesternSeat{{Row: []string{"", ""}}}
		}
		view := &pb.View{Position: 1, Plays: c.plays, Family: &pb.View_Western{Western: western}}
		if got := new(westernTable).agrees(view, result); got != c.want {
			t.Errorf("%q after %v: got %v", c.hand, c.plays, got)
		}
	}
}

func TestAnUnknownFamilyIsAnError(t *testing.T) {
	s := &session{table: &pb.Table{Game: "mahjong"}}
	if err := s.chooseFamily(&pb.View{}); err == nil || !strings.Contains(err.Error(), "mahjong") {
		t.Errorf("got %v", err)
	}
}
