package advice_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/paigow/paigow/internal/sim"
	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow/advice"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func adviser(game advice.Game, way advice.Way, options ...string) *advice.Adviser {
	byKey := map[string]string{}
	for _, option := range options {
		key, value, _ := strings.Cut(option, "=")
		byKey[key] = value
	}
	return must(advice.New(must(advice.ReadTerms(game, byKey)), way))
}

func percent(share float64) string { return fmt.Sprintf("%.3f%%", 100*share) }

func TestTheUsualPlayerOfFaceUpUsesTheDealersCards(t *testing.T) {
	a := adviser(advice.Poker, nil, "variant=face-up")
	if odds := must(a.Odds(t.Context(), advice.Player{}, advice.Work{})); percent(odds.HouseEdge) != "1.995%" ||
		odds.Player != advice.Optimal {
		t.Errorf("got %+v", odds)
	}
	if review := must(a.Review(t.Context(), advice.Work{})); percent(review.HouseEdge) != "1.995%" {
		t.Errorf("got %+v", review)
	}

	s := must(sim.Prepare(t.Context(), a.Terms(), nil, advice.Player{}, sim.Plan{Rounds: 100_000, Seats: 1, Seed: 1}, advice.Work{}))
	edge := must(s.Run(t.Context())).HouseEdge()
	if off := edge.Value - s.Exact.HouseEdge; percent(s.Exact.HouseEdge) != "1.995%" || max(off, -off) > 4*edge.StandardError {
		t.Errorf("simulated %+v, against %+v", edge, s.Exact)
	}

	// A cost against a player who ignored those cards would be as wrong.
	_, err := a.Diff(t.Context(), must(advice.Poker.Way("trump-plaza")), advice.Player{}, advice.Work{})
	if err == nil || !strings.Contains(err.Error(), "name a way for the player") {
		t.Errorf("got %v", err)
	}
}

func TestAChangeIsAgainstThePlayersThatTheHouseHas(t *testing.T) {
	old := must(advice.Tiles.Way("standard"))
	way := must(advice.Tiles.ParseWay("", []byte("extends: standard\nrules: [{pair: none, tiles: [11], play: best rear}]"), nil))
	a := adviser(advice.Tiles, way)
	edge := func(p advice.Player) float64 { return must(a.Odds(t.Context(), p, advice.Work{})).HouseEdge }

	change := must(a.Change(t.Context(), advice.Work{}))
	if change.Extends != "standard" || percent(change.OldPlayers.Before) != "2.416%" || percent(change.Expert.Before) != "1.574%" ||
		change.OldPlayers.After != edge(advice.Player{Way: old}) || change.Expert.After != edge(advice.Expert) {
		t.Errorf("got %+v, %+v", change, change.OldPlayers)
	}
	// If the players took it up too it would look like a gain.
	if before := change.OldPlayers.Before; change.OldPlayers.After >= before || edge(advice.Player{}) <= before {
		t.Errorf("from %v, it holds %v against its old players and %v against itself", before, change.OldPlayers.After,
			edge(advice.Player{}))
	}
	if change := must(adviser(advice.Tiles, old).Change(t.Context(), advice.Work{})); change != nil {
		t.Errorf("a way that extends none has the change %+v", change)
	}
}

func TestAFileShowsItsOwnGame(t *testing.T) {
	files := fstest.MapFS{}
	want := map[string]advice.Game{}
	for file, c := range map[string]struct {
		text string
		game advice.Game
	}{
		"key.yaml":        {"Game: Poker\nrules: [{play: best front}]", advice.Poker},
		"shipped.yaml":    {"extends: Foxwoods", advice.Poker},
		"pit/heir.yaml":   {"extends: ../key", advice.Poker},
		"tiles.yaml":      {"extends: canberra", advice.Tiles},
		"cards.csv":       {"Our way\nCards;Front\n", advice.Poker},
		"tiles.csv":       {"tiles,front,rear\n", advice.Tiles},
		"either.csv":      {"hand,front,rear\n", ""},
		"either.yaml":     {"rules: [{play: best front}]", ""},
		"its-own-heir.md": {"extends: its-own-heir.md", ""},
		"faulty.yaml":     {"game: [", ""},
	} {
		files[file] = &fstest.MapFile{Data: []byte(c.text)}
		want[file] = c.game
	}
	read := func(path string) ([]byte, error) { return fs.ReadFile(files, filepath.ToSlash(path)) }
	for file, game := range want {
		if got := advice.GameOfFile(file, read); got != game {
			t.Errorf("%s is for %q, want %q", file, got, game)
		}
	}
}

func TestAWayOfTheOtherGameIsRefused(t *testing.T) {
	cards := must(advice.Poker.Way(""))
	_, asHouse := advice.New(advice.Terms{}, cards)
	_, asPlayer := adviser(advice.Tiles, nil).Odds(t.Context(), advice.Player{Way: cards}, advice.Work{})
	_, asSecond := adviser(advice.Tiles, nil).Diff(t.Context(), cards, advice.Player{}, advice.Work{})
	_, asBase := advice.Tiles.ParseWay("", []byte("extends: ours"), func(string) (advice.Way, error) { return cards, nil })
	for _, err := range []error{asHouse, asPlayer, asSecond, asBase} {
		if err == nil || !strings.Contains(err.Error(), "foxwoods is for poker, not tiles") {
			t.Errorf("got %v", err)
		}
	}
}

// Another version of Go is stood in for by another level of compression.
func TestAPokerWayIsTheSameWayHoweverItWasCompressed(t *testing.T) {
	way := must(advice.Poker.ParseWay("", []byte("extends: foxwoods\nrules: [{name: Keep, hand: five aces, play: best rear}]"), nil))
	now := must(way.MarshalBinary())
	header := len(waylang.CompiledPokerPrefix) + 1
	earlier := bytes.NewBuffer(slices.Clone(now[:header]))
	packer := must(zlib.NewWriterLevel(earlier, zlib.BestCompression))
	must(io.Copy(packer, must(zlib.NewReader(bytes.NewReader(now[header:])))))
	must(0, packer.Close())
	if bytes.Equal(earlier.Bytes(), now) {
		t.Fatal("the two levels give the same bytes")
	}

	stored := must(advice.UnmarshalWay(earlier.Bytes()))
	if advice.Digest(stored) != advice.Digest(way) {
		t.Error("its digest depends on its compression")
	}
	if !bytes.Equal(must(stored.MarshalBinary()), earlier.Bytes()) {
		t.Error("rules that are stored again with it would have another digest")
	}
}

func TestADigestCoversTheNameTheSettingsAndTheRules(t *testing.T) {
	digests := map[[32]byte]string{}
	for _, text := range []string{
		"{name: a, extends: standard, rules: [{name: Nines, pair: 9, play: keep}]}",
		"{name: b, extends: standard, rules: [{name: Nines, pair: 9, play: keep}]}",
		"{name: a, extends: standard, rules: [{name: Keep, pair: 9, play: keep}]}",
		"{name: a, extends: standard, rules: [{name: Nines, pair: 9, play: split}]}",
	} {
		digest := advice.Digest(must(advice.Tiles.ParseWay("", []byte(text), nil)))
		if earlier, twice := digests[digest]; twice {
			t.Errorf("%s has the digest of %s", text, earlier)
		}
		digests[digest] = text
	}
}
