// Package cli has what the commands share: exit statuses, flags, reading input and writing answers.
package cli

import (
	"errors"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/dealer"
)

// The exit statuses.
const (
	ExitDone     = 0
	ExitFaults   = 1
	ExitBadInput = 2
	ExitOther    = 3
)

// ErrFaults ends a check that has already printed the faults it found.
var ErrFaults = errors.New("faults found")

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// BadInput marks err as bad usage or input that cannot be used.
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// ExitStatus is the one that a command ends with after this error.
func ExitStatus(err error) int {
	switch {
	case err == nil:
		return ExitDone
	case errors.Is(err, ErrFaults):
		return ExitFaults
	case errors.As(err, new(inputError)), errors.Is(err, dealer.ErrConfig):
		return ExitBadInput
	}
	switch status.Code(err) {
	case codes.InvalidArgument, codes.NotFound, codes.AlreadyExists, codes.FailedPrecondition, codes.OutOfRange:
		return ExitBadInput
	default:
		return ExitOther
	}
}

// Describe is the text of err, without the wrapping that gRPC puts on a dealer's answer.
func Describe(err error) string {
	if answer, ok := err.(interface{ GRPCStatus() *status.Status }); ok {
		return answer.GRPCStatus().Message()
	}
	return err.Error()
}
