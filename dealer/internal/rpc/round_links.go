package rpc

import (
	"context"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/telling"
)

const roundLinkLife = time.Hour

func (s operatorService) CreateRoundLink(ctx context.Context, request *pb.CreateRoundLinkRequest) (*pb.CreateRoundLinkResponse, error) {
	if request.GetTableId() == "" || request.GetRound() < 1 || request.GetExternalId() == "" {
		return nil, refusal.Invalid.Errorf("a link needs the table_id, the round, from 1, and the player's external_id")
	}
	account, err := s.playerOfRound(ctx, request)
	if err != nil {
		return nil, err
	}
	link := &pb.RoundLink{
		TableId: request.GetTableId(), Round: request.GetRound(), AccountId: account,
		ExpireTime: timestamppb.New(s.Store.Now().Add(roundLinkLife).Truncate(time.Second)),
	}
	code, err := s.Store.CreateRoundLink(ctx, link, callerOf(ctx).author())
	if err != nil {
		return nil, err
	}
	response := &pb.CreateRoundLinkResponse{Code: code, ExpireTime: link.GetExpireTime()}
	if s.PublicURL != "" {
		// A browser sends no fragment, so the code reaches no server's log and no Referer.
		response.Url = s.PublicURL + "/round#" + code
	}
	return response, nil
}

// playerOfRound finds the account that a person played a round with. They may have others, with the same external id.
func (s operatorService) playerOfRound(ctx context.Context, request *pb.CreateRoundLinkRequest) (string, error) {
	if _, err := s.Store.Head(ctx, request.GetTableId()); err != nil {
		return "", err
	}
	seal, err := s.Store.Seal(ctx, request.GetTableId(), request.GetRound())
	if err != nil {
		return "", err
	}
	for _, occupant := range seal.Players {
		if occupant.GetAccountId() == "" {
			continue // a bot
		}
		account, err := s.Store.Account(ctx, occupant.GetAccountId())
		if err != nil {
			return "", err
		}
		if account.GetExternalId() == request.GetExternalId() {
			return account.GetId(), nil
		}
	}
	return "", refusal.NotFound.Errorf("no player with the external id %q played in round %d at table %s",
		request.GetExternalId(), seal.Round, seal.TableID)
}

func (s dealerService) OpenRoundLink(ctx context.Context, request *pb.OpenRoundLinkRequest) (*pb.OpenRoundLinkResponse, error) {
	if request.GetCode() == "" {
		return nil, refusal.Invalid.Errorf("this link has lost its code, which follows the #; check that all of it was copied")
	}
	link, account, err := s.Store.OpenRoundLink(ctx, request.GetCode())
	if err != nil {
		return nil, err
	}
	// Only a link that works gets a turn at heavy work.
	done, err := s.Budget.ForCaller(ctx)
	if err != nil {
		return nil, err
	}
	defer done()

	evidence, err := s.Archive.Evidence(ctx, link.GetTableId(), link.GetRound())
	if err != nil {
		return nil, err
	}
	told, err := tellOwnRound(evidence, account.GetId())
	if err != nil {
		return nil, err
	}
	chart, err := advisorService{}.GetChart(ctx, &pb.GetChartRequest{Game: "tiles"})
	return &pb.OpenRoundLinkResponse{
		Telling: told, ExternalId: account.GetExternalId(), ExpireTime: link.GetExpireTime(), Tiles: chart.GetTiles(),
	}, err
}

// tellOwnRound tells a round from what one of its players may know: its receipt, and their own name.
func tellOwnRound(evidence *pb.Evidence, account string) (*pb.Telling, error) {
	isAnother := func(o *pb.Occupant) bool { return o.GetAccountId() != account }
	for i, beside := range evidence.GetBesides() {
		evidence.Besides[i] = &pb.Beside{Occupants: slices.DeleteFunc(beside.GetOccupants(), isAnother)}
	}
	told, err := telling.Tell(evidence)
	for _, party := range told.GetParties() {
		party.AccountId = ""
	}
	return told, err
}
