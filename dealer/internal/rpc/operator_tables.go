package rpc

import (
	"bytes"
	"context"
	"errors"
	"math"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/floor"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

type operatorService struct {
	pb.UnimplementedOperatorServiceServer
	*Server
}

func (s operatorService) ListSeating(ctx context.Context, request *pb.ListSeatingRequest) (*pb.ListSeatingResponse, error) {
	page, err := pageOf(request)
	if err != nil {
		return nil, err
	}
	choice := floor.CopyChoice{Most: math.MaxInt32, Search: request.GetSearch()}
	if request.MostCopies != nil {
		choice.Most = int(request.GetMostCopies())
	}
	if choice.Most < 0 {
		return nil, refusal.Invalid.Errorf("most_copies cannot be negative")
	}
	heads, next, err := s.Store.Originals(ctx, nil, page)
	if err != nil || len(heads) == 0 {
		return &pb.ListSeatingResponse{}, err
	}
	copies, err := s.Store.CopiesInUse(ctx, heads[0].Listing.GetId(), heads[len(heads)-1].Listing.GetId())
	if err != nil {
		return nil, err
	}
	// Each ten tables count as one more call.
	if err := s.limiter.call(ctx, callerOf(ctx), (len(heads)+len(copies))/10); err != nil {
		return nil, err
	}
	seatings, err := s.Floor.Seatings(ctx, heads, copies, choice)
	if err != nil {
		return nil, err
	}
	return &pb.ListSeatingResponse{Tables: seatings, NextPageToken: next}, s.markReplacedWays(ctx, heads, seatings)
}

// markReplacedWays compares the way that each table deals by with the one that is now installed under its name.
func (s operatorService) markReplacedWays(ctx context.Context, heads []*store.Head, seatings []*pb.Seating) error {
	installed := map[string][]byte{}
	for i, head := range heads {
		rules, err := s.Archive.Rules(ctx, head.Rules)
		// Rules that cannot be read have stopped their table, and must not hide the rest of the floor.
		if err != nil || len(rules.Message.GetWay()) == 0 {
			continue
		}
		name := rules.Options["way"]
		if _, known := installed[name]; !known {
			if installed[name], err = s.Archive.InstalledWay(ctx, name); err != nil && !errors.Is(err, store.ErrWayAltered) {
				return err
			}
		}
		seatings[i].WayReplaced = installed[name] != nil && !bytes.Equal(installed[name], rules.Message.GetWay())
	}
	return nil
}

// approve holds rules to their currency's policy, within the budget. Sent are the pay tables that came with the call.
func (s operatorService) approve(
	ctx context.Context, currency ledger.Currency, order games.Order, sent []*pb.PayTable,
) (games.Approved, error) {
	pace := s.Budget.Pace(ctx)
	policy := games.Policy{Currency: currency}
	policy.Pace = func() { _ = pace() } // the count sees the call end for itself
	approved, err := policy.Approve(ctx, order)
	if err != nil {
		return games.Approved{}, err
	}
	if err := checkLines(sent); err != nil {
		return games.Approved{}, refusal.Invalid.Wrap(err)
	}
	return approved, pace()
}

// approveNew gives the currency and the rules of a table that is to be opened.
func (s operatorService) approveNew(ctx context.Context, request *pb.CreateTableRequest) (ledger.Currency, games.Approved, error) {
	currency, err := s.Store.Currency().ForTable(ledger.ParseCurrency(request.GetCurrency()))
	if err != nil {
		return "", games.Approved{}, err
	}
	order := games.Order{
		Game: request.GetGame(), Options: request.GetOptions(), PayTables: request.GetPayTables(), Ways: s.Archive.Ways(ctx),
	}
	approved, err := s.approve(ctx, currency, order, request.GetPayTables())
	return currency, approved, err
}

// approveRevised gives the rules that an update makes of a table's latest.
func (s operatorService) approveRevised(
	ctx context.Context, currency ledger.Currency, latest *table.Rules, request *pb.UpdateTableRequest,
) (games.Approved, error) {
	order := games.Revised(latest, request.GetOptions(), request.GetPayTables(), s.Archive.Ways(ctx))
	return s.approve(ctx, currency, order, request.GetPayTables())
}

func (s operatorService) CreateTable(ctx context.Context, request *pb.CreateTableRequest) (*pb.CreateTableResponse, error) {
	currency, approved, err := s.approveNew(ctx, request)
	if err != nil {
		return nil, err
	}
	created, err := s.Floor.Create(ctx, request.GetTableId(), currency, approved.Rules, callerOf(ctx).author())
	if err != nil {
		return nil, err
	}
	s.Floor.Warn(request.GetTableId(), approved.Warnings)
	return &pb.CreateTableResponse{Table: created, Warnings: approved.Warnings}, nil
}

func (s operatorService) UpdateTable(ctx context.Context, request *pb.UpdateTableRequest) (*pb.UpdateTableResponse, error) {
	if _, known := pb.TableStatus_name[int32(request.GetStatus())]; !known {
		return nil, refusal.Invalid.Errorf("a table is open, paused or closed")
	}
	currency, err := s.Archive.CurrencyOf(ctx, request.GetTableId())
	if err != nil {
		return nil, err
	}
	var approved games.Approved
	revise := func(rules *table.Rules) (_ *table.Rules, err error) {
		// A table can always be paused or closed, whatever its rules.
		if len(request.GetOptions())+len(request.GetPayTables()) == 0 && request.GetStatus() != pb.TableStatus_TABLE_STATUS_OPEN {
			return rules, nil
		}
		approved, err = s.approveRevised(ctx, currency, rules, request)
		return approved.Rules, err
	}
	changed, err := s.Floor.Change(ctx, request.GetTableId(), revise, request.GetStatus(), callerOf(ctx).author())
	if err != nil {
		return nil, err
	}
	s.Floor.Warn(request.GetTableId(), approved.Warnings)
	return &pb.UpdateTableResponse{Table: changed, Warnings: approved.Warnings}, nil
}

func (s operatorService) Unseat(ctx context.Context, request *pb.UnseatRequest) (*pb.UnseatResponse, error) {
	if position := request.GetPosition(); position < 0 || position > table.MaxSeats || position == 0 && request.GetAccountId() == "" {
		return nil, refusal.Invalid.Errorf("name the seat by its position, from 1, or the player by their account")
	}
	changed, err := s.Floor.Unseat(ctx, request.GetTableId(), int(request.GetPosition()), request.GetAccountId(), callerOf(ctx).author())
	return &pb.UnseatResponse{Table: changed}, err
}
