package rpc

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/url"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

const (
	launchLife  = time.Minute
	sessionLife = 24 * time.Hour
	// launchLabel is on the token that a launch is redeemed for.
	launchLabel = "launch"
)

func (s operatorService) CreateLaunch(ctx context.Context, request *pb.CreateLaunchRequest) (*pb.CreateLaunchResponse, error) {
	if err := s.checkLaunch(ctx, request); err != nil {
		return nil, err
	}
	named := strings.TrimSpace(request.GetName()) != ""
	fresh, err := newAccount(cmp.Or(strings.TrimSpace(request.GetName()), "Player"), request.GetExternalId())
	if err != nil {
		return nil, err
	}
	if s.Floor.Wallet.Configured() {
		fresh.Id = ledger.NewWalletPlayerID()
	}
	code := rand.Text()
	launch := store.Launch{
		TableID: request.GetTableId(), ReturnURL: request.GetReturnUrl(), Author: callerOf(ctx).author(),
		Expires: s.Store.Now().Add(launchLife),
	}
	account, err := s.Store.CreateLaunch(ctx, fresh, launch, code)
	if err == nil && named && account.GetName() != fresh.GetName() {
		account.Name = fresh.GetName()
		err = s.Store.UpdateAccount(ctx, account.GetId(), &fresh.Name, nil, launch.Author)
	}
	if err != nil {
		return nil, err
	}
	response := &pb.CreateLaunchResponse{Code: code, Account: account}
	if s.PublicURL != "" {
		// A browser sends no fragment, so the code reaches no server's log.
		response.Url = s.PublicURL + "/#/launch/" + code
	}
	return response, s.countInPlay(ctx, account)
}

func (s operatorService) checkLaunch(ctx context.Context, request *pb.CreateLaunchRequest) error {
	back, err := url.Parse(request.GetReturnUrl())
	switch {
	case strings.TrimSpace(request.GetExternalId()) == "":
		return refusal.Invalid.Errorf("a launch needs the player's external_id")
	case request.GetReturnUrl() != "" && (err != nil || back.Host == "" || back.Scheme != "https" && back.Scheme != "http"):
		return refusal.Invalid.Errorf("return_url is not of the form https://casino.example/lobby")
	case request.GetTableId() != "":
		_, err := s.Store.Head(ctx, request.GetTableId())
		return err
	default:
		return nil
	}
}

func (s dealerService) RedeemLaunch(ctx context.Context, request *pb.RedeemLaunchRequest) (*pb.RedeemLaunchResponse, error) {
	if request.GetCode() == "" {
		return nil, refusal.Invalid.Errorf("the request holds no code")
	}
	token, secret := NewToken(player, launchLabel), NewSecret()
	token.ExpireTime = timestamppb.New(token.GetCreateTime().AsTime().Add(sessionLife))
	launch, err := s.Store.RedeemLaunch(ctx, request.GetCode(), token, secret)
	if err != nil {
		return nil, err
	}
	account, err := s.account(ctx, launch.AccountID)
	return &pb.RedeemLaunchResponse{Token: secret, Account: account, TableId: launch.TableID, ReturnUrl: launch.ReturnURL}, err
}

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
	ending, err := s.Floor.EndSession(ctx, store.Ending{
		AccountID: request.GetAccountId(), RequestID: request.GetRequestId(), Reference: request.GetReference(),
		Author: callerOf(ctx).author(),
	})
	if err != nil {
		return nil, err
	}
	account, err := s.account(ctx, request.GetAccountId())
	return &pb.EndSessionResponse{Done: ending.Done, CalledOff: ending.CalledOff, Transfer: ending.Transfer, Account: account}, err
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
		response.Debits = append(response.Debits, debit.Debit)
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
	return &pb.SettleOwedResponse{Debit: debit.Debit}, nil
}

func (s operatorService) ListEvents(ctx context.Context, request *pb.ListEventsRequest) (*pb.ListEventsResponse, error) {
	size, err := pageSize(request.GetPageSize(), largestPage)
	if err != nil {
		return nil, err
	}
	events, cursor, err := s.Store.Events(ctx, request.GetAfter(), size)
	return &pb.ListEventsResponse{Events: events, Cursor: cursor}, err
}
