// Package yamlfile reads the YAML that people write: config files, house ways and pay tables.
// The library parses. This package says each fault with its line, and refuses what the library would misread.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/paigow/paigow/internal/textfile"
)

const (
	// maxKeys bounds one mapping.
	maxKeys = 1000
	// A file may stand for this many values once its aliases are followed, or for one a byte if that is more.
	maxValues = 100_000
)

// Parse reads a file's one document. An empty file gives the zero Node.
func Parse(text string) (Node, error) {
	var root *yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(textfile.Unpaste(text)))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return check(root, max(maxValues, len(text)))
		case err != nil:
			return Node{}, syntaxError(text, err)
		case nodeOf(document.Content[0]).IsNull():
		case root != nil:
			return Node{}, nodeOf(&document).Errorf("it holds more than one YAML document")
		default:
			root = document.Content[0]
		}
	}
}

func syntaxError(text string, err error) error {
	fault, placed := errors.AsType[*yaml.LoadError](err)
	if !placed {
		return err
	}
	line := fault.Mark.Line
	switch {
	case fault.Stage == yaml.ReaderStage:
		// It has read bytes, and no lines yet.
		line = 1 + strings.Count(text[:min(fault.Mark.Index, len(text))], "\n")
	case fault.ContextMark.Line > 0 && !strings.Contains(fault.ContextMsg, "block"):
		// A quote or a bracket that is never closed is noticed far from where it opens.
		line = fault.ContextMark.Line
	}
	// The end of the text is counted as a line of its own.
	line = min(line, 1+strings.Count(strings.TrimSuffix(text, "\n"), "\n"))
	const advice = "this is not valid YAML: indent with spaces, and quote text that has a colon or starts with *"
	return &textfile.LineError{Line: line, Err: fmt.Errorf("%s (%s)", fault.Message, advice)}
}

// check makes sure that a document can be walked to its end, and that no key of it will be lost.
func check(root *yaml.Node, mostValues int) (Node, error) {
	if root == nil {
		return Node{}, nil
	}
	_, err := sizes{}.check(root, mostValues)
	return nodeOf(root), err
}

// sizes has how many values each anchor stands for, once its own aliases are followed.
type sizes map[*yaml.Node]int

// check also gives that size for a node. The library's own check of aliases takes seconds on a small file.
func (known sizes) check(node *yaml.Node, most int) (size int, _ error) {
	if node.Kind == yaml.AliasNode {
		// An anchor comes before its aliases, so one that has no size yet is still being read.
		if known[node.Alias] == 0 {
			return 0, nodeOf(node).Errorf("the anchor %.40s contains itself", node.Value)
		}
		return known[node.Alias], nil
	}
	if node.Kind == yaml.MappingNode {
		if err := checkKeys(node); err != nil {
			return 0, err
		}
	}
	size = 1
	for _, child := range node.Content {
		its, err := known.check(child, most)
		if err != nil {
			return 0, err
		}
		size += its
		if size > most {
			return 0, nodeOf(node).Errorf("this has more than the limit of %d values, counting each use of an alias", most)
		}
	}
	if node.Anchor != "" {
		known[node] = size
	}
	return size, nil
}

func checkKeys(mapping *yaml.Node) error {
	if len(mapping.Content) > 2*maxKeys {
		return nodeOf(mapping).Errorf("this has more than the limit of %d keys", maxKeys)
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		entry := entryOf(pair)
		key := nodeOf(pair[0]).node
		isNumber := key.ShortTag() == "!!int" || key.ShortTag() == "!!float"
		switch {
		case key.Kind != yaml.ScalarNode || key.ShortTag() == "!!null":
			return entry.Errorf("there is no setting %.60s", key.Value)
		case isNumber && entry.Value.IsNull():
			return entry.Errorf("a comma cuts `%.40s` off from what is before it: write numbers with no commas, and lists in [brackets]",
				entry.Key)
		case key.ShortTag() == "!!merge" && slices.ContainsFunc(entry.Value.AsList(), func(n Node) bool { return !n.is(yaml.MappingNode) }):
			return entry.Errorf("<< takes keys and values, or a list of those")
		case lines[entry.Key] != 0:
			return entry.Errorf("%.60s is given twice, first on line %d", entry.Key, lines[entry.Key])
		}
		lines[entry.Key] = entry.Line
	}
	return nil
}
