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

// AddMeter adds --meter.
func (f *GameFlags) AddMeter(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.meter, "meter", "0", "with --pay-table, the `amount` on a progressive's meter")
}

// PricePayTable prices a side bet at so many seats, on --wager and at --meter. It refuses a --game that is not its own.
func (f *GameFlags) PricePayTable(cmd *cobra.Command, nameOrFile string, seats int) (paigow.PayTable, advice.SideBet, error) {
	table, err := LoadPayTable(cmd, nameOrFile)
	if err != nil {
		return table, advice.SideBet{}, err
	}
	if cmd.Flags().Changed("seats") && seats == 0 {
		return table, advice.SideBet{}, BadInput(errors.New("--seats counts the bettor too, so it is at least 1"))
	}
	meter, err := paigow.ParseCents(f.meter)
	if err != nil {
		return table, advice.SideBet{}, BadInput(fmt.Errorf("--meter: %w", err))
	}
	priced, err := advice.Price(table, advice.SideBetTerms{Seats: seats, Wager: paigow.Cents(f.Wager), Meter: meter})
	if err == nil && cmd.Flags().Changed("game") && f.Game != priced.Bet.Game() {
		err = fmt.Errorf("%s is a bet on %s, not on %s", table.Name, priced.Bet.Game(), f.Game)
	}
	return table, priced, BadInput(err)
}
