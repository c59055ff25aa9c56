package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/sidebet"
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

// PayTableNames are those of the shipped pay tables.
func PayTableNames() (names []string) {
	for _, table := range sidebet.Shipped("") {
		names = append(names, table.Name)
	}
	return names
}

// LoadPayTable returns a shipped pay table or reads one from YAML.
func LoadPayTable(cmd *cobra.Command, nameOrFile string) (paigow.PayTable, error) {
	for _, table := range sidebet.Shipped("") {
		if table.Name == nameOrFile {
			return table, nil
		}
	}
	table, err := FilesOf(cmd).PayTable(nameOrFile)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: it is neither a file nor a shipped pay table (%s)", nameOrFile, strings.Join(PayTableNames(), ", "))
	}
	return table, BadInput(err)
}

// PricePayTable prices a side bet, and refuses a --game that is not its own.
func (f *GameFlags) PricePayTable(cmd *cobra.Command, nameOrFile string) (paigow.PayTable, advice.SideBet, error) {
	table, err := LoadPayTable(cmd, nameOrFile)
	if err != nil {
		return table, advice.SideBet{}, err
	}
	priced, err := advice.Price(table)
	if err == nil && cmd.Flags().Changed("game") && f.Game != priced.Bet.Game() {
		err = fmt.Errorf("%s is a bet on %s, not on %s", table.Name, priced.Bet.Game(), f.Game)
	}
	return table, priced, BadInput(err)
}
