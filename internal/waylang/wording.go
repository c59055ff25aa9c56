package waylang

import "strings"

// A Wording is the parts of a rule in words, for a game to make a sentence of.
type Wording struct {
	// Kind is the kind of hand that the rule is for, if it names just one. Tests are the other things that it asks of a holding.
	Kind  string
	Tests []string
	// If is about the result so far, if the rule is UnderThen.
	If, Play             []Phrase
	UnderThen, Considers bool
}

// A Phrase is what stands between two commas of a play or an if.
type Phrase struct {
	// Text is as [Language.SplitTerms] left it.
	Text string
	// Alternatives have the words of each term that would meet it.
	Alternatives []string
	Preferred    bool
}

// String joins the alternatives.
func (p Phrase) String() string {
	words := strings.Join(p.Alternatives, ", or ")
	if p.Preferred {
		words += " if you can"
	}
	return words
}

// Join says each phrase in turn.
func Join(phrases []Phrase) string {
	words := make([]string, len(phrases))
	for i, p := range phrases {
		words[i] = p.String()
	}
	return strings.Join(words, ", with ")
}

// A Sentence is a rule as a dealer would say it: for a kind of hand, on a condition, an order. The first two may be empty.
type Sentence struct{ Kind, Condition, Order string }

// String is the whole sentence.
func (s Sentence) String() string {
	opening := s.Kind + s.Condition
	if s.Kind != "" && s.Condition != "" {
		opening = s.Kind + ", " + s.Condition
	}
	if opening == "" {
		return Capital(s.Order) + "."
	}
	return Capital(opening) + ": " + s.Order + "."
}

// Capital starts a sentence.
func Capital(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func (l *Language[H, S]) say(r *Rule[S]) Sentence {
	wording := Wording{If: r.condition.phrases(), Play: r.play.phrases(), UnderThen: r.depth > 0, Considers: r.considers()}
	for _, test := range r.tests {
		if test.IsKind && wording.Kind == "" {
			wording.Kind = test.Words[0]
		} else {
			wording.Tests = append(wording.Tests, test.Words...)
		}
	}
	sentence := l.Say(wording)
	if r.final {
		sentence.Order += ". This is final"
	}
	return sentence
}

// List joins words as a sentence does: "a, b or c".
func List(words []string, last string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + last + " " + words[len(words)-1]
}
