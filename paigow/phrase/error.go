package phrase

import (
	"fmt"
	"strings"
)

// Errorf is [fmt.Errorf] for an error that a player may be told. Its key has %v in place of %w.
func Errorf(format string, args ...any) error {
	return &sayable{fmt.Errorf(format, args...), Phrase{format: strings.ReplaceAll(format, "%w", "%v"), args: args}}
}

// OfError is an error's message. Unless the error is a [Sayer], as one from [Errorf] is, that stays in English.
func OfError(err error) Phrase {
	if sayer, ok := err.(Sayer); ok {
		return sayer.Say()
	}
	return Text(err.Error())
}

type sayable struct {
	english error
	words   Phrase
}

func (e *sayable) Error() string { return e.english.Error() }
func (e *sayable) Unwrap() error { return e.english }
func (e *sayable) Say() Phrase   { return e.words }
