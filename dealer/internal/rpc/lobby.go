package rpc

import (
	"context"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/tableid"
)

func (s dealerService) ListTables(ctx context.Context, request *pb.ListTablesRequest) (*pb.ListTablesResponse, error) {
	page, err := pageOf(request)
	if err != nil {
		return nil, err
	}
	var only *ledger.Book
	if who := callerOf(ctx); who.role() == player {
		only = &ledger.Book{Other: ledger.BookOf(who.account()).Other}
	}
	heads, next, err := s.Store.Originals(ctx, only, page)
	if err != nil {
		return nil, err
	}
	tables, err := s.describeTables(ctx, heads...)
	for _, table := range tables {
		table.Rules = nil // lobbies ask often, and the words are most of a table
	}
	return &pb.ListTablesResponse{Tables: tables, NextPageToken: next}, err
}

func (s dealerService) GetTable(ctx context.Context, request *pb.GetTableRequest) (*pb.GetTableResponse, error) {
	head, err := s.Store.Head(ctx, request.GetTableId())
	if err != nil {
		return nil, err
	}
	who, theirs := callerOf(ctx), ledger.Currency(head.Listing.GetCurrency())
	if mine := s.Store.CurrencyOf(who.account()); who.role() == player && mine != theirs {
		return nil, table.OtherCurrency(request.GetTableId(), theirs, mine)
	}
	tables, err := s.describeTables(ctx, head)
	if err != nil {
		return nil, err
	}
	return &pb.GetTableResponse{Table: tables[0]}, nil
}

// describeTables gives some tables, which come in the order of their ids, as the caller may see them.
func (s dealerService) describeTables(ctx context.Context, heads ...*store.Head) ([]*pb.Table, error) {
	if len(heads) == 0 {
		return nil, nil
	}
	who := callerOf(ctx)
	demo := ledger.BookOf(who.account()).Demo
	first, last := heads[0].Listing.GetId(), heads[len(heads)-1].Listing.GetId()
	players, err := s.Store.Players(ctx, tableid.Original(first), tableid.Original(last), demo)
	if err != nil {
		return nil, err
	}
	tables := make([]*pb.Table, len(heads))
	for i, head := range heads {
		table, err := s.Archive.Table(ctx, head)
		if err != nil {
			return nil, err
		}
		table.Players = players[tableid.Original(table.GetId())]
		if demo && !table.GetDemo() {
			table.Seats = nil // nobody there is company for a demo's player
		}
		if !s.showsNames(who, table) {
			for _, seat := range table.GetSeats() {
				seat.Name = ""
			}
		}
		tables[i] = table
	}
	return tables, nil
}

// showsNames reports whether a caller may know who sits at a table. At a table with one seat that is for staff alone.
// Elsewhere it takes a token that works, unless anyone can have one as a guest.
func (s dealerService) showsNames(who *caller, table *pb.Table) bool {
	if table.GetSeatCount() == 1 {
		return slices.Contains(staff, who.role())
	}
	return s.Info.GetGuests() || who.role() != anonymous
}
