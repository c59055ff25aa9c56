package rpc

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"google.golang.org/grpc"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

// These bound the work of one question. Tables that are alike are one kind, and are dealt once.
const (
	mostRiskTables = 400
	mostRiskKinds  = 16
)

// A moneyStudy is a study of what tables make. It takes the same place as a study of a way.
type moneyStudy struct {
	study
	players advice.Players
}

func (s operatorService) studyMoney(ctx context.Context, given *pb.SupposedPlayers, work func(moneyStudy) error) error {
	end, err := takePlace(ctx, s.studying, busyStudying)
	if err != nil {
		return err
	}
	defer end()
	players := advice.Players{Seats: int(given.GetSeats()), SideWager: paigow.Cents(given.GetSideWagerCents()), Pace: advice.UsualPace}
	if given != nil && given.Pace != nil {
		players.Pace = given.GetPace()
	}
	for _, wager := range given.GetWagersCents() {
		players.Wagers = append(players.Wagers, paigow.Cents(wager))
	}
	if players.Skill, err = s.skill(ctx, given.GetWay()); err != nil {
		return err
	}
	return work(moneyStudy{study{wayReader: s.wayReader(ctx)}, players})
}

// skill is the player who sets by a way of either game.
func (s operatorService) skill(ctx context.Context, name string) (advice.Player, error) {
	switch name {
	case "":
		return advice.Player{}, nil
	case advice.Optimal:
		return advice.Expert, nil
	}
	game, err := s.Archive.GameOfWay(ctx, name)
	if err != nil {
		return advice.Player{}, err
	}
	if game == "" {
		return advice.Player{}, refusal.Invalid.Errorf("no way named %.40q is shipped or installed", name)
	}
	way, err := s.Archive.Ways(ctx)(game, name)
	return advice.Player{Way: way}, err
}

// A bankedTable is one of the dealer's, with the rules that it deals by now.
type bankedTable struct {
	advice.Table
	rules    *table.Rules
	currency ledger.Currency
}

func (s moneyStudy) table(ctx context.Context, id string) (bankedTable, error) {
	head, err := s.Store.Head(ctx, id)
	if err != nil {
		return bankedTable{}, err
	}
	if original := head.Listing.GetCopyOf(); original != "" {
		return bankedTable{}, refusal.Invalid.Errorf("%s is a copy, which follows the rules of table %s; ask about that", id, original)
	}
	if game := head.Listing.GetGame(); !banked.Plays(game) {
		return bankedTable{}, refusal.Invalid.Errorf("table %s plays %s, and the house banks only tiles and poker", id, game)
	}
	rules, err := s.Archive.Rules(ctx, head.Rules)
	if err != nil {
		return bankedTable{}, err
	}
	t, err := banked.ForAdvice(id, rules)
	if err != nil {
		return bankedTable{}, err
	}
	return bankedTable{t, rules, ledger.Currency(head.Listing.GetCurrency())}, s.pace()
}

// openTables lists those that the house banks, in one currency. If none is given, they must share one.
func (s moneyStudy) openTables(ctx context.Context, currency ledger.Currency) ([]string, error) {
	byCurrency := map[string][]string{}
	err := s.Store.EachHead(ctx, func(head *store.Head) error {
		t := head.Listing
		if t.GetCopyOf() == "" && t.GetStatus() == pb.TableStatus_TABLE_STATUS_OPEN && banked.Plays(t.GetGame()) {
			byCurrency[t.GetCurrency()] = append(byCurrency[t.GetCurrency()], t.GetId())
		}
		return s.pace()
	})
	codes := slices.Sorted(maps.Keys(byCurrency))
	switch {
	case err != nil:
		return nil, err
	case len(codes) == 0:
		return nil, refusal.Invalid.Errorf("no table of tiles or poker is open")
	case currency == "" && len(codes) > 1:
		return nil, refusal.Invalid.Errorf("the open tables play in %s, which cannot be added up; choose one currency",
			strings.Join(codes, ", "))
	case currency == "":
		return byCurrency[codes[0]], nil
	case byCurrency[string(currency)] == nil:
		return nil, refusal.Invalid.Errorf("no table of tiles or poker is open in %.20q", string(currency))
	default:
		return byCurrency[string(currency)], nil
	}
}

// tables gives those that are named, or else the open ones. There is one at least, and all have one currency.
func (s moneyStudy) tables(ctx context.Context, ids []string, currency ledger.Currency) (tables []bankedTable, err error) {
	if len(ids) == 0 {
		ids, err = s.openTables(ctx, currency)
	}
	switch {
	case err != nil:
		return nil, err
	case len(ids) > mostRiskTables:
		return nil, refusal.Invalid.Errorf("ask about at most %d tables, not %d", mostRiskTables, len(ids))
	}
	for i, id := range ids {
		if err := table.CheckName("table", id); err != nil {
			return nil, err
		}
		if slices.Contains(ids[:i], id) {
			return nil, refusal.Invalid.Errorf("table %s is named twice", id)
		}
		t, err := s.table(ctx, id)
		if err != nil {
			return nil, err
		}
		tables = append(tables, t)
		switch first := tables[0]; {
		case currency != "" && t.currency != currency:
			return nil, refusal.Invalid.Errorf("table %s plays in %s, not %.20q", id, t.currency, string(currency))
		case t.currency != first.currency:
			return nil, refusal.Invalid.Errorf("table %s plays in %s and table %s in %s, which cannot be added up; ask about one currency",
				first.ID, first.currency, id, t.currency)
		}
	}
	return tables, nil
}

