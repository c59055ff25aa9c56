package phrase

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/text/language"
)

// A Language is English, or one that has a catalogue. The zero Language is English.
type Language struct{ tag string }

// English is the language that phrases are written in.
var English Language

// String is the language's BCP 47 tag, such as "en" or "zh-Hant".
func (l Language) String() string { return cmp.Or(l.tag, "en") }

// All gives each of some phrases in the language.
func (l Language) All(phrases []Phrase) (texts []string) {
	for _, p := range phrases {
		texts = append(texts, p.In(l))
	}
	return texts
}

// Languages lists them all, English first.
func Languages() []Language {
	all := []Language{English}
	folders, _ := files.ReadDir("catalogues") // it is embedded
	for _, folder := range folders {
		all = append(all, Language{folder.Name()})
	}
	return all
}

// ForEach works something out for every language when it is first asked for, and then gives it from memory.
func ForEach[T any](work func(Language) T) func(Language) T {
	kept := map[Language]func() T{}
	for _, l := range Languages() {
		kept[l] = sync.OnceValue(func() T { return work(l) })
	}
	return func(l Language) T { return kept[l]() }
}

// longestAccepted is far more than a browser sends.
const longestAccepted = 1000

// Match is the language that best suits the value of an Accept-Language header, such as "zh-HK,zh;q=0.9".
// It is English if none suits, or if the value cannot be read or is over 1,000 bytes.
func Match(accepted string) Language {
	if accepted == "" || len(accepted) > longestAccepted {
		return English
	}
	all, matcher := matcher()
	_, best := language.MatchStrings(matcher, accepted)
	return all[best]
}

var matcher = sync.OnceValues(func() ([]Language, language.Matcher) {
	all := Languages()
	var tags []language.Tag
	for _, l := range all {
		tags = append(tags, language.MustParse(l.String()))
	}
	return all, language.NewMatcher(tags)
})

type contextKey struct{}

// NewContext returns a context for work that is done for a reader of a language.
func NewContext(ctx context.Context, l Language) context.Context {
	return context.WithValue(ctx, contextKey{}, l)
}

// FromContext is the language given to [NewContext], or else English.
func FromContext(ctx context.Context) Language {
	l, _ := ctx.Value(contextKey{}).(Language)
	return l
}
