package dealer

import (
	"errors"
	"fmt"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/internal/yamlfile"
)

// A place is where in a config file something was written. The zero place is in no file.
type place struct {
	path string
	node yamlfile.Node
}

// or is the place of a node inside this one, or this one if there is no such node.
func (p place) or(inside yamlfile.Node) place {
	if inside.Line() == 0 {
		return p
	}
	return place{p.path, inside}
}

func (p place) key(name string) place { return p.or(p.node.Key(name)) }
func (p place) item(i int) place      { return p.or(p.node.Item(i)) }

// saying is the place where a key has this value, alone or in a list. A value that came from a flag has none.
func (p place) saying(key, value string) place {
	for _, node := range p.node.Key(key).AsList() {
		if text, isText := node.Text(); isText && text == value {
			return place{p.path, node}
		}
	}
	return place{}
}

// String goes before an error.
func (p place) String() string {
	if p.node.Line() == 0 {
		return ""
	}
	return fmt.Sprintf("%s: line %d: ", p.path, p.node.Line())
}

// Fault names the table in an error about its rules. For a table that was read from a file, it gives the line too.
func (t TableConfig) Fault(err error) error {
	at := t.written
	if ofOption, found := errors.AsType[*option.Error](err); found {
		at = at.or(at.node.Key("options").Key(ofOption.Key))
	}
	return badConfig("%vtable %s: %w", at, t.ID, err)
}
