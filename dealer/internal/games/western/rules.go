// Package western is the table for Western dominoes: stakes and timers around the rules library.
package western

import (
	"errors"
	"fmt"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/option"
)

type game struct {
	family.Match
	rules *dominoes.Rules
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
	rules.Options = sheet.Options.Values()
	return err
}

func read(name string, given map[string]string) (*game, option.Sheet, error) {
	rules, sheet, err := dominoes.NewSheet(name)
	if err != nil {
		return nil, sheet, err
	}
	g := &game{rules: rules}
	g.AddTo(&sheet, "What each seat puts in the pot for a match.", 30*time.Second)
	err = sheet.Read(given)
	ofGame := sheet.Describe
	sheet.Describe = func() []string { return append(ofGame(), g.describe()) }
	return g, sheet, err
}

func (g *game) describe() string {
	timer := g.TimerInWords()
	switch {
	case g.Stake == 0:
		return "There is no stake. " + timer
	case g.Money.Commission.Rate == paigow.Rate{}:
		return fmt.Sprintf("Each player stakes %s on the match, and the winners share the pot. %s", g.Amount(g.Stake), timer)
	}
	return fmt.Sprintf("Each player stakes %s on the match. The winners share the pot, and pay a commission of %s on what they gain. %s",
		g.Amount(g.Stake), g.Money.Commission.Rate, timer)
}

func (g *game) shuffle(below func(n int) int) (pieces []string, dice []int) {
	pieces = faces(g.rules.Set().Tiles())
	chance.Source(below).Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	return pieces, nil
}

func (g *game) Terms() table.Terms { return g.TermsFor(g.rules.Seats()) }
