package sidebet

import (
	"slices"
	"strconv"
	"sync"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// The shipped bets, as [paigow.PayTable.Bet] names them.
const (
	pairFortunes = "pair-fortunes"
	bonanza      = "bonanza"
	fortune      = "fortune"
)

// A shippedBet has lines that are fixed, and whose pays a table gives.
type shippedBet struct {
	game  string
	lines []shippedLine
}

type shippedLine struct {
	name string
	// condition is worked out on first use.
	condition func() condition
	// optional means that a table need not say what it pays.
	optional bool
}

// line is a shipped line in the language of house ways. It panics on a fault, which the package's tests rule out.
func line(game, name, key, text string) shippedLine {
	return shippedLine{name: name, condition: sync.OnceValue(func() condition {
		c, err := readCondition(game, map[string]string{key: text})
		if err != nil {
			panic(err)
		}
		return c
	})}
}

// shippedBets have their lines best first. Stored rounds name them, so they never change.
var shippedBets = map[string]shippedBet{
	pairFortunes: {tilesGame, []shippedLine{
		line(tilesGame, "gee-joon-and-teen", "tiles", "GJ GJ teen teen"),
		line(tilesGame, "two-pairs", "pair", "two"),
		line(tilesGame, "gee-joon", "pair", "GJ"),
		line(tilesGame, "mixed-pair", "pair", "GJ|9|L8|L7|5"),
		line(tilesGame, "identical-pair", "pair", "any"),
	}},
	bonanza: {tilesGame, []shippedLine{
		line(tilesGame, "gee-joon-and-teen", "tiles", "GJ GJ teen teen"),
		line(tilesGame, "gee-joon-and-day", "tiles", "GJ GJ day day"),
		line(tilesGame, "teen-and-day", "tiles", "teen teen day day"),
		line(tilesGame, "six-six-seven-four", "tiles", "H6 L6 7 4"),
		line(tilesGame, "two-pairs", "pair", "two"),
		line(tilesGame, "top-pair", "pair", "GJ|teen|day"),
		line(tilesGame, "other-pair", "pair", "any"),
		line(tilesGame, "wong", "tiles", "teen|day 9"),
	}},
	fortune: {pokerGame, fortuneLines()},
}

// fortuneLines are the game's own tests, since a royal match looks at suits that the language cannot.
func fortuneLines() (lines []shippedLine) {
	for _, l := range poker.FortuneLines() {
		makes := condition{test: func(h holding) bool { return l.Makes(h.cards) }}
		lines = append(lines, shippedLine{name: l.Name, condition: func() condition { return makes }})
	}
	threePair := line(pokerGame, "three-pair", "hand", "three pairs")
	threePair.optional = true
	return append(lines, threePair)
}

// Shipped returns the shipped pay tables of a game, "tiles" or "poker", or with no game of both.
// docs/manager/side-bets.md gives their sources.
func Shipped(game string) (tables []paigow.PayTable) {
	add := func(name, bet string, pays ...int) {
		if game != "" && shippedBets[bet].game != game {
			return
		}
		table := paigow.PayTable{Name: name, Bet: bet}
		for i, toOne := range pays {
			table.PayLines = append(table.PayLines, paigow.PayLine{Name: shippedBets[bet].lines[i].name, Pays: strconv.Itoa(toOne)})
		}
		tables = append(tables, table)
	}
	add("pair-fortunes-a", pairFortunes, 300, 25, 8, 4, 3)
	add("pair-fortunes-b", pairFortunes, 299, 25, 8, 4, 3)
	add("pair-fortunes-c", pairFortunes, 250, 25, 8, 5, 2)
	add("bonanza-melbourne", bonanza, 200, 60, 30, 20, 12, 5, 2, 1)
	add("bonanza-commerce", bonanza, 200, 100, 50, 20, 10, 4, 2, 2)
	add("fortune", fortune, 8000, 2000, 1000, 400, 150, 50, 25, 5, 4, 3, 2)
	if game == "" || game == pokerGame {
		tables = append(tables, withEnvy(tables[len(tables)-1]), insurance(), aceHighBonus(), queenHighBonus())
	}
	return tables
}

func withEnvy(fortune paigow.PayTable) paigow.PayTable {
	fortune.Name += "-with-envy"
	fortune.PayLines = slices.Clone(fortune.PayLines)
	fortune.Envy = paigow.Envy{From: 5_00, Pays: map[string]paigow.Cents{
		"seven-card-straight-flush":            5000_00,
		"royal-flush-and-royal-match":          1000_00,
		"seven-card-straight-flush-with-joker": 500_00,
		"five-aces":                            250_00,
		"royal-flush":                          50_00,
		"straight-flush":                       20_00,
		"four-of-a-kind":                       5_00,
	}}
	return fortune
}

func hand(name string) map[string]string { return map[string]string{"hand": name} }

func insurance() paigow.PayTable {
	return paigow.PayTable{Name: "insurance", Game: pokerGame, PayLines: []paigow.PayLine{
		{Name: "Nine high", When: hand("nine high"), Pays: "100"},
		{Name: "Ten high", When: hand("ten high"), Pays: "25"},
		{Name: "Jack high", When: hand("jack high"), Pays: "15"},
		{Name: "Queen high", When: hand("queen high"), Pays: "7"},
		{Name: "King high", When: hand("king high"), Pays: "5"},
		{Name: "Ace high", When: hand("ace high"), Pays: "3"},
	}}
}

func aceHighBonus() paigow.PayTable {
	return paigow.PayTable{Name: "ace-high-bonus", Game: pokerGame, PayLines: []paigow.PayLine{
		{Name: "Both ace high", When: hand("ace high"), Banker: hand("ace high"), Pays: "40"},
		{Name: "Ace high with the joker", Banker: map[string]string{"hand": "ace high", "joker": "yes"}, Pays: "15"},
		{Name: "Ace high", Banker: hand("ace high"), Pays: "5"},
	}}
}

func queenHighBonus() paigow.PayTable {
	return paigow.PayTable{Name: "queen-high-bonus", Game: pokerGame, PayLines: []paigow.PayLine{
		{Name: "Queen high", Banker: hand("queen high"), Pays: "50"},
	}}
}
