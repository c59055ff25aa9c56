package phrase

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
)

//go:embed catalogues
var files embed.FS

func (l Language) printer() *message.Printer { return printers()[l] }

var printers = sync.OnceValue(func() map[Language]*message.Printer {
	all := map[Language]*message.Printer{}
	for _, l := range Languages()[1:] {
		printer, err := readCatalogue(files, l.tag)
		if err != nil {
			panic(err) // the files are embedded, and the tests read them all
		}
		all[l] = printer
	}
	return all
})

// readCatalogue reads all of a language's files.
func readCatalogue(from fs.FS, name string) (*message.Printer, error) {
	tag, err := language.Parse(name)
	if err != nil {
		return nil, err
	}
	paths, err := fs.Glob(from, path.Join("catalogues", name, "*.json"))
	if err != nil {
		return nil, err
	}
	builder := catalog.NewBuilder()
	for _, file := range paths {
		data, err := fs.ReadFile(from, file)
		if err != nil {
			return nil, err
		}
		var entries map[string]translation
		if err := json.Unmarshal(data, &entries); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for key, entry := range entries {
			if err := builder.Set(tag, key, entry.Message); err != nil {
				return nil, fmt.Errorf("%s: %q: %w", file, key, err)
			}
		}
	}
	return message.NewPrinter(tag, message.Catalog(builder)), nil
}

// A translation is a format or, for a [Count], an object with a format for each of the language's plural forms.
type translation struct{ catalog.Message }

func (t *translation) UnmarshalJSON(data []byte) error {
	var format string
	if json.Unmarshal(data, &format) == nil {
		t.Message = catalog.String(format)
		return nil
	}
	var byForm map[string]string
	if err := json.Unmarshal(data, &byForm); err != nil {
		return err
	}
	var cases []any
	for _, form := range []string{"zero", "one", "two", "few", "many", "other"} {
		if format, given := byForm[form]; given {
			cases = append(cases, form, format)
		}
	}
	t.Message = plural.Selectf(1, "", cases...)
	return nil
}
