package waysheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow/poker"
)

// Paper says how a sheet is to be printed.
type Paper struct {
	// Title is the casino's name for the way. By default it is the way's own, unless that names a way that it extends.
	Title string
	// Date is when the sheet takes effect.
	Date string
	// LowHigh says low hand and high hand, in place of front and rear.
	LowHigh bool
	// ForPlayer makes a player's card, which has no examples at poker.
	ForPlayer bool
}

// DateLayout is how a sheet writes a day.
const DateLayout = "2 January 2006"

// A page is a sheet as it is printed.
type page struct {
	Sheet
	Paper
	// Sections are set for a poker way that is arranged by kind of hand.
	Sections []section
}

type section struct {
	Heading string
	Rows    []row
}

// A row is one rule, under one kind of hand.
type row struct {
	When, Order string
	IsNew       bool
	Example     Example
}

func (s Sheet) page(paper Paper) page {
	p := page{Sheet: s, Paper: paper}
	namesAnother := slices.ContainsFunc(s.extended, func(name string) bool { return strings.Contains(s.Name, name) })
	if p.Title == "" && !namesAnother {
		p.Title = s.Name
	}
	// What a way says of the one that it extends is for the manager.
	if s.extended != nil {
		p.Description = ""
	}
	for kind, rules := range s.kinds {
		p.Sections = append(p.Sections, s.section(kind, rules))
	}
	return p
}

func (s Sheet) section(kind int, rules []int) section {
	heading := waylang.Capital(strings.TrimPrefix(poker.HandKinds()[kind], "a "))
	sec := section{Heading: heading}
	for place, i := range rules {
		rule := s.Rules[i]
		unconditional := "If you can"
		if len(rules) == 1 {
			unconditional = "Always"
		} else if place == len(rules)-1 {
			unconditional = "Otherwise"
		}
		sec.Rows = append(sec.Rows, row{
			When:    cmp.Or(waylang.Capital(rule.parts.Condition), unconditional),
			Order:   waylang.Capital(rule.parts.Order) + ".",
			IsNew:   s.IsNew(rule),
			Example: rule.byKind[kind],
		})
	}
	return sec
}

// IsNew reports whether a rule is a change to the way that the sheet's extends.
func (s Sheet) IsNew(r Rule) bool { return s.extended != nil && r.Way == s.Name }

// Heading says what the page is.
func (p page) Heading() string {
	game, what := "Pai Gow", " house way"
	if p.Poker {
		game = "Pai Gow Poker"
	}
	if p.ForPlayer {
		what = " strategy card"
	}
	return game + what
}

var (
	handWords = regexp.MustCompile(`\b(?:(in) (?:the )?)?(front|rear)(?: hand)?\b`)
	lowHigh   = map[string]string{"front": "low hand", "rear": "high hand"}
	// Where low and high name the hands, they cannot also compare them.
	comparisons = strings.NewReplacer(
		"highest front", "best front", "highest rear", "best rear", "higher front", "better front", "higher rear", "better rear",
		"as high a front", "as good a front",
	)
)

// Say puts a text in the paper's words for the two hands.
func (p Paper) Say(text string) string {
	if !p.LowHigh {
		return text
	}
	return handWords.ReplaceAllStringFunc(comparisons.Replace(text), func(words string) string {
		match := handWords.FindStringSubmatch(words)
		if match[1] != "" {
			return "in the " + lowHigh[match[2]]
		}
		return lowHigh[match[2]]
	})
}
