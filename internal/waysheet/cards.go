package waysheet

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/poker"
)

// pokerTableExamples is as much of a table of 292,253 classes as a sheet shows.
const pokerTableExamples = 24

// addCards gives each rule its share of holdings, and its examples.
func (s *Sheet) addCards(way *poker.Way) {
	s.Poker = true
	decided := make([][]poker.Class, len(s.Rules))
	for class := range poker.Class(poker.ClassCount) {
		i := way.RuleIndex(class.Holding())
		decided[i] = append(decided[i], class)
		s.Rules[i].Frequency += float64(class.Size()) / poker.Holdings
	}
	setAsUsual := func(class poker.Class) bool {
		own, _ := way.Set(class.Holding(), poker.Rules{})
		usual, _ := poker.Foxwoods.Set(class.Holding(), poker.Rules{})
		return own == usual
	}
	for i, classes := range decided {
		rule := &s.Rules[i]
		examples := 1
		if rule.Text == "" {
			examples = max(1, pokerTableExamples/len(s.Rules))
			classes = slices.DeleteFunc(classes, setAsUsual)
		}
		// The examples are spread over the commonest classes.
		slices.SortStableFunc(classes, func(a, b poker.Class) int { return cmp.Compare(b.Size(), a.Size()) })
		classes = classes[:(len(classes)+7)/8]
		examples = min(examples, len(classes))
		for j := range examples {
			setting, _ := way.Set(classes[(2*j+1)*len(classes)/(2*examples)].Holding(), poker.Rules{})
			rule.Examples = append(rule.Examples, cardExample(setting))
		}
	}
}

func cardExample(s poker.Setting) Example {
	e := Example{Holding: s.Holding().String(), frontArt: drawCards(s.Front()), rearArt: drawCards(s.Rear())}
	e.Front = advice.Hand{Pieces: faces(s.Front().Cards()), Name: s.Front().Name()}
	e.Rear = advice.Hand{Pieces: faces(s.Rear().Cards()), Name: s.Rear().Name()}
	return e
}

var cardFaces = strings.NewReplacer("Jo", "Joker", "T", "10", "c", "♣", "d", "♦", "h", "♥", "s", "♠")

func drawCards(hand poker.Hand) template.HTML {
	var drawn string
	for _, card := range hand.Cards() {
		class := "card"
		if strings.ContainsAny(card.String(), "dh") {
			class += " red"
		}
		drawn += `<span class="` + class + `">` + cardFaces.Replace(card.String()) + `</span>`
	}
	return template.HTML(drawn)
}
