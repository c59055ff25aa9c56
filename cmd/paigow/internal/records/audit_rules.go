package records

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// house reads the flags for whichever games they suit. If that is both, the file's pieces will tell.
func (f *historyFlags) house(cmd *cobra.Command) (house history.House, _ error) {
	if err := f.ChooseGame(cmd, f.Way); err != nil {
		return house, err
	}
	games := advice.Games()
	if cmd.Flags().Changed("game") || f.GameOfWay(cmd, f.Way) != "" {
		games = []advice.Game{advice.Game(f.Game)}
	}
	var suited []string
	var faults []string
	for _, game := range games {
		f.Game = string(game)
		adviser, err := f.AdviserOn(cmd, f.Way)
		if err != nil {
			faults = append(faults, err.Error())
			continue
		}
		terms, _ := f.Terms() // they were read just now; the adviser's own leave out what a foul does
		if suited == nil {
			house.Rules = terms.Money
		}
		suited = append(suited, f.Game)
		switch way := adviser.Way().(type) {
		case *houseway.Way:
			house.Way = way
		case *poker.Way:
			house.PokerWay = way
			house.Cards = terms.Cards
		}
	}
	if suited == nil {
		return house, errors.New(strings.Join(slices.Compact(faults), "\nFor poker: "))
	}
	if len(suited) == 1 {
		house.Game = suited[0]
	}
	return house, nil
}

// loadPayTables reads those that --pay-table names: each a file, or a shipped one.
func (f *historyFlags) loadPayTables(cmd *cobra.Command) (tables []paigow.PayTable, _ error) {
	shipped := sidebet.Shipped("")
	for _, name := range f.payTables {
		if i := slices.IndexFunc(shipped, func(t paigow.PayTable) bool { return t.Name == name }); i >= 0 {
			tables = append(tables, shipped[i])
			continue
		}
		table, err := cli.FilesOf(cmd).PayTable(name)
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}

// offering gives a house those of some pay tables that are of its game, after its own.
func offering(house history.House, payTables []paigow.PayTable) history.House {
	for _, table := range payTables {
		if bet, err := sidebet.New(table); err != nil || house.Game == "" || bet.Game() == house.Game {
			house.PayTables = append(slices.Clip(house.PayTables), table)
		}
	}
	return house
}

// applyConfig gives each table of the config file its own rules. Those of the flags hold until its first entry does.
func (f *historyFlags) applyConfig(cmd *cobra.Command, options *history.Options, payTables []paigow.PayTable) error {
	config, err := cli.ReadConfig(cmd, f.config)
	if err != nil {
		return err
	}
	options.Currency = cmp.Or(options.Currency, config.Currency)
	entries := map[string][]dealer.TableConfig{}
	for _, table := range config.Tables {
		id := strings.ToLower(table.ID)
		entries[id] = append(entries[id], table)
	}
	options.Tables = map[string]history.House{}
	for _, id := range slices.Sorted(maps.Keys(entries)) {
		game := gameOfEntries(entries[id])
		if !slices.Contains(historyGames, game) {
			continue
		}
		currency, err := shareCurrency(entries[id])
		if err != nil {
			return err
		}
		carryForward(entries[id])
		first := options.House
		first.Game = game
		first.PayTables = nil
		house, err := houseOfEntries(config, entries[id], offering(first, payTables), payTables)
		if err != nil {
			return err
		}
		house.Currency = currency
		options.Tables[id] = house
		noteDroppedOptions(cmd, f.config, entries[id])
	}
	if len(options.Tables) == 0 {
		return fmt.Errorf("%s has no table that plays tiles or poker", f.config)
	}
	return nil
}

// shareCurrency gives all of a table's entries the currency that any of them names, and returns it.
func shareCurrency(entries []dealer.TableConfig) (currency string, _ error) {
	for _, entry := range entries {
		currency = cmp.Or(currency, entry.Currency)
		if entry.Currency != "" && entry.Currency != currency {
			return "", entry.Fault(fmt.Errorf("it plays in %s here, and in %s in another entry", entry.Currency, currency))
		}
	}
	for i := range entries {
		entries[i].Currency = currency
	}
	return currency, nil
}

// carried are the options that a later entry keeps unless it gives them, since without them less would be checked.
var carried = []string{"min-wager", "max-wager", "min-side-bet", "max-side-bet", "side-bets"}

// carryForward gives each of a table's entries the limits and the side bets of the one before, where it has none of its own.
func carryForward(entries []dealer.TableConfig) {
	for i := 1; i < len(entries); i++ {
		options := map[string]string{}
		for _, key := range carried {
			if value, given := entries[i-1].Options[key]; given {
				options[key] = value
			}
		}
		maps.Copy(options, entries[i].Options)
		entries[i].Options = options
		if entries[i].PayTables == nil {
			entries[i].PayTables = entries[i-1].PayTables
		}
	}
}

// gameOfEntries is the first that one table's entries name, so that the others need not.
func gameOfEntries(entries []dealer.TableConfig) string {
	for _, entry := range entries {
		if entry.Game != "" {
			return entry.Game
		}
	}
	return string(advice.Tiles)
}

// houseOfEntries reads one table's entries. It starts as the house that is given, unless an entry has no date.
func houseOfEntries(
	config dealer.Config, entries []dealer.TableConfig, first history.House, more []paigow.PayTable,
) (history.House, error) {
	var changes []history.House
	hasFirst := false
	for _, entry := range entries {
		entry.Game = cmp.Or(entry.Game, first.Game)
		house, err := houseOfEntry(config, entry)
		switch {
		case entry.Game != first.Game:
			return first, entry.Fault(fmt.Errorf("it plays %s here, and %s in another entry", entry.Game, first.Game))
		case err != nil:
			return first, entry.Fault(err)
		case entry.From != "":
			changes = append(changes, offering(house, more))
		case hasFirst:
			return first, entry.Fault(errors.New("it comes twice; to change its rules, give the later entry a time with from"))
		default:
			first = offering(house, more)
			hasFirst = true
		}
	}
	first.Changes = changes
	return first, nil
}

func houseOfEntry(config dealer.Config, entry dealer.TableConfig) (house history.House, err error) {
	if entry.Game == string(advice.Poker) {
		way, _ := entry.Way.(*poker.Way)
		house, err = history.ParsePokerHouse(config.OptionsOf(entry), way, entry.PayTables)
	} else {
		way, _ := entry.Way.(*houseway.Way)
		house, err = history.ParseHouse(config.OptionsOf(entry), way, entry.PayTables)
	}
	house.From = entry.From
	return house, err
}

// noteDroppedOptions warns whoever took a later entry for a list of what changed. It has all of the table's charges, and its way.
func noteDroppedOptions(cmd *cobra.Command, path string, entries []dealer.TableConfig) {
	for i := 1; i < len(entries); i++ {
		later := givenKeys(entries[i])
		dropped := slices.DeleteFunc(givenKeys(entries[i-1]), func(key string) bool { return slices.Contains(later, key) })
		if len(dropped) > 0 && entries[i].From != "" {
			cli.FilesOf(cmd).Note(path, fmt.Sprintf("from %s, table %s goes back to the default for %s, which that entry does not repeat",
				entries[i].From, entries[i].ID, strings.Join(dropped, ", ")))
		}
	}
}

func givenKeys(entry dealer.TableConfig) []string {
	keys := slices.Sorted(maps.Keys(entry.Options))
	if entry.Way != nil {
		keys = append(keys, "way")
	}
	return keys
}
