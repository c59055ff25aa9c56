// Package refusal is how the dealer says no: a reason for programs, a message for people.
package refusal

import (
	"errors"
	"strings"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/protoadapt"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow/phrase"
)

// A Reason is a kind of refusal, with its status code.
type Reason struct {
	reason pb.Reason
	code   codes.Code
}

// The reasons are described in reason.proto.
var (
	Invalid           = Reason{pb.Reason_REASON_INVALID_ARGUMENT, codes.InvalidArgument}
	WagerOutOfLimits  = Reason{pb.Reason_REASON_WAGER_OUT_OF_LIMITS, codes.InvalidArgument}
	PieceNotHeld      = Reason{pb.Reason_REASON_PIECE_NOT_HELD, codes.InvalidArgument}
	Foul              = Reason{pb.Reason_REASON_FOUL, codes.InvalidArgument}
	TokenInvalid      = Reason{pb.Reason_REASON_TOKEN_INVALID, codes.Unauthenticated}
	NotAllowed        = Reason{pb.Reason_REASON_NOT_ALLOWED, codes.PermissionDenied}
	AccountSuspended  = Reason{pb.Reason_REASON_ACCOUNT_SUSPENDED, codes.PermissionDenied}
	NotFound          = Reason{pb.Reason_REASON_NOT_FOUND, codes.NotFound}
	AlreadyExists     = Reason{pb.Reason_REASON_ALREADY_EXISTS, codes.AlreadyExists}
	SeatTaken         = Reason{pb.Reason_REASON_SEAT_TAKEN, codes.AlreadyExists}
	RequestIDReused   = Reason{pb.Reason_REASON_REQUEST_ID_REUSED, codes.AlreadyExists}
	TableFull         = Reason{pb.Reason_REASON_TABLE_FULL, codes.FailedPrecondition}
	TableNotOpen      = Reason{pb.Reason_REASON_TABLE_NOT_OPEN, codes.FailedPrecondition}
	NotSeated         = Reason{pb.Reason_REASON_NOT_SEATED, codes.FailedPrecondition}
	StaleMove         = Reason{pb.Reason_REASON_STALE_MOVE, codes.FailedPrecondition}
	IllegalMove       = Reason{pb.Reason_REASON_ILLEGAL_MOVE, codes.FailedPrecondition}
	BankCannotCover   = Reason{pb.Reason_REASON_BANK_CANNOT_COVER, codes.FailedPrecondition}
	InsufficientFunds = Reason{pb.Reason_REASON_INSUFFICIENT_FUNDS, codes.FailedPrecondition}
	LimitReached      = Reason{pb.Reason_REASON_LIMIT_REACHED, codes.ResourceExhausted}
	Unavailable       = Reason{pb.Reason_REASON_UNAVAILABLE, codes.Unavailable}
	WalletRefused     = Reason{pb.Reason_REASON_WALLET_REFUSED, codes.FailedPrecondition}
	WalletUnavailable = Reason{pb.Reason_REASON_WALLET_UNAVAILABLE, codes.FailedPrecondition}
	TableStopped      = Reason{pb.Reason_REASON_TABLE_STOPPED, codes.Internal}
)

// Error is a refusal. Its message goes to the caller, so it holds nothing hidden.
type Error struct {
	Reason  Reason
	message phrase.Phrase
	// language is the message's.
	language phrase.Language
	// cause is what was wrapped, if anything.
	cause    error
	metadata map[string]string
	// retryAfter is zero unless a client should send the call again by itself.
	retryAfter time.Duration
}

// Errorf refuses for this reason, with a message that is made by [phrase.Of].
func (r Reason) Errorf(format string, args ...any) error {
	return &Error{Reason: r, message: phrase.Of(format, args...)}
}

// Shortly is the wait to ask for when other work has to finish, and nobody knows when it will.
const Shortly = 100 * time.Millisecond

// Busy refuses for a limit that soon passes, and tells clients to send the call again after a wait.
// Any other refusal for a limit goes straight back to their caller.
func Busy(wait time.Duration, format string, args ...any) error {
	return &Error{Reason: LimitReached, message: phrase.Of(format, args...), retryAfter: max(wait, time.Millisecond)}
}

// With refuses for this reason, with more for programs to read.
func (r Reason) With(message phrase.Phrase, metadata map[string]string) error {
	return &Error{Reason: r, message: message, metadata: metadata}
}

// Wrap refuses with the text of err, unless err is nil or already a refusal.
func (r Reason) Wrap(err error) error {
	if err == nil || Is(err) {
		return err
	}
	return &Error{Reason: r, message: phrase.OfError(err), cause: err}
}

func (e *Error) Unwrap() error { return e.cause }

// Matches reports whether err is a refusal for this reason.
func (r Reason) Matches(err error) bool {
	refused, ok := errors.AsType[*Error](err)
	return ok && refused.Reason == r
}

// Is reports whether err is a refusal.
func Is(err error) bool {
	return errors.As(err, new(*Error))
}

func (e *Error) Error() string { return e.message.In(e.language) }

// In is the refusal with its message in a language.
func (e *Error) In(language phrase.Language) *Error {
	translated := *e
	translated.language = language
	return &translated
}

// GRPCStatus makes the refusal a status with an ErrorInfo, and a RetryInfo if it has a wait.
func (e *Error) GRPCStatus() *status.Status {
	plain := status.New(e.Reason.code, strings.ToValidUTF8(e.Error(), "?"))
	details := []protoadapt.MessageV1{&errdetails.ErrorInfo{
		Domain:   "paigow",
		Reason:   strings.TrimPrefix(e.Reason.reason.String(), "REASON_"),
		Metadata: e.metadata,
	}}
	if e.retryAfter > 0 {
		details = append(details, &errdetails.RetryInfo{RetryDelay: durationpb.New(e.retryAfter)})
	}
	detailed, err := plain.WithDetails(details...)
	if err != nil {
		return plain
	}
	return detailed
}
