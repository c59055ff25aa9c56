package serve

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
)

// KeyCommand is "paigow key".
func KeyCommand() *cobra.Command {
	var f dealerFlags
	var asJSON bool
	rotate := &cobra.Command{
		Use:   "rotate",
		Short: "Give a store a new signing key",
		Long: "Give a store a new signing key. Stop its dealers first.\n" +
			"Tokens and rounds that were dealt carry on. Rounds not yet dealt get new seeds, and their bets are returned.\n" +
			"Earlier receipts still verify under the earlier public key.",
		Example: "  paigow key rotate --data casino\n  paigow key rotate --db postgres://paigow@db/paigow --signing-key signing.key",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := f.config(cmd)
			if err != nil {
				return err
			}
			rotation, err := dealer.RotateKey(cmd.Context(), config)
			if err != nil {
				return err
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), rotationAnswer{rotation}, asJSON)
		},
	}
	f.addStore(rotate)
	rotate.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	return cli.Group("key", "Change the dealer's signing key", rotate)
}

type rotationAnswer struct{ *dealer.Rotation }

func (r rotationAnswer) Print(w io.Writer) {
	fmt.Fprintf(w, "The public key is now  %s\nIt was                 %s\n\n", r.PublicKey, r.EarlierPublicKey)
	fmt.Fprintln(w, "Give the new public key to your auditors and witnesses. Receipts saved earlier verify under the earlier one.")
	fmt.Fprintf(w, "Keep a copy of %s apart from your backups, and give it to any other dealer of this store.\n", r.File)
	fmt.Fprintf(w, "The old key is now %s. Keep it only for as long as you keep backups from before now.\n", r.EarlierFile)
}
