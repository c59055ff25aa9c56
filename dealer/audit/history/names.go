package history

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// names numbers the different texts of a column from 0.
type names struct {
	list     []string
	caseless bool
	numbers  map[string]uint32
	// The last answer, which is mostly the next one too.
	lastText   string
	lastNumber uint32
}

func (n *names) number(text string) uint32 {
	if text == n.lastText && n.list != nil {
		return n.lastNumber
	}
	number, ok := n.numbers[text]
	if !ok {
		number = n.add(strings.Clone(text))
	}
	n.lastText, n.lastNumber = text, number
	return number
}

func (n *names) add(text string) uint32 {
	// Names are printed, so they must hold nothing that a terminal would obey.
	name := strings.Join(strings.FieldsFunc(norm.NFC.String(text), func(c rune) bool { return !unicode.IsPrint(c) && c != '\u200d' || c == ' ' }), " ")
	canonical := name
	if n.caseless {
		canonical = strings.ToLower(name)
	}
	if n.numbers == nil {
		n.numbers = map[string]uint32{}
	}
	number, ok := n.numbers[canonical]
	if !ok {
		number, n.list = uint32(len(n.list)), append(n.list, name)
	}
	n.numbers[text], n.numbers[canonical] = number, number
	return number
}
