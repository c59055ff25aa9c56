package serve

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
)

// BackupCommand is "paigow backup".
func BackupCommand() *cobra.Command {
	var f dealerFlags
	cmd := &cobra.Command{
		Use:   "backup FOLDER",
		Short: "Copy a SQLite store to a new folder",
		Long: "Copy a SQLite store to a new folder. The dealer can keep running.\n" +
			"The copy holds no key. Keep a copy of signing.key apart from your backups, so that a restore keeps the same key.",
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

// RestoreCommand is "paigow restore".
func RestoreCommand() *cobra.Command {
	var f dealerFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "restore [BACKUP]",
		Short: "Restore a backup, and list the stakes that were open",
		Long: "Fill a new data folder from a backup. For PostgreSQL, load the dump first and then run this with --db.\n" +
			"Every round and match that was in play is given up, since its end may have been seen and paid.\n" +
			"A stake from the ledger is returned. One from the wallet is in doubt until `paigow reconcile`.\n" +
			"Without the store's signing key it starts a new one. If it is cut short, run it again.",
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
			restored, err := dealer.Restore(cmd.Context(), config, strings.Join(args, ""))
			if err != nil {
				return err
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), restoration{restored}, asJSON)
		},
	}
	f.addStore(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	return cmd
}

type restoration struct{ *dealer.Restoration }

func (r restoration) Print(w io.Writer) {
	fmt.Fprintf(w, "Restored the backup of %s. All that happened since is lost.\n", r.BackupTime.Format(time.RFC3339))
	fmt.Fprintf(w, "Public key: %s\n\n", r.PublicKey)
	r.printStakes(w)
	fmt.Fprintln(w, "\nNext, start a dealer on it, and then:")
	for i, step := range r.Next {
		fmt.Fprintf(w, "  %d. %s\n", i+1, step)
	}
}

func (r restoration) printStakes(w io.Writer) {
	if len(r.Stakes) == 0 {
		fmt.Fprintln(w, "No stake was open.")
		return
	}
	fmt.Fprintf(w, "Every round in play was given up, with %s:\n", cli.CountOf(len(r.Stakes), "open stake"))
	var table cli.Table
	table.Add("TABLE", "ROUND", "PLAYER", "EXTERNAL ID", "ACCOUNT", "AMOUNT", "STAKE")
	for _, stake := range r.Stakes {
		fate := "returned"
		if stake.InDoubt {
			fate = "in doubt"
		}
		table.Add(stake.Table, fmt.Sprint(stake.Round), stake.Player, stake.ExternalID, stake.Account, stake.Amount(), fate)
	}
	table.Print(w)
}

// checkGivenKey keeps a mistyped name from being taken for a lost key, which would cost the store its key.
func checkGivenKey(path string) error {
	if path == "" {
		return nil
	}
	if _, err := os.Stat(path); err != nil {
		return cli.BadInput(fmt.Errorf("--signing-key: %w; if the key is lost, leave the flag out, which starts a new one", err))
	}
	return nil
}
