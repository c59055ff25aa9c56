package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/dealer"
)

// An OwnDealer is one that a command runs for itself, on loopback.
type OwnDealer struct {
	*dealer.Dealer
	// Temporary means that its data folder goes when it stops.
	Temporary bool
}

// StartOwnDealer starts a dealer. With no data folder it gets one that goes when it stops.
func StartOwnDealer(cmd *cobra.Command, config dealer.Config) (own OwnDealer, err error) {
	config.GRPC = "127.0.0.1:0"
	config.HTTP = "off"
	config.Limits.CallsPerSecond = 1_000_000
	config.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	own.Temporary = config.Data == ""
	if own.Temporary {
		if config.Data, err = os.MkdirTemp("", "paigow-"); err != nil {
			return own, err
		}
	}
	if own.Dealer, err = dealer.Start(context.WithoutCancel(cmd.Context()), config); err != nil && own.Temporary {
		_ = os.RemoveAll(config.Data)
	}
	return own, err
}

// Stop stops the dealer, and sets *err if that fails and it is not yet set.
func (own OwnDealer) Stop(err *error) {
	stopErr := own.Close()
	if own.Temporary {
		stopErr = errors.Join(stopErr, os.RemoveAll(own.Data()))
	}
	if *err == nil {
		*err = stopErr
	}
}
