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

// maxKeys bounds one mapping.
const maxKeys = 1000

// Parse reads a file's one document. An empty file gives the zero Node.
func Parse(text string) (Node, error) {
	var root *yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(textfile.Unpaste(text)))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return check(root)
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
func check(root *yaml.Node) (Node, error) {
	if root == nil {
		return Node{}, nil
	}
	if err := checkKeys(root); err != nil {
		return Node{}, err
	}
	// The library refuses an alias that contains itself, and aliases that multiply a file's size.
	err := root.Decode(new(any))
	if fault, placed := errors.AsType[*yaml.LoadError](err); placed {
		err = &textfile.LineError{Line: fault.Mark.Line, Err: errors.New(fault.Message)}
	}
	return nodeOf(root), err
}

func checkKeys(node *yaml.Node) error {
	if node.Kind == yaml.MappingNode {
		if err := checkOwnKeys(node); err != nil {
			return err
		}
	}
	for _, child := range node.Content {
		if err := checkKeys(child); err != nil {
			return err
		}
	}
	return nil
}

func checkOwnKeys(mapping *yaml.Node) error {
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
		case lines[entry.Key] != 0:
			return entry.Errorf("%.60s is given twice, first on line %d", entry.Key, lines[entry.Key])
		}
		lines[entry.Key] = entry.Line
	}
	return nil
}
