// Package option reads a table's options, and spells out what it read, defaults included.
package option

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/paigow/paigow/paigow"
)

// A Reader takes options one by one, and remembers the first fault.
type Reader struct {
	unread map[string]string
	// Spelled has every option that was asked for.
	Spelled map[string]string
	err     error
}

// NewReader reads the given options.
func NewReader(given map[string]string) *Reader {
	return &Reader{unread: maps.Clone(given), Spelled: map[string]string{}}
}

// Fail notes a fault, if err is one and it is the first.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func read[T any](r *Reader, key string, value T, parse func(string) (T, error)) T {
	if text, given := r.unread[key]; given {
		delete(r.unread, key)
		if parsed, err := parse(strings.TrimSpace(text)); err != nil {
			r.Fail(fmt.Errorf("option %s: %w", key, err))
		} else {
			value = parsed
		}
	}
	r.Spelled[key] = fmt.Sprint(value)
	return value
}

// Text reads an option as it is.
func (r *Reader) Text(key, usual string) string {
	return read(r, key, usual, func(text string) (string, error) { return text, nil })
}

// Added reads a choice that its game was first released without. The first value
// is the default, which is not spelled, so that rules that do not use it stay as they were.
func Added[T ~string](r *Reader, key string, values ...T) T {
	value := read(r, key, values[0], func(text string) (T, error) {
		if chosen := T(strings.ToLower(text)); slices.Contains(values, chosen) {
			return chosen, nil
		}
		return "", fmt.Errorf("%q is not one of %v", text, values)
	})
	if value == values[0] {
		delete(r.Spelled, key)
	}
	return value
}

// Flag reads true or false.
func (r *Reader) Flag(key string, usual bool) bool {
	return read(r, key, usual, func(text string) (bool, error) {
		value, err := strconv.ParseBool(text)
		if err != nil {
			err = fmt.Errorf("%q is not true or false", text)
		}
		return value, err
	})
}

// Count reads a number from 1 to most, which is also the default.
func (r *Reader) Count(key string, most int) int {
	return read(r, key, most, func(text string) (int, error) {
		count, err := strconv.Atoi(text)
		if err != nil || count < 1 || count > most {
			err = fmt.Errorf("%q is not a number from 1 to %d", text, most)
		}
		return count, err
	})
}

// Amount reads money, from least up to the largest wager.
func (r *Reader) Amount(key string, usual, least paigow.Cents) paigow.Cents {
	return read(r, key, usual, func(text string) (paigow.Cents, error) {
		amount, err := paigow.ParseCents(text)
		if err == nil && (amount < least || amount > paigow.MaxWager) {
			err = fmt.Errorf("%s is not between %s and %s", amount, least, paigow.MaxWager)
		}
		return amount, err
	})
}

// Timer reads a duration such as 30s.
func (r *Reader) Timer(key string, usual time.Duration) time.Duration {
	return read(r, key, usual, func(text string) (time.Duration, error) {
		timer, err := time.ParseDuration(text)
		if err != nil || timer < time.Millisecond || timer > 24*time.Hour {
			err = fmt.Errorf("%q is not a time from 1ms to 24h, such as 30s", text)
		}
		return timer, err
	})
}

// Idle reads how long a player can do nothing and keep their seat.
func (r *Reader) Idle() time.Duration { return r.Timer("idle-timeout", 5*time.Minute) }

// Take removes those of the keys that were given, for a library to read.
func (r *Reader) Take(keys ...string) map[string]string {
	taken := map[string]string{}
	for _, key := range keys {
		if value, given := r.unread[key]; given {
			taken[key] = value
			delete(r.unread, key)
		}
	}
	return taken
}

// Keys lists the keys of options in order.
func Keys(options map[string]string) []string { return slices.Sorted(maps.Keys(options)) }

// Err returns the first fault, which may be an option that nothing read.
func (r *Reader) Err() error {
	if len(r.unread) > 0 {
		return fmt.Errorf("there is no option %q; this game takes %s", Keys(r.unread)[0], strings.Join(Keys(r.Spelled), ", "))
	}
	return r.err
}
