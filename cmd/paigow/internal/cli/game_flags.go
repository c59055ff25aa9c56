package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

// GameFlags are the flags that say which game is meant, and how it is played.
// A command adds those it has a use for.
type GameFlags struct {
	Game, Way, Player string
	Options           []string
	Commission        string
	Wager             CentsFlag
	Banking, JSON     bool

	meter string
	// games are those that --game may name.
	games []string
	// sources and ways have what has been read, by its path and by its name, so that nothing is read twice.
	sources map[string][]byte
	ways    map[string]advice.Way
}

// SettingGames are those in which hands are set.
func SettingGames() (names []string) {
	for _, game := range advice.Games() {
		names = append(names, string(game))
	}
	return names
}

// AddGame adds --game, which takes one of these and is the first by default.
func (f *GameFlags) AddGame(cmd *cobra.Command, games ...string) {
	f.games = games
	cmd.Flags().StringVar(&f.Game, "game", games[0], "one of "+strings.Join(games, ", "))
	CompleteWords(cmd, "game", games...)
}

// AddGameOfWay is [GameFlags.AddGame] for a command that calls [GameFlags.ChooseGame].
func (f *GameFlags) AddGameOfWay(cmd *cobra.Command, games ...string) {
	f.AddGame(cmd, games...)
	flag := cmd.Flags().Lookup("game")
	flag.Usage += " (default: the way's own, or else " + flag.DefValue + ")"
	flag.DefValue = ""
}

// AddOptions adds --option and --json.
func (f *GameFlags) AddOptions(cmd *cobra.Command) {
	f.AddRules(cmd)
	cmd.Flags().BoolVar(&f.JSON, "json", false, "write JSON")
}

// AddRules adds --option.
func (f *GameFlags) AddRules(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.Options, "option", nil, "set a rule by its config `KEY=VALUE`, such as gee-by-face=true (repeatable)")
}

// AddWay adds --way, and --encoding for its file.
func (f *GameFlags) AddWay(cmd *cobra.Command) {
	const usage = "the house `way`: a shipped name, or a YAML, CSV or XLSX file (default standard, or for poker foxwoods)"
	cmd.Flags().StringVar(&f.Way, "way", "", usage)
	AddEncoding(cmd)
	CompleteFlag(cmd, "way", CompleteWays())
}

// AddPlayer adds the player's way and the terms they play on.
func (f *GameFlags) AddPlayer(cmd *cobra.Command, byDefault string) {
	f.AddSkill(cmd, byDefault)
	f.AddTerms(cmd)
}

// AddSkill adds --player.
func (f *GameFlags) AddSkill(cmd *cobra.Command, byDefault string) {
	cmd.Flags().StringVar(&f.Player, "player", "", "the player's `way`, or optimal (default: "+byDefault+")")
	CompleteFlag(cmd, "player", CompleteWays(advice.Optimal))
}

// AddCommission adds --commission.
func (f *GameFlags) AddCommission(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.Commission, "commission", "", "the `rate` on winnings, such as 5% or 1/21 (default 5%)")
}

// AddTerms adds who banks, and what the player pays.
func (f *GameFlags) AddTerms(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.Banking, "banking", false, "the player banks, and takes the copies")
	f.AddCommission(cmd)
	cmd.Flags().Var(&f.Wager, "wager",
		"the wager, on which commission is rounded and against which a fee is weighed (default 25 where it matters)")
}

// CheckGame refuses a --game that the command does not take.
func (f *GameFlags) CheckGame() error {
	if !slices.Contains(f.games, f.Game) {
		return BadInput(fmt.Errorf("--game %q is not one of %s", f.Game, strings.Join(f.games, ", ")))
	}
	return nil
}

// OptionsByKey gathers --option and --commission.
func (f *GameFlags) OptionsByKey() (map[string]string, error) {
	all := f.Options
	if f.Commission != "" {
		all = append(slices.Clip(all), "commission="+f.Commission)
	}
	options := map[string]string{}
	for _, option := range all {
		key, value, ok := strings.Cut(option, "=")
		if !ok {
			return nil, BadInput(fmt.Errorf("--option %q is not of the form KEY=VALUE", option))
		}
		key = strings.TrimSpace(key)
		value = strings.TrimSpace(value)
		if earlier, ok := options[key]; ok && earlier != value {
			return nil, BadInput(fmt.Errorf("%s is given twice, as %s and as %s", key, earlier, value))
		}
		options[key] = value
	}
	return options, nil
}

// Terms reads the game, its options, the wager and who banks.
func (f *GameFlags) Terms() (advice.Terms, error) {
	options, err := f.OptionsByKey()
	if err != nil {
		return advice.Terms{}, err
	}
	terms, err := advice.ReadTerms(advice.Game(f.Game), options)
	terms.Wager = paigow.Cents(f.Wager)
	terms.Banking = f.Banking
	return terms, BadInput(err)
}

// Adviser reads the terms, to advise on a way.
func (f *GameFlags) Adviser(way advice.Way) (*advice.Adviser, error) {
	terms, err := f.Terms()
	if err != nil {
		return nil, err
	}
	adviser, err := advice.New(terms, way)
	return adviser, BadInput(err)
}

// AdviserOn is [GameFlags.Adviser] for a way by its name or file.
func (f *GameFlags) AdviserOn(cmd *cobra.Command, nameOrFile string) (*advice.Adviser, error) {
	way, err := f.LoadWay(cmd, nameOrFile)
	if err != nil {
		return nil, err
	}
	return f.Adviser(way)
}

// LoadPlayer reads --player.
func (f *GameFlags) LoadPlayer(cmd *cobra.Command) (advice.Player, error) {
	switch f.Player {
	case "":
		return advice.Player{}, nil
	case advice.Optimal:
		return advice.Expert, nil
	}
	way, err := f.LoadWay(cmd, f.Player)
	return advice.Player{Way: way}, err
}
