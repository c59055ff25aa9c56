package option

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// none is the value of a limit that does not apply.
const none = "none"

// Flag declares an option that is true or false. It also reads yes, no, on, off, 1 and 0.
func Flag(key string, variable *bool, description string) Option {
	o := New(key, KindFlag, variable, func(text string) (bool, error) {
		switch strings.ToLower(text) {
		case "true", "t", "yes", "on", "1":
			return true, nil
		case "false", "f", "no", "off", "0":
			return false, nil
		}
		return false, fmt.Errorf("%q is not true or false", text)
	}, description)
	o.Values = []string{"true", "false"}
	return o
}

// Choice declares an option that is one of some words, in any case.
func Choice[T ~string](key string, variable *T, values []T, description string) Option {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = string(value)
	}
	return Named(key, variable, values, words, description)
}

// Named declares an option that is one of some values, each known by the word at the same index.
func Named[T comparable](key string, variable *T, values []T, words []string, description string) Option {
	read := func(text string) error {
		i := slices.Index(words, strings.ToLower(text))
		if i < 0 {
			return fmt.Errorf("%q is not one of %s", text, strings.Join(words, ", "))
		}
		*variable = values[i]
		return nil
	}
	format := func() string {
		if i := slices.Index(values, *variable); i >= 0 {
			return words[i]
		}
		return fmt.Sprint(*variable)
	}
	return declare(key, KindChoice, words, description, read, format)
}

// Number declares an option that is a whole number in a range.
func Number(key string, variable *int, least, most int, description string) Option {
	return New(key, KindNumber, variable, func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		switch {
		case err == nil && least <= n && n <= most:
			return n, nil
		case least == most:
			return 0, fmt.Errorf("it can only be %d, not %q", least, text)
		default:
			return 0, fmt.Errorf("%q is not a number from %d to %d", text, least, most)
		}
	}, description)
}

// Limit declares an option that is a number from 1, or none, which is kept as 0.
func Limit(key string, variable *int, most int, description string) Option {
	number := Number(key, variable, 1, most, description)
	read := func(text string) error {
		if strings.EqualFold(text, none) {
			*variable = 0
		} else if err := number.read(text); err != nil {
			return fmt.Errorf("%w, or %s", err, none)
		}
		return nil
	}
	format := func() string {
		if *variable == 0 {
			return none
		}
		return number.format()
	}
	return declare(key, KindNumber, []string{none}, description, read, format)
}

// Text declares an option that is taken as it is.
func Text(key string, variable *string, description string) Option {
	return New(key, KindText, variable, func(text string) (string, error) { return text, nil }, description)
}
