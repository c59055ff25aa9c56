package houseway

import (
	"encoding/binary"
	"errors"
	"fmt"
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
	t := w.table()
	names := t.ruleNames()
	data := appendString([]byte{binaryVersion}, t.name)
	data = binary.AppendUvarint(data, uint64(len(names)))
	index := map[string]int{}
	for i, name := range names {
		data, index[name] = appendString(data, name), i
	}
	for _, c := range &t.choices {
		data = binary.AppendUvarint(data, uint64(3*index[c.rule]+c.setting))
	}
	return data, nil
}

func appendString(data []byte, s string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(s))), s...)
}

// UnmarshalBinary reads what [Way.MarshalBinary] wrote into a new, zero Way.
func (w *Way) UnmarshalBinary(data []byte) error {
	if w.table != nil {
		return errors.New("a way cannot be changed: unmarshal into a new one")
	}
	if len(data) > 0 && data[0] > binaryVersion {
		return fmt.Errorf("the stored way has format %d, and this version reads up to %d", data[0], binaryVersion)
	}
	r, t := binaryReader{data: data}, new(table)
	version := r.below(binaryVersion + 1)
	t.name = r.string()
	names := make([]string, r.below(len(t.choices)+1))
	for i := range names {
		names[i] = r.string()
	}
	for class := range t.choices {
		if n := r.below(3 * len(names)); !r.damaged {
			t.choices[class] = choice{n % 3, names[n/3]}
		}
	}
	if version != binaryVersion || r.damaged || len(r.data) > 0 || t.listRules() != nil {
		return errors.New("the stored way is damaged")
	}
	*w = *t.way()
	return nil
}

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
