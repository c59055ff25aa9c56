// Package western is the table for Western dominoes: stakes and timers around the rules library.
package western

import (
	"errors"
	"maps"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/option"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/dominoes"
)

type game struct {
	rules      *dominoes.Rules
	usualStake paigow.Cents
	commission paigow.Commission
	bots       bool
	stakeBots  table.StakeBots

	idle, readyTime, turnTime time.Duration
}

// Resolve fills in rules from their game and what was given.
func Resolve(rules *pb.Rules) (err error) {
	if len(rules.GetGivenPayTables()) > 0 {
		return errors.New("domino tables have no side bets, so they take no pay tables")
	}
	_, rules.Options, err = read(rules.GetGame(), rules.GetGivenOptions())
	return err
}

// Load makes a game of resolved rules.
func Load(rules *pb.Rules) (table.Game, error) {
	g, _, err := read(rules.GetGame(), rules.GetOptions())
	return g, err
}

func read(name string, given map[string]string) (*game, map[string]string, error) {
	r := option.NewReader(given)
	g := &game{
		usualStake: r.Amount("stake", 0, 0),
		bots:       r.Flag("bots", true),
		stakeBots:  option.Added(r, "stake-bots", table.InPlayMoney, table.Always, table.Never),
		idle:       r.Idle(),
		readyTime:  r.Timer("ready-timeout", 30*time.Second),
		turnTime:   r.Timer("turn-timeout", 45*time.Second),
	}
	commissionKeys := []string{"commission", "commission-step", "commission-rounding"}
	money, err := paigow.ParseRules(r.Take(commissionKeys...))
	r.Fail(err)
	g.commission = money.Commission
	for _, key := range commissionKeys {
		r.Spelled[key] = money.Options()[key]
	}

	usual, err := dominoes.ParseRules(name, nil)
	if err != nil {
		return nil, nil, err
	}
	if g.rules, err = dominoes.ParseRules(name, r.Take(append(option.Keys(usual.Options()), "preset")...)); err != nil {
		return nil, nil, err
	}
	maps.Copy(r.Spelled, g.rules.Options())
	return g, r.Spelled, r.Err()
}

func (g *game) Terms() table.Terms {
	return table.Terms{
		Seats: g.rules.Seats(), MinWager: int64(g.usualStake), MaxWager: int64(g.usualStake),
		Idle: g.idle, Gather: g.readyTime, Bots: g.bots, StakeBots: g.stakeBots, Thinks: true,
	}
}

func (g *game) Warnings(playMoney bool) []string {
	if !playMoney && g.bots && g.stakeBots == table.Always && g.usualStake > 0 {
		return []string{"With stake-bots=always the house stakes the bots, and a player who outplays them or friends who throw a match take its money."}
	}
	return nil
}

// Explain has nothing to add: a deal's result is all numbers and tiles.
func (*game) Explain(*pb.Result) {}
