package advise

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	iso "github.com/bojanz/currency"
	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/sidebet"
)

type worthFlags struct {
	cli.GameFlags
	players   cli.PlayersFlags
	payTables []string
	seats     int
	currency  string
}

// WorthCommand is "paigow worth".
func WorthCommand() *cobra.Command {
	var f worthFlags
	cmd := &cobra.Command{
		Use:   "worth",
		Short: "Say what a player is worth to the house in an hour",
		Long: "Say exactly what the house wins from one player in an hour, on average, and how far an hour strays from that.\n" +
			"For a whole floor over a shift or a month, see \"paigow simulate --house\".",
		Example: "  paigow worth --wager 100 --pace 40\n" +
			"  paigow worth --game poker --wager 50 --player optimal --option variant=ez\n" +
			"  paigow worth --wager 25 --pay-table fortune-with-envy --side-wager 5 --seats 4",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			table, players, err := f.read(cmd)
			if err != nil {
				return err
			}
			worth, err := cli.WithProgress(cmd, "counting", func(ctx context.Context, work advice.Work) (advice.Worth, error) {
				return advice.NewCache().Worth(ctx, table, players, work)
			})
			if err != nil {
				return err
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), worthAnswer{worth, f.currency, table}, f.JSON)
		},
	}
	f.AddGameOfWay(cmd, cli.SettingGames()...)
	f.AddWay(cmd)
	f.AddSkill(cmd, "the house way; in Face Up, optimal")
	f.AddCommission(cmd)
	f.AddOptions(cmd)
	f.players.Add(cmd, "")
	flags := cmd.Flags()
	flags.Var(&f.Wager, "wager", "the player's main bet (default 25)")
	flags.StringArrayVar(&f.payTables, "pay-table", nil,
		"a side bet that they make, by its pay `table`: a file or a shipped name (repeatable)")
	flags.IntVar(&f.seats, "seats", 0, "how many players are dealt in, for envy (default: a full table)")
	flags.StringVar(&f.currency, "currency", "", "the ISO 4217 `code` of the amounts; in one with no decimals, every payout is whole")
	cmd.MarkFlagsRequiredTogether("pay-table", "side-wager")
	cli.CompleteFlag(cmd, "pay-table", cobra.FixedCompletions(cli.PayTableNames(), cobra.ShellCompDirectiveDefault))
	return cmd
}

func (f *worthFlags) read(cmd *cobra.Command) (table advice.Table, players advice.Players, _ error) {
	if err := f.applyCurrency(); err != nil {
		return table, players, cli.BadInput(err)
	}
	var payTables []paigow.PayTable
	for _, name := range f.payTables {
		payTable, err := cli.LoadPayTable(cmd, name)
		if err != nil {
			return table, players, err
		}
		if slices.ContainsFunc(payTables, func(earlier paigow.PayTable) bool { return earlier.Name == payTable.Name }) {
			return table, players, cli.BadInput(errors.New("a player makes each side bet once, and " + payTable.Name + " is given twice"))
		}
		bet, err := sidebet.New(payTable)
		if err != nil {
			return table, players, cli.BadInput(err)
		}
		if !cmd.Flags().Changed("game") {
			f.Game = bet.Game()
		}
		payTables = append(payTables, payTable)
	}
	adviser, skill, err := houseAndPlayer(cmd, &f.GameFlags)
	if err != nil {
		return table, players, err
	}
	table = adviser.Terms().Table(adviser.Way())
	table.PayTables = payTables
	var wagers []paigow.Cents
	if f.Wager != 0 {
		wagers = append(wagers, paigow.Cents(f.Wager))
	}
	players, err = f.players.Players(cmd, f.seats, wagers, skill)
	return table, players, err
}

// applyCurrency adds the options that a dealer would give a table in the currency.
func (f *worthFlags) applyCurrency() error {
	f.currency = strings.ToUpper(strings.TrimSpace(f.currency))
	if _, isListed := iso.GetDigits(f.currency); f.currency != "" && !isListed {
		return fmt.Errorf("--currency %.20q is not an ISO 4217 code in use, such as USD, HKD or JPY", f.currency)
	}
	given, err := f.OptionsByKey()
	for key, value := range (dealer.Config{Currency: f.currency}).OptionsOf(dealer.TableConfig{}) {
		if _, isGiven := given[key]; !isGiven {
			f.Options = append(f.Options, key+"="+value)
		}
	}
	return err
}

type worthAnswer struct {
	advice.Worth
	Currency string `json:"currency,omitempty"`
	table    advice.Table
}

func (a worthAnswer) Print(w io.Writer) {
	amount := func(cents paigow.Cents) string { return money.InUnit(cents, a.table.Terms.Money.Unit()) }
	fmt.Fprintf(w, "%s against %s, %s\n%v rounds an hour", a.Player, a.Way, a.Terms, a.Pace)
	if slices.ContainsFunc(a.table.PayTables, func(t paigow.PayTable) bool { return len(t.Envy.Pays) > 0 }) {
		fmt.Fprintf(w, ", with envy at a table of %d", a.Seats)
	}
	fmt.Fprint(w, cli.When(a.Currency != "", ", in "+a.Currency), "\n\n")
	table := cli.Table{Align: "lr"}
	table.Add("bet", "wager", "house edge", "an hour")
	for _, bet := range a.Bets {
		table.Add(bet.Name, amount(bet.Wager), cli.Percentage(bet.HouseEdge, 4), amount(bet.Mean))
	}
	table.Print(w)
	verb := "wins %s an hour from"
	if a.Mean < 0 {
		verb = "loses %s an hour to"
	}
	fmt.Fprintf(w, "\nThe house "+verb+" this player, on average.\n", amount(max(a.Mean, -a.Mean)))
	margin := cli.When(a.Margin > 0, " ± "+amount(a.Margin))
	fmt.Fprintf(w, "The standard deviation of an hour is %s%s.\n", amount(a.StandardDeviation), margin)
}
