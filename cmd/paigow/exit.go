package main

import (
	"errors"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/dealer"
)

const (
	exitDone     = 0
	exitFaults   = 1
	exitBadInput = 2
	exitOther    = 3
)

// errFaults ends a check that has already printed the faults it found.
var errFaults = errors.New("faults found")

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// badInput marks err as bad usage or input that cannot be used.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

func exitStatus(err error) int {
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errFaults):
		return exitFaults
	case errors.As(err, new(inputError)), errors.Is(err, dealer.ErrConfig):
		return exitBadInput
	}
	switch status.Code(err) {
	case codes.InvalidArgument, codes.NotFound, codes.AlreadyExists, codes.FailedPrecondition, codes.OutOfRange:
		return exitBadInput
	default:
		return exitOther
	}
}

// describe is the text of err, without the wrapping that gRPC puts on a dealer's answer.
func describe(err error) string {
	if answer, ok := err.(interface{ GRPCStatus() *status.Status }); ok {
		return answer.GRPCStatus().Message()
	}
	return err.Error()
}
