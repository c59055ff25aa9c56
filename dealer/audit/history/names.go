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
	name := printable(text)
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

// printable leaves nothing in a text that a terminal would obey.
func printable(text string) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(text), func(c rune) bool { return !unicode.IsPrint(c) && c != '\u200d' || c == ' ' }), " ")
}

// people numbers the players. Two of one name are told apart by their accounts, if the file has those.
type people struct {
	list            []person
	names, accounts names
	numbers         map[uint64]uint32 // by both numbers
}

type person struct {
	name, account string
}

func (p *people) number(name, account string) uint32 {
	if len(p.accounts.list) == 1 && account == "" && p.accounts.list[0] == "" {
		if number := p.names.number(name); int(number) < len(p.list) {
			return number // with no accounts, a player's number is their name's
		}
	}
	nameNumber, accountNumber := p.names.number(name), p.accounts.number(account)
	key := uint64(accountNumber)<<32 | uint64(nameNumber)
	number, known := p.numbers[key]
	if !known {
		if p.numbers == nil {
			p.numbers = map[uint64]uint32{}
		}
		number = uint32(len(p.list))
		p.numbers[key], p.list = number, append(p.list, person{p.names.list[nameNumber], p.accounts.list[accountNumber]})
	}
	return number
}

// labels are the names by which a report knows them.
func (p *people) labels() []string {
	bearers := map[string]int{}
	for _, person := range p.list {
		bearers[person.name]++
	}
	labels := make([]string, len(p.list))
	for i, person := range p.list {
		if labels[i] = person.name; person.account != "" && (person.name == "" || bearers[person.name] > 1) {
			labels[i] = strings.TrimSpace(person.name + " (" + person.account + ")")
		}
	}
	return labels
}

// is reports whether a text names this player, in any case.
func (p person) is(text string) bool {
	return strings.EqualFold(text, p.name) || strings.EqualFold(text, p.account) || strings.EqualFold(text, p.name+" ("+p.account+")")
}
