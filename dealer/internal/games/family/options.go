package family

import (
	"fmt"
	"time"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

// Timer declares an option that is a duration.
func Timer(key string, variable *time.Duration, usual time.Duration, description string) option.Option {
	*variable = usual
	return option.New(key, option.KindDuration, variable, func(text string) (time.Duration, error) {
		timer, err := time.ParseDuration(text)
		if err != nil || timer < time.Millisecond || timer > 24*time.Hour {
			err = fmt.Errorf("%q is not a time from 1ms to 24h, such as 30s", text)
		}
		return timer, err
	}, description)
}

// Idle declares the timer that every table has.
func Idle(variable *time.Duration) option.Option {
	return Timer("idle-timeout", variable, 5*time.Minute,
		"A player who does nothing for this long, with no match under way, loses their seat.")
}

// Alone declares the timer for a player who has a match to themselves.
func Alone(variable *time.Duration) option.Option {
	return Timer("alone-timeout", variable, 15*time.Minute,
		"How long a match is held for a player whom nobody else is waiting for, from their last move, even if they leave.")
}

// AloneInWords tells a player of that timer, if it is longer than the usual one.
func AloneInWords(alone, usual time.Duration) phrase.Phrase {
	if alone <= usual {
		return phrase.Phrase{}
	}
	return phrase.Of("While nobody else is waiting, you have %s.", InWords(alone))
}

// mostShortest keeps a move that is held well within the time that a call may take.
const mostShortest = 10 * time.Second

// ShortestRound declares the option that slows play down.
func ShortestRound(variable *time.Duration) option.Option {
	return option.New("shortest-round", option.KindDuration, variable, func(text string) (time.Duration, error) {
		shortest, err := time.ParseDuration(text)
		if err != nil || shortest < 0 || shortest > mostShortest {
			err = fmt.Errorf("%q is not a time from 0s to %s, such as 2.5s", text, mostShortest)
		}
		return shortest, err
	}, "The least time that a round lasts. A move that comes sooner after the round before waits.")
}

// ShortestInWords tells a player of that option, if it is set.
func ShortestInWords(shortest time.Duration) phrase.Phrase {
	if shortest == 0 {
		return phrase.Phrase{}
	}
	return phrase.Of("A round lasts at least %s.", InWords(shortest))
}

// AllowPlayerEdgeKey names the option by which an operator accepts rules that lose the house money.
const AllowPlayerEdgeKey = "allow-player-edge"

// AllowPlayerEdge declares that option, which every table has. It bears on no round.
func AllowPlayerEdge() option.Option {
	return option.Flag(AllowPlayerEdgeKey, new(bool),
		"With a currency, rules under which players have the edge are refused unless this is true.")
}

// InWords is a timer as a player is told it.
func InWords(timer time.Duration) phrase.Phrase {
	switch {
	case timer%time.Hour == 0:
		return phrase.Count(timer.Hours(), "%g hour", "%g hours")
	case timer%time.Minute == 0:
		return phrase.Count(timer.Minutes(), "%g minute", "%g minutes")
	default:
		return phrase.Count(timer.Seconds(), "%g second", "%g seconds")
	}
}
