package advice

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/paigow/paigow/internal/waylang"
)

// AddedTo is the old way's own text with the exceptions put first, so that it needs no other file than it did.
// Resolve finds any way that the text extends. A table stays a table, and so does text that cannot be edited safely.
func (im *Improvement) AddedTo(text string, resolve Resolver) (string, error) {
	if edited, err := withExceptions(text, im.Rules); err == nil {
		game := GameOf(im.Way)
		way, err := game.ParseWay("", []byte(edited), resolve)
		if err == nil && bytes.Equal(game.kit().settings(way), game.kit().settings(im.Way)) {
			return edited, nil
		}
	}
	var table strings.Builder
	err := im.Way.WriteCSV(&table)
	return table.String(), err
}

// withExceptions puts rules first in a way's YAML, and keeps its comments.
func withExceptions(text string, exceptions []Exception) (string, error) {
	document, err := readRules([]byte(text))
	if err != nil {
		return "", err
	}
	var added yaml.Node
	if err := added.Encode(exceptions); err != nil {
		return "", err
	}
	noteWorths(&added, exceptions)
	putFirst(document.Content[0], added.Content)
	return writeYAML(document)
}

// JoinWayFiles gives a way's file and those that it extends as one text, which extends no other file and keeps every rule's words.
// It reports false if they cannot be joined to the same effect, as when one is a table. Read is as for [Game.LoadWay].
func (g Game) JoinWayFiles(path string, read func(path string) ([]byte, error)) (text string, ok bool) {
	shipped := func(name string) (*yaml.Node, error) {
		_, err := g.Way(name)
		return nil, err
	}
	document, err := waylang.Loader[*yaml.Node]{Read: read, Named: shipped, Parse: joinToExtended}.Load(path)
	if err != nil {
		return "", false
	}
	if text, err = writeYAML(document); err != nil {
		return "", false
	}
	joined, joinedErr := g.ParseWay("", []byte(text), nil)
	apart, apartErr := g.LoadWay(path, read)
	return text, joinedErr == nil && apartErr == nil && bytes.Equal(g.kit().settings(joined), g.kit().settings(apart))
}

// joinToExtended puts a file's rules ahead of those of any file that it extends, under its own name. A shipped way resolves to nil.
func joinToExtended(_ string, data []byte, resolve func(name string) (*yaml.Node, error)) (*yaml.Node, error) {
	document, err := readRules(data)
	if err != nil {
		return nil, err
	}
	own := document.Content[0]
	extends := valueOf(own, "extends")
	if extends == nil {
		return document, nil
	}
	extended, err := resolve(extends.Value)
	if err != nil || extended == nil {
		return document, err
	}
	joined := extended.Content[0]
	if rules := valueOf(own, "rules"); rules != nil {
		putFirst(joined, rules.Content)
	}
	if then := valueOf(own, "then"); then != nil && valueOf(joined, "then") != nil {
		valueOf(joined, "then").Content = append(valueOf(joined, "then").Content, then.Content...)
	} else if then != nil {
		setValue(joined, "then", then)
	}
	for _, key := range []string{"description", "name"} {
		setValue(joined, key, valueOf(own, key))
	}
	return extended, nil
}

// readRules returns a document that holds one mapping.
func readRules(text []byte) (*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("the way is not written as rules")
	}
	return &document, nil
}

// putFirst puts some rules ahead of a way's own, and keeps its then from changing what they play.
func putFirst(way *yaml.Node, rules []*yaml.Node) {
	if valueOf(way, "then") != nil {
		for _, rule := range rules {
			rule.Content = append(rule.Content, scalar("final"), scalar("true"))
		}
	}
	if own := valueOf(way, "rules"); own != nil {
		*own = yaml.Node{Kind: yaml.SequenceNode, Content: slices.Concat(rules, own.Content)}
	} else {
		way.Content = append(way.Content, scalar("rules"), &yaml.Node{Kind: yaml.SequenceNode, Content: rules})
	}
}

// setValue puts a key first in a mapping, in place of any that it had. With no value, it only takes the key out.
func setValue(mapping *yaml.Node, key string, value *yaml.Node) {
	if i := slices.Index(mapping.Content, valueOf(mapping, key)); i > 0 {
		mapping.Content = slices.Delete(mapping.Content, i-1, i+1)
	}
	if value != nil {
		mapping.Content = slices.Insert(mapping.Content, 0, scalar(key), value)
	}
}

func scalar(value string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: value} }

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if strings.EqualFold(pair[0].Value, key) {
			return pair[1]
		}
	}
	return nil
}
