// Package serve is the commands that run a dealer and look after its store: serve, backup, restore and key.
package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
)

// dealerFlags are the parts of a dealer's configuration that flags can override.
type dealerFlags struct {
	file  string
	given dealer.Config
}

func (f *dealerFlags) addStore(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.file, "config", "", "a YAML configuration `file`; flags override it")
	cli.AddEncoding(cmd)
	flags.StringVar(&f.given.Data, "data", "", "the data `folder` (default: the user's)")
	flags.StringVar(&f.given.DB, "db", "", "a postgres:// `URL`, in place of SQLite (or set "+cli.DBVariable+")")
	flags.StringVar(&f.given.SigningKey, "signing-key", "", "the signing key's `file` (default: signing.key in the data folder)")
}

func (f *dealerFlags) config(cmd *cobra.Command) (c dealer.Config, err error) {
	if f.file != "" {
		if c, err = cli.ReadConfig(cmd, f.file); err != nil {
			return c, err
		}
	}
	given := f.given
	c.Data = cmp.Or(given.Data, c.Data)
	c.DB = cmp.Or(given.DB, os.Getenv(cli.DBVariable), c.DB)
	c.SigningKey = cmp.Or(given.SigningKey, c.SigningKey)
	c.GRPC = cmp.Or(given.GRPC, c.GRPC)
	c.HTTP = cmp.Or(given.HTTP, c.HTTP)
	c.Plaintext = given.Plaintext || c.Plaintext
	c.TLSCert, c.TLSKey = cmp.Or(given.TLSCert, c.TLSCert), cmp.Or(given.TLSKey, c.TLSKey)
	c.Currency = cmp.Or(given.Currency, c.Currency)
	c.NoGuests = given.NoGuests || c.NoGuests
	c.NewStore = given.NewStore
	c.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	return c, nil
}

// ServeCommand is "paigow serve".
func ServeCommand() *cobra.Command {
	var f dealerFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the dealer",
		Long: "Run the dealer: gRPC on one port, and the browser table, JSON and /metrics on another.\n" +
			"With no configuration it deals play money at one table for each game.\n" +
			"SIGHUP reloads the TLS certificate and the wallet's secret.",
		Example: `  paigow serve
  paigow serve --config casino.yaml --db postgres://paigow@db/paigow --signing-key signing.key`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := f.config(cmd)
			if err != nil {
				return err
			}
			// This comes first, so that a SIGHUP during start-up waits, and does not kill.
			hangups := make(chan os.Signal, 1)
			signal.Notify(hangups, syscall.SIGHUP)
			defer signal.Stop(hangups)
			d, err := dealer.Start(cmd.Context(), config)
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			if d.URL() != "" {
				fmt.Fprintf(out, "Browser     %s\nConsole     %[1]s/console\n", d.URL())
			}
			fmt.Fprintf(out, "gRPC        %s\nData        %s\nPublic key  %s\n", d.GRPCAddress(), d.Data(), d.PublicKey())
			return errors.Join(serveUntilStopped(cmd.Context(), d, hangups), d.Close())
		},
	}
	f.addStore(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.given.GRPC, "grpc", "", "the gRPC `address` (default "+dealer.DefaultGRPC+")")
	flags.StringVar(&f.given.HTTP, "http", "", "the HTTP `address`, or off (default "+dealer.DefaultHTTP+")")
	flags.StringVar(&f.given.TLSCert, "tls-cert", "", "a PEM certificate `file`, for both ports")
	flags.StringVar(&f.given.TLSKey, "tls-key", "", "that certificate's key `file`")
	flags.BoolVar(&f.given.Plaintext, "plaintext", false, "serve other machines without TLS")
	flags.StringVar(&f.given.Currency, "currency", "", "make a new store hold this real `currency`, such as USD")
	flags.BoolVar(&f.given.NoGuests, "no-guests", false, "let nobody sign up as a guest")
	flags.BoolVar(&f.given.NewStore, "new-store", false, "start an empty store under a signing key that already exists")
	return cmd
}

// serveUntilStopped has the dealer reload its files at each hang-up.
func serveUntilStopped(ctx context.Context, d *dealer.Dealer, hangups <-chan os.Signal) error {
	stopped := make(chan error)
	go func() { stopped <- d.Wait(ctx) }()
	for {
		select {
		case err := <-stopped:
			return err
		case <-hangups:
			_ = d.Reload() // it has logged the cause, and serves on
		}
	}
}

// VersionCommand is "paigow version".
func VersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  paigow version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "paigow %s (%s %s/%s)\n", dealer.Version(), runtime.Version(), runtime.GOOS,
				runtime.GOARCH)
			return err
		},
	}
}
