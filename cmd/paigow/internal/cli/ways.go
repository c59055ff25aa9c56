package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow/advice"
)

// ChooseGame checks --game. Without that flag, the game is that of the first of these ways that shows one.
func (f *GameFlags) ChooseGame(cmd *cobra.Command, ways ...string) error {
	if cmd.Flags().Changed("game") {
		return f.CheckGame()
	}
	for _, name := range ways {
		if game := f.GameOfWay(cmd, name); game != "" {
			f.Game = string(game)
			break
		}
	}
	return nil
}

// GameOfWay is the game of a shipped way, or the one that a file shows, or else "".
func (f *GameFlags) GameOfWay(cmd *cobra.Command, nameOrFile string) advice.Game {
	if game := advice.GameOfName(nameOrFile); game != "" || nameOrFile == "" {
		return game
	}
	return advice.GameOfFile(nameOrFile, f.WayReader(cmd))
}

// WayReader fetches the files of ways.
func (f *GameFlags) WayReader(cmd *cobra.Command) func(path string) ([]byte, error) {
	return func(path string) ([]byte, error) {
		if source, known := f.sources[path]; known {
			return source, nil
		}
		source, err := FilesOf(cmd).WaySource(path)
		if err != nil {
			return nil, err
		}
		if f.sources == nil {
			f.sources = map[string][]byte{}
		}
		f.sources[path] = source
		return source, nil
	}
}

// LoadWay returns a shipped way or compiles a file, and prints the file's warnings.
// A shipped name comes first: ./standard is the file of that name. No name is the game's default.
func (f *GameFlags) LoadWay(cmd *cobra.Command, nameOrFile string) (advice.Way, error) {
	game := advice.Game(f.Game)
	if way, err := game.Way(nameOrFile); err == nil {
		return way, nil
	}
	if way, known := f.ways[nameOrFile]; known && advice.GameOf(way) == game {
		return way, nil
	}
	if !Exists(nameOrFile) {
		return nil, BadInput(fmt.Errorf("%q is neither a file nor a shipped way (%s)", nameOrFile, strings.Join(game.WayNames(), ", ")))
	}
	way, err := game.LoadWay(nameOrFile, f.WayReader(cmd))
	if err != nil {
		return nil, BadInput(err)
	}
	Warn(cmd, way.Warnings())
	if f.ways == nil {
		f.ways = map[string]advice.Way{}
	}
	f.ways[nameOrFile] = way
	return way, nil
}

// Warn writes warnings to standard error.
func Warn(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "paigow: warning:", warning)
	}
}

// CompleteWays offers the shipped ways and any other words, and then files.
func CompleteWays(others ...string) cobra.CompletionFunc {
	var names []string
	for _, game := range advice.Games() {
		names = append(names, game.WayNames()...)
	}
	return cobra.FixedCompletions(append(names, others...), cobra.ShellCompDirectiveDefault)
}
