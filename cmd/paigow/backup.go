package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/dealer"
)

func backupCommand() *cobra.Command {
	var f dealerFlags
	cmd := &cobra.Command{
		Use:     "backup FOLDER",
		Short:   "Copy a SQLite store to a new folder",
		Long:    "Copy a SQLite store to a new folder. The dealer can keep running.\nThe copy holds no key. Keep a copy of signing.key apart from your backups, so that a restore keeps the same key.",
		Example: "  paigow backup --data casino backups/monday",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := f.config(cmd)
			if err == nil {
				err = dealer.BackUp(cmd.Context(), config, args[0])
			}
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "Backed up to", args[0])
			}
			return err
		},
	}
	f.addStore(cmd)
	return cmd
}

func restoreCommand() *cobra.Command {
	var f dealerFlags
	cmd := &cobra.Command{
		Use:   "restore [BACKUP]",
		Short: "Restore a backup, and renew the seeds of rounds not yet dealt",
		Long: "Fill a new data folder from a backup. Rounds not yet dealt get new seeds and their bets are returned,\n" +
			"since those seeds may have been revealed. For PostgreSQL, load the dump first and then run this with --db.\n" +
			"Without the store's signing key it starts a new one, and returns the bets of rounds that were dealt too.\n" +
			"No finished round or balance is lost.",
		Example: "  paigow restore backups/monday --data casino-restored --signing-key signing.key\n" +
			"  paigow restore --db postgres://paigow@db/paigow --signing-key signing.key",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := f.config(cmd)
			if err != nil {
				return err
			}
			if err := checkGivenKey(f.given.SigningKey); err != nil {
				return err
			}
			if err := dealer.Restore(cmd.Context(), config, strings.Join(args, "")); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), "Restored. A dealer can now be started on it.")
			return nil
		},
	}
	f.addStore(cmd)
	return cmd
}

// checkGivenKey keeps a mistyped name from being taken for a lost key, which would cost the store its key and its dealt rounds.
func checkGivenKey(path string) error {
	if path == "" {
		return nil
	}
	if _, err := os.Stat(path); err != nil {
		return badInput(fmt.Errorf("--signing-key: %w; if the key is lost, leave the flag out, which starts a new one", err))
	}
	return nil
}
