package advice

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// A Way is a house way of either game: a [*houseway.Way] or a [*poker.Way].
type Way interface {
	Name() string
	Description() string
	Rules() []houseway.Rule
	Warnings() []string
	WriteCSV(io.Writer) error
	MarshalBinary() ([]byte, error)
}

// A Resolver finds the way that a file extends.
type Resolver func(name string) (Way, error)

// GameOf is a way's game.
func GameOf(way Way) Game {
	if _, ofCards := way.(*poker.Way); ofCards {
		return Poker
	}
	return Tiles
}

func (g Game) check(way Way) error {
	switch way.(type) {
	case *houseway.Way, *poker.Way:
	default:
		return fmt.Errorf("a way is a *houseway.Way or a *poker.Way, not a %T", way)
	}
	if GameOf(way) != g {
		return fmt.Errorf("the way %s is for %s, not %s", way.Name(), GameOf(way), g)
	}
	return nil
}

// WayNames lists the game's shipped ways, the default first.
func (g Game) WayNames() []string { return g.kit().wayNames() }

// Way finds a shipped way. With no name it is the default.
func (g Game) Way(name string) (Way, error) {
	if name == "" {
		name = g.WayNames()[0]
	}
	return g.kit().shippedWay(name)
}

// ParseWay compiles a way from YAML rules or a CSV table. File names the way in errors, and names
// the way itself if it has no name of its own. With no resolver, it can extend only a shipped way.
func (g Game) ParseWay(file string, data []byte, resolve Resolver) (Way, error) {
	if resolve == nil {
		resolve = g.Way
	}
	return g.kit().parseWay(file, data, func(name string) (Way, error) {
		way, err := resolve(name)
		if err != nil {
			return nil, err
		}
		return way, g.check(way)
	})
}

// LoadWay compiles the way in a file, fetched with read (os.ReadFile will do).
// The way may extend a shipped way, or another file named relative to its own.
func (g Game) LoadWay(path string, read func(path string) ([]byte, error)) (Way, error) {
	parse := func(file string, data []byte, resolve func(string) (Way, error)) (Way, error) {
		return g.ParseWay(file, data, resolve)
	}
	return waylang.Loader[Way]{Read: read, Named: g.Way, Parse: parse}.Load(path)
}

// GameOfStored is the game of a way that was written with MarshalBinary.
func GameOfStored(stored []byte) Game {
	if bytes.HasPrefix(stored, []byte(waylang.CompiledPokerPrefix)) {
		return Poker
	}
	return Tiles
}

// UnmarshalWay reads what a way of either game wrote with MarshalBinary.
func UnmarshalWay(stored []byte) (Way, error) {
	if GameOfStored(stored) == Poker {
		way := new(poker.Way)
		return asWay(way, way.UnmarshalBinary(stored))
	}
	way := new(houseway.Way)
	return asWay(way, way.UnmarshalBinary(stored))
}

// asWay keeps a nil pointer out of the interface.
func asWay[W Way](way W, err error) (Way, error) {
	if err != nil {
		return nil, err
	}
	return way, nil
}

// GameOfName is the game that ships a way of this name, or "".
func GameOfName(name string) Game {
	for _, game := range Games() {
		if slices.Contains(game.WayNames(), strings.ToLower(name)) {
			return game
		}
	}
	return ""
}

// GameOfSource is the game that a way's file is for, or "" if it does not show. That is told by its key game,
// the header of its table, or else what gameOfExtended says of the way that it extends.
func GameOfSource(data []byte, gameOfExtended func(name string) Game) Game {
	if GameOfStored(data) == Poker {
		return Poker
	}
	clues := waylang.ReadClues(data)
	for _, game := range Games() {
		if clues.Game == string(game) || clues.Pieces == game.Pieces() {
			return game
		}
	}
	if clues.Extends == "" {
		return ""
	}
	return gameOfExtended(clues.Extends)
}

// GameOfFile is [GameOfSource] for a file that may extend others, as [Game.LoadWay] reads them.
func GameOfFile(path string, read func(path string) ([]byte, error)) Game {
	named := func(name string) (Game, error) {
		if game := GameOfName(name); game != "" {
			return game, nil
		}
		return "", fs.ErrNotExist
	}
	parse := func(_ string, data []byte, resolve func(string) (Game, error)) (Game, error) {
		return GameOfSource(data, func(name string) Game {
			game, _ := resolve(name)
			return game
		}), nil
	}
	// Any fault is met again when the way is loaded.
	game, _ := waylang.Loader[Game]{Read: read, Named: named, Parse: parse}.Load(path)
	return game
}

// Digest is the same for two ways exactly when they have one name, and set every holding alike by rules of the same names.
// Compare ways by it, and not by their stored bytes, which another version of Go may compress otherwise.
func Digest(way Way) [sha256.Size]byte {
	kit := GameOf(way).kit()
	content := append([]byte(way.Name()+"\n"), kit.settings(way)...)
	rules := way.Rules()
	numbers := map[string]uint64{}
	for class := range kit.classes() {
		name := rules[kit.ruleIndex(way, class)].Name
		if _, known := numbers[name]; !known {
			numbers[name] = uint64(len(numbers) + 1)
			content = append(content, "\x00"+name+"\n"...)
		}
		content = binary.AppendUvarint(content, numbers[name])
	}
	return sha256.Sum256(content)
}
