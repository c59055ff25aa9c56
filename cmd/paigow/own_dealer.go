package main

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/dealer"
)

// An ownDealer is one that a command runs for itself, on loopback.
type ownDealer struct {
	*dealer.Dealer
	temporary bool
}

// startOwnDealer starts a dealer. With no data folder it gets one that goes when it stops.
func startOwnDealer(cmd *cobra.Command, config dealer.Config) (own ownDealer, err error) {
	config.GRPC, config.HTTP, config.Limits.CallsPerSecond = "127.0.0.1:0", "off", 1_000_000
	config.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	if own.temporary = config.Data == ""; own.temporary {
		if config.Data, err = os.MkdirTemp("", "paigow-"); err != nil {
			return own, err
		}
	}
	if own.Dealer, err = dealer.Start(context.WithoutCancel(cmd.Context()), config); err != nil && own.temporary {
		_ = os.RemoveAll(config.Data)
	}
	return own, err
}

// stop stops the dealer, and sets *err if that fails and it is not yet set.
func (own ownDealer) stop(err *error) {
	stopErr := own.Close()
	if own.temporary {
		stopErr = errors.Join(stopErr, os.RemoveAll(own.Data()))
	}
	if *err == nil {
		*err = stopErr
	}
}
