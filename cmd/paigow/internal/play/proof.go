package play

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit"
)

// endRound shows how the round of an earlier view ended. If the player was in
// it, what is shown is the result that its receipt proves.
func (s *session) endRound(ctx context.Context, before *pb.View) error {
	round, shown := before.GetRound(), s.view.GetLastResult()
	mine := func(field string) bool { return strings.HasPrefix(field, fmt.Sprint(before.GetPosition(), ":")) }
	wasDealt := s.family.dealtIn(before)
	if shown.GetRound() == round && !wasDealt && !slices.ContainsFunc(shown.GetClientSeeds(), mine) {
		s.notef("Round %d ended without you.", round)
		return nil
	}
	response, err := s.client.Dealer.GetReceipt(ctx, &pb.GetReceiptRequest{TableId: s.Table, Round: round})
	if api.ReasonOf(err) == pb.Reason_REASON_NOT_ALLOWED && !wasDealt {
		return nil
	} else if err != nil {
		return err
	}

	result, fault := s.check(response.GetReceipt(), before)
	if fault != nil {
		s.sayf("%s %s", s.red("This round did NOT pass its check."), fault)
		return ErrUnproven
	}
	s.family.showResult(before, result)
	if s.seen.Commitment == "" {
		s.notef("✓ Verified: the signed receipt, the shuffle and the payout. You joined too late to see the commitment.")
	} else {
		s.notef("✓ Verified: commitment %.8s…, your seed, the shuffle and the payout.", s.seen.Commitment)
	}
	s.sayf("Balance %s.", s.bold(s.balance(ctx)))
	s.played++
	if s.played == s.Rounds {
		return errDone
	}
	return nil
}

func (s *session) check(receipt *pb.Receipt, before *pb.View) (*pb.Result, *audit.Finding) {
	result, fault := s.verifier.Verify(receipt)
	switch {
	case fault != nil:
		return nil, fault
	case receipt.GetTableId() != s.Table || result.GetRound() != before.GetRound():
		return nil, &audit.Finding{Kind: audit.Altered, Message: "the receipt is of another round"}
	case slices.ContainsFunc(s.shown, func(view *pb.View) bool { return !s.family.agrees(view, result) }):
		return nil, &audit.Finding{Kind: audit.Deal, Message: "the receipt gives you other pieces than you were shown"}
	case s.seen.Commitment != "":
		return result, s.seen.Check(result)
	}
	return result, nil
}

func (*bankedTable) dealtIn(view *pb.View) bool { return len(view.GetBanked().GetHolding()) > 0 }

func (*bankedTable) agrees(view *pb.View, result *pb.Result) bool {
	setting := result.GetBanked().GetBankerSetting()
	if bet := betAt(result.GetBanked(), view.GetPosition()); bet != nil {
		setting = bet.GetSetting()
	}
	return samePieces(view.GetBanked().GetHolding(), slices.Concat(setting.GetFront().GetPieces(), setting.GetRear().GetPieces()))
}

func (*westernTable) dealtIn(view *pb.View) bool {
	return view.GetPosition() != 0 && view.GetWestern().GetLayout() != nil
}

// agrees holds the tiles in hand and laid to those dealt and drawn, or the tiles turned up to the row's order.
func (*westernTable) agrees(view *pb.View, result *pb.Result) bool {
	seats, own := result.GetWestern().GetSeats(), int(view.GetPosition())
	if own > len(seats) {
		return false
	}
	dealt := strings.Fields(seats[own-1].GetDealt())
	boneyard := strings.Fields(result.GetWestern().GetBoneyard())
	held := slices.Clone(view.GetWestern().GetHand())
	var turned []string
	for _, play := range view.GetPlays() {
		switch move, mine := play.GetMove(), play.GetPosition() == view.GetPosition(); {
		case move.GetDraw() != nil && len(boneyard) == 0:
			return false
		case move.GetDraw() != nil && mine:
			dealt = append(dealt, boneyard[0])
			boneyard = boneyard[1:]
		case move.GetDraw() != nil:
			boneyard = boneyard[1:]
		case move.GetLay() != nil && mine:
			held = append(held, move.GetLay().GetTile())
		case move.GetTurnUp() != nil && mine:
			turned = append(turned, move.GetTurnUp().GetTile())
		}
	}
	if len(view.GetWestern().GetHand()) == 0 && slices.ContainsFunc(view.GetWestern().GetSeats(), hasRow) {
		// After one pass through the row, its tiles come round again.
		once := min(len(turned), len(dealt))
		return slices.Equal(turned[:once], dealt[:once])
	}
	return samePieces(held, dealt)
}

func samePieces(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
