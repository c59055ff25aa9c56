package advice

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/internal/risk"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
)

// A seating is a table with its players. What it makes from one of them in a round is exact, and in cents.
type seating struct {
	table   Table
	players Players
	// adviser has the terms at the largest wager, which is the one that an expert's play is worked out for.
	adviser *Adviser
}

func (c *Cache) seat(t Table, p Players) (s seating, err error) {
	if t.Terms.Banking {
		return s, errors.New("a result in money is for players who bet against the house, not for one who banks")
	}
	s.table = t
	if s.players, err = p.at(t); err != nil {
		return s, t.fault(err)
	}
	t.Terms.Wager = slices.Max(s.players.Wagers)
	if s.adviser, err = c.Adviser(t.Terms, t.Way); err != nil {
		return s, t.fault(err)
	}
	if p.Skill == (Player{}) {
		p.Skill = s.adviser.OldPlayer()
	}
	if s.players.Skill, err = s.adviser.Player(p.Skill); err != nil {
		return s, t.fault(err)
	}
	if s.players.SideWager == 0 {
		s.table.PayTables = nil
	}
	return s, nil
}

// A seatingKey is the same for two seatings whose rounds are alike.
type seatingKey struct {
	terms  Terms
	way    Way
	skill  Player
	stakes string
}

func (s seating) key() seatingKey {
	stakes := fmt.Sprintf("%d %d %d %#v", s.players.Seats, s.players.Wagers, s.players.SideWager, s.table.PayTables)
	return seatingKey{s.adviser.terms, s.adviser.way, s.players.Skill, stakes}
}

// mainBet gives the mean and the variance of what the house wins on it.
func (s seating) mainBet(counts odds.Counts) (mean, variance float64) {
	charges := s.adviser.terms.charges()
	share := 1 / float64(len(s.players.Wagers))
	meanSquare := 0.0
	for _, charges.Wager = range s.players.Wagers {
		won := float64(charges.Wager) * charges.HouseEdge(counts)
		deviation := float64(charges.Wager) * charges.StandardDeviation(counts)
		mean += share * won
		meanSquare += share * (won*won + deviation*deviation)
	}
	return mean, meanSquare - mean*mean
}

// A moneyStudy keeps what is slow to work out, for the tables of one question to share.
type moneyStudy struct {
	bets  map[string]pricedBet
	games map[gameKey]risk.Game
}

type pricedBet struct {
	SideBet
	dealt risk.SideBet
}

type gameKey struct {
	terms Terms
	way   Way
	skill Player
}

func newMoneyStudy() *moneyStudy {
	return &moneyStudy{bets: map[string]pricedBet{}, games: map[gameKey]risk.Game{}}
}

// sideBets gives a seating's side bets as its table pays them.
func (m *moneyStudy) sideBets(ctx context.Context, s seating, work Work) (bets []risk.SideBet, _ error) {
	for _, payTable := range s.table.PayTables {
		// Pricing one can take seconds, so whoever paces the work is given a turn between them.
		if work.Progress != nil {
			work.Progress(0)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		priced, err := m.price(payTable)
		if err != nil {
			return nil, s.table.fault(err)
		}
		if game := s.adviser.terms.Game; Game(priced.Bet.Game()) != game {
			return nil, s.table.fault(fmt.Errorf("%s is a bet on %s, not on %s", payTable.Name, priced.Bet.Game(), game))
		}
		bet := priced.dealt
		bet.Wager = s.players.SideWager
		for _, line := range priced.Lines {
			paid := risk.Line{Name: line.Name, Chance: line.Chance, Win: line.Pays.On(bet.Wager).Truncate(s.table.Terms.Money.Unit())}
			if bet.Bet.EarnsEnvy(bet.Wager) {
				paid.Envy = line.Envy
			}
			bet.Lines = append(bet.Lines, paid)
		}
		bets = append(bets, bet)
	}
	return bets, nil
}

func (m *moneyStudy) price(payTable paigow.PayTable) (pricedBet, error) {
	key := fmt.Sprintf("%#v", payTable)
	if known, ok := m.bets[key]; ok {
		return known, nil
	}
	price, err := Price(payTable, SideBetTerms{})
	if err != nil {
		return pricedBet{}, err
	}
	if price.Bet.IsProgressive() {
		return pricedBet{}, fmt.Errorf("%s is a progressive, whose worth depends on how the house feeds its meter", payTable.Name)
	}
	m.bets[key] = pricedBet{price, risk.SideBet{Bet: price.Bet, Examples: sync.OnceValue(price.Bet.Examples)}}
	return m.bets[key], nil
}

// sideBetMean is what the house wins on one seat's side bet, less the envy that the other seats bring it.
func sideBetMean(bet risk.SideBet, seats int) float64 {
	mean := float64(bet.Wager)
	for _, line := range bet.Lines {
		mean -= line.Chance * float64(bet.Wager+line.Win+line.Envy*paigow.Cents(seats-1))
	}
	return mean
}

// A measure is a seating, counted and dealt.
type measure struct {
	// mean is what the house wins from one seat in a round, and mainMean is the part of that from the main bet.
	mean, mainMean float64
	sideBets       []risk.SideBet
	sample         risk.Sample
}

// A dealing says how a seating's rounds are dealt.
type dealing struct {
	rounds  int64
	seed    uint64
	oneSeat bool
}

func (m *moneyStudy) measure(ctx context.Context, s seating, d dealing, work Work) (found measure, err error) {
	if found.sideBets, err = m.sideBets(ctx, s, work); err != nil {
		return found, err
	}
	counted := 0.0
	needsReply := s.players.Skill.Optimal && s.adviser.terms.Game == Poker && !s.adviser.terms.dealerShows()
	if needsReply || s.adviser.OddsEffort(s.players.Skill) != Quick {
		counted = 0.8
	}
	// An expert's way comes first, since finding it counts the odds too.
	game, err := m.game(ctx, s, part(work, 0, counted))
	if err != nil {
		return found, err
	}
	exact, err := s.adviser.Odds(ctx, s.players.Skill, part(work, 0, counted))
	if err != nil {
		return found, err
	}
	found.mainMean, _ = s.mainBet(exact.Counts)
	found.mean = found.mainMean
	for _, bet := range found.sideBets {
		found.mean += sideBetMean(bet, s.players.Seats)
	}
	table := risk.Table{
		Game: game, Rules: s.table.Terms.Money, Seats: s.players.Seats, Wagers: s.players.Wagers,
		SideBets: found.sideBets, OneSeat: d.oneSeat,
	}
	found.sample, err = table.Deal(ctx, d.rounds, d.seed, counting.Work(part(work, counted, 1)))
	return found, err
}

func (m *moneyStudy) game(ctx context.Context, s seating, work Work) (risk.Game, error) {
	key := gameKey{s.adviser.terms, s.adviser.way, s.players.Skill}
	if game, known := m.games[key]; known {
		return game, nil
	}
	game, err := s.adviser.counter.toDeal(ctx, s.players.Skill, work)
	if err == nil {
		m.games[key] = game
	}
	return game, err
}
