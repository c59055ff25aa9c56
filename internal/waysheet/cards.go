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
	for i, classes := range decided {
		rule := &s.Rules[i]
		examples := 1
		if rule.Text == "" {
			examples = max(1, pokerTableExamples/len(s.Rules))
			classes = slices.DeleteFunc(classes, setAlike(way, poker.Foxwoods))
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
	// A dealer can look a hand up by its kind only if every rule stands alone.
	if !slices.ContainsFunc(s.Rules, Rule.isTable) && !slices.ContainsFunc(s.Rules, Rule.adjusts) {
		s.sortByKind(way, decided)
	}
}

// sortByKind lists each rule under every kind of hand that it decides. Decided has each rule's classes, the commonest first.
func (s *Sheet) sortByKind(way *poker.Way, decided [][]poker.Class) {
	s.kinds = make([][]int, len(poker.HandKinds()))
	for i, classes := range decided {
		byKind := map[int][]poker.Class{}
		for _, class := range classes {
			kind := class.Holding().Kind()
			byKind[kind] = append(byKind[kind], class)
		}
		s.Rules[i].byKind = map[int]Example{}
		for kind, own := range byKind {
			s.Rules[i].byKind[kind] = exampleAmong(own, way)
			s.kinds[kind] = append(s.kinds[kind], i)
		}
	}
}

// exampleAmong takes some classes, the commonest first. It prefers one that the way has changed.
func exampleAmong(classes []poker.Class, way *poker.Way) Example {
	if old := way.Extends(); old != nil {
		if changed := slices.DeleteFunc(slices.Clone(classes), setAlike(way, old)); len(changed) > 0 {
			classes = changed
		}
	}
	setting, _ := way.Set(classes[len(classes)/16].Holding(), poker.Rules{})
	return cardExample(setting)
}

func setAlike(a, b *poker.Way) func(poker.Class) bool {
	return func(class poker.Class) bool {
		first, _ := a.Set(class.Holding(), poker.Rules{})
		second, _ := b.Set(class.Holding(), poker.Rules{})
		return first == second
	}
}

func cardExample(s poker.Setting) Example {
	e := Example{Holding: s.Holding().String(), frontArt: drawCards(s.Front()), rearArt: drawCards(s.Rear())}
	e.Front = advice.Hand{Pieces: faces(s.Front().Cards()), Name: s.Front().SayName()}
	e.Rear = advice.Hand{Pieces: faces(s.Rear().Cards()), Name: s.Rear().SayName()}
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
