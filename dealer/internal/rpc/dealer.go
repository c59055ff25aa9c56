package rpc

import (
	"context"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/floor"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/paigow/phrase"
)

type dealerService struct {
	pb.UnimplementedDealerServiceServer
	*Server
}

func (s dealerService) GetInfo(ctx context.Context, _ *pb.GetInfoRequest) (*pb.GetInfoResponse, error) {
	info := proto.CloneOf(s.Info)
	currency := s.Store.CurrencyOf(callerOf(ctx).account())
	info.Currency = string(currency)
	info.UnitCents = int64(currency.Unit())
	info.Time = timestamppb.New(s.Store.Now())
	return info, nil
}

// gamesList never changes.
var gamesList = phrase.ForEach(games.Describe)

func (dealerService) ListGames(ctx context.Context, _ *pb.ListGamesRequest) (*pb.ListGamesResponse, error) {
	return &pb.ListGamesResponse{Games: gamesList(phrase.FromContext(ctx))}, nil
}

func (s dealerService) GetCheckpoint(ctx context.Context, request *pb.GetCheckpointRequest) (*pb.GetCheckpointResponse, error) {
	checkpoint, err := s.Archive.Checkpoint(ctx, request.GetTableId())
	return &pb.GetCheckpointResponse{Checkpoint: checkpoint}, err
}

func (s dealerService) GetBalance(ctx context.Context, request *pb.GetBalanceRequest) (*pb.GetBalanceResponse, error) {
	who := callerOf(ctx)
	account, err := s.account(ctx, who.account())
	if err != nil {
		return nil, err
	}
	response := &pb.GetBalanceResponse{Account: account}
	if response.RefillCents, err = s.refillFor(ctx, who); err != nil {
		return nil, err
	}
	response.TableIds, err = s.Store.SeatsOf(ctx, account.GetId())
	if err != nil || !account.GetWallet() {
		return response, err
	}
	if request.GetSkipWallet() {
		account.BalanceCents = 0
		response.BalanceUnknown = true
		return response, s.addArrears(ctx, response)
	}
	if err := s.limiter.call(ctx, who, walletCall); err != nil {
		return nil, err
	}
	if err := s.Floor.Wallet.AwaitCredits(ctx, account); err != nil {
		return nil, err
	}
	// What is owed is read first, so a credit that arrives in between is never missing from both figures.
	if err := s.addArrears(ctx, response); err != nil {
		return nil, err
	}
	account.BalanceCents, err = s.Floor.Wallet.Balance(ctx, account)
	return response, err
}

func (s dealerService) addArrears(ctx context.Context, balance *pb.GetBalanceResponse) error {
	owed, err := s.Store.OwedTo(ctx, balance.GetAccount().GetId())
	balance.OwedCents = owed.Credits.Cents
	balance.ReturningCents = owed.Rollbacks.Cents
	balance.InDoubtCents = owed.InDoubt.Cents
	return err
}

func playerOf(ctx context.Context) floor.Player {
	who := callerOf(ctx)
	return floor.Player{Account: who.account(), Name: who.Name, Suspended: who.Suspended, TokenID: who.Token.GetId()}
}

func (s dealerService) Join(ctx context.Context, request *pb.JoinRequest) (*pb.JoinResponse, error) {
	view, err := s.Floor.Join(ctx, playerOf(ctx), request)
	return &pb.JoinResponse{View: view}, err
}

func (s dealerService) Sit(ctx context.Context, request *pb.SitRequest) (*pb.SitResponse, error) {
	view, err := s.Floor.Sit(ctx, playerOf(ctx), request)
	return &pb.SitResponse{View: view}, err
}

func (s dealerService) SeatBots(ctx context.Context, request *pb.SeatBotsRequest) (*pb.SeatBotsResponse, error) {
	view, err := s.Floor.SeatBots(ctx, playerOf(ctx), request)
	return &pb.SeatBotsResponse{View: view}, err
}

func (s dealerService) Leave(ctx context.Context, request *pb.LeaveRequest) (*pb.LeaveResponse, error) {
	view, err := s.Floor.Leave(ctx, playerOf(ctx), request)
	return &pb.LeaveResponse{View: view}, err
}

func (s dealerService) Bet(ctx context.Context, request *pb.BetRequest) (*pb.BetResponse, error) {
	view, err := s.Floor.Act(ctx, playerOf(ctx), &pb.ActRequest{
		RequestId: request.GetRequestId(), TableId: request.GetTableId(), Round: request.GetRound(), Turn: request.GetTurn(),
		Commitment: request.GetCommitment(), ClientSeed: request.GetClientSeed(),
		Move: &pb.Move{Kind: &pb.Move_Bet{Bet: &pb.Bet{WagerCents: request.GetWagerCents(), SideBets: request.GetSideBets()}}},
	})
	return &pb.BetResponse{View: view}, err
}

func (s dealerService) Act(ctx context.Context, request *pb.ActRequest) (*pb.ActResponse, error) {
	view, err := s.Floor.Act(ctx, playerOf(ctx), request)
	return &pb.ActResponse{View: view}, err
}

func (s dealerService) GetView(ctx context.Context, request *pb.GetViewRequest) (*pb.GetViewResponse, error) {
	view, err := s.Floor.View(ctx, request.GetTableId(), callerOf(ctx).account())
	return &pb.GetViewResponse{View: view}, err
}

func (s dealerService) GetHint(ctx context.Context, request *pb.GetHintRequest) (*pb.GetHintResponse, error) {
	return s.Floor.Hint(ctx, request.GetTableId(), callerOf(ctx).account())
}

func (s dealerService) Watch(request *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	s.Metrics.watchers.Inc()
	defer s.Metrics.watchers.Dec()
	ctx := stream.Context()
	who := callerOf(ctx)
	return s.Floor.Watch(ctx, request, who.account(), s.Limits.Silence, func(view *pb.View) error {
		if err := stream.Send(&pb.WatchResponse{View: view}); err != nil {
			return err
		}
		// Each view counts as a call, or every move at a table would cost as many views as anyone cared to open.
		return s.limiter.pace(ctx, who)
	})
}

func (s dealerService) ListRounds(ctx context.Context, request *pb.ListRoundsRequest) (*pb.ListRoundsResponse, error) {
	page, err := pageOf(request)
	if err != nil {
		return nil, err
	}
	account := callerOf(ctx).account()
	page.Size = min(page.Size, largestPageOfRounds)
	seals, next, err := s.Store.History(ctx, account, page)
	response := &pb.ListRoundsResponse{Rounds: make([]*pb.Round, len(seals)), NextPageToken: next}
	for i := 0; i < len(seals) && err == nil; i++ {
		response.Rounds[i], err = s.Archive.OwnRound(ctx, seals[i], account)
	}
	return response, err
}

func (s dealerService) GetReceipt(ctx context.Context, request *pb.GetReceiptRequest) (*pb.GetReceiptResponse, error) {
	seal, err := s.Store.Seal(ctx, request.GetTableId(), request.GetRound())
	if err != nil {
		return nil, err
	}
	if who := callerOf(ctx); who.role() == player {
		if err := checkPlayed(seal, who.account()); err != nil {
			return nil, err
		}
	}
	receipt, err := s.Archive.Receipt(ctx, seal)
	return &pb.GetReceiptResponse{Receipt: receipt}, err
}

func checkPlayed(seal *store.Seal, account string) error {
	if slices.ContainsFunc(seal.Players, func(o *pb.Occupant) bool { return o.GetAccountId() == account }) {
		return nil
	}
	return refusal.NotAllowed.Errorf("you did not play in round %d at table %s", seal.Round, seal.TableID)
}
