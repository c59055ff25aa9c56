package advice

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

// A Cache keeps the last few answers that took long to work out, for the advisers that share it.
// It knows a way by its pointer. It is safe for concurrent use.
type Cache struct {
	// An opponent takes about 1 MB, and so may a list of differences.
	opponents   *lru.Cache[question, *counting.PokerOpponent]
	counts      *lru.Cache[question, odds.Counts]
	differences *lru.Cache[question, differences]
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	c := new(Cache)
	// Only a size below 1 is refused.
	c.opponents, _ = lru.New[question, *counting.PokerOpponent](8)
	c.counts, _ = lru.New[question, odds.Counts](32)
	c.differences, _ = lru.New[question, differences](8)
	return c
}

// A question is all that bears on a count of poker deals. A fee does not, and nor does the rate if both sides set by a way.
type question struct {
	cards   poker.Rules
	banking bool
	winPays float64
	// No player is the best play.
	way, second, player Way
}

// remember returns what a cache has for a question, or else works it out and keeps it.
func remember[Answer any](cache *lru.Cache[question, Answer], q question, work func() (Answer, error)) (Answer, error) {
	if answer, known := cache.Get(q); known {
		return answer, nil
	}
	answer, err := work()
	if err == nil {
		cache.Add(q, answer)
	}
	return answer, err
}
