package rpc

import (
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/tableid"
)

func (s operatorService) PreviewTable(ctx context.Context, request *pb.PreviewTableRequest) (*pb.PreviewTableResponse, error) {
	switch {
	case request.GetCreate() != nil:
		return s.previewCreate(ctx, request.GetCreate())
	case request.GetUpdate() != nil:
		return s.previewUpdate(ctx, request.GetUpdate())
	default:
		return nil, refusal.Invalid.Errorf("give the call to preview, as create or update")
	}
}

func (s operatorService) previewCreate(ctx context.Context, request *pb.CreateTableRequest) (*pb.PreviewTableResponse, error) {
	if err := table.CheckName("table id", request.GetTableId()); err != nil {
		return nil, err
	}
	if _, err := s.Store.Head(ctx, request.GetTableId()); err == nil {
		return nil, store.TableTaken(request.GetTableId())
	}
	currency, approved, err := s.approveNew(ctx, request)
	if err != nil {
		return nil, err
	}
	usual, err := games.Policy{Currency: currency}.Suppose(games.Order{Game: request.GetGame(), Ways: s.Archive.Ways(ctx)})
	if err != nil {
		return nil, err
	}
	edges, err := s.edges(ctx, currency, approved.Rules)
	return &pb.PreviewTableResponse{Changes: usual.ChangesTo(approved.Rules), Edges: edges, Warnings: approved.Warnings}, err
}

func (s operatorService) previewUpdate(ctx context.Context, request *pb.UpdateTableRequest) (*pb.PreviewTableResponse, error) {
	id := request.GetTableId()
	if tableid.IsCopy(id) {
		return nil, refusal.Invalid.Errorf("a copy follows its table; change table %s", tableid.Original(id))
	}
	head, err := s.Store.Head(ctx, id)
	if err != nil {
		return nil, err
	}
	inForce, err := s.Archive.Rules(ctx, head.Rules)
	if err != nil {
		return nil, err
	}
	currency, err := s.Archive.CurrencyOf(ctx, id)
	if err != nil {
		return nil, err
	}
	intended, _, err := s.Floor.Intended(ctx, id)
	if err != nil {
		return nil, err
	}
	approved, err := s.approveRevised(ctx, currency, intended, request)
	if err != nil {
		return nil, err
	}
	response := &pb.PreviewTableResponse{Changes: inForce.ChangesTo(approved.Rules), Warnings: approved.Warnings}
	if response.EdgesBefore, err = s.edges(ctx, currency, inForce); err != nil {
		return nil, err
	}
	response.Edges, err = s.edges(ctx, currency, approved.Rules)
	return response, err
}

// edges makes a long count only with a currency, where approving the rules has mostly made it already.
func (s operatorService) edges(ctx context.Context, currency ledger.Currency, rules *table.Rules) ([]*pb.BetEdge, error) {
	pace := s.Budget.Pace(ctx)
	var study table.Study
	if !currency.IsPlayMoney() {
		study.Pace = func() { _ = pace() } // the count sees the call end for itself
	}
	edges, err := banked.Edges(ctx, rules, study)
	if err != nil {
		return nil, err
	}
	return edges, pace()
}
