package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// loadWay returns a shipped way for tiles or compiles a file, and prints the file's
// warnings. A shipped name comes first: ./standard is the file of that name.
func loadWay(cmd *cobra.Command, nameOrFile string) (*houseway.Way, error) {
	if way, err := houseway.Named(nameOrFile); err == nil {
		return way, nil
	}
	return compileWay(nameOrFile, houseway.Names(), filesOf(cmd).Way, cmd.ErrOrStderr())
}

// loadPokerWay is loadWay for poker. No name is the default way.
func loadPokerWay(cmd *cobra.Command, nameOrFile string) (*poker.Way, error) {
	if way, err := poker.WayNamed(cmp.Or(nameOrFile, poker.Foxwoods.Name())); err == nil {
		return way, nil
	}
	return compileWay(nameOrFile, pokerWayNames(), filesOf(cmd).PokerWay, cmd.ErrOrStderr())
}

func compileWay[Way interface{ Warnings() []string }](
	file string, shipped []string, load func(string) (Way, error), warnings io.Writer,
) (none Way, _ error) {
	if !exists(file) {
		return none, badInput(fmt.Errorf("%q is neither a file nor a shipped way (%s)", file, strings.Join(shipped, ", ")))
	}
	way, err := load(file)
	if err != nil {
		return none, badInput(err)
	}
	for _, warning := range way.Warnings() {
		fmt.Fprintln(warnings, "paigow: warning:", warning)
	}
	return way, nil
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return !errors.Is(err, fs.ErrNotExist)
}

func pokerWayNames() (names []string) {
	for _, way := range poker.Ways() {
		names = append(names, way.Name())
	}
	return names
}

// settleGame checks --game. Without that flag, naming a shipped poker way is enough to mean poker.
func (f *gameFlags) settleGame(cmd *cobra.Command, ways ...string) error {
	for _, name := range ways {
		if !cmd.Flags().Changed("game") && slices.Contains(pokerWayNames(), name) && !exists(name) {
			f.game = pokerGame
		}
	}
	return f.checkGame()
}

// readAtMost keeps a wrong file, however large, from filling memory.
func readAtMost(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, size))
	return data, errors.Join(err, file.Close())
}

// completeWays offers the shipped ways and any other words, and then files.
func completeWays(others ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(slices.Concat(houseway.Names(), pokerWayNames(), others), cobra.ShellCompDirectiveDefault)
}
