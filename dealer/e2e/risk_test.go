package e2e_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

func TestTheDealerAndItsConfigFileGiveOneAnswerInMoney(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	floor := func(options string) []advice.Table {
		tables, err := withTables(dt.Table("t", "tiles", options)).BankedTables(ctx, false)
		dt.Must(t, err)
		return tables
	}
	const options = "seats=2 side-bets=pair-fortunes-a"
	house := dt.Start(t, withTables(dt.Table("t", "tiles", options), dt.Table("paused", "poker", ""), dt.Table("bones", "draw", "")))
	pause := &pb.UpdateTableRequest{TableId: "paused", Status: pb.TableStatus_TABLE_STATUS_PAUSED}
	dt.Must(t, errorOf(house.Operator.UpdateTable(ctx, pause)))
	players := advice.Players{Wagers: []paigow.Cents{20_00, 100_00}, SideWager: 5_00, Skill: advice.Expert, Pace: 30}
	supposed := &pb.SupposedPlayers{WagersCents: []int64{20_00, 100_00}, SideWagerCents: 5_00, Way: "optimal"}

	floors := [][]advice.Table{floor(options), floor(options + " fee=1")}
	question := advice.RiskQuestion{Floors: floors, Players: players, Hours: 8, Seed: 3}
	want, err := advice.NewCache().Risk(ctx, question, advice.Work{})
	dt.Must(t, err)
	got, err := lastOf(house.Operator.SimulateHouse(ctx,
		&pb.SimulateHouseRequest{Players: supposed, Changes: map[string]string{"fee": "1"}, Seed: 3}))
	dt.Must(t, err)
	if !proto.Equal(got.GetHouse(), messages.FromRisk(want[0])) || !proto.Equal(got.GetChanged(), messages.FromRisk(want[1])) {
		t.Errorf("got %v, want %+v", got, want)
	}

	worth, err := advice.NewCache().Worth(ctx, floor(options)[0], players, advice.Work{})
	dt.Must(t, err)
	priced, err := lastOf(house.Operator.PricePlayer(ctx, &pb.PricePlayerRequest{TableId: "t", Players: supposed}))
	dt.Must(t, err)
	if !proto.Equal(priced.GetWorth(), messages.FromWorth(worth)) {
		t.Errorf("got %v, want %+v", priced, worth)
	}
}

func TestAQuestionInMoneyIsBoundedAndCanBeGivenUp(t *testing.T) {
	t.Parallel()
	config := withTables(dt.Table("cards", "poker", ""), dt.Table("bones", "draw", ""), dt.Table("banks", "tiles", "banking=short"))
	var many []string
	for i := range 17 {
		many = append(many, fmt.Sprint("t", i))
		config.Tables = append(config.Tables, dt.Table(many[i], "tiles", fmt.Sprintf("commission=%d%%", 5+i)))
	}
	house := dt.Start(t, config)
	one := []string{"t0"}
	for want, request := range map[string]*pb.SimulateHouseRequest{
		"players may bank":           {},
		"the most is 16":             {TableIds: many},
		"named twice":                {TableIds: []string{"t0", "t0"}},
		"plays draw":                 {TableIds: []string{"bones"}},
		"has the option \"variant\"": {TableIds: one, Changes: map[string]string{"variant": "ez"}},
		"table t0: option fee":       {TableIds: one, Changes: map[string]string{"fee": "some"}},
		"at least one round":         {TableIds: one, Hours: new(0.0)},
		"the pace is above 0":        {TableIds: one, Players: &pb.SupposedPlayers{Pace: new(0.0)}},
		"no table takes a wager":     {TableIds: one, Players: &pb.SupposedPlayers{WagersCents: []int64{-5}}},
		"is for poker":               {TableIds: one, Players: &pb.SupposedPlayers{Way: "foxwoods"}},
		"nonesuch":                   {TableIds: one, Players: &pb.SupposedPlayers{Way: "nonesuch"}},
	} {
		if _, err := lastOf(house.Operator.SimulateHouse(t.Context(), request)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", request, err, want)
		}
	}

	ctx, giveUp := context.WithCancel(t.Context())
	stream, err := house.Operator.SimulateHouse(ctx, &pb.SimulateHouseRequest{TableIds: []string{"cards"}})
	dt.Must(t, err)
	if first, err := stream.Recv(); first.GetProgress() <= 0 || first.GetHouse() != nil {
		t.Errorf("a simulation of poker begins with %v, %v", first, err)
	}
	giveUp()
	dt.Must(t, errorOf(lastOf(house.Operator.PricePlayer(t.Context(), &pb.PricePlayerRequest{TableId: "t0"}))))
}
