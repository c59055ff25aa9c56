package yamlfile

import (
	"errors"
	"math/big"
	"reflect"
	"regexp"
	"strings"
	"time"
)

const maxFaults = 10

// Readers read the types that a file writes otherwise than Go declares them.
type Readers map[reflect.Type]func(Node) (any, error)

// Decode fills a struct by its yaml tags, and refuses unknown keys. A null leaves a field as it was.
//
// The library's own decoder is not used for numbers or structs: it reads 025 as 21 and 1.000 as 1, and its messages name Go types.
func (n Node) Decode(into any, readers Readers) error {
	d := decoder{readers: readers}
	d.value("the file", n, reflect.ValueOf(into).Elem())
	return errors.Join(d.faults...)
}

type decoder struct {
	readers Readers
	faults  []error
}

func (d *decoder) note(fault error) {
	if fault != nil && len(d.faults) < maxFaults {
		d.faults = append(d.faults, fault)
	}
}

func (d *decoder) value(key string, n Node, into reflect.Value) {
	read := d.readers[into.Type()]
	switch {
	case n.IsNull():
	case read != nil:
		value, err := read(n)
		d.note(err)
		into.Set(reflect.ValueOf(value))
	case into.Kind() == reflect.Struct || into.Kind() == reflect.Map:
		d.mapping(key, n, into)
	case into.Kind() == reflect.Slice:
		d.list(key, n, into)
	case into.Type() == reflect.TypeFor[time.Duration]():
		d.scalar(key, n, into, "a time such as 30s")
	case into.Kind() == reflect.Bool:
		d.scalar(key, n, into, "true or false")
	case into.CanInt():
		number, err := n.Whole(key)
		d.note(err)
		into.SetInt(number)
	default:
		d.scalar(key, n, into, "one value")
	}
}

func (d *decoder) scalar(key string, n Node, into reflect.Value, wanted string) {
	if _, isText := n.Text(); !isText || n.node.Decode(into.Addr().Interface()) != nil {
		d.note(n.Expected(key, wanted))
	}
}

func (d *decoder) list(key string, n Node, into reflect.Value) {
	items, isList := n.Items()
	if !isList {
		d.note(n.Expected(key, "a list"))
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if item.IsNull() {
			d.note(item.Errorf("%.60s: an item of this list is empty", key))
		}
		d.value(key, item, into.Index(i))
	}
}

func (d *decoder) mapping(key string, n Node, into reflect.Value) {
	entries, isMapping := n.Entries()
	if !isMapping {
		d.note(n.Expected(key, "keys and values"))
	}
	if into.Kind() == reflect.Map {
		into.Set(reflect.MakeMap(into.Type()))
	}
	for _, entry := range entries {
		if into.Kind() == reflect.Map {
			value := reflect.New(into.Type().Elem()).Elem()
			d.value(entry.Key, entry.Value, value)
			into.SetMapIndex(reflect.ValueOf(entry.Key), value)
		} else if field, known := fieldOf(into, entry.Key); known {
			d.value(entry.Key, entry.Value, field)
		} else {
			d.note(entry.Errorf("there is no setting %.60s", entry.Key))
		}
	}
}

func fieldOf(of reflect.Value, key string) (_ reflect.Value, known bool) {
	for field, value := range of.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if name == key && name != "" && name != "-" {
			return value, true
		}
	}
	return reflect.Value{}, false
}

// Bool reads true or false, or yes or no.
func (n Node) Bool() (value, isBool bool) {
	if n.IsNull() {
		return false, false
	}
	err := n.node.Decode(&value)
	return value, err == nil
}

var (
	// numberForm keeps fractions and vast exponents from big.Rat, which takes leading zeros as decimal.
	numberForm = regexp.MustCompile(`^[-+]?(0[xob][[:xdigit:]_]{1,40}|[\d_.]{1,40}([eE][-+]?\d\d?)?)$`)
	// thousandsForm is a thousand in much of the world, and one in the rest.
	thousandsForm = regexp.MustCompile(`^[-+]?\d{1,3}(\.\d{3})+$`)
)

// ErrPoint marks a number such as 1.000.
var ErrPoint = errors.New("could mark thousands or decimals: write a whole number with no point")

// Whole reads any spelling that can mean only one whole number. The key is for the error.
func (n Node) Whole(key string) (int64, error) {
	text, _ := n.Text()
	if thousandsForm.MatchString(text) {
		return 0, n.Errorf("%.60s: the point in `%.40s` %w", key, text, ErrPoint)
	}
	if numberForm.MatchString(text) {
		number, ok := new(big.Rat).SetString(text)
		if ok && number.IsInt() && number.Num().IsInt64() {
			return number.Num().Int64(), nil
		}
	}
	return 0, n.Expected(key, "a whole number such as 25")
}
