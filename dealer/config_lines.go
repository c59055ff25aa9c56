package dealer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A place is where in a YAML file something was written. The zero place is in no file.
type place struct {
	path string
	node *yaml.Node
}

// key is the place of a key's value, or the mapping's own if the key came from elsewhere.
func (p place) key(name string) place {
	if p.node != nil && unalias(p.node).Kind == yaml.MappingNode {
		for entry := range slices.Chunk(unalias(p.node).Content, 2) {
			if entry[0].Value == name {
				return place{p.path, entry[1]}
			}
		}
	}
	return p
}

// saying is the place where a key has this value, alone or in a list. A value that came from a flag has none.
func (p place) saying(key, value string) place {
	if at := p.key(key).node; at != p.node {
		for _, node := range append([]*yaml.Node{unalias(at)}, unalias(at).Content...) {
			if node.Value == value {
				return place{p.path, node}
			}
		}
	}
	return place{}
}

func (p place) item(i int) place {
	if p.node != nil && unalias(p.node).Kind == yaml.SequenceNode && i < len(unalias(p.node).Content) {
		return place{p.path, unalias(p.node).Content[i]}
	}
	return p
}

// String goes before an error.
func (p place) String() string {
	if p.node == nil {
		return ""
	}
	return fmt.Sprintf("%s: line %d: ", p.path, p.node.Line)
}

// Check runs a check of the table. If it fails, the error names the table and, for one read from a file, the line at fault.
func (t TableConfig) Check(check func(TableConfig) error) error {
	if err := check(t); err != nil {
		return fmt.Errorf("%vtable %s: %w", t.placeOfFault(err, check), t.ID, err)
	}
	return nil
}

// placeOfFault finds the pay table or the option without which a table would not have this fault.
func (t TableConfig) placeOfFault(fault error, check func(TableConfig) error) place {
	at := t.written
	if at.node == nil {
		return at
	}
	for i, payTable := range t.PayTables {
		if _, err := sidebet.New(payTable); err != nil && strings.Contains(fault.Error(), err.Error()) {
			return placeInPayTable(at.key("pay-tables").item(i), payTable, err)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(t.Options)) {
		without := t
		without.Options = maps.Clone(t.Options)
		delete(without.Options, key)
		if cures(fault, key, check(without)) {
			return at.key("options").key(key)
		}
	}
	return at
}

// placeInPayTable finds the line of a pay table without which it would not have this fault.
func placeInPayTable(at place, table paigow.PayTable, fault error) place {
	for _, name := range slices.Sorted(maps.Keys(table.Pays)) {
		without := table
		without.Pays = maps.Clone(table.Pays)
		delete(without.Pays, name)
		if _, err := sidebet.New(without); cures(fault, name, err) {
			return at.key("pays").key(name)
		}
	}
	for i, line := range table.PayLines {
		without := table
		without.PayLines = slices.Delete(slices.Clone(table.PayLines), i, i+1)
		if _, err := sidebet.New(without); cures(fault, cmp.Or(line.Name, "name"), err) {
			return at.key("lines").item(i)
		}
	}
	return at
}

// cures reports whether a fault names something, and is no longer what remains once that is left out.
func cures(fault error, name string, remains error) bool {
	return remains == nil || strings.Contains(fault.Error(), name) && remains.Error() != fault.Error()
}
