package simulate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/internal/sim"
	"github.com/paigow/paigow/paigow/advice"
)

// houseFlags are those of --house alone.
type houseFlags struct {
	asked    bool
	configs  []string
	hours    float64
	currency string
	players  cli.PlayersFlags
}

var houseOnlyFlags = []string{"config", "currency", "hours", "pace", "side-wager"}

const mostWorkers = 1024

func (f *houseFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.asked, "house", false, "follow the house's result at every table of tiles and poker in --config")
	flags.StringArrayVar(&f.configs, "config", nil, "with --house, the config `file` that has the tables; give a second to compare the two")
	flags.Float64Var(&f.hours, "hours", advice.UsualHours,
		"with --house, how many `hours` a period lasts, such as 8 for a shift or 720 for a month")
	flags.StringVar(&f.currency, "currency", "",
		"with --house, only the tables in the currency with this `code`, which the wagers are in too; needed if they have several")
	f.players.Add(cmd, "with --house, ")
}

func (f *simulateFlags) checkHouseFlags(cmd *cobra.Command) error {
	err := cli.RefuseFlags(cmd, "with --house, where the config file gives each table's rules",
		"game", "way", "option", "commission", "pay-table", "meter")
	if err != nil {
		return err
	}
	if err := cli.RefuseFlags(cmd, "with --house", "banking", "stake", "co-bank", "bankroll", "hands", "shard", "bot"); err != nil {
		return err
	}
	switch {
	case sim.Bank(f.bank) != sim.House:
		err = fmt.Errorf("--bank %s follows players who bank, and --house follows the house; give one of them", f.bank)
	case len(f.house.configs) < 1 || len(f.house.configs) > 2:
		err = errors.New("--house needs --config with the file that has the tables, or twice to compare two files")
	case f.workers < 0 || f.workers > mostWorkers:
		err = fmt.Errorf("workers must be from 1 to %d, not %d", mostWorkers, f.workers)
	}
	return cli.BadInput(err)
}

func (f *simulateFlags) simulateHouse(cmd *cobra.Command) error {
	if err := f.checkHouseFlags(cmd); err != nil {
		return err
	}
	floors, currency, err := f.readFloors(cmd)
	if err != nil {
		return err
	}
	f.Game = string(cmp.Or(f.GameOfWay(cmd, f.Player), floors[0][0].Terms.Game))
	skill, err := f.LoadPlayer(cmd)
	if err != nil {
		return err
	}
	players, err := f.house.players.Players(cmd, f.seats, f.wagers, skill)
	if err != nil {
		return err
	}
	question := advice.RiskQuestion{
		Floors: floors, Players: players, Hours: f.house.hours,
		NobodyBanks: cmd.Flags().Changed("bank"), Sample: cmp.Or(int64(f.rounds), advice.UsualSample), Seed: f.seed,
	}
	risks, err := cli.WithProgress(cmd, "simulating", func(ctx context.Context, work advice.Work) ([]advice.Risk, error) {
		work.Workers = f.workers
		return advice.NewCache().Risk(ctx, question, work)
	})
	if errors.Is(err, advice.ErrPlayersBank) {
		return fmt.Errorf("%w; add --bank house for the result if none of them ever does", err)
	} else if err != nil {
		return err
	}
	return cli.WriteAnswer(cmd.OutOrStdout(), newHouseReport(question, f.house.configs, currency, risks), f.JSON)
}

// readFloors gives the banked tables of each config file, and the currency that the files share.
func (f *simulateFlags) readFloors(cmd *cobra.Command) (floors [][]advice.Table, currency string, _ error) {
	for i, path := range f.house.configs {
		config, err := cli.ReadConfig(cmd, path)
		if err != nil {
			return nil, "", err
		}
		own, err := keepToOneCurrency(&config, strings.ToUpper(strings.TrimSpace(f.house.currency)))
		if err != nil {
			return nil, "", cli.BadInput(fmt.Errorf("%s %w", path, err))
		}
		if i > 0 && own != currency {
			return nil, "", cli.BadInput(fmt.Errorf("%s is in %s and %s is in %s, so they cannot be compared",
				f.house.configs[0], cmp.Or(currency, "play money"), path, cmp.Or(own, "play money")))
		}
		currency = own
		tables, err := cli.WithProgress(cmd, "reading the tables", func(ctx context.Context, _ advice.Work) ([]advice.Table, error) {
			return config.BankedTables(ctx, f.seats != 0)
		})
		if err != nil {
			return nil, "", err
		}
		if len(tables) == 0 {
			return nil, "", cli.BadInput(fmt.Errorf("%s has no table that plays tiles or poker, the games that the house banks", path))
		}
		floors = append(floors, tables)
	}
	return floors, currency, nil
}

// keepToOneCurrency drops the banked tables in any other than the one that is wanted. If none is, they must share one, which it returns.
func keepToOneCurrency(config *dealer.Config, wanted string) (string, error) {
	isBanked := func(t dealer.TableConfig) bool { return t.Game == "" || slices.Contains(cli.SettingGames(), t.Game) }
	var codes []string
	for _, t := range config.Tables {
		if code := config.CurrencyOf(t); isBanked(t) && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	switch {
	case len(codes) == 0:
		return config.Currency, nil
	case config.Currency == "" && slices.ContainsFunc(codes, func(code string) bool { return code != "" }):
		return "", errors.New("gives a table a currency, and has none of its own; add currency at the top")
	case wanted == "" && len(codes) > 1:
		return "", fmt.Errorf("has tables in %s, which cannot be added up; choose one with --currency", strings.Join(codes, ", "))
	case wanted == "":
		return codes[0], nil
	case !slices.Contains(codes, wanted):
		return "", fmt.Errorf("has no table of tiles or poker in %.20q, only in %s",
			wanted, cmp.Or(strings.Join(codes, ", "), "play money"))
	}
	config.Tables = slices.DeleteFunc(config.Tables, func(t dealer.TableConfig) bool {
		return isBanked(t) && config.CurrencyOf(t) != wanted
	})
	return wanted, nil
}
