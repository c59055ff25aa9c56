package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

const (
	TilesGame     = "tiles"
	PokerGame     = "poker"
	OptimalPlayer = "optimal"
	// UsualWager is what a rounded commission or a flat fee is weighed against.
	UsualWager paigow.Cents = 25_00
)

// GameFlags are the flags that say which game is meant, and how it is played.
// A command adds those it has a use for.
type GameFlags struct {
	Game, Way, Player string
	Games             []string
	Options           []string
	Commission        string
	Wager             CentsFlag
	Banking, JSON     bool
}

func (f *GameFlags) AddGame(cmd *cobra.Command, games ...string) {
	f.Games = games
	cmd.Flags().StringVar(&f.Game, "game", TilesGame, "one of "+strings.Join(games, ", "))
	CompleteFlag(cmd, "game", cobra.FixedCompletions(games, cobra.ShellCompDirectiveNoFileComp))
}

func (f *GameFlags) AddOptions(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.Options, "option", nil, "set a rule by its config `KEY=VALUE`, such as gee-by-face=true (repeatable)")
	cmd.Flags().BoolVar(&f.JSON, "json", false, "write JSON")
}

func (f *GameFlags) AddWay(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.Way, "way", "", "the house `way`: a shipped name, or a YAML, CSV or XLSX file (default standard, or for poker foxwoods)")
	AddEncoding(cmd)
	CompleteFlag(cmd, "way", CompleteWays())
}

// AddPlayer adds the player's way and the terms they play on.
func (f *GameFlags) AddPlayer(cmd *cobra.Command, byDefault string) {
	cmd.Flags().StringVar(&f.Player, "player", "", "the player's `way`, or optimal (default: "+byDefault+")")
	cmd.Flags().BoolVar(&f.Banking, "banking", false, "the player banks, and takes the copies")
	cmd.Flags().StringVar(&f.Commission, "commission", "", "the `rate` on winnings, such as 5% or 1/21 (default 5%)")
	cmd.Flags().Var(&f.Wager, "wager", "the wager, on which commission is rounded (default 25 where it matters)")
	CompleteFlag(cmd, "player", CompleteWays(OptimalPlayer))
}

func (f *GameFlags) CheckGame() error {
	if !slices.Contains(f.Games, f.Game) {
		return BadInput(fmt.Errorf("--game %q is not one of %s", f.Game, strings.Join(f.Games, ", ")))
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
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if !ok {
			return nil, BadInput(fmt.Errorf("--option %q is not of the form KEY=VALUE", option))
		}
		if earlier, ok := options[key]; ok && earlier != value {
			return nil, BadInput(fmt.Errorf("%s is given twice, as %s and as %s", key, earlier, value))
		}
		options[key] = value
	}
	return options, nil
}

func (f *GameFlags) TileRules() (paigow.Rules, error) {
	options, err := f.OptionsByKey()
	if err != nil {
		return paigow.Rules{}, err
	}
	rules, err := paigow.ParseRules(options)
	return rules, BadInput(err)
}

// OddsGame leaves the rate unrounded unless the user's terms call for a wager.
func (f *GameFlags) OddsGame() (odds.Game, error) {
	rules, err := f.TileRules()
	game := odds.Game{Rules: rules, Banking: f.Banking, Wager: paigow.Cents(f.Wager)}
	if rules.Fee > 0 || rules.Commission.Step > 1 {
		game.Wager = cmp.Or(game.Wager, UsualWager)
	}
	return game, err
}

// A MatchUp is a house way and a player's strategy, on some terms.
type MatchUp struct {
	Game       odds.Game
	Way        *houseway.Way
	House      *odds.Opponent
	Player     odds.Strategy
	PlayerName string
}

func (f *GameFlags) MatchUp(cmd *cobra.Command, game odds.Game) (MatchUp, error) {
	way, err := LoadWay(cmd, cmp.Or(f.Way, houseway.Names()[0]))
	if err != nil {
		return MatchUp{}, err
	}
	return f.MatchUpWith(cmd, game, way)
}

func (f *GameFlags) MatchUpWith(cmd *cobra.Command, game odds.Game, way *houseway.Way) (MatchUp, error) {
	m := MatchUp{game, way, odds.Against(way, game), way, way.Name()}
	switch f.Player {
	case OptimalPlayer:
		m.Player, m.PlayerName = m.House.BestReply(), OptimalPlayer
	case "", f.Way:
	default:
		player, err := LoadWay(cmd, f.Player)
		if err != nil {
			return MatchUp{}, err
		}
		m.Player, m.PlayerName = player, player.Name()
	}
	return m, nil
}

// PokerRules parts the options of the cards from those of the money.
func (f *GameFlags) PokerRules() (cards poker.Rules, money paigow.Rules, err error) {
	options, err := f.OptionsByKey()
	if err != nil {
		return cards, money, err
	}
	cards, money, err = poker.ParseRules(options)
	return cards, money, BadInput(err)
}
