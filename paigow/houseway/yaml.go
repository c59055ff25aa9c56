package houseway

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A sheet is a way's YAML, read but not yet compiled.
type sheet struct {
	src                        source
	name, description, extends string
	extendsLine, rulesLine     int
	rules, then                []*rule
	all                        []*rule // every rule, in the order written
	termCount                  int
}

func readSheet(src source, text string) (*sheet, error) {
	if len(text) > maxRulesSize {
		return nil, src.fault(0, "rules take at most %d KiB; a table needs a header row with tiles, front and rear", maxRulesSize>>10)
	}
	var document, another yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, src.fault(1, "the way is empty: it needs rules, or a table with the columns tiles, front and rear")
	}
	if err == nil {
		err = decoder.Decode(&another)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxFault(src, err)
	}
	if len(another.Content) > 0 && another.Content[0].Tag != "!!null" {
		return nil, src.fault(another.Line, "a file holds one way")
	}

	s := &sheet{src: src, name: nameOfFile(string(src)), rulesLine: 1}
	err = s.readKeys(document.Content[0], "a way", []string{"name", "description", "extends", "rules", "then"}, func(key string, value *yaml.Node) (err error) {
		switch key {
		case "name":
			s.name, err = readText(value)
			err = cmp.Or(err, checkName("a way's", s.name))
		case "description":
			s.description, err = readText(value)
		case "extends":
			s.extendsLine = value.Line
			if s.extends, err = readText(value); err == nil && s.extends == "" {
				err = errors.New("extends needs the name of a way")
			}
		case "rules":
			s.rulesLine = value.Line
			s.rules, err = s.readRules(value, 0)
		case "then":
			s.then, err = s.readRules(value, 1)
		}
		return err
	})
	return s, err
}

func syntaxFault(src source, err error) error {
	cause, line := strings.TrimPrefix(err.Error(), "yaml: "), 0
	if strings.HasPrefix(cause, "found ") || strings.HasPrefix(cause, "did not find ") || strings.HasPrefix(cause, "mapping ") {
		line = 1 // the parser names every line but the first
	}
	return src.fault(line, "%s (this is not valid YAML: indent with spaces, quote a name that has a colon, and write any for *)", cause)
}

// A placedError already has its file and line.
type placedError struct{ error }

func (s *sheet) place(node *yaml.Node, err error) error {
	if err == nil || errors.As(err, new(placedError)) {
		return err
	}
	return placedError{s.src.fault(node.Line, "%w", err)}
}

func unalias(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

// readKeys calls read for each key of a mapping, and puts the key's line on its error.
func (s *sheet) readKeys(node *yaml.Node, what string, known []string, read func(key string, value *yaml.Node) error) error {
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
	return tidy(node.Value), nil
}

// readList reads text, or a list of texts, which it joins with commas.
func (s *sheet) readList(node *yaml.Node) (string, error) {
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
		s.termCount += 1 + strings.Count(text, ",") + strings.Count(text, "|") + strings.Count(strings.ToLower(text), " or ") + len(text)/maxNameLength
		if s.termCount > maxTerms {
			return "", fmt.Errorf("a way has at most %d tiles and terms in all: write it as a table", maxTerms)
		}
		texts = append(texts, text)
	}
	if strings.Join(texts, "") == "" {
		return "", errors.New("this key has no value")
	}
	return strings.Join(texts, ", "), nil
}

func (s *sheet) readRules(node *yaml.Node, depth int) (rules []*rule, err error) {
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

func (s *sheet) readRule(node *yaml.Node, depth int) (*rule, error) {
	if len(s.all) == maxRules {
		return nil, fmt.Errorf("a way has at most %d rules: write it as a table", maxRules)
	}
	r := &rule{Rule: Rule{Depth: depth}, line: node.Line}
	s.all = append(s.all, r)
	texts := map[string]string{}
	keys := []string{"name", "pair", "tiles", "if", "play", "consider", "then"}
	err := s.readKeys(node, "a rule", keys, func(key string, value *yaml.Node) (err error) {
		switch key {
		case "name":
			r.Name, err = readText(value)
			return cmp.Or(err, checkName("a rule's", r.Name))
		case "then":
			r.then, err = s.readRules(value, depth+1)
			return err
		}
		if texts[key], err = s.readList(value); err != nil {
			return err
		}
		return r.set(key, texts[key], value.Line)
	})
	switch {
	case err != nil:
		return nil, err
	case (texts["play"] == "") == (texts["consider"] == ""):
		return nil, errors.New("a rule needs either play or consider")
	case r.narrows && (depth > 0 || r.then != nil):
		return nil, errors.New("consider chooses no setting, so it neither takes a then nor goes under one")
	}
	var parts []string
	for _, key := range keys {
		if texts[key] != "" {
			parts = append(parts, key+" "+texts[key])
		}
	}
	r.Text = strings.Join(parts, "; ")
	r.Name = cmp.Or(r.Name, fmt.Sprintf("%.*s", maxNameLength, r.Text))
	return r, nil
}

var (
	looseBar    = regexp.MustCompile(`(?i) ?\| ?| or `)
	twoWordName = regexp.MustCompile(`(?i)\b(?:(chop) (\w+)|(gee) (joon))`)
)

// set reads one of a rule's conditions, or its play.
func (r *rule) set(key, text string, line int) (err error) {
	reader := termReader{adjusting: r.Depth > 0}
	switch key {
	case "pair":
		r.pair, err = parsePairCondition(strings.ReplaceAll(looseBar.ReplaceAllString(text, "|"), ",", "|"))
	case "tiles":
		text = twoWordName.ReplaceAllString(looseBar.ReplaceAllString(text, "|"), "$1$2$3$4")
		words := strings.Fields(strings.ReplaceAll(text, ",", " "))
		if len(words) == 0 || len(words) > 4 {
			return fmt.Errorf("tiles lists one to four tiles, not %d", len(words))
		}
		r.tilesLine = line
		r.tiles, err = parseTilePatterns(words)
	case "if":
		r.condition, err = reader.readAll(text)
	default:
		r.play, err = reader.readAll(text)
		r.playText, r.playLine, r.narrows, r.relative = text, line, key == "consider", reader.relative
	}
	return err
}

func parsePairCondition(text string) (func(*situation) bool, error) {
	if count := slices.Index([]string{"none", "any", "two"}, strings.ToLower(text)); count >= 0 {
		return func(s *situation) bool { return len(s.pairs) == count }, nil
	}
	pattern, err := parseTilePattern(text)
	return func(s *situation) bool {
		return len(s.pairs) == 1 && pattern.in(s)>>slices.Index(s.kinds[:], s.pairs[0])&1 != 0
	}, err
}
