package wayfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/paigow/paigow/internal/textfile"
)

// A Language is what one game's rules may say.
type Language struct {
	Game string
	// Keys are a rule's conditions and plays, in the order that they are printed.
	Keys []string
	// Pieces and Columns are for messages: what the game deals, and the header of its table.
	Pieces, Columns string
}

// A Sheet is a way's YAML, read but not yet compiled.
type Sheet struct {
	Source
	Name, Description, Extends string
	ExtendsLine, RulesLine     int
	Rules, Then                []*Rule

	language             Language
	ruleCount, termCount int
}

// A Rule is one entry of a sheet.
type Rule struct {
	Name, Text  string
	Line, Depth int
	// Final keeps the sheet's own then from changing what the rule plays.
	Final bool
	// Texts and Lines are by key.
	Texts map[string]string
	Lines map[string]int
	Then  []*Rule
}

// Read reads a way written as rules.
func (l Language) Read(src Source, text string) (*Sheet, error) {
	if len(text) > maxRulesSize {
		return nil, src.Fault(0, "rules take at most %d KiB; a table needs a header row with %s", maxRulesSize>>10, l.Columns)
	}
	var document, another yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, src.Fault(1, "the way is empty: it needs rules, or a table with the columns %s", l.Columns)
	}
	if err == nil {
		err = decoder.Decode(&another)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, src.Fault(0, "%w (this is not valid YAML: indent with spaces, quote a name that has a colon, and write any for *)", cmp.Or(textfile.CheckYAML(text), err))
	}
	if len(another.Content) > 0 && another.Content[0].Tag != "!!null" {
		return nil, src.Fault(another.Line, "a file holds one way")
	}

	s := &Sheet{Source: src, Name: NameOfFile(string(src)), RulesLine: 1, language: l}
	err = s.readKeys(document.Content[0], "a way", []string{"name", "description", "extends", "rules", "then", "game"}, func(key string, value *yaml.Node) (err error) {
		switch key {
		case "name":
			s.Name, err = readText(value)
			err = cmp.Or(err, CheckName("a way's", s.Name))
		case "game":
			if !strings.EqualFold(value.Value, l.Game) {
				err = fmt.Errorf("this way is for the game %.40q, and is being read as one for %s", value.Value, l.Game)
			}
		case "description":
			s.Description, err = readText(value)
		case "extends":
			s.ExtendsLine = value.Line
			if s.Extends, err = readText(value); err == nil && s.Extends == "" {
				err = errors.New("extends needs the name of a way")
			}
		case "rules":
			s.RulesLine = value.Line
			s.Rules, err = s.readRules(value, 0)
		case "then":
			s.Then, err = s.readRules(value, 1)
		}
		return err
	})
	return s, err
}

// A placedError already has its file and line.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

func (s *Sheet) place(node *yaml.Node, err error) error {
	if err == nil || errors.As(err, new(placedError)) {
		return err
	}
	return placedError{s.Fault(node.Line, "%w", err)}
}

func unalias(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

// readKeys calls read for each key of a mapping, and puts the key's line on its error.
func (s *Sheet) readKeys(node *yaml.Node, what string, known []string, read func(key string, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return s.place(node, fmt.Errorf("%s is written as keys and values, from these: %s", what, strings.Join(known, ", ")))
	}
	var seen []string
	for entry := range slices.Chunk(node.Content, 2) {
		var err error
		switch key := strings.ToLower(entry[0].Value); {
		case !slices.Contains(known, key):
			err = fmt.Errorf("unknown key %.40q: %s takes %s", entry[0].Value, what, strings.Join(known, ", "))
		case slices.Contains(seen, key):
			err = fmt.Errorf("%s has the key %s twice", what, key)
		default:
			seen, err = append(seen, key), read(key, unalias(entry[1]))
		}
		if err != nil {
			return s.place(entry[0], err)
		}
	}
	return nil
}

func readText(node *yaml.Node) (string, error) {
	if node.Kind != yaml.ScalarNode {
		return "", errors.New("this takes plain text, not a list or keys")
	}
	return Tidy(node.Value), nil
}

// readList reads text, or a list of texts, which it joins with commas.
func (s *Sheet) readList(node *yaml.Node) (string, error) {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	var texts []string
	for _, item := range items {
		text, err := readText(unalias(item))
		if err != nil {
			return "", err
		}
		// Counting here, after aliases are followed, is what bounds the work.
		s.termCount += 1 + strings.Count(text, ",") + strings.Count(text, "|") + strings.Count(strings.ToLower(text), " or ") + len(text)/MaxNameLength
		if s.termCount > maxTerms {
			return "", fmt.Errorf("a way has at most %d %s and terms in all: write it as a table", maxTerms, s.language.Pieces)
		}
		texts = append(texts, text)
	}
	if strings.Join(texts, "") == "" {
		return "", errors.New("this key has no value")
	}
	return strings.Join(texts, ", "), nil
}

func (s *Sheet) readRules(node *yaml.Node, depth int) (rules []*Rule, err error) {
	if node.Kind != yaml.SequenceNode && node.Tag != "!!null" {
		return nil, errors.New("rules are a list: start each with a dash")
	}
	if depth > maxDepth {
		return nil, fmt.Errorf("then is nested more than %d deep", maxDepth)
	}
	for _, item := range node.Content {
		r, err := s.readRule(unalias(item), depth)
		if err != nil {
			return nil, s.place(item, err)
		}
		rules = append(rules, r)
	}
	return rules, nil
}

func (s *Sheet) readRule(node *yaml.Node, depth int) (*Rule, error) {
	if s.ruleCount++; s.ruleCount > maxRules {
		return nil, fmt.Errorf("a way has at most %d rules: write it as a table", maxRules)
	}
	r := &Rule{Depth: depth, Line: node.Line, Texts: map[string]string{}, Lines: map[string]int{}}
	keys := slices.Concat([]string{"name"}, s.language.Keys, []string{"then", "final"})
	err := s.readKeys(node, "a rule for "+s.language.Game, keys, func(key string, value *yaml.Node) (err error) {
		switch key {
		case "name":
			r.Name, err = readText(value)
			return cmp.Or(err, CheckName("a rule's", r.Name))
		case "then":
			r.Then, err = s.readRules(value, depth+1)
		case "final":
			if value.Tag == "!!null" || value.Decode(&r.Final) != nil {
				err = errors.New("final is true or false")
			}
		default:
			r.Lines[key] = value.Line
			r.Texts[key], err = s.readList(value)
		}
		return err
	})
	var parts []string
	for _, key := range s.language.Keys {
		if r.Texts[key] != "" {
			parts = append(parts, key+" "+r.Texts[key])
		}
	}
	r.Text = strings.Join(parts, "; ")
	r.Name = cmp.Or(r.Name, strings.TrimSpace(fmt.Sprintf("%.*s", MaxNameLength, r.Text)))
	return r, err
}

// Undoing counts what a sheet's then does to one rule's results.
type Undoing struct {
	Decided, Undone int
	// Example says what became of the first that was undone.
	Example string
}

// Whole reports whether nothing that the rule plays is left standing.
func (u Undoing) Whole() bool { return u.Undone > 0 && u.Undone == u.Decided }

// Warning is empty where a general rule is only adjusted, which is what then is for.
func (u Undoing) Warning(r *Rule, exception bool) string {
	if u.Undone == 0 || !exception && !u.Whole() {
		return ""
	}
	return fmt.Sprintf("rule %q is undone by then in %d of its %d classes: %s; add \"final: true\" to the rule if it should stand",
		r.Name, u.Undone, u.Decided, u.Example)
}
