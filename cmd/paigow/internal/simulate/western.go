package simulate

import (
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/dominoes"
)

func (f *simulateFlags) simulateWestern(cmd *cobra.Command) error {
	s, err := f.westernSimulation(cmd)
	if err != nil {
		return cli.BadInput(err)
	}
	result, went, err := runTimed(cmd, func(progress func(done, total int64)) (dominoes.Report, error) {
		s.Progress = func(done int64) { progress(done, s.Deals) }
		return s.Run(cmd.Context())
	})
	if err != nil {
		return err
	}
	return cli.WriteAnswer(cmd.OutOrStdout(), westernReport{
		Game: f.Game, Options: s.Rules.Options(), Seed: s.Seed, Rounds: result.Deals, Seconds: went.seconds,
		Interrupted: went.stopped, Report: result, lowestWins: s.Rules.LowestWins(),
	}, f.JSON)
}

func (f *simulateFlags) westernSimulation(cmd *cobra.Command) (dominoes.Simulation, error) {
	s := dominoes.Simulation{Seed: f.seed, Workers: f.workers, Deals: f.dealsBetweenBots()}
	if err := cli.RefuseFlags(cmd, "for "+f.Game, bankedOnlyFlags...); err != nil {
		return s, err
	}
	if cmd.Flags().Changed("seats") {
		f.Options = append(f.Options, "seats="+strconv.Itoa(f.seats))
	}
	options, err := f.OptionsByKey()
	if err != nil {
		return s, err
	}
	if _, given := options["seats"]; !given && len(f.bots) > 1 {
		options["seats"] = strconv.Itoa(len(f.bots))
	}
	if s.Rules, err = dominoes.ParseRules(f.Game, options); err != nil {
		return s, err
	}
	for _, name := range f.bots {
		bot, err := dominoes.BotNamed(name)
		if err != nil {
			return s, err
		}
		s.Bots = append(s.Bots, bot)
	}
	return s, nil
}

type westernReport struct {
	Game        string            `json:"game"`
	Options     map[string]string `json:"options"`
	Seed        uint64            `json:"seed"`
	Rounds      int64             `json:"rounds"`
	Seconds     float64           `json:"seconds"`
	Interrupted bool              `json:"interrupted"`
	dominoes.Report
	lowestWins bool
}

func (r westernReport) Print(w io.Writer) {
	fmt.Fprintf(w, "%s: %d seats\n", r.Game, len(r.Seats))
	printPace(w, r.Rounds, r.Seconds, r.Seed, r.Interrupted)
	deals := cli.Table{Align: "lr"}
	deals.Add("blocked", cli.Grouped(r.Blocked), cli.Percentage(r.BlockedShare(), 2))
	deals.Add("tied", cli.Grouped(r.Tied), cli.Percentage(float64(r.Tied)/float64(max(r.Deals, 1)), 2))
	deals.Add("points a round", fmt.Sprintf("%.2f", r.PointsPerDeal()))
	deals.Print(w)
	fmt.Fprintln(w)

	seats := cli.Table{Align: "llr"}
	seats.Add("seat", "bot", "wins", "points a round"+cli.When(r.lowestWins, " (lowest wins)"))
	row := func(seat string, t dominoes.Tally) {
		seats.Add(seat, t.Bot, cli.Percentage(t.WinRate(), 2), fmt.Sprintf("%.2f", t.PointsPerDeal()))
	}
	for i, seat := range r.Seats {
		row(strconv.Itoa(i+1), seat)
	}
	if len(r.Bots) > 1 && len(r.Bots) < len(r.Seats) {
		for _, bot := range r.Bots {
			row("all", bot)
		}
	}
	seats.Print(w)
}
