// Package western is the table for Western dominoes: stakes and timers around the rules library.
package western

import (
	"errors"
	"fmt"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/chance"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/option"
)

type game struct {
	rules      *dominoes.Rules
	usualStake paigow.Cents
	commission paigow.Commission
	bots       bool
	stakeBots  table.StakeBots

	idle, readyTime, turnTime time.Duration
}

// Entries has a game for each that the rules library has.
func Entries() (entries []family.Entry) {
	for _, name := range dominoes.Games() {
		usual, sheet, err := read(name, nil)
		if err != nil {
			panic(err) // only if a game cannot be played by its own defaults
		}
		entries = append(entries, family.Entry{
			Name: name, Family: "western", Sheet: sheet, Showcase: showcase, Resolve: resolve, Shuffle: usual.shuffle, Compare: compare, Tell: tell,
			Load: func(rules *pb.Rules) (table.Game, option.Sheet, error) { return read(name, rules.GetOptions()) },
		})
	}
	return entries
}

func showcase(playMoney bool) map[string]string {
	if playMoney {
		return map[string]string{"stake": "10.00"}
	}
	return nil
}

func resolve(rules *pb.Rules, _ family.Ways) error {
	if len(rules.GetGivenPayTables()) > 0 {
		return errors.New("domino tables have no side bets, so they take no pay tables")
	}
	_, sheet, err := read(rules.GetGame(), rules.GetGivenOptions())
	rules.Options = sheet.Options.Spell()
	return err
}

func read(name string, given map[string]string) (*game, option.Sheet, error) {
	rules, sheet, err := dominoes.NewSheet(name)
	if err != nil {
		return nil, sheet, err
	}
	g, money := &game{rules: rules, bots: true, stakeBots: table.InPlayMoney}, paigow.DefaultRules()
	sheet.Options = append(sheet.Options,
		paigow.AmountOption("stake", &g.usualStake, 0, "What each seat puts in the pot for a match."),
		option.Flag("bots", &g.bots, "Players may fill the free seats with bots."),
		option.Choice("stake-bots", &g.stakeBots, []table.StakeBots{table.InPlayMoney, table.Always, table.Never},
			"When the house stakes the bots. Where it does not, a match with bots is for no stake.").AsAdded(),
		family.Timer("ready-timeout", &g.readyTime, 30*time.Second, "How long a player has to get ready for a deal."),
		family.Timer("turn-timeout", &g.turnTime, 45*time.Second, "How long a player has to move."),
		family.Idle(&g.idle))
	sheet.Options = append(sheet.Options, money.MoneySheet().Options[:3]...) // the commission, its step and its rounding
	err = sheet.Read(given)
	g.commission = money.Commission
	ofGame := sheet.Describe
	sheet.Describe = func() []string { return append(ofGame(), g.describe()) }
	return g, sheet, err
}

func (g *game) describe() string {
	timer := fmt.Sprintf("If you take more than %s over a move, the dealer plays that turn for you.", family.InWords(g.turnTime))
	switch {
	case g.usualStake == 0:
		return "There is no stake. " + timer
	case g.commission.Rate == paigow.Rate{}:
		return fmt.Sprintf("Each player stakes %s on the match, and the winners share the pot. %s", g.usualStake, timer)
	}
	return fmt.Sprintf("Each player stakes %s on the match. The winners share the pot, and pay a commission of %s on what they gain. %s",
		g.usualStake, g.commission.Rate, timer)
}

func (g *game) shuffle(below func(n int) int) (pieces []string, dice []int) {
	pieces = faces(g.rules.Set().Tiles())
	chance.Source(below).Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	return pieces, nil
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
