package main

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
	tilesGame     = "tiles"
	pokerGame     = "poker"
	optimalPlayer = "optimal"
	// usualWager is what a rounded commission or a flat fee is weighed against.
	usualWager paigow.Cents = 25_00
)

// gameFlags are the flags that say which game is meant, and how it is played.
// A command adds those it has a use for.
type gameFlags struct {
	game, way, player string
	games             []string
	options           []string
	commission        string
	wager             centsFlag
	banking, json     bool
}

func (f *gameFlags) addGame(cmd *cobra.Command, games ...string) {
	f.games = games
	cmd.Flags().StringVar(&f.game, "game", tilesGame, "one of "+strings.Join(games, ", "))
	completeFlag(cmd, "game", cobra.FixedCompletions(games, cobra.ShellCompDirectiveNoFileComp))
}

func (f *gameFlags) addOptions(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.options, "option", nil, "set a rule by its config `KEY=VALUE`, such as gee-by-face=true (repeatable)")
	cmd.Flags().BoolVar(&f.json, "json", false, "write JSON")
}

func (f *gameFlags) addWay(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.way, "way", "", "the house `way`: a shipped name, or a YAML, CSV or XLSX file (default standard, or for poker foxwoods)")
	addEncoding(cmd)
	completeFlag(cmd, "way", completeWays())
}

// addPlayer adds the player's way and the terms they play on.
func (f *gameFlags) addPlayer(cmd *cobra.Command, byDefault string) {
	cmd.Flags().StringVar(&f.player, "player", "", "the player's `way`, or optimal (default: "+byDefault+")")
	cmd.Flags().BoolVar(&f.banking, "banking", false, "the player banks, and takes the copies")
	cmd.Flags().StringVar(&f.commission, "commission", "", "the `rate` on winnings, such as 5% or 1/21 (default 5%)")
	cmd.Flags().Var(&f.wager, "wager", "the wager, on which commission is rounded (default 25 where it matters)")
	completeFlag(cmd, "player", completeWays(optimalPlayer))
}

func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err) // only if the flag is misspelt here
	}
}

func (f *gameFlags) checkGame() error {
	if !slices.Contains(f.games, f.game) {
		return badInput(fmt.Errorf("--game %q is not one of %s", f.game, strings.Join(f.games, ", ")))
	}
	return nil
}

// refuseFlags fails if any of these flags was given, rather than ignore it.
func refuseFlags(cmd *cobra.Command, where string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return badInput(fmt.Errorf("--%s has no meaning %s", name, where))
		}
	}
	return nil
}

// optionsByKey gathers --option and --commission.
func (f *gameFlags) optionsByKey() (map[string]string, error) {
	all := f.options
	if f.commission != "" {
		all = append(slices.Clip(all), "commission="+f.commission)
	}
	options := map[string]string{}
	for _, option := range all {
		key, value, ok := strings.Cut(option, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if !ok {
			return nil, badInput(fmt.Errorf("--option %q is not of the form KEY=VALUE", option))
		}
		if earlier, ok := options[key]; ok && earlier != value {
			return nil, badInput(fmt.Errorf("%s is given twice, as %s and as %s", key, earlier, value))
		}
		options[key] = value
	}
	return options, nil
}

func (f *gameFlags) tileRules() (paigow.Rules, error) {
	options, err := f.optionsByKey()
	if err != nil {
		return paigow.Rules{}, err
	}
	rules, err := paigow.ParseRules(options)
	return rules, badInput(err)
}

// oddsGame leaves the rate unrounded unless the user's terms call for a wager.
func (f *gameFlags) oddsGame() (odds.Game, error) {
	rules, err := f.tileRules()
	game := odds.Game{Rules: rules, Banking: f.banking, Wager: paigow.Cents(f.wager)}
	if rules.Fee > 0 || rules.Commission.Step > 1 {
		game.Wager = cmp.Or(game.Wager, usualWager)
	}
	return game, err
}

// A matchUp is a house way and a player's strategy, on some terms.
type matchUp struct {
	game       odds.Game
	way        *houseway.Way
	house      *odds.Opponent
	player     odds.Strategy
	playerName string
}

func (f *gameFlags) matchUp(cmd *cobra.Command, game odds.Game) (matchUp, error) {
	way, err := loadWay(cmd, cmp.Or(f.way, houseway.Names()[0]))
	if err != nil {
		return matchUp{}, err
	}
	return f.matchUpWith(cmd, game, way)
}

func (f *gameFlags) matchUpWith(cmd *cobra.Command, game odds.Game, way *houseway.Way) (matchUp, error) {
	m := matchUp{game, way, odds.Against(way, game), way, way.Name()}
	switch f.player {
	case optimalPlayer:
		m.player, m.playerName = m.house.BestReply(), optimalPlayer
	case "", f.way:
	default:
		player, err := loadWay(cmd, f.player)
		if err != nil {
			return matchUp{}, err
		}
		m.player, m.playerName = player, player.Name()
	}
	return m, nil
}

// pokerRules parts the options of the cards from those of the money.
func (f *gameFlags) pokerRules() (cards poker.Rules, money paigow.Rules, err error) {
	options, err := f.optionsByKey()
	if err != nil {
		return cards, money, err
	}
	cards, money, err = poker.ParseRules(options)
	return cards, money, badInput(err)
}

// A centsFlag is an amount above zero, or zero if the flag was not given.
type centsFlag paigow.Cents

func (c *centsFlag) Type() string { return "amount" }

func (c *centsFlag) String() string {
	if *c == 0 {
		return ""
	}
	return paigow.Cents(*c).String()
}

func (c *centsFlag) Set(text string) error {
	amount, err := paigow.ParseCents(text)
	if err == nil && (amount < 1 || amount > paigow.MaxWager) {
		err = fmt.Errorf("%v is not between 0.01 and %v", amount, paigow.MaxWager)
	}
	*c = centsFlag(amount)
	return err
}
