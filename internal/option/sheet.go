package option

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow/phrase"
)

const presetKey = "preset"

// A Sheet is one game's rule sheet, bound to the rules that it fills in. Append
// options of your own to have them read along with the game's.
type Sheet struct {
	Title phrase.Phrase
	// Summary is the game in a sentence or two, whatever its options.
	Summary phrase.Phrase
	Options Set
	// Presets are named groups of options.
	Presets map[string]map[string]string
	// Complete, if set, ends a Read. It fills in what follows from the options that
	// were given, a preset's among them, and refuses those that cannot work together.
	Complete func(given map[string]string) error
	// Describe gives the rules as they stand, in a player's words, as paragraphs.
	Describe func() []phrase.Phrase
}

// Read sets the options of the preset, if one is given, and then the others.
// A sheet is read once, and after an error its rules are not fit to play by.
func (s Sheet) Read(given map[string]string) error {
	all, others := map[string]string{}, maps.Clone(given)
	if name, named := given[presetKey]; named {
		if len(s.Presets) == 0 {
			return &Error{presetKey, fmt.Errorf("option %s: there is no preset %q, since this game has none", presetKey, name)}
		}
		var preset string
		if err := (Set{s.preset(&preset)}).Read(map[string]string{presetKey: name}); err != nil {
			return err
		}
		if err := s.Options.Read(s.Presets[preset]); err != nil {
			return err
		}
		maps.Copy(all, s.Presets[preset])
		others[presetKey] = preset
	}
	if err := s.List().Read(others); err != nil {
		return err
	}
	if s.Complete == nil {
		return nil
	}
	maps.Copy(all, others)
	return s.Complete(all)
}

// AlsoComplete adds a step to the end of Complete.
func (s *Sheet) AlsoComplete(step func(given map[string]string) error) {
	earlier := s.Complete
	s.Complete = func(given map[string]string) error {
		if earlier != nil {
			if err := earlier(given); err != nil {
				return err
			}
		}
		return step(given)
	}
}

// List returns all that Read takes: the options, and then preset if the game has any.
func (s Sheet) List() Set {
	if len(s.Presets) == 0 {
		return s.Options
	}
	return append(slices.Clip(s.Options), s.preset(new(string)))
}

func (s Sheet) preset(name *string) Option {
	names := slices.Sorted(maps.Keys(s.Presets))
	description := "A group of options, which the others override."
	for _, name := range names {
		var settings []string
		for _, key := range slices.Sorted(maps.Keys(s.Presets[name])) {
			settings = append(settings, key+"="+s.Presets[name][key])
		}
		if settings != nil {
			description += fmt.Sprintf(" %s sets %s.", name, strings.Join(settings, ", "))
		}
	}
	return Choice(presetKey, name, names, description)
}
