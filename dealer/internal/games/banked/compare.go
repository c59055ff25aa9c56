package banked

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
)

func compare(stored, right *pb.Result) *family.Difference {
	got, want := stored.GetBanked(), right.GetBanked()
	switch {
	case got.GetWoodpile() != want.GetWoodpile():
		return family.Deal.Differs(0, "the shuffle recorded is not the one that the seeds give")
	case !slices.Equal(got.GetDice(), want.GetDice()) || got.GetFirstPosition() != want.GetFirstPosition():
		return family.Deal.Differs(0, "the dice are recorded as %v, first hand to position %d; the seeds give %v and position %d",
			got.GetDice(), got.GetFirstPosition(), want.GetDice(), want.GetFirstPosition())
	case got.GetBank().GetDelivery() != want.GetBank().GetDelivery():
		return family.Deal.Differs(0, "the delivery is recorded as %q, and was %q", got.GetBank().GetDelivery(),
			want.GetBank().GetDelivery())
	case !proto.Equal(got.GetBankerSetting(), want.GetBankerSetting()):
		return wrongSetting(family.HouseWay, got.GetBankerSetting(), want.GetBankerSetting(), want.GetBank().GetPosition())
	}
	var outcome *family.Difference
	for i, bet := range got.GetBets()[:min(len(got.GetBets()), len(want.GetBets()))] {
		switch right := want.GetBets()[i]; {
		case !proto.Equal(bet.GetSetting(), right.GetSetting()):
			return wrongSetting(family.Play, bet.GetSetting(), right.GetSetting(), right.GetPosition())
		case outcome == nil && !proto.Equal(bet, right):
			outcome = family.Outcome.Differs(right.GetPosition(), "the bet is recorded as %s; the rules give %s", describeBet(bet),
				describeBet(right))
		}
	}
	return outcome
}

// wrongSetting is in the given part if the pieces are right and only their setting is wrong.
func wrongSetting(in family.Part, got, want *pb.Setting, position int32) *family.Difference {
	pieces := func(s *pb.Setting) []string {
		return slices.Sorted(slices.Values(slices.Concat(s.GetFront().GetPieces(), s.GetRear().GetPieces())))
	}
	if !slices.Equal(pieces(got), pieces(want)) {
		in = family.Deal
	}
	return in.Differs(position, "position %d's hands are recorded as %s, and should be %s", position, describeSetting(got),
		describeSetting(want))
}

func describeSetting(s *pb.Setting) string {
	return strings.Join(s.GetFront().GetPieces(), " ") + " / " + strings.Join(s.GetRear().GetPieces(), " ")
}

func describeBet(bet *pb.BetResult) string {
	outcome := strings.ToLower(strings.TrimPrefix(bet.GetOutcome().String(), "OUTCOME_"))
	return outcome + ", commission " + paigow.Cents(bet.GetCommissionCents()).String() + ", net " + paigow.Cents(bet.GetNetCents()).String()
}
