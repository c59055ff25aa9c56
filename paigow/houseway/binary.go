package houseway

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow"
)

const binaryVersion = 1

// MarshalBinary writes the compiled way in about a byte a class: its name, its
// choices and the names of the deciding rules. Equal ways give equal bytes, and
// every later version reads them. The description and the rules' text are left out.
//
// All numbers are unsigned varints, and a string is its length and then its
// UTF-8. In order: the version (1); the name; the number of rule names, and
// each name in the order first used; then, for each [paigow.Class] in turn,
// three times its rule's index plus its index in [paigow.Holding.Settings].
func (w *Way) MarshalBinary() ([]byte, error) {
	var names []string
	var choices []byte
	indexes := map[string]int{}
	way := w.compiled()
	for class := range paigow.Class(paigow.ClassCount) {
		choice := way.Choice(class.Holding())
		name := way.Rules[choice.Rule].Name
		if _, known := indexes[name]; !known {
			indexes[name] = len(names)
			names = append(names, name)
		}
		choices = binary.AppendUvarint(choices, uint64(3*indexes[name]+int(choice.Code)))
	}
	data := appendString([]byte{binaryVersion}, way.Name)
	data = binary.AppendUvarint(data, uint64(len(names)))
	for _, name := range names {
		data = appendString(data, name)
	}
	return append(data, choices...), nil
}

func appendString(data []byte, s string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(s))), s...)
}

// UnmarshalBinary reads what [Way.MarshalBinary] wrote into a new, zero Way.
func (w *Way) UnmarshalBinary(data []byte) error {
	if w.compiled != nil {
		return errors.New("a way cannot be changed: unmarshal into a new one")
	}
	if len(data) > 0 && data[0] > binaryVersion {
		return fmt.Errorf("the stored way has format %d, and this version reads up to %d", data[0], binaryVersion)
	}
	r := binaryReader{data: data}
	version := r.below(binaryVersion + 1)
	name := r.string()
	rules := make([]string, r.below(paigow.ClassCount+1))
	for i := range rules {
		rules[i] = r.string()
	}
	way, err := language.Blank(name, rules)
	if err != nil {
		return errDamaged
	}
	for class := range paigow.Class(paigow.ClassCount) {
		n := r.below(3 * len(rules))
		way.Put(class.Holding(), waylang.Choice{Code: uint8(n % 3), Rule: n / 3})
	}
	if version != binaryVersion || r.damaged || len(r.data) > 0 {
		return errDamaged
	}
	*w = *wayOf(compiled{Way: way})
	return nil
}

var errDamaged = errors.New("the stored way is damaged")

type binaryReader struct {
	data    []byte
	damaged bool
}

func (r *binaryReader) below(limit int) int {
	n, size := binary.Uvarint(r.data)
	if size <= 0 || n >= uint64(limit) {
		r.damaged = true
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}

func (r *binaryReader) string() string {
	length := r.below(len(r.data))
	if length > len(r.data) {
		r.damaged = true
		return ""
	}
	s := string(r.data[:length])
	r.data = r.data[length:]
	return s
}
