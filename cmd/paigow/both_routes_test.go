package main

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
)

// bothRoutes asks each question by the command and by the API, on the same terms.
type bothRoutes struct {
	*api.Client
	t       *testing.T
	game    string
	options map[string]string
	banking bool
	wager   int64
}

// everyPreset runs questions under each of a game's presets, and once more with rounding and a player who banks.
func everyPreset(t *testing.T, game string, ask func(bothRoutes)) {
	d := startServing(t)
	token, err := dealer.OperatorToken(d.data)
	if err != nil {
		t.Fatal(err)
	}
	client, err := api.Dial(d.address, api.Options{Token: token})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = client.Close() }()

	all := []bothRoutes{{options: map[string]string{"commission-step": "0.50"}, banking: true, wager: 12_00}}
	for _, described := range dealer.Games() {
		for _, option := range described.GetOptions() {
			if described.GetName() != game || option.GetKey() != "preset" {
				continue
			}
			for _, preset := range option.GetValues() {
				all = append(all, bothRoutes{options: map[string]string{"preset": preset}})
			}
		}
	}
	if len(all) < 4 {
		t.Fatalf("%s has only the terms %v", game, all)
	}
	for _, r := range all {
		t.Run(fmt.Sprint(r.options), func(t *testing.T) {
			r.Client, r.t, r.game = client, t, game
			ask(r)
		})
	}
}

// rules runs a command with the options. Terms adds the wager, and who banks.
func (r bothRoutes) rules(line string, more ...string) map[string]any {
	r.t.Helper()
	for key, value := range r.options {
		line += " --option " + key + "=" + value
	}
	return object(r.t, line+" --game "+r.game, more...)
}

func (r bothRoutes) terms(line string, more ...string) map[string]any {
	r.t.Helper()
	if r.wager > 0 {
		line += fmt.Sprintf(" --wager %d --banking=%t", r.wager/100, r.banking)
	}
	return r.rules(line, more...)
}

// agree holds values of a command's JSON to those of the API, in pairs.
func (r bothRoutes) agree(question string, err error, pairs ...any) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%s: %v", question, err)
	}
	for i := 0; i < len(pairs); i += 2 {
		byCommand, byAPI := pairs[i], reflect.ValueOf(pairs[i+1])
		if byAPI.CanInt() {
			byAPI = reflect.ValueOf(float64(byAPI.Int()))
		}
		if byCommand == nil || fmt.Sprint(byCommand) != fmt.Sprint(byAPI) {
			r.t.Errorf("%s, value %d: the command gives %v and the API %v", question, i/2+1, byCommand, byAPI)
		}
	}
}

func objects(list any) (all []map[string]any) {
	for _, item := range list.([]any) {
		all = append(all, item.(map[string]any))
	}
	return all
}

func named(name string) *pb.WayChoice {
	if name == "" {
		return nil
	}
	return &pb.WayChoice{Way: &pb.WayChoice_Name{Name: name}}
}

func lastOf[Message any](stream grpc.ServerStreamingClient[Message], err error) (last *Message, _ error) {
	for err == nil {
		var next *Message
		if next, err = stream.Recv(); err == nil {
			last = next
		}
	}
	if errors.Is(err, io.EOF) {
		return last, nil
	}
	return nil, err
}

// polled asks until the answer is no longer pending.
func polled[Answer interface{ GetPending() bool }](ask func() (Answer, error)) (Answer, error) {
	ticks := time.Tick(250 * time.Millisecond)
	for {
		if answer, err := ask(); err != nil || !answer.GetPending() {
			return answer, err
		}
		<-ticks
	}
}

func (r bothRoutes) hands(first, second, holding, seen string) {
	ctx := r.t.Context()
	compared, err := r.Advisor.CompareHands(ctx, &pb.CompareHandsRequest{
		Game: r.game, Options: r.options, First: strings.Fields(first), Second: strings.Fields(second),
	})
	got := r.rules("compare", first, second)
	r.agree("compare", err, got["reason"], compared.GetComparison().GetReason(), got["first_name"], compared.GetFirst().GetName())

	set, err := r.Advisor.SetHolding(ctx, &pb.SetHoldingRequest{Game: r.game, Options: r.options, Holding: strings.Fields(holding)})
	got = r.rules("set", holding)
	r.agree("set", err, got["front"], set.GetSetting().GetFront().GetPieces(), got["rule"], set.GetRule())

	valued, err := r.Advisor.ValueSettings(ctx, &pb.ValueSettingsRequest{
		Game: r.game, Options: r.options, Banking: r.banking, WagerCents: r.wager, Holding: strings.Fields(holding),
		Seen: strings.Fields(seen),
	})
	r.agree("values", err)
	byFront := map[string]*pb.SettingValue{}
	for _, value := range valued.GetSettings() {
		byFront[fmt.Sprint(value.GetSetting().GetFront().GetPieces())] = value
	}
	for _, got := range objects(r.terms("set --player optimal", holding, "--seen", seen)["options"]) {
		value := byFront[fmt.Sprint(got["front"])]
		r.agree("values", nil, got["value"], value.GetValue(), got["wins"], value.GetTally().GetWins())
	}
}

