package waylang

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/yamlfile"
)

// These limits bound the work of one file, since a dealer takes ways from its clients.
const (
	maxRulesSize = 256 << 10
	maxRules     = 500
	maxTerms     = 2500
	maxDepth     = 8 // of then within then, and of extends
)

// A sheet is a way that is written as rules, read but not yet compiled.
type sheet[H fmt.Stringer, S Situation] struct {
	*Language[H, S]
	name, description, extends string
	extendsLine, rulesLine     int
	rules, then                []*Rule[S]

	ruleCount, termCount int
}

func (l *Language[H, S]) readSheet(file, text string) (*sheet[H, S], error) {
	if len(text) > maxRulesSize {
		return nil, fmt.Errorf("rules take at most %d KiB; a table needs a header row with %s", maxRulesSize>>10, List(l.Columns, "and"))
	}
	root, err := yamlfile.Parse(text)
	if err != nil {
		return nil, err
	}
	if root.IsNull() {
		return nil, faultAt(1, "the way is empty: it needs rules, or a table with the columns %s", List(l.Columns, "and"))
	}
	// A way for the other game would otherwise be refused for the first of its words.
	if game := valueOf(root, "game"); game != "" && !strings.EqualFold(game, l.Game) {
		return nil, root.Errorf("this way is for the game %.40q, and is being read as one for %s", game, l.Game)
	}
	s := &sheet[H, S]{Language: l, name: NameOfFile(file), rulesLine: 1}
	return s, eachKey(root, "a way", []string{"name", "description", "extends", "rules", "then", "game"}, s.readEntry)
}

// valueOf is the text of a key, in whatever case the key is written.
func valueOf(mapping yamlfile.Node, key string) string {
	entries, _ := mapping.Entries()
	for _, entry := range entries {
		if text, isText := entry.Value.Text(); isText && strings.EqualFold(entry.Key, key) {
			return tidy(text)
		}
	}
	return ""
}

func (s *sheet[H, S]) readEntry(key string, value yamlfile.Node) (err error) {
	switch key {
	case "name":
		s.name, err = readName("a way's", value)
	case "description":
		s.description, err = readText(value)
	case "game":
		_, err = readText(value)
	case "extends":
		s.extendsLine = value.Line()
		s.extends, err = readText(value)
		if err == nil && s.extends == "" {
			err = errors.New("extends needs the name of a way")
		}
	case "rules":
		s.rulesLine = value.Line()
		s.rules, err = s.readRules(value, 0)
	case "then":
		s.then, err = s.readRules(value, 1)
	}
	return err
}

// eachKey calls read with each key of a mapping, in lower case, and puts the key's line on its error.
func eachKey(mapping yamlfile.Node, what string, known []string, read func(key string, value yamlfile.Node) error) error {
	entries, isMapping := mapping.Entries()
	if !isMapping {
		return mapping.Errorf("%s is written as keys and values, from these: %s", what, strings.Join(known, ", "))
	}
	var seen []string
	for _, entry := range entries {
		key := strings.ToLower(entry.Key)
		if !slices.Contains(known, key) {
			return entry.Errorf("unknown key %.40q: %s takes %s", entry.Key, what, strings.Join(known, ", "))
		}
		if slices.Contains(seen, key) {
			return entry.Errorf("%s has the key %s twice", what, key)
		}
		seen = append(seen, key)
		if err := read(key, entry.Value); err != nil {
			return yamlfile.AtLine(entry.Line, err)
		}
	}
	return nil
}

func readText(node yamlfile.Node) (string, error) {
	text, isText := node.Text()
	if !isText {
		return "", errors.New("this takes plain text, not a list or keys")
	}
	return tidy(text), nil
}

func readName(whose string, node yamlfile.Node) (string, error) {
	name, err := readText(node)
	if err != nil {
		return "", err
	}
	return name, CheckName(whose, name)
}

// readList reads text, or a list of texts, which it joins with commas.
func (s *sheet[H, S]) readList(node yamlfile.Node) (string, error) {
	var texts []string
	for _, item := range node.AsList() {
		text, err := readText(item)
		if err != nil {
			return "", err
		}
		// Counting here, after aliases are followed, is what bounds the work.
		separators := strings.Count(text, ",") + strings.Count(text, "|") + strings.Count(strings.ToLower(text), " or ")
		s.termCount += 1 + separators + len(text)/MaxNameLength
		if s.termCount > maxTerms {
			return "", fmt.Errorf("a way has at most %d %s and terms in all: write it as a table", maxTerms, s.Pieces)
		}
		texts = append(texts, text)
	}
	if strings.Join(texts, "") == "" {
		return "", errors.New("this key has no value")
	}
	return strings.Join(texts, ", "), nil
}

func (s *sheet[H, S]) readRules(node yamlfile.Node, depth int) (rules []*Rule[S], _ error) {
	items, isList := node.Items()
	if !isList && !node.IsNull() {
		return nil, errors.New("rules are a list: start each with a dash")
	}
	if depth > maxDepth {
		return nil, fmt.Errorf("then is nested more than %d deep", maxDepth)
	}
	for _, item := range items {
		r, err := s.readRule(item, depth)
		if err != nil {
			return nil, yamlfile.AtLine(item.Line(), err)
		}
		rules = append(rules, r)
	}
	return rules, nil
}

func (s *sheet[H, S]) readRule(node yamlfile.Node, depth int) (*Rule[S], error) {
	s.ruleCount++
	if s.ruleCount > maxRules {
		return nil, fmt.Errorf("a way has at most %d rules: write it as a table", maxRules)
	}
	r := &Rule[S]{depth: depth, line: node.Line(), Texts: map[string]string{}, Lines: map[string]int{}}
	keys := slices.Concat([]string{"name"}, s.keys(), []string{"then", "final"})
	err := eachKey(node, "a rule for "+s.Game, keys, func(key string, value yamlfile.Node) error {
		return s.readRuleEntry(r, key, value)
	})
	if err != nil {
		return nil, err
	}
	if r.Name == "" {
		r.Name = strings.TrimSpace(fmt.Sprintf("%.*s", MaxNameLength, s.text(r)))
	}
	return r, s.compileRule(r)
}

func (s *sheet[H, S]) readRuleEntry(r *Rule[S], key string, value yamlfile.Node) (err error) {
	switch key {
	case "name":
		r.Name, err = readName("a rule's", value)
	case "then":
		r.then, err = s.readRules(value, r.depth+1)
	case "final":
		final, isBool := value.Bool()
		if !isBool {
			return errors.New("final is true or false")
		}
		r.final = final
	default:
		r.Lines[key] = value.Line()
		r.Texts[key], err = s.readList(value)
	}
	return err
}

// compileRule turns a rule's texts into tests and terms.
func (s *sheet[H, S]) compileRule(r *Rule[S]) error {
	for _, key := range s.keys() {
		if r.Texts[key] == "" {
			continue
		}
		if err := s.readKey(r, key, r.Texts[key]); err != nil {
			return yamlfile.AtLine(r.Lines[key], err)
		}
	}
	switch {
	case r.PlayKey == "" && !s.Considers:
		return errors.New("a rule needs a play")
	case r.PlayKey == "", r.considers() && r.Texts[playKey] != "":
		return errors.New("a rule needs either play or consider")
	case r.considers() && (r.depth > 0 || r.then != nil):
		return errors.New("consider chooses no setting, so it neither takes a then nor goes under one")
	case s.CheckRule != nil:
		return s.CheckRule(r)
	}
	return nil
}
