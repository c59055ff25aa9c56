package simulate

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/sim"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

func (f *simulateFlags) simulateBanked(cmd *cobra.Command) error {
	s, heading, err := f.bankedSimulation(cmd)
	if err != nil {
		return err
	}
	result, went, err := runTimed(cmd, func(progress func(done, total int64)) (sim.Result, error) {
		s.Progress = progress
		return s.Run(cmd.Context())
	})
	if err != nil {
		return err
	}
	report := newBankedReport(heading, result, went.seconds, went.stopped)
	if f.shard != "" {
		report.Tallies = &result
	}
	if err := cli.WriteAnswer(cmd.OutOrStdout(), report, f.JSON || f.shard != ""); err != nil {
		return err
	}
	if went.stopped && f.shard != "" {
		return cli.ErrInterrupted // so that a batch system runs the shard again
	}
	return nil
}

func (f *simulateFlags) bankedSimulation(cmd *cobra.Command) (s sim.Prepared, heading runHeading, err error) {
	if err := cli.RefuseFlags(cmd, "for "+f.Game, "bot"); err != nil {
		return s, heading, err
	}
	shard, shards, err := f.readShard(cmd)
	if err != nil {
		return s, heading, err
	}
	plan := sim.Plan{
		Rounds: int64(f.rounds), Seed: f.seed, Seats: f.seats, Shards: shards,
		Bank: sim.Bank(f.bank), Stake: paigow.Cents(f.stake), CoBank: f.coBank,
		Bankroll: paigow.Cents(f.bankroll), Hands: int64(f.hands),
	}
	if !cmd.Flags().Changed("seats") {
		plan.Seats = 1
	}
	if f.Banking {
		plan.Bank = sim.Always
	}
	adviser, err := f.AdviserOn(cmd, f.Way)
	if err != nil {
		return s, heading, err
	}
	player, err := f.LoadPlayer(cmd)
	if err != nil {
		return s, heading, err
	}
	if f.Player == "" {
		player = adviser.OldPlayer()
	}
	s, err = cli.WithProgress(cmd, "finding the best reply", func(ctx context.Context, work advice.Work) (sim.Prepared, error) {
		return sim.Prepare(ctx, adviser.Terms(), adviser.Way(), player, plan, work)
	})
	s.Shard = shard
	s.Workers = f.workers
	heading = runHeading{
		Game: f.Game, Way: adviser.Way().Name(), Player: s.Player, Charge: s.Terms.Charge().String(), Exact: exactRatesOf(s.Exact),
	}
	return s, heading, err
}

// readShard gives zeros for a whole run.
func (f *simulateFlags) readShard(cmd *cobra.Command) (shard, shards int, _ error) {
	if !cmd.Flags().Changed("shard") {
		return 0, 0, nil
	}
	index, count, _ := strings.Cut(f.shard, "/")
	shard, _ = strconv.Atoi(index)
	shards, _ = strconv.Atoi(count)
	if shard < 1 || shard > shards {
		return 0, 0, cli.BadInput(fmt.Errorf("--shard %q is not a part from 1/n to n/n, such as 3/8", f.shard))
	}
	if !cmd.Flags().Changed("seed") {
		return 0, 0, cli.BadInput(errors.New("--shard needs --seed, the same for every shard"))
	}
	return shard, shards, nil
}
