// Package archive reads what no table in play is changing: rules, ways, finished rounds and their receipts.
package archive

import (
	"cmp"
	"context"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/tableid"
	"github.com/paigow/paigow/paigow/phrase"
)

// Archive reads from one store. It only reads, so it can work beside a live dealer.
type Archive struct {
	store      *store.Store
	rules      *lru.Cache[string, *table.Rules]    // by digest
	currencies *lru.Cache[string, ledger.Currency] // by table
}

// rulesKept is how many different rules stay loaded. Tables with the same rules share one.
const rulesKept = 1024

// New returns the archive of a store.
func New(s *store.Store) *Archive {
	rules, _ := lru.New[string, *table.Rules](rulesKept) // it refuses only a size below 1
	currencies, _ := lru.New[string, ledger.Currency](rulesKept)
	return &Archive{store: s, rules: rules, currencies: currencies}
}

// Rules returns the rules with a digest.
func (a *Archive) Rules(ctx context.Context, digest []byte) (*table.Rules, error) {
	if known, ok := a.rules.Get(string(digest)); ok {
		return known, nil
	}
	stored, err := a.store.Rules(ctx, digest)
	if err != nil {
		return nil, err
	}
	rules, err := games.Load(stored)
	if err != nil {
		return nil, fmt.Errorf("the stored rules %x: %w", digest, err)
	}
	a.rules.Add(string(digest), rules)
	return rules, nil
}

// LastRulesBy returns the rules that an author last gave a table, or nil.
func (a *Archive) LastRulesBy(ctx context.Context, tableID, author string) (*table.Rules, error) {
	beside, err := proto.Marshal(&pb.Beside{Author: author})
	if err != nil {
		return nil, err
	}
	body, err := a.store.LatestBeside(ctx, tableID, beside)
	if err != nil || body == nil {
		return nil, err
	}
	entry := &pb.Entry{}
	if err := proto.Unmarshal(body, entry); err != nil {
		return nil, fmt.Errorf("a change to table %s cannot be read; run an audit", tableID)
	}
	if opened := entry.GetOpened(); opened != nil {
		return a.Rules(ctx, opened.GetRules())
	}
	return a.Rules(ctx, cmp.Or(entry.GetChanged(), entry.GetCalledOff().GetChanged()).GetRules())
}

// Table describes a table, with its rules, without loading it.
func (a *Archive) Table(ctx context.Context, head *store.Head) (*pb.Table, error) {
	rules, err := a.Rules(ctx, head.Rules)
	if err != nil {
		return nil, err
	}
	return rules.Detail(head.Listing, phrase.FromContext(ctx)), nil
}

// Round describes a finished round.
func (a *Archive) Round(ctx context.Context, seal *store.Seal) (*pb.Round, error) {
	rules, result, err := a.Result(ctx, seal)
	if err != nil {
		return nil, err
	}
	currency, err := a.CurrencyOf(ctx, seal.TableID)
	if err != nil {
		return nil, err
	}
	rules.Game.Explain(result, phrase.FromContext(ctx))
	return &pb.Round{
		TableId: seal.TableID, Game: rules.Message.GetGame(), EndTime: timestamppb.New(seal.End), Result: result, Players: seal.Players,
		Currency: string(currency),
	}, nil
}

// CurrencyOf is a table's, which never changes.
func (a *Archive) CurrencyOf(ctx context.Context, tableID string) (ledger.Currency, error) {
	original := tableid.Original(tableID)
	if known, ok := a.currencies.Get(original); ok {
		return known, nil
	}
	head, err := a.store.Head(ctx, original)
	if err != nil {
		return "", err
	}
	currency := ledger.Currency(head.Listing.GetCurrency())
	a.currencies.Add(original, currency)
	return currency, nil
}

// Result is a finished round's as the journal has it, with no words, and the rules that it was played by.
func (a *Archive) Result(ctx context.Context, seal *store.Seal) (*table.Rules, *pb.Result, error) {
	last := &pb.Entry{}
	if err := proto.Unmarshal(seal.LastEntry, last); err != nil || last.GetResult() == nil {
		return nil, nil, fmt.Errorf("the result of round %d at table %s is missing from the journal; run an audit",
			seal.Round, seal.TableID)
	}
	rules, err := a.Rules(ctx, seal.Rules)
	return rules, last.GetResult(), err
}

// Export sends the finished rounds that a request asks for, table by table.
func (a *Archive) Export(ctx context.Context, request *pb.ExportRequest, send func(*pb.ExportResponse) error) error {
	if id := request.GetTableId(); id != "" {
		if _, err := a.store.Head(ctx, id); err != nil {
			return err
		}
	}
	return a.store.EachHead(ctx, func(head *store.Head) error {
		if !isExported(head.Listing, request) {
			return nil
		}
		prover, err := a.prover(ctx, head.Listing.GetId())
		if refusal.NotFound.Matches(err) {
			return nil
		} else if err != nil {
			return err
		}
		period := store.Period{From: request.GetFromTime(), To: request.GetToTime()}
		return a.store.EachSeal(ctx, head.Listing.GetId(), prover.latest.Round, period, func(seal *store.Seal) error {
			response := &pb.ExportResponse{}
			if response.Round, err = a.Round(ctx, seal); err == nil && request.GetReceipts() {
				response.Receipt, err = prover.receipt(ctx, seal)
			}
			if err != nil {
				return err
			}
			return send(response)
		})
	})
}

// isExported reports whether a request takes in a table. A demo must be asked for by its own id.
func isExported(table *pb.Table, request *pb.ExportRequest) bool {
	id := table.GetId()
	switch {
	case cmp.Or(request.GetGame(), table.GetGame()) != table.GetGame():
		return false
	case table.GetDemo():
		return request.GetTableId() == id
	default:
		return tableid.Covers(cmp.Or(request.GetTableId(), id), id)
	}
}
