package tiengow

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"
)

func againstRandom(t *testing.T, deals int64) (mean, standardError float64) {
	s := Simulation{Rules: DefaultRules(), Bots: []Bot{DefaultBot, RandomBot, RandomBot, RandomBot}, Deals: deals, Seed: 1}
	mean, standardError = must(s.Run(t.Context())).Seats[0].Gain()
	t.Logf("%.2f units a deal, with a standard error of %.2f", mean, standardError)
	return mean, standardError
}

func TestTheDefaultBotBeatsRandomOnes(t *testing.T) {
	if mean, standardError := againstRandom(t, 300); mean < 4*standardError {
		t.Error("that is no clear win")
	}
}

func TestTheDefaultBotPlaysUnderAnyOptions(t *testing.T) {
	rules := rulesOf("civil-supreme=on last-trick-rule=off dealt-wins=on capture=off")
	if _, err := (Simulation{Rules: rules, Deals: 40}).Run(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestASeedGivesOneReportAndItsErrorIsTheSpreadBetweenSeeds(t *testing.T) {
	s := Simulation{Rules: DefaultRules(), Bots: []Bot{RandomBot}, Deals: 210, Workers: 1}
	one := must(s.Run(t.Context()))
	s.Workers = 3
	if one.Deals != 210 || !reflect.DeepEqual(one, must(s.Run(t.Context()))) {
		t.Errorf("one worker gave %+v", one)
	}
	var squares, claimed float64
	for s.Seed = range 40 {
		for _, seat := range must(s.Run(t.Context())).Seats {
			mean, standardError := seat.Gain()
			squares, claimed = squares+mean*mean, claimed+standardError*standardError
		}
	}
	if ratio := math.Sqrt(squares / claimed); ratio < 0.8 || ratio > 1.25 {
		t.Errorf("the means spread %.2f times as far as their errors say", ratio)
	}
}

func TestASimulationStopsOrIsRefused(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	s := Simulation{Rules: DefaultRules(), Bots: []Bot{RandomBot}, Deals: math.MaxInt64, Progress: func(int64) { stop() }}
	if report, err := s.Run(ctx); !errors.Is(err, context.Canceled) || report.Deals == 0 {
		t.Errorf("%d deals, %v", report.Deals, err)
	}
	for _, bad := range []Simulation{{Deals: 1}, {Rules: s.Rules}, {Rules: s.Rules, Deals: 1, Bots: []Bot{RandomBot, RandomBot}}} {
		if _, err := bad.Run(t.Context()); err == nil {
			t.Errorf("%+v ran", bad)
		}
	}
}
