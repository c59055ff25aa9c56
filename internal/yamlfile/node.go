package yamlfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/paigow/paigow/internal/textfile"
)

// A Node is a value in a file: text, a list, or keys and values. The zero Node is null, and is on no line.
type Node struct{ node *yaml.Node }

// nodeOf follows an alias.
func nodeOf(node *yaml.Node) Node { return Node{cmp.Or(node.Alias, node)} }

// An Entry is a key and its value.
type Entry struct {
	Key   string
	Line  int
	Value Node
}

func entryOf(pair []*yaml.Node) Entry {
	return Entry{Key: nodeOf(pair[0]).node.Value, Line: pair[0].Line, Value: nodeOf(pair[1])}
}

// IsNull reports whether nothing was written.
func (n Node) IsNull() bool { return n.node == nil || n.node.ShortTag() == "!!null" }

// Line counts from 1.
func (n Node) Line() int {
	if n.node == nil {
		return 0
	}
	return n.node.Line
}

func (n Node) is(kind yaml.Kind) bool { return n.node != nil && n.node.Kind == kind }

// Text is one value exactly as it was written, so 025 is not 25.
func (n Node) Text() (text string, isText bool) {
	if !n.is(yaml.ScalarNode) {
		return "", false
	}
	return n.node.Value, true
}

// Items are those of a list.
func (n Node) Items() (items []Node, isList bool) {
	if !n.is(yaml.SequenceNode) {
		return nil, false
	}
	for _, item := range n.node.Content {
		items = append(items, nodeOf(item))
	}
	return items, true
}

// AsList gives a list's items, and takes anything else for a list of one.
func (n Node) AsList() []Node {
	if items, isList := n.Items(); isList {
		return items
	}
	return []Node{n}
}

// Entries are a mapping's own, in order, and then those that it merges with <<.
func (n Node) Entries() (entries []Entry, isMapping bool) {
	if !n.is(yaml.MappingNode) {
		return nil, false
	}
	return n.appendEntries(nil, map[string]bool{}), true
}

// appendEntries skips the keys that were seen, so the first to be written wins.
func (n Node) appendEntries(entries []Entry, seen map[string]bool) []Entry {
	var merged []Node
	for pair := range slices.Chunk(n.node.Content, 2) {
		entry := entryOf(pair)
		if pair[0].ShortTag() == "!!merge" {
			merged = entry.Value.AsList() // Parse has made sure that these are mappings
		} else if !seen[entry.Key] {
			seen[entry.Key] = true
			entries = append(entries, entry)
		}
	}
	for _, mapping := range merged {
		entries = mapping.appendEntries(entries, seen)
	}
	return entries
}

// Key is the value of a key, or the zero Node.
func (n Node) Key(name string) Node {
	entries, _ := n.Entries()
	for _, entry := range entries {
		if entry.Key == name {
			return entry.Value
		}
	}
	return Node{}
}

// Item is one of a list's, or the zero Node.
func (n Node) Item(i int) Node {
	if !n.is(yaml.SequenceNode) || i >= len(n.node.Content) {
		return Node{}
	}
	return nodeOf(n.node.Content[i])
}

// Errorf is a fault at the node's line.
func (n Node) Errorf(format string, args ...any) error {
	return AtLine(n.Line(), fmt.Errorf(format, args...))
}

// Errorf is a fault at the key's line.
func (e Entry) Errorf(format string, args ...any) error {
	return AtLine(e.Line, fmt.Errorf(format, args...))
}

// AtLine puts a line on an error that has none.
func AtLine(line int, err error) error {
	if _, placed := errors.AsType[*textfile.LineError](err); placed || err == nil || line == 0 {
		return err
	}
	return &textfile.LineError{Line: line, Err: err}
}

// Expected is the fault of a key whose value is not of the kind that is wanted.
func (n Node) Expected(key, wanted string) error {
	if text, isText := n.Text(); isText {
		return n.Errorf("%.60s: expected %s here, not `%.40s`", key, wanted, text)
	}
	return n.Errorf("%.60s: expected %s here", key, wanted)
}