// changed gives the tables with some options changed, each where the game has it.
func (s moneyStudy) changed(ctx context.Context, tables []bankedTable, changes map[string]string) (floor []advice.Table, _ error) {
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		if !slices.ContainsFunc(tables, func(t bankedTable) bool { return t.hasOption(key) }) {
			return nil, refusal.Invalid.Errorf("none of these tables has the option %.40q", key)
		}
	}
	for _, t := range tables {
		policy := games.Policy{Currency: t.currency}
		own := maps.Clone(changes)
		maps.DeleteFunc(own, func(key, _ string) bool { return !t.hasOption(key) })
		rules, err := policy.Suppose(games.Revised(t.rules, own, nil, s.Archive.Ways(ctx)))
		if refusal.Is(err) && !refusal.Unavailable.Matches(err) {
			return nil, refusal.Invalid.Errorf("table %s: %v", t.ID, err)
		} else if err != nil {
			return nil, err
		}
		after, err := banked.ForAdvice(t.ID, rules)
		if err != nil {
			return nil, err
		}
		if own["seats"] == "" {
			after.Seats = t.Seats
		}
		floor = append(floor, after)
		if err := s.pace(); err != nil {
			return nil, err
		}
	}
	return floor, nil
}

func (t bankedTable) hasOption(key string) bool {
	_, has := t.rules.Options[key]
	return has || key == "preset"
}

func (s operatorService) PricePlayer(request *pb.PricePlayerRequest, stream grpc.ServerStreamingServer[pb.PricePlayerResponse]) error {
	ctx := stream.Context()
	tell := func(share float64) error { return stream.Send(&pb.PricePlayerResponse{Progress: share}) }
	return s.studyMoney(ctx, request.GetPlayers(), func(s moneyStudy) error {
		t, err := s.table(ctx, request.GetTableId())
		if err != nil {
			return err
		}
		worth, err := s.advice.Worth(ctx, t.Table, s.players, s.reporting(tell))
		if err != nil {
			return studyFailed(ctx, err)
		}
		if err := s.pace(); err != nil {
			return err
		}
		return stream.Send(&pb.PricePlayerResponse{Progress: 1, Worth: messages.FromWorth(worth), Currency: string(t.currency)})
	})
}

func (s operatorService) SimulateHouse(
	request *pb.SimulateHouseRequest, stream grpc.ServerStreamingServer[pb.SimulateHouseResponse],
) error {
	ctx := stream.Context()
	tell := func(share float64) error { return stream.Send(&pb.SimulateHouseResponse{Progress: share}) }
	return s.studyMoney(ctx, request.GetPlayers(), func(s moneyStudy) error {
		tables, err := s.tables(ctx, request.GetTableIds(), ledger.ParseCurrency(request.GetCurrency()))
		if err != nil {
			return err
		}
		question, err := s.question(ctx, request, tables)
		if err != nil {
			return err
		}
		risks, err := s.advice.Risk(ctx, question, s.reporting(tell))
		if errors.Is(err, advice.ErrPlayersBank) {
			return refusal.Invalid.Errorf("%v; say that nobody banks, for the result if none of them ever does", err)
		} else if err != nil {
			return studyFailed(ctx, err)
		}
		if err := s.pace(); err != nil {
			return err
		}
		answer := &pb.SimulateHouseResponse{Progress: 1, House: messages.FromRisk(risks[0]), Currency: string(tables[0].currency)}
		if len(risks) > 1 {
			answer.Changed = messages.FromRisk(risks[1])
		}
		return stream.Send(answer)
	})
}

func (s moneyStudy) question(ctx context.Context, request *pb.SimulateHouseRequest, tables []bankedTable) (advice.RiskQuestion, error) {
	q := advice.RiskQuestion{
		Players: s.players, Hours: advice.UsualHours, NobodyBanks: request.GetNobodyBanks(), Seed: request.GetSeed(),
		MostKinds: mostRiskKinds,
	}
	if request.Hours != nil {
		q.Hours = request.GetHours()
	}
	var now []advice.Table
	for _, t := range tables {
		now = append(now, t.Table)
	}
	q.Floors = append(q.Floors, now)
	if len(request.GetChanges()) > 0 {
		changed, err := s.changed(ctx, tables, request.GetChanges())
		if err != nil {
			return q, err
		}
		q.Floors = append(q.Floors, changed)
	}
	return q, nil
}
