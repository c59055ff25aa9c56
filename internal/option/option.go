// Package option reads and writes the KEY=VALUE options of every game.
//
// An option is declared once, bound to the variable that it sets, as with
// package flag. What the variable holds at that moment is the default.
package option

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Kind is the sort of value that an option takes.
type Kind string

// The kinds of option.
const (
	KindFlag     Kind = "flag"     // true or false
	KindChoice   Kind = "choice"   // one of Values
	KindNumber   Kind = "number"   // a whole number, or one of Values
	KindAmount   Kind = "amount"   // money, such as 5.00
	KindRate     Kind = "rate"     // such as 5% or 1/21
	KindDuration Kind = "duration" // such as 30s
	KindText     Kind = "text"     // a name, or several
)

// An Option is one rule that a table can choose.
type Option struct {
	Key     string
	Kind    Kind
	Default string
	// Values are the words that it takes, if any.
	Values []string
	// Description is a sentence for whoever opens a table.
	Description string

	read   func(text string) error
	format func() string
}

// New declares an option that a parser of its own reads, and [fmt.Sprint] writes.
func New[T any](key string, kind Kind, variable *T, parse func(text string) (T, error), description string) Option {
	read := func(text string) error {
		value, err := parse(text)
		if err == nil {
			*variable = value
		}
		return err
	}
	return declare(key, kind, nil, description, read, func() string { return fmt.Sprint(*variable) })
}

func declare(key string, kind Kind, values []string, description string, read func(string) error, format func() string) Option {
	return Option{Key: key, Kind: kind, Default: format(), Values: values, Description: description, read: read, format: format}
}

// An Error is the fault of one option, so that a config file's error can give its line.
type Error struct {
	Key string
	Err error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// A Set is the options of one game.
type Set []Option

func (s Set) keys() []string {
	keys := make([]string, len(s))
	for i, o := range s {
		keys[i] = o.Key
	}
	slices.Sort(keys)
	return keys
}

// Read sets the given options, in the order of their keys. It stops at the first that it cannot use.
func (s Set) Read(given map[string]string) error {
	for _, key := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(s, func(o Option) bool { return o.Key == key })
		if i < 0 {
			return &Error{key, fmt.Errorf("there is no option %q: choose from %s", key, strings.Join(s.keys(), ", "))}
		}
		if err := s[i].read(strings.TrimSpace(given[key])); err != nil {
			return &Error{key, fmt.Errorf("option %s: %w", key, err)}
		}
	}
	return nil
}

// Values gives the value of every option by its key, as Read takes it.
func (s Set) Values() map[string]string {
	values := map[string]string{}
	for _, o := range s {
		values[o.Key] = o.format()
	}
	return values
}
