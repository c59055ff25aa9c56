package rpc

import (
	"cmp"
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/tableid"
	"github.com/paigow/paigow/paigow/phrase"
)

func (s dealerService) GetStatement(ctx context.Context, request *pb.GetStatementRequest) (*pb.GetStatementResponse, error) {
	who := callerOf(ctx)
	rulesAt := map[string]*table.Rules{}
	page, err := pageOf(request)
	if game := request.GetGame(); game != "" && err == nil {
		_, err = games.Named(game)
		err = refusal.Invalid.Wrap(err)
	}
	if err != nil {
		return nil, err
	}
	if request.GetDetails() {
		page.Size = min(page.Size, largestPageOfRounds)
	}
	isWanted := func(line *pb.StatementLine) (bool, error) {
		id := line.GetTableId()
		if !tableid.Covers(cmp.Or(request.GetTableId(), id), id) || cmp.Or(request.GetRound(), line.GetRound()) != line.GetRound() {
			return false, nil
		}
		if !request.GetDetails() {
			line.Notices = nil
			if line.GetKind() == pb.LineKind_LINE_KIND_NOTICE {
				return false, nil
			}
		}
		if id != "" && rulesAt[id] == nil {
			rules, err := s.rulesOf(ctx, id)
			if err != nil {
				return false, err
			}
			rulesAt[id] = rules
		}
		if rules := rulesAt[id]; rules != nil {
			line.Game = rules.Message.GetGame()
			for _, notice := range line.GetNotices() {
				notice.Text = table.SayNotice(rules.Game, who.account(), notice).In(phrase.FromContext(ctx))
			}
		}
		return cmp.Or(request.GetGame(), line.GetGame()) == line.GetGame(), nil
	}
	response := &pb.GetStatementResponse{Wallet: ledger.IsWalletPlayer(who.account())}
	period := store.Period{From: request.GetFromTime(), To: request.GetToTime()}
	response.Lines, response.NextPageToken, err = s.Store.Statement(ctx, who.account(), period, page, isWanted)
	for _, line := range response.GetLines() {
		if err == nil && request.GetDetails() && line.GetKind() == pb.LineKind_LINE_KIND_RESULT {
			line.Details, err = s.ownRound(ctx, line.GetTableId(), line.GetRound())
		}
	}
	return response, err
}

// rulesOf gives a table's rules as they are now.
func (s dealerService) rulesOf(ctx context.Context, tableID string) (*table.Rules, error) {
	head, err := s.Store.Head(ctx, tableID)
	if err != nil {
		return nil, err
	}
	return s.Archive.Rules(ctx, head.Rules)
}

func (s dealerService) GetRound(ctx context.Context, request *pb.GetRoundRequest) (*pb.GetRoundResponse, error) {
	round, err := s.ownRound(ctx, request.GetTableId(), request.GetRound())
	return &pb.GetRoundResponse{Round: round}, err
}

// ownRound is a round as its player may see it.
func (s dealerService) ownRound(ctx context.Context, tableID string, number int64) (*pb.Round, error) {
	account := callerOf(ctx).account()
	seal, err := s.Store.Seal(ctx, tableID, number)
	if err != nil {
		return nil, err
	}
	if err := checkPlayed(seal, account); err != nil {
		return nil, err
	}
	return s.Archive.OwnRound(ctx, seal, account)
}
