package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

// PlayersFlags are those that only a question in money has.
type PlayersFlags struct {
	pace      float64
	sideWager CentsFlag
}

// Add adds --pace and --side-wager. When is put before their help.
func (f *PlayersFlags) Add(cmd *cobra.Command, when string) {
	cmd.Flags().Float64Var(&f.pace, "pace", advice.UsualPace, when+"the `rounds` in an hour")
	cmd.Flags().Var(&f.sideWager, "side-wager", when+"what a player bets on each side bet (default: none)")
}

// Players describes the players. Seats is the value of --seats.
func (f *PlayersFlags) Players(cmd *cobra.Command, seats int, wagers []paigow.Cents, skill advice.Player) (advice.Players, error) {
	if cmd.Flags().Changed("seats") && seats == 0 {
		return advice.Players{}, BadInput(errors.New("--seats counts the players at a table, so it is at least 1"))
	}
	return advice.Players{Seats: seats, Wagers: wagers, SideWager: paigow.Cents(f.sideWager), Skill: skill, Pace: f.pace}, nil
}

// A MixFlag is amounts with commas between. It may be given again, for more.
type MixFlag []paigow.Cents

// Type names the value in help.
func (m *MixFlag) Type() string { return "amount" }

func (m *MixFlag) String() string {
	var all []string
	for _, amount := range *m {
		all = append(all, amount.String())
	}
	return strings.Join(all, ",")
}

// Set reads the value.
func (m *MixFlag) Set(text string) error {
	for i, item := range strings.Split(text, ",") {
		if i > 0 && strings.HasPrefix(item, "0") && !strings.HasPrefix(item, "0.") {
			return fmt.Errorf("commas part the wagers of a mix, so write an amount such as 1000 with none, not %s", text)
		}
		var amount CentsFlag
		if err := amount.Set(item); err != nil {
			return err
		}
		*m = append(*m, paigow.Cents(amount))
	}
	return nil
}
