package waysheet

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow/poker"
)

// pokerTableExamples is as much of a table of 292,253 classes as a sheet shows.
const pokerTableExamples = 24

// OfPoker lays out a way for poker.
func OfPoker(way *poker.Way) Sheet {
	rules := way.Rules()
	decided := make([][]poker.Class, len(rules))
	for class := range poker.Class(poker.ClassCount) {
		rule := way.RuleIndex(class.Holding())
		decided[rule] = append(decided[rule], class)
	}
	sheet := Sheet{Name: way.Name(), Description: way.Description(), Poker: true}
	for i, rule := range rules {
		shown := Rule{Number: i + 1, Name: rule.Name, Text: rule.Text, Words: rule.Words, Depth: rule.Depth, Way: rule.Way, Undone: rule.Undone}
		classes, examples := decided[i], 1
		for _, class := range classes {
			shown.Frequency += float64(class.Size()) / poker.Holdings
		}
		if rule.Text == "" {
			examples = max(1, pokerTableExamples/len(rules))
			classes = slices.DeleteFunc(classes, func(class poker.Class) bool {
				own, _ := way.Set(class.Holding(), poker.Rules{})
				usual, _ := poker.Foxwoods.Set(class.Holding(), poker.Rules{})
				return own == usual
			})
		}
		// The examples are spread over the commonest classes.
		slices.SortStableFunc(classes, func(a, b poker.Class) int { return cmp.Compare(b.Size(), a.Size()) })
		classes = classes[:(len(classes)+7)/8]
		examples = min(examples, len(classes))
		for j := range examples {
			holding := classes[(2*j+1)*len(classes)/(2*examples)].Holding()
			setting, _ := way.Set(holding, poker.Rules{})
			shown.Examples = append(shown.Examples, Example{
				Holding: holding.String(), Front: faces(setting.Front().Cards()), Rear: faces(setting.Rear().Cards()),
				FrontName: setting.Front().Name(), RearName: setting.Rear().Name(), frontArt: drawCards(setting.Front()), rearArt: drawCards(setting.Rear()),
			})
		}
		sheet.Rules = append(sheet.Rules, shown)
	}
	return sheet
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
