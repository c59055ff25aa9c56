package dealer

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/big"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow"
)

const (
	maxYAMLBytes = 4 << 20
	// maxYAMLKeys bounds one mapping, since the library compares each key with every other.
	maxYAMLKeys   = 1000
	maxYAMLFaults = 10
)

// readYAML fills a struct from a file, and returns the place of the whole. An empty file leaves it as it was.
func (f Files) readYAML(path string, into any) (place, error) {
	text, err := f.readFile(path, func(file *bufio.Reader) ([]byte, error) { return f.decode(file, maxYAMLBytes) })
	if err != nil {
		return place{}, err
	}
	root, err := decodeYAML(text, into)
	if err != nil {
		return place{}, fmt.Errorf("%s: %w", path, err)
	}
	return place{path, root}, nil
}

func decodeYAML(text []byte, into any) (*yaml.Node, error) {
	if len(text) > maxYAMLBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxYAMLBytes>>20)
	}
	root, err := onlyDocument(textfile.Unpaste(string(text)))
	if err != nil || root == nil {
		return nil, err
	}
	check := yamlCheck{seen: map[yamlUse]bool{}, payTables: map[*yaml.Node]*yaml.Node{}}
	root = check.value("the file", root, reflect.TypeOf(into).Elem())
	if check.faults != nil {
		return nil, errors.New(strings.Join(check.faults, "; "))
	}
	return root, root.Decode(into)
}

// onlyDocument returns the one document that is not empty, or nil.
func onlyDocument(text string) (root *yaml.Node, _ error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, fmt.Errorf("%w (this is not valid YAML)", cmp.Or(textfile.CheckYAML(text), err))
		case isNull(document.Content[0]):
		case root != nil:
			return nil, fmt.Errorf("line %d: it holds more than one YAML document", document.Line)
		default:
			root = document.Content[0]
		}
	}
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// A yamlCheck holds a document to the type that it is to fill, and respells its whole numbers
// in plain decimal. Left to itself, the library reads 7.5 as 7 and 025 as 21.
type yamlCheck struct {
	faults []string
	// seen keeps aliases from multiplying the work.
	seen      map[yamlUse]bool
	payTables map[*yaml.Node]*yaml.Node
}

type yamlUse struct {
	node *yaml.Node
	as   reflect.Type
}

func (c *yamlCheck) fault(node *yaml.Node, format string, args ...any) {
	if len(c.faults) < maxYAMLFaults {
		c.faults = append(c.faults, fmt.Sprintf("line %d: ", node.Line)+fmt.Sprintf(format, args...))
	}
}

func (c *yamlCheck) expected(key string, node *yaml.Node, wanted string) {
	if node.Kind == yaml.ScalarNode {
		c.fault(node, "%.60s: expected %s here, not `%.40s`", key, wanted, node.Value)
	} else {
		c.fault(node, "%.60s: expected %s here", key, wanted)
	}
}

func unalias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// value checks the value of a key, and returns the node to read in its place.
func (c *yamlCheck) value(key string, node *yaml.Node, as reflect.Type) *yaml.Node {
	scalar := func(wanted string) {
		if unalias(node).Kind != yaml.ScalarNode || node.Decode(reflect.New(as).Interface()) != nil {
			c.expected(key, unalias(node), wanted)
		}
	}
	switch kind := as.Kind(); {
	case isNull(node):
	case as == reflect.TypeFor[paigow.PayTable]():
		node = c.payTable(unalias(node))
		c.collection(key, node, as)
	case kind == reflect.Struct || kind == reflect.Map || kind == reflect.Slice:
		c.collection(key, unalias(node), as)
	case as == reflect.TypeFor[time.Duration]():
		scalar("a time such as 30s")
	case kind == reflect.Bool:
		scalar("true or false")
	case reflect.Zero(as).CanInt():
		return c.number(key, unalias(node))
	default:
		scalar("one value")
	}
	return node
}

func (c *yamlCheck) collection(key string, node *yaml.Node, as reflect.Type) {
	if c.seen[yamlUse{node, as}] {
		return
	}
	c.seen[yamlUse{node, as}] = true
	switch list := as.Kind() == reflect.Slice; {
	case list && node.Kind != yaml.SequenceNode:
		c.expected(key, node, "a list")
	case list:
		for i, item := range node.Content {
			node.Content[i] = c.value(key, item, as.Elem())
		}
	case node.Kind != yaml.MappingNode:
		c.expected(key, node, "keys and values")
	case len(node.Content) > 2*maxYAMLKeys:
		c.fault(node, "%.60s has more than the limit of %d keys", key, maxYAMLKeys)
	default:
		c.mapping(node, as)
	}
}

func (c *yamlCheck) mapping(node *yaml.Node, as reflect.Type) {
	lines := map[string]int{}
	for entry := range slices.Chunk(node.Content, 2) {
		key, value := unalias(entry[0]), entry[1]
		field, known := fieldType(as, key.Value)
		switch {
		case key.ShortTag() == "!!int" && isNull(value), key.ShortTag() == "!!float" && isNull(value):
			c.fault(entry[0], "a comma cuts `%.40s` off from its number: write numbers with no commas", key.Value)
		case lines[key.Value] != 0:
			c.fault(entry[0], "%.60s is given twice, first on line %d", key.Value, lines[key.Value])
		case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			c.collection(key.Value, value, reflect.SliceOf(as))
		case key.ShortTag() == "!!merge":
			entry[1] = c.value(key.Value, value, as)
		case !known || key.Kind != yaml.ScalarNode || isNull(key):
			c.fault(entry[0], "there is no setting %.60s", key.Value)
		default:
			entry[1] = c.value(key.Value, value, field)
		}
		lines[key.Value] = entry[0].Line
	}
}

// fieldType is the type that a key of a map or a struct takes.
func fieldType(of reflect.Type, key string) (_ reflect.Type, known bool) {
	if of.Kind() == reflect.Map {
		return of.Elem(), true
	}
	for field := range of.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name == key && name != "" && name != "-" {
			return field.Type, true
		}
	}
	return nil, false
}

var (
	// numberForm keeps fractions and vast exponents from big.Rat, which takes leading zeros as decimal.
	numberForm = regexp.MustCompile(`^[-+]?(0[xob][[:xdigit:]_]{1,40}|[\d_.]{1,40}([eE][-+]?\d\d?)?)$`)
	// thousandsForm is a thousand in much of the world, and one in the rest.
	thousandsForm = regexp.MustCompile(`^[-+]?\d{1,3}(\.\d{3})+$`)
)

// number takes any spelling that can mean only one whole number.
func (c *yamlCheck) number(key string, node *yaml.Node) *yaml.Node {
	if thousandsForm.MatchString(node.Value) {
		c.fault(node, "%.60s: the point in `%.40s` could mark thousands or decimals: write a whole number with no point", key, node.Value)
		return node
	}
	if number := wholeNumber(node.Value); number != nil {
		// A new node, since an alias may use this one as text.
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!int", Value: number.String(), Line: node.Line}
	}
	c.expected(key, node, "a whole number such as 25")
	return node
}

// wholeNumber is nil for any other text.
func wholeNumber(text string) *big.Int {
	if numberForm.MatchString(text) {
		if number, ok := new(big.Rat).SetString(text); ok && number.IsInt() && number.Num().IsInt64() {
			return number.Num()
		}
	}
	return nil
}
