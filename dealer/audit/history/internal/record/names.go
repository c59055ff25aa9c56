package record

import (
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// Names numbers the different names of one kind from 0.
type Names struct {
	// List has each name as it was first written, made printable.
	List []string

	caseless bool
	numbers  map[string]uint32
	// The last answer is mostly the next one too.
	lastText   string
	lastNumber uint32
}

// Number finds a name, or adds it.
func (n *Names) Number(text string) uint32 {
	if text == n.lastText && n.List != nil {
		return n.lastNumber
	}
	number, known := n.numbers[text]
	if !known {
		number = n.add(strings.Clone(text))
	}
	n.lastText = text
	n.lastNumber = number
	return number
}

func (n *Names) add(text string) uint32 {
	if n.numbers == nil {
		n.numbers = map[string]uint32{}
	}
	name := words.Printable(text)
	canonical := name
	if n.caseless {
		canonical = strings.ToLower(name)
	}
	number, known := n.numbers[canonical]
	if !known {
		number = uint32(len(n.List))
		n.List = append(n.List, name)
		n.numbers[canonical] = number
	}
	n.numbers[text] = number
	return number
}

// People numbers the players. Two of one name are told apart by their accounts, if the source has those.
type People struct {
	List []Person

	names, accounts Names
	// numbers are by the number of the name and that of the account.
	numbers map[[2]uint32]uint32
}

// A Person is a player. Either field may be empty.
type Person struct{ Name, Account string }

func (p *People) number(name, account string) uint32 {
	key := [2]uint32{p.names.Number(name), p.accounts.Number(account)}
	number, known := p.numbers[key]
	if !known {
		if p.numbers == nil {
			p.numbers = map[[2]uint32]uint32{}
		}
		number = uint32(len(p.List))
		p.numbers[key] = number
		p.List = append(p.List, Person{p.names.List[key[0]], p.accounts.List[key[1]]})
	}
	return number
}

// Labels are the names by which a report knows the players. One has the account too if the name alone would not do.
func (p *People) Labels() []string {
	bearers := map[string]int{}
	for _, person := range p.List {
		bearers[person.Name]++
	}
	labels := make([]string, len(p.List))
	for i, person := range p.List {
		labels[i] = person.Name
		if person.Account != "" && (person.Name == "" || bearers[person.Name] > 1) {
			labels[i] = person.WithAccount()
		}
	}
	return labels
}

// WithAccount tells a player from another of the same name.
func (p Person) WithAccount() string { return strings.TrimSpace(p.Name + " (" + p.Account + ")") }

// Is reports whether a text is this player's name, account or label, in any case.
func (p Person) Is(text string) bool {
	text = words.Printable(text)
	return strings.EqualFold(text, p.Name) || strings.EqualFold(text, p.Account) || strings.EqualFold(text, p.WithAccount())
}
