// Package phrase is what the rules and the dealer say to a player, before a language is chosen for it.
//
// A [Phrase] is written in English, as a format for package fmt, and that format is its key in each other
// language's catalogue. The catalogues are the JSON files under catalogues/, in a folder for each language.
package phrase

import (
	"cmp"
	"fmt"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// A Phrase is some words that can be given in any [Language]. The zero Phrase says nothing.
type Phrase struct {
	// key is the format, unless it is given.
	key, format string
	args        []any
	capital     bool
}

// A Sayer is a value with words of its own. As an argument of a phrase, it is translated along with it.
type Sayer interface{ Say() Phrase }

// Of is a phrase from a format and its arguments, as for [fmt.Sprintf]. The arguments must not change afterwards.
func Of(format string, args ...any) Phrase {
	if false {
		_ = fmt.Sprintf(format, args...) // has go vet check each call
	}
	return Phrase{format: format, args: args}
}

// Count is a number of things, such as Count(n, "%d tile", "%d tiles"). Its key is the plural.
func Count[N int | int32 | float64](n N, one, many string) Phrase {
	if n == 1 {
		return Phrase{key: many, format: one, args: []any{n}}
	}
	return Phrase{format: many, args: []any{n}}
}

// Term is a name of some kind, such as Term("tile", "Teen"), whose key is "tile: Teen". A name that a
// catalogue lacks stays as it is, so it can be one that a house chose.
func Term(kind, name string) Phrase {
	if name == "" {
		return Phrase{}
	}
	return Phrase{key: kind + ": " + name, format: "%s", args: []any{name}}
}

// Text is the same in every language.
func Text(text string) Phrase {
	if text == "" {
		return Phrase{}
	}
	return Phrase{format: "%s", args: []any{text}}
}

// Join puts phrases together by a format for two of them, such as "%s or %s". It skips any that say nothing.
func Join(pair string, parts ...Phrase) Phrase { return join(Phrase{format: pair}, parts) }

// Sentences is whole sentences, one after another.
func Sentences(parts ...Phrase) Phrase {
	return join(Phrase{key: "sentences: %s %s", format: "%s %s"}, parts)
}

// List is things with commas between them.
func List(parts ...Phrase) Phrase { return join(Phrase{key: "list: %s, %s", format: "%s, %s"}, parts) }

func join(pair Phrase, parts []Phrase) (joined Phrase) {
	for _, part := range parts {
		switch {
		case part.IsZero():
		case joined.IsZero():
			joined = part
		default:
			pair.args = []any{joined, part}
			joined = pair
		}
	}
	return joined
}

// IsZero reports whether the phrase says nothing.
func (p Phrase) IsZero() bool { return p.format == "" }

// Capital is the phrase with a capital letter to begin it.
func (p Phrase) Capital() Phrase {
	p.capital = true
	return p
}

// Say is the phrase itself.
func (p Phrase) Say() Phrase { return p }

// String is the phrase in English.
func (p Phrase) String() string { return p.In(English) }

// MarshalText writes the phrase in English.
func (p Phrase) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// In is the phrase in a language.
func (p Phrase) In(language Language) string {
	if p.IsZero() {
		return ""
	}
	args := make([]any, len(p.args))
	for i, arg := range p.args {
		args[i] = argumentIn(language, arg)
	}

	var text string
	if language == English {
		text = fmt.Sprintf(p.format, args...)
	} else {
		text = language.printer().Sprintf(message.Key(cmp.Or(p.key, p.format), p.format), args...)
	}
	if first, size := utf8.DecodeRuneInString(text); p.capital && size > 0 {
		return string(unicode.ToUpper(first)) + text[size:]
	}
	return text
}

func argumentIn(language Language, arg any) any {
	switch arg := arg.(type) {
	case Sayer:
		return arg.Say().In(language)
	case int64:
		// Such a number names something, as a round's does, so its digits are not grouped.
		if language != English {
			return number.Decimal(arg, number.NoSeparator())
		}
	}
	return arg
}
