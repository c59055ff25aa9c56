package rpc

import (
	"context"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

func (s dealerService) Exit(ctx context.Context, request *pb.ExitRequest) (*pb.ExitResponse, error) {
	who := callerOf(ctx)
	if request.GetUnlessHeld() {
		if held, err := s.Floor.Held(ctx, who.account()); err != nil || len(held) > 0 {
			return &pb.ExitResponse{Held: held}, err
		}
	}
	// A page that is closing may not wait for the answer, and a table that fails must not keep the token alive.
	ctx = context.WithoutCancel(ctx)
	var leaveErr error
	if !request.GetKeepSeats() {
		leaveErr = s.Floor.LeaveEverywhere(ctx, who.account())
	}
	if err := s.Store.RevokeToken(ctx, who.Token.GetId(), who.author()); err != nil {
		return nil, err
	}
	return &pb.ExitResponse{}, leaveErr
}

func (s operatorService) EndSession(ctx context.Context, request *pb.EndSessionRequest) (*pb.EndSessionResponse, error) {
	endings, err := s.Floor.EndSession(ctx, store.Ending{
		AccountID: request.GetAccountId(), RequestID: request.GetRequestId(), Reference: request.GetReference(),
		Author: callerOf(ctx).author(),
	}, request.GetAllCurrencies())
	if err != nil {
		return nil, err
	}
	all := make([]*pb.EndSessionResponse, len(endings))
	for i, ending := range endings {
		account, err := s.account(ctx, ending.AccountID)
		if err != nil {
			return nil, err
		}
		all[i] = &pb.EndSessionResponse{Done: ending.Done, CalledOff: ending.CalledOff, Transfer: ending.Transfer, Account: account}
	}
	all[0].Others = all[1:]
	return all[0], nil
}

func (s operatorService) ListOwed(ctx context.Context, request *pb.ListOwedRequest) (*pb.ListOwedResponse, error) {
	page, err := pageOf(request)
	if err != nil {
		return nil, err
	}
	list := s.Store.Owed
	if request.GetSettled() {
		list = s.Store.SettledByHand
	}
	debits, next, err := list(ctx, page)
	response := &pb.ListOwedResponse{NextPageToken: next}
	for _, debit := range debits {
		response.Debits = append(response.Debits, s.Store.Shown(debit))
	}
	return response, err
}

func (s operatorService) RetryOwed(ctx context.Context, _ *pb.RetryOwedRequest) (*pb.RetryOwedResponse, error) {
	count, err := s.Store.RetryOwed(ctx)
	return &pb.RetryOwedResponse{Count: count}, err
}

func (s operatorService) SettleOwed(ctx context.Context, request *pb.SettleOwedRequest) (*pb.SettleOwedResponse, error) {
	reason := strings.TrimSpace(request.GetReason())
	author := callerOf(ctx).author()
	if reason == "" {
		return nil, refusal.Invalid.Errorf("settling by hand needs a reason, which says how the player was paid")
	}
	debit, err := s.Store.SettleByHand(ctx, request.GetId(), author, reason)
	if err != nil {
		return nil, err
	}
	s.Log.Warn("what was owed to the wallet has been settled by hand", "debit", debit.GetId(), "by", author)
	return &pb.SettleOwedResponse{Debit: s.Store.Shown(debit)}, nil
}

func (s operatorService) ListEvents(ctx context.Context, request *pb.ListEventsRequest) (*pb.ListEventsResponse, error) {
	size, err := pageSize(request.GetPageSize(), largestPage)
	if err != nil {
		return nil, err
	}
	events, cursor, err := s.Store.Events(ctx, request.GetAfter(), size)
	return &pb.ListEventsResponse{Events: events, Cursor: cursor}, err
}
