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
	wasDealt := len(before.GetBanked().GetHolding()) > 0 || before.GetWestern().GetLayout() != nil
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
	if s.played++; s.played == s.Rounds {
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
	case !sameHolding(before, result):
		return nil, &audit.Finding{Kind: audit.Deal, Message: "the receipt gives you other pieces than you were shown"}
	case s.seen.Commitment != "":
		return result, s.seen.Check(result)
	}
	return result, nil
}

// sameHolding reports whether a result has the holding that a view showed, if it showed one.
func sameHolding(view *pb.View, result *pb.Result) bool {
	held, banked := view.GetBanked().GetHolding(), result.GetBanked()
	setting := banked.GetBankerSetting()
	if bet := betAt(banked, view.GetPosition()); bet != nil {
		setting = bet.GetSetting()
	}
	proven := slices.Concat(setting.GetFront().GetPieces(), setting.GetRear().GetPieces())
	return len(held) == 0 || slices.Equal(slices.Sorted(slices.Values(held)), slices.Sorted(slices.Values(proven)))
}
