package dominoes

import (
	"fmt"
	"math/rand/v2"
)

// A Bot chooses moves from one seat's view alone.
type Bot interface {
	// Name tells bots apart in a simulation's report.
	Name() string
	// Move returns one of view.Legal, or the zero Move if there are none. It
	// may be called from several goroutines, each with its own source.
	Move(rules *Rules, view View, random *rand.Rand) Move
}

// The shipped bots. Given the same view and source, they make the same move.
var (
	// DefaultBot plays well, on a fixed budget of work for each move.
	DefaultBot Bot = defaultBot{}
	// RandomBot picks uniformly among the legal moves.
	RandomBot Bot = randomBot{}
)

// BotNamed finds a shipped bot: default or random.
func BotNamed(name string) (Bot, error) {
	for _, bot := range []Bot{DefaultBot, RandomBot} {
		if bot.Name() == name {
			return bot, nil
		}
	}
	return nil, fmt.Errorf("there is no bot %q: choose default or random", name)
}

type randomBot struct{}

func (randomBot) Name() string { return "random" }

func (randomBot) Move(_ *Rules, view View, random *rand.Rand) Move {
	if len(view.Legal) == 0 {
		return Move{}
	}
	return view.Legal[random.IntN(len(view.Legal))]
}

type defaultBot struct{}

func (defaultBot) Name() string { return "default" }

func (defaultBot) Move(rules *Rules, view View, random *rand.Rand) Move {
	if len(view.Legal) < 2 {
		return RandomBot.Move(rules, view, random)
	}
	return rules.referee.choose(rules, view, random)
}
