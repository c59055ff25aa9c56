package option

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const presetKey = "preset"

// Presets are named groups of options.
type Presets map[string]map[string]string

// Expand replaces the preset among some options by what it stands for. The other options override it.
func (p Presets) Expand(given map[string]string) (map[string]string, error) {
	name, named := given[presetKey]
	if !named {
		return given, nil
	}
	if len(p) == 0 {
		return nil, fmt.Errorf("option %s: there is no preset %q, since this game has none", presetKey, name)
	}
	names := slices.Sorted(maps.Keys(p))
	i, err := choose(strings.TrimSpace(name), names)
	if err != nil {
		return nil, fmt.Errorf("option %s: %w", presetKey, err)
	}
	expanded := map[string]string{}
	maps.Copy(expanded, p[names[i]])
	maps.Copy(expanded, given)
	delete(expanded, presetKey)
	return expanded, nil
}

// Options declares the option that names a preset, or nothing if there are none.
// It is there to be listed: [Presets.Expand] is what reads it.
func (p Presets) Options() Set {
	if len(p) == 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(p))
	description := "A group of options, which the others override."
	for _, name := range names {
		var settings []string
		for _, key := range slices.Sorted(maps.Keys(p[name])) {
			settings = append(settings, key+"="+p[name][key])
		}
		if settings != nil {
			description += fmt.Sprintf(" %s sets %s.", name, strings.Join(settings, ", "))
		}
	}
	read := func(string) error { return errors.New("a preset must be expanded before it is read") }
	return Set{{Key: presetKey, Kind: KindChoice, Values: names, Description: description, read: read}}
}
