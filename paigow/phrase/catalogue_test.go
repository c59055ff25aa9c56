package phrase

import (
	"encoding/json"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

// entriesOf gives each key of a language, with its one format or those of its plural forms.
func entriesOf(t *testing.T, language Language) map[string][]string {
	t.Helper()
	paths, _ := fs.Glob(files, "catalogues/"+language.String()+"/*.json")
	all := map[string][]string{}
	for _, file := range paths {
		data, _ := files.ReadFile(file)
		var entries map[string]any
		if err := json.Unmarshal(data, &entries); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for key, entry := range entries {
			if all[key] != nil {
				t.Errorf("%s: %q is in another file too", file, key)
			}
			forms, isPlural := entry.(map[string]any)
			if !isPlural {
				forms = map[string]any{"other": entry}
			}
			for _, format := range forms {
				all[key] = append(all[key], format.(string))
			}
		}
	}
	return all
}

var verbForm = regexp.MustCompile(`%(\.\d+)?(?:\[(\d+)\])?(.?)`)

// argumentsOf lists the arguments that a format uses, each with its verb, such as 1:s and 2:.20q.
func argumentsOf(format string) (arguments []string) {
	next := 1
	for _, verb := range verbForm.FindAllStringSubmatch(format, -1) {
		if verb[3] == "%" {
			continue
		}
		if verb[2] != "" {
			next, _ = strconv.Atoi(verb[2])
		}
		arguments = append(arguments, strconv.Itoa(next)+":"+verb[1]+verb[3])
		next++
	}
	slices.Sort(arguments)
	return slices.Compact(arguments)
}

func TestEveryPhraseIsTranslatedWithItsArguments(t *testing.T) {
	used := readSource(t)
	first := entriesOf(t, Languages()[1])
	for _, language := range Languages()[1:] {
		entries := entriesOf(t, language)
		for _, key := range slices.Sorted(maps.Keys(used.keys)) {
			if entries[key] == nil {
				t.Errorf("%s lacks %q, of %s", language, key, used.keys[key])
			}
		}
		for key := range first {
			if entries[key] == nil {
				t.Errorf("%s lacks %q, which %s has", language, key, Languages()[1])
			}
		}
		for key, formats := range entries {
			kind, _, _ := strings.Cut(key, ": ")
			isTerm := used.terms[key] || used.keys[key] == "" && used.openKinds[kind]
			if used.keys[key] == "" && !isTerm {
				t.Errorf("%s has %q, which nothing says", language, key)
			}
			var want []string
			if !isTerm {
				want = argumentsOf(key)
			}
			for _, format := range formats {
				if got := argumentsOf(format); format == "" || !slices.Equal(got, want) {
					t.Errorf("%s has %q for %q, with the arguments %v and not %v", language, format, key, got, want)
				}
			}
		}
	}
}

func TestArgumentsAreComparedByPlaceAndVerb(t *testing.T) {
	for format, want := range map[string]string{
		"%s beats %d":      "1:s 2:d",
		"%[2]d, %[1]s":     "1:s 2:d",
		"%d beats %s":      "1:d 2:s",
		"%.20q at 5%%":     "1:.20q",
		"H%[2]s or L%[2]s": "2:s",
		"5% of it":         "1: ",
	} {
		if got := strings.Join(argumentsOf(format), " "); got != want {
			t.Errorf("%q has the arguments %q, not %q", format, got, want)
		}
	}
}

func TestALanguageWithPluralsNeedsOnlyItsCatalogue(t *testing.T) {
	printer, err := readCatalogue(fstest.MapFS{"catalogues/pl/tiles.json": {
		Data: []byte(`{"%d tiles": {"one": "%d kamień", "few": "%d kamienie", "other": "%d kamieni"}}`),
	}}, "pl")
	if err != nil {
		t.Fatal(err)
	}
	for n, want := range map[int]string{1: "1 kamień", 3: "3 kamienie", 5: "5 kamieni"} {
		if got := printer.Sprintf("%d tiles", n); got != want {
			t.Errorf("%d tiles are %q, not %q", n, got, want)
		}
	}
}
