package play

import (
	"context"
	"errors"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// readingTime is the least time in which a person reads a question. What they send sooner was meant for the one before.
const readingTime = 500 * time.Millisecond

var (
	errTooSoon  = errors.New("that came as the question did, so nothing was staked; answer again")
	errNewTerms = errors.New("the terms have changed, so Enter alone stakes nothing: type your wager, or y to get ready")
)

// checkMeant refuses a move that stakes money, if the player may not have seen what they were answering.
func (s *session) checkMeant(move *pb.Move, answer string) error {
	joinsMatch := move.GetReady() != nil && !s.view.GetHeld() && s.view.GetTable().GetMinWagerCents() > 0
	switch {
	case move.GetBet() == nil && move.GetTakeBank() == nil && !joinsMatch:
		return nil
	case answer == "" && hasNewTerms(s.view):
		return errNewTerms
	case s.Typed && time.Since(s.askedAt) < readingTime:
		return errTooSoon
	default:
		return nil
	}
}

func hasNewTerms(view *pb.View) bool {
	return slices.ContainsFunc(view.GetNotices(), func(notice *pb.Notice) bool {
		return notice.GetKind() == pb.NoticeKind_NOTICE_KIND_TERMS_CHANGED
	})
}

// takeNewTerms reads the table's rules again. Where nobody is there to agree to them, it ends the session.
func (s *session) takeNewTerms(ctx context.Context) error {
	if s.Auto && hasNewTerms(s.view) {
		s.sayf("Automatic play stops, since the terms have changed.")
		return errDone
	}
	described, err := s.client.Dealer.GetTable(ctx, &pb.GetTableRequest{TableId: s.Table})
	if err != nil {
		return err
	}
	s.table = described.GetTable()
	return nil
}
