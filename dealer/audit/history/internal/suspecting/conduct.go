package suspecting

import (
	"fmt"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/paigow"
)

// leastRows is the fewest from which a player's conduct could make them a suspect.
const leastRows = 10

// Conduct is what one player was dealt at one game, how they bet, how they set it and what they won.
type conduct struct {
	holdings int
	// grades adds up those of the holdings.
	grades float64
	wagers wagers
	// winnings has those in each currency.
	winnings []winnings

	// choices are by their departures from habit.
	choices [game.MaxDepartures + 1]choices
}

// isFirstHolding is true of one bet of each player in a round. A player with two seats is counted at the first.
func isFirstHolding(s *checking.Sighting) bool { return s.IsFirstSeat && s.SideBet == nil }

func isFirstMainBet(s *checking.Sighting) bool { return s.IsFirstSeat && s.Row.Kind == record.MainBet }

func isAgainstHouse(s *checking.Sighting) bool {
	return s.Row.Kind == record.MainBet && s.Row.Banker == paigow.House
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

func (t *conductTests) of(s *checking.Sighting) *conduct {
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
	return players[s.Row.Player]
}

func (c *conduct) observeLuck(s *checking.Sighting) {
	if isFirstHolding(s) {
		c.holdings++
		c.grades += float64(s.Grade)
	}
	if isFirstMainBet(s) {
		c.wagers.add(s)
	}
	if isAgainstHouse(s) {
		c.winningsIn(s.Row.Currency).add(s)
	}
}

// forgetLuck undoes every call of observeLuck for a player.
func (t *conductTests) forgetLuck(player uint32) {
	for _, players := range t.byDeck {
		if c := players[player]; c != nil {
			*c = conduct{choices: c.choices}
		}
	}
}

func (c *conduct) observeChoice(s *checking.Sighting) {
	if isFirstMainBet(s) {
		h := s.Table.Hindsight(s.Player, s.Banker, uint64(s.Round))
		c.choices[h.Departures].add(h)
	}
}

// suspects follows each player whose conduct chance does not explain.
func (t *conductTests) suspects(checked *checking.Result) (followers []*follower) {
	for deck, players := range t.byDeck {
		spread := spreadOf(deck.Grades())
		for number, c := range players {
			if c == nil || !checked.ShowsPlayer(uint32(number)) {
				continue
			}
			consider := func(kind string, chance, share float64, begin func(*follower)) {
				if p, suspicious := adjust(chance, t.count, share); suspicious {
					f := newFollower(checked, kind, uint32(number), deck, p)
					begin(f)
					followers = append(followers, f)
				}
			}
			consider(Holdings, c.chanceOfHoldings(deck.Grades()), usualShare, (*follower).followHoldings)
			consider(Foreknowledge, c.chanceOfChoices(), usualShare, func(f *follower) { f.followChoices(c) })
			chance, whose := c.wagers.test(spread)
			consider(Wagers, chance, wagersShare, func(f *follower) { f.followWagers(whose) })
			for _, w := range c.winnings {
				consider(Winnings, w.chance(), usualShare/float64(len(c.winnings)), func(f *follower) { f.followWinnings(w) })
			}
		}
	}
	return followers
}

func (c *conduct) chanceOfHoldings(grades *game.Grades) float64 {
	if c.grades <= grades.Mean*float64(c.holdings) {
		return 1
	}
	return grades.Tail(c.holdings, c.grades)
}

// followHoldings finds the best that a player was dealt.
func (f *follower) followHoldings() {
	grades := f.deck.Grades()
	var rounds, good int
	f.see = func(s *checking.Sighting) {
		if !isFirstHolding(s) {
			return
		}
		row, table, grade := s.Row, s.Table, s.Grade
		rounds++
		good += stats.OneIf(grades.IsGood(grade))
		f.addCents(s, float64(row.Action)*grades.Gain(grade))
		f.addBet(s, grades.Gain(grade), func() string {
			return fmt.Sprintf("They held %s, %s. Watch how those %ss reached them.",
				table.Show(row.Hands).Faces(), standing(grades, grade), f.deck.Piece)
		})
	}
	f.words = func() string {
		return fmt.Sprintf("was dealt better %ss than chance allows: a better holding than average in %s.",
			f.deck.Piece, againstChance(good, rounds, grades.GoodShare()))
	}
}
