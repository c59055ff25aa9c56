// Package western is the table for Western dominoes: stakes and timers around the rules library.
package western

import (
	"time"

	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/phrase"
)

type game struct {
	family.Match
	rules *dominoes.Rules
}

// Entries has a game for each that the rules library has.
func Entries() (entries []family.Entry) {
	for _, name := range dominoes.Games() {
		entry := family.Entry{Name: name, Family: "western", Shuffle: shuffler(name), Compare: compare, Tell: tell}
		entries = append(entries, family.MatchEntry(entry, "10.00", func(options map[string]string) (table.Game, option.Sheet, error) {
			return read(name, options)
		}))
	}
	return entries
}

func read(name string, given map[string]string) (*game, option.Sheet, error) {
	rules, sheet, err := dominoes.NewSheet(name)
	if err != nil {
		return nil, sheet, err
	}
	g := &game{rules: rules}
	g.AddTo(&sheet, "What each seat puts in the pot for a match.", 30*time.Second, g.describe)
	return g, sheet, sheet.Read(given)
}

func (g *game) describe() phrase.Phrase {
	var stakes phrase.Phrase
	switch {
	case g.Stake == 0:
		stakes = phrase.Of("There is no stake.")
	case g.Money.Commission.Rate == paigow.Rate{}:
		stakes = phrase.Of("Each player stakes %s on the match, and the winners share the pot.", g.Amount(g.Stake))
	default:
		stakes = phrase.Of("Each player stakes %s on the match. The winners share the pot, and pay a commission of %s on what they gain.",
			g.Amount(g.Stake), g.Money.Commission.Rate)
	}
	return phrase.Sentences(stakes, g.TimerInWords())
}

// shuffler shuffles a game's usual set.
func shuffler(name string) func(below func(n int) int) (pieces []string, dice []int) {
	usual, _, _ := dominoes.NewSheet(name) // MatchEntry reports a game that cannot be played
	return func(below func(n int) int) ([]string, []int) {
		pieces := family.Faces(usual.Set().Tiles())
		chance.Source(below).Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		return pieces, nil
	}
}

func (g *game) Terms() table.Terms { return g.TermsFor(g.rules.Seats()) }
