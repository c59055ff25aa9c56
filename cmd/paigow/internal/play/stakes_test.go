package play

import (
	"errors"
	"strings"
	"testing"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
)

func TestNothingIsStakedByAnAnswerThatWasMeantForOtherTerms(t *testing.T) {
	staked := &pb.Table{MinWagerCents: 5_00}
	usual := &pb.View{Table: staked}
	changed := &pb.View{Table: staked, Notices: []*pb.Notice{{Kind: pb.NoticeKind_NOTICE_KIND_TERMS_CHANGED}}}
	bet, ready := betMove(&pb.Bet{WagerCents: 25_00}), &pb.Move{Kind: &pb.Move_Ready{Ready: &pb.Ready{}}}
	houseWay := &pb.Move{Kind: &pb.Move_HouseWay{HouseWay: &pb.HouseWay{}}}
	// A question that is still to come is one that has only just been put, however slow the machine.
	longAgo, justNow := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	for name, c := range map[string]struct {
		view    *pb.View
		askedAt time.Time
		move    *pb.Move
		answer  string
		want    error
	}{
		"Enter repeats a bet":             {usual, longAgo, bet, "", nil},
		"a second Enter does not":         {usual, justNow, bet, "", errTooSoon},
		"nor does it join a match":        {usual, justNow, ready, "", errTooSoon},
		"it may set a hand":               {usual, justNow, houseWay, "", nil},
		"Enter does not bet on new terms": {changed, longAgo, bet, "", errNewTerms},
		"nor join a match on them":        {changed, longAgo, ready, "", errNewTerms},
		"a wager that is typed does":      {changed, longAgo, bet, "25", nil},
	} {
		s := &session{Options: Options{Typed: true}, view: c.view, askedAt: c.askedAt}
		if err := s.checkMeant(c.move, c.answer); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}

	var said strings.Builder
	auto := &session{Options: Options{Auto: true}, screen: newScreen(&said), view: changed}
	if err := auto.takeNewTerms(t.Context()); !errors.Is(err, errDone) || !strings.Contains(said.String(), "terms have changed") {
		t.Errorf("automatic play says %q, and gives %v", said.String(), err)
	}
}