func (r bothRoutes) odds(player string) float64 {
	request := &pb.GetOddsRequest{Game: r.game, Options: r.options, Banking: r.banking, WagerCents: r.wager, Player: named(player)}
	odds, err := polled(func() (*pb.GetOddsResponse, error) { return r.Advisor.GetOdds(r.t.Context(), request) })
	got := r.terms("odds --player=" + player)
	r.agree("odds", err, got["house_edge"], odds.GetHouseEdge(), got["standard_deviation"], odds.GetStandardDeviation(),
		got["wins"], odds.GetTally().GetWins(), got["player"], odds.GetPlayer(), got["terms"], odds.GetTerms())
	return odds.GetHouseEdge()
}

func (r bothRoutes) diff(first, second string) {
	request := &pb.DiffWaysRequest{
		Game: r.game, Options: r.options, Banking: r.banking, WagerCents: r.wager, First: named(first), Second: named(second), PageSize: 5,
	}
	diff, err := polled(func() (*pb.DiffWaysResponse, error) { return r.Advisor.DiffWays(r.t.Context(), request) })
	got := r.terms("way diff --top 5", first, second)
	r.agree("diff", err, got["classes"], diff.GetTotalSize(),
		got["first_house_edge"], diff.GetFirstHouseEdge(), got["second_house_edge"], diff.GetSecondHouseEdge())
	for i, got := range objects(got["differences"]) {
		cost := diff.GetDifferences()[i].GetCost()
		r.agree("diff", nil, got["cost"], max(cost, -cost), got[map[string]string{"tiles": "tiles", "poker": "cards"}[r.game]],
			diff.GetDifferences()[i].GetHolding())
	}
}

// review is of a way that extends another.
func (r bothRoutes) review(text string) {
	last, err := lastOf(r.Operator.ReviewWay(r.t.Context(), &pb.ReviewWayRequest{
		Way: &pb.WayDraft{Way: &pb.WayDraft_File{File: []byte(text)}}, Options: r.options, Banking: r.banking, WagerCents: r.wager,
	}))
	review := last.GetReview()
	got := r.terms("way review", scratchFile(r.t, "ours.yaml", text))
	change := got["change"].(map[string]any)
	r.agree("review", err, got["house_edge"], review.GetHouseEdge(), got["expert_house_edge"], review.GetExpertHouseEdge(),
		objects(got["leaks"])[0]["cost"], review.GetLeaks()[0].GetCost(),
		change["against_old_players"].(map[string]any)["after"], review.GetChange().GetAgainstOldPlayers().GetAfter(),
		change["against_expert"].(map[string]any)["before"], review.GetChange().GetAgainstExpert().GetBefore())
}

func (r bothRoutes) sideBet(file string) {
	request := &pb.PricePayTableRequest{File: []byte(readFile(r.t, file)), Seats: 4, WagerCents: 10_00}
	priced, err := r.Operator.PricePayTable(r.t.Context(), request)
	got := object(r.t, "odds --seats 4 --wager 10 --pay-table", file)
	if priced.BreakEvenMeterCents != nil || got["break_even_meter_cents"] != nil {
		r.agree("meter", err, got["break_even_meter_cents"], float64(priced.GetBreakEvenMeterCents()))
	}
	r.agree("side bet", err, got["house_edge"], priced.GetHouseEdge(), objects(got["lines"])[0]["odds"], priced.GetLines()[0].GetPays())
}

func TestTheCommandsAndTheAPIGiveOneAnswerForTiles(t *testing.T) {
	t.Parallel()
	everyPreset(t, "tiles", func(r bothRoutes) {
		r.hands("2-4 1-4", "1-2 2-3", "6-6 1-2 3-3 1-4", "5-5")
		if edge := r.odds(""); r.options["preset"] == "california" && fmt.Sprintf("%.5f", edge) != "0.04942" {
			r.t.Errorf("with a fee of 1.00 on 25.00 the edge is %v", edge)
		}
		r.odds("optimal")
		r.diff("standard", "canberra")
		r.sideBet("testdata/dragon.yaml")
		r.review("extends: standard\nrules: [{pair: 9, play: keep}]")
	})
}

// The counts of all poker deals are held to each other in the long tests.
func TestTheCommandsAndTheAPIGiveOneAnswerForPoker(t *testing.T) {
	t.Parallel()
	everyPreset(t, "poker", func(r bothRoutes) {
		r.hands("As 2c 3d 4h 5s", "2h 3h 4c 5c 6d", "8c 8d 4h 4s Kc Jd 2h", "As Ad")
		if r.options["preset"] == "default" {
			r.sideBet("testdata/envy.yaml")
			r.sideBet("testdata/progressive.yaml")
			r.options = map[string]string{"variant": "face-up"}
			if edge := r.odds(""); fmt.Sprintf("%.3f", edge) != "0.020" {
				r.t.Errorf("the edge of Face Up is %v", edge)
			}
		}
	})
}
