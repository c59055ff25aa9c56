package advice

import (
	"context"
	"errors"
	"slices"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/internal/risk"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

// A cardCounter keeps its counts in a cache, since each takes seconds.
type cardCounter struct {
	terms Terms
	way   *poker.Way
	cache *Cache
}

func (cards) counter(terms Terms, way Way, cache *Cache) counter {
	return cardCounter{terms, way.(*poker.Way), cache}
}

func (c cardCounter) question(second Way, p Player) question {
	q := question{cards: c.terms.Cards, banking: c.terms.Banking, way: c.way, second: second, player: p.Way}
	if p.Optimal || second != nil {
		q.winPays = c.terms.charges().WinPays()
	}
	return q
}

func (c cardCounter) house() (*counting.PokerOpponent, error) {
	return remember(c.cache.opponents, c.question(nil, Expert), func() (*counting.PokerOpponent, error) {
		return counting.AgainstPoker(c.way, c.terms.Cards, c.terms.charges())
	})
}

// known is a count that takes no work: one that was made before, or the best play against a shipped way on the usual terms.
func (c cardCounter) known(p Player) (odds.Counts, bool) {
	if counts, known := c.cache.counts.Get(c.question(nil, p)); known || !p.Optimal {
		return counts, known
	}
	var usual counting.Game
	if c.terms.Cards.Variant == poker.Standard {
		usual.Rules = paigow.DefaultRules()
	}
	if c.terms.Cards.WheelLowest || c.terms.charges().WinPays() != usual.WinPays() {
		return odds.Counts{}, false
	}
	return counting.KnownBestPlay(c.way, c.terms.Cards.Variant, c.terms.Banking)
}

func (c cardCounter) effort(second Way, p Player) Effort {
	_, counted := c.known(p)
	switch {
	case second == nil && counted, c.cache.differences.Contains(c.question(second, p)):
		return Quick
	case second == nil && !p.Optimal:
		return Slow
	}
	return Large
}

func (c cardCounter) values(view View) ([]Value, error) {
	holding, err := poker.ParseHolding(view.Holding)
	if err != nil {
		return nil, err
	}
	seen, err := poker.ParseCards(view.Seen)
	if err != nil {
		return nil, err
	}
	shown, err := poker.ParseCards(view.BankerShows)
	if err != nil {
		return nil, err
	}
	house, err := c.house()
	if err != nil {
		return nil, err
	}
	options, err := house.Options(holding, seen, shown)
	if err != nil {
		return nil, err
	}
	worthPlaying := c.terms.Cards.WorthPlaying(holding)
	byWay, rule := c.way.Set(holding, c.terms.Cards)
	values := make([]Value, len(options))
	for i, option := range options {
		values[i] = Value{Setting: cardSetting(option.Setting), Counts: option.Counts,
			minor: !slices.Contains(worthPlaying, option.Setting)}
		if option.Setting == byWay {
			values[i].Rule = rule
		}
	}
	return values, nil
}

func (c cardCounter) count(ctx context.Context, p Player, work Work) (odds.Counts, error) {
	if counts, known := c.known(p); known {
		return counts, nil
	}
	house, err := c.house()
	if err != nil {
		return odds.Counts{}, err
	}
	return remember(c.cache.counts, c.question(nil, p), func() (odds.Counts, error) {
		if p.Optimal {
			return house.Optimal(ctx, counting.Work(work))
		}
		return house.Exact(ctx, p.Way.(*poker.Way), counting.Work(work))
	})
}

func (c cardCounter) bestReply(ctx context.Context, work Work) (Way, error) {
	return asWay(c.strategy(ctx, Expert, work))
}

// strategy is the way that a player sets by.
func (c cardCounter) strategy(ctx context.Context, p Player, work Work) (*poker.Way, error) {
	if !p.Optimal {
		return p.Way.(*poker.Way), nil
	}
	if c.terms.dealerShows() {
		return nil, errors.New("in face-up the best play depends on the dealer's cards, so it is not a way: " +
			"ask for the odds, or for the values of a holding with the cards that the banker shows")
	}
	house, err := c.house()
	if err != nil {
		return nil, err
	}
	reply, counts, err := house.BestReply(ctx, counting.Work(work))
	if err == nil {
		c.cache.counts.Add(c.question(nil, Expert), counts)
	}
	return reply, err
}

func (c cardCounter) toDeal(ctx context.Context, p Player, work Work) (risk.Game, error) {
	if p.Optimal && c.terms.dealerShows() {
		return risk.Poker(c.terms.Cards, c.way, nil), nil
	}
	player, err := c.strategy(ctx, p, work)
	return risk.Poker(c.terms.Cards, c.way, player), err
}

func (c cardCounter) differ(ctx context.Context, second Way, p Player, work Work) (differences, error) {
	return remember(c.cache.differences, c.question(second, p), func() (found differences, _ error) {
		replying := 0.0
		if p.Optimal {
			replying = 0.8
		}
		player, err := c.strategy(ctx, p, part(work, 0, replying))
		if err != nil {
			return found, err
		}
		house, err := c.house()
		if err != nil {
			return found, err
		}
		classes, counts, err := house.Diff(ctx, second.(*poker.Way), player, counting.Work(part(work, replying, 1)))
		if err != nil {
			return found, err
		}
		c.cache.counts.Add(c.question(nil, p), counts[0])
		found = differences{classes: make([]classCost, len(classes)), first: counts[0], second: counts[1]}
		for i, d := range classes {
			found.classes[i] = classCost{int(d.Class), d.Frequency, d.Cost}
		}
		return found, nil
	})
}

func (c cardCounter) yardstick(ctx context.Context, work Work) (yardstick, error) {
	if c.terms.dealerShows() {
		// There is only the one count, and it takes the time of a best reply.
		_, err := c.count(ctx, Expert, work)
		const words = "In Face Up the best play depends on the dealer's cards, so there is no way to measure the rules against."
		return yardstick{words: words}, err
	}
	reply, err := c.bestReply(ctx, work)
	const words = "A rule's cost is the edge that it gives up to a player who sets the house way, beside an expert's settings."
	return yardstick{way: reply, player: Player{Way: c.way}, words: words}, err
}

func (c cardCounter) propose(ctx context.Context, want counting.Improvement) (float64, []counting.Proposal, error) {
	house, err := c.house()
	if err != nil {
		return 0, nil, err
	}
	return house.Improve(ctx, want)
}
