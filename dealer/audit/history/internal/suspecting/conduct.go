package suspecting

import (
	"fmt"
	"math"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
)

// leastRows is the fewest from which a player's conduct could make them a suspect.
const leastRows = 10

// Conduct is what one player was dealt at one game, how they set it and what they won.
type conduct struct {
	// These are the last round counted for each test. A player with two seats is counted at the first.
	dealtIn, choseIn, betIn int64

	holdings int
	// grades adds up those of the holdings, and luck what they were worth above the mean, in cents.
	grades, luck float64

	// choices are by their departures from habit.
	choices [game.MaxDepartures + 1]choices

	bets int
	// excess is what was won beyond the best play's mean.
	excess float64
	// squares adds up the square of what was bet in each round, and inRound is what has been bet in the last.
	squares, inRound float64
}

// conductTests have each player's conduct, by deck and by player.
type conductTests struct {
	byDeck  map[*game.Deck][]*conduct
	players int
	count   int
}

func newConductTests(players int) *conductTests {
	return &conductTests{byDeck: map[*game.Deck][]*conduct{}, players: players}
}

func (t *conductTests) observe(s *checking.Sighting) {
	deck := s.Table.Deck()
	players := t.byDeck[deck]
	if players == nil {
		players = make([]*conduct, t.players)
		t.byDeck[deck] = players
	}
	if players[s.Row.Player] == nil {
		players[s.Row.Player] = &conduct{}
		t.count++
	}
	players[s.Row.Player].observe(s, deck.Grades())
}

func (c *conduct) observe(s *checking.Sighting, grades *game.Grades) {
	wager := float64(s.Row.Action)
	if c.dealtIn != s.Serial {
		c.dealtIn = s.Serial
		grade := float64(grades.OfClass[s.Player.Class])
		c.holdings++
		c.grades += grade
		c.luck += wager * (grade - grades.Mean) / game.GradesToWager
	}
	if s.Row.Kind != record.MainBet {
		return
	}
	if c.choseIn != s.Serial {
		c.choseIn = s.Serial
		h := s.Table.Hindsight(s.Player, s.Banker, uint64(s.Round))
		c.choices[h.Departures].add(h, wager)
	}
	if s.Row.Banker != paigow.House {
		return
	}
	if c.betIn != s.Serial {
		c.betIn = s.Serial
		c.inRound = 0
	}
	c.bets++
	c.excess += float64(s.Row.Net) - wager*s.Table.Theory().Best
	c.squares += wager * (wager + 2*c.inRound)
	c.inRound += wager
}

func (t *conductTests) suspects(checked *checking.Result) (suspects []Suspect) {
	for deck, players := range t.byDeck {
		for number, c := range players {
			if c == nil || !checked.ShowsPlayer(uint32(number)) {
				continue
			}
			for _, result := range []testResult{c.testHoldings(deck), c.testChoices(), c.testWinnings()} {
				if p, suspicious := adjust(result.chance, t.count); suspicious {
					name := checked.PlayerNames[number]
					message := "Player " + name + " " + result.words()
					cents := whole(max(result.cents, 0))
					suspects = append(suspects, Suspect{Kind: result.kind, Message: message, PValue: p, Cents: cents, Player: name})
				}
			}
		}
	}
	return suspects
}

// A testResult is what one test found. Its words are made only for a suspect.
type testResult struct {
	kind          string
	chance, cents float64
	words         func() string
}

// unremarkable is the result for a player who did no better than the mean.
var unremarkable = testResult{chance: 1}

func (c *conduct) testHoldings(deck *game.Deck) testResult {
	grades := deck.Grades()
	if c.grades <= grades.Mean*float64(c.holdings) {
		return unremarkable
	}
	return testResult{Holdings, grades.Tail(c.holdings, c.grades), c.luck, func() string {
		return fmt.Sprintf("was dealt better %ss than chance allows: over %s holdings, worth %.1f%% of a wager more than the mean.",
			deck.Piece, words.Grouped(c.holdings), 100*(c.grades/float64(c.holdings)-grades.Mean)/game.GradesToWager)
	}}
}

func (c *conduct) testChoices() testResult {
	var evidence, expected, saved float64
	var bettered int
	for _, some := range c.choices {
		evidence += some.evidence()
		bettered += some.bettered
		expected += some.expected
		saved += some.saved
	}
	// By Markov's inequality, an honest player's likelihood reaches x no more than once in x.
	return testResult{Foreknowledge, math.Exp(-evidence), saved, func() string {
		return fmt.Sprintf("set hands as if they could see the banker's. Another setting would have done better in %s rounds, "+
			"where the same choices made blind give %s.", words.Grouped(bettered), words.Grouped(whole(expected)))
	}}
}

func (c *conduct) testWinnings() testResult {
	if c.excess <= 0 {
		return unremarkable
	}
	// This is Hoeffding's bound, since no bet can win or lose more than its wager.
	return testResult{Winnings, math.Exp(-c.excess * c.excess / (2 * c.squares)), c.excess, func() string {
		return fmt.Sprintf("won %s more on %s bets than the best play would be expected to.",
			money.Format(whole(c.excess), ""), words.Grouped(c.bets))
	}}
}
