package simulate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/sim"
)

func simulateMergeCommand() *cobra.Command {
	var asJSON, partial bool
	cmd := &cobra.Command{
		Use:     "merge FILE...",
		Short:   "Join the shards of a run into one report",
		Long:    "Join what \"simulate --shard\" wrote. A file may hold several shards, and - is standard input.",
		Example: "  paigow simulate merge shard-*.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			report, err := mergeShards(cmd.InOrStdin(), files, partial)
			if err != nil {
				return cli.BadInput(err)
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), report, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	cmd.Flags().BoolVar(&partial, "partial", false, "report on what there is, though shards are missing or were stopped early")
	return cmd
}

func mergeShards(stdin io.Reader, files []string, partial bool) (bankedReport, error) {
	var (
		results []sim.Result // those merged so far, as one
		heading runHeading
		seconds float64
	)
	for _, file := range files {
		shards, err := readShards(stdin, file)
		if err != nil {
			return bankedReport{}, err
		}
		for _, shard := range shards {
			merged, err := sim.Merge(append(results, *shard.Tallies)...)
			if err == nil && shard.Interrupted && !partial {
				err = errors.New("the shard was stopped early: run it again, or pass --partial")
			}
			if err != nil {
				return bankedReport{}, fmt.Errorf("%s: %w", file, err)
			}
			results = []sim.Result{merged}
			heading = shard.runHeading
			seconds = seconds + shard.Seconds
		}
	}
	merged := results[0]
	for shard := 1; shard <= merged.Plan.Shards && !partial; shard++ {
		if _, found := slices.BinarySearch(merged.ShardsRun, shard); !found {
			return bankedReport{}, fmt.Errorf("shard %d/%d is missing (%d in all): add it, or pass --partial", shard, merged.Plan.Shards,
				merged.Plan.Shards-len(merged.ShardsRun))
		}
	}
	return newBankedReport(heading, merged, seconds, merged.Played() < merged.Plan.Rounds), nil
}

func readShards(stdin io.Reader, file string) (shards []bankedReport, err error) {
	in := stdin
	if file != "-" {
		data, err := cli.ReadAtMost(file, 1<<30)
		if err != nil {
			return nil, err
		}
		in = bytes.NewReader(data)
	}
	// PowerShell's > writes UTF-16.
	decoder := json.NewDecoder(cli.AsUTF8(in))
	for {
		var shard bankedReport
		err := decoder.Decode(&shard)
		if errors.Is(err, io.EOF) && len(shards) > 0 {
			return shards, nil
		}
		if err != nil || shard.Tallies == nil {
			return nil, fmt.Errorf("%s is not the whole output of \"simulate --shard\"", file)
		}
		shards = append(shards, shard)
	}
}
