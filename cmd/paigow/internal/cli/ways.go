package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// LoadWay returns a shipped way for tiles or compiles a file, and prints the file's
// warnings. A shipped name comes first: ./standard is the file of that name.
func LoadWay(cmd *cobra.Command, nameOrFile string) (*houseway.Way, error) {
	if way, err := houseway.Named(nameOrFile); err == nil {
		return way, nil
	}
	return compileWay(nameOrFile, houseway.Names(), FilesOf(cmd).Way, cmd.ErrOrStderr())
}

// LoadPokerWay is loadWay for poker. No name is the default way.
func LoadPokerWay(cmd *cobra.Command, nameOrFile string) (*poker.Way, error) {
	if way, err := poker.WayNamed(cmp.Or(nameOrFile, poker.Foxwoods.Name())); err == nil {
		return way, nil
	}
	return compileWay(nameOrFile, pokerWayNames(), FilesOf(cmd).PokerWay, cmd.ErrOrStderr())
}

func compileWay[Way interface{ Warnings() []string }](
	file string, shipped []string, load func(string) (Way, error), warnings io.Writer,
) (none Way, _ error) {
	if !Exists(file) {
		return none, BadInput(fmt.Errorf("%q is neither a file nor a shipped way (%s)", file, strings.Join(shipped, ", ")))
	}
	way, err := load(file)
	if err != nil {
		return none, BadInput(err)
	}
	for _, warning := range way.Warnings() {
		fmt.Fprintln(warnings, "paigow: warning:", warning)
	}
	return way, nil
}

func pokerWayNames() (names []string) {
	for _, way := range poker.Ways() {
		names = append(names, way.Name())
	}
	return names
}

// SettleGame checks --game. Without that flag, naming a shipped poker way is enough to mean poker.
func (f *GameFlags) SettleGame(cmd *cobra.Command, ways ...string) error {
	for _, name := range ways {
		if !cmd.Flags().Changed("game") && slices.Contains(pokerWayNames(), name) && !Exists(name) {
			f.Game = PokerGame
		}
	}
	return f.CheckGame()
}

// CompleteWays offers the shipped ways and any other words, and then files.
func CompleteWays(others ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(slices.Concat(houseway.Names(), pokerWayNames(), others), cobra.ShellCompDirectiveDefault)
}

func shippedPayTables() []paigow.PayTable { return append(paigow.PayTables(), poker.FortunePayTable()) }

func PayTableNames() (names []string) {
	for _, table := range shippedPayTables() {
		names = append(names, table.Name)
	}
	return names
}

// LoadPayTable returns a shipped pay table or reads one from YAML.
func LoadPayTable(cmd *cobra.Command, nameOrFile string) (paigow.PayTable, error) {
	for _, table := range shippedPayTables() {
		if table.Name == nameOrFile {
			return table, nil
		}
	}
	table, err := FilesOf(cmd).PayTable(nameOrFile)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: it is neither a file nor a shipped pay table (%s)", nameOrFile, strings.Join(PayTableNames(), ", "))
	}
	return table, err
}
