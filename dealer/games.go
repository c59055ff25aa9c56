package dealer

import (
	"iter"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/paigow/phrase"
)

// Games lists the games that a table can play, with their rules and options. The default is first.
func Games() []*pb.Game { return games.Describe(phrase.English) }

// Shuffles yields a game's pieces as one shuffle leaves them, and its dice if it has any, without end.
// Each comes as a round's does: from a fresh server seed, by the fair shuffle.
func Shuffles(game string) (iter.Seq2[[]string, []int], error) {
	entry, err := games.Named(game)
	if err != nil {
		return nil, err
	}
	return func(yield func([]string, []int) bool) {
		for round := int64(1); yield(entry.Shuffle(fair.NewSeed().Stream(game, round, []string{fair.Field(1, "")}).Below)); round++ {
			continue
		}
	}, nil
}
