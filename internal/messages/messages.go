// Package messages turns the library's values into the API's messages, and back.
package messages

import (
	"maps"
	"slices"
	"strconv"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/phrase"
)

// FromPayTable puts a shipped bet's whole-number pays in the message's pays, and every other line in its lines.
func FromPayTable(t paigow.PayTable) *pb.PayTable {
	message := &pb.PayTable{Name: t.Name, Bet: t.Bet, Game: t.Game, Pays: map[string]int64{}}
	for _, line := range t.PayLines {
		whole, err := strconv.ParseInt(line.Pays, 10, 64)
		_, twice := message.Pays[line.Name]
		if err == nil && !twice && len(line.When)+len(line.Banker) == 0 {
			message.Pays[line.Name] = whole
		} else {
			message.Lines = append(message.Lines, &pb.PayLine{Name: line.Name, Pays: line.Pays, When: line.When, Banker: line.Banker})
		}
	}
	if t.Envy.From != 0 || len(t.Envy.Pays) > 0 {
		message.Envy = &pb.Envy{FromCents: int64(t.Envy.From), PaysCents: convertSums[int64](t.Envy.Pays)}
	}
	return message
}

// ToPayTable reads a pay table that was sent or stored.
func ToPayTable(message *pb.PayTable) paigow.PayTable {
	t := paigow.PayTable{Name: message.GetName(), Bet: message.GetBet(), Game: message.GetGame()}
	for _, name := range slices.Sorted(maps.Keys(message.GetPays())) {
		t.PayLines = append(t.PayLines, paigow.PayLine{Name: name, Pays: strconv.FormatInt(message.GetPays()[name], 10)})
	}
	for _, line := range message.GetLines() {
		t.PayLines = append(t.PayLines, paigow.PayLine{
			Name: line.GetName(), Pays: line.GetPays(), When: line.GetWhen(), Banker: line.GetBanker(),
		})
	}
	if envy := message.GetEnvy(); envy != nil {
		t.Envy = paigow.Envy{From: paigow.Cents(envy.GetFromCents()), Pays: convertSums[paigow.Cents](envy.GetPaysCents())}
	}
	return t
}

func convertSums[To, From ~int64](sums map[string]From) map[string]To {
	converted := map[string]To{}
	for name, sum := range sums {
		converted[name] = To(sum)
	}
	return converted
}

// FromHand has the hand's name too.
func FromHand(hand advice.Hand, language phrase.Language) *pb.Hand {
	return &pb.Hand{Pieces: hand.Pieces, Name: hand.Name.In(language)}
}

// FromSetting has the names of both hands.
func FromSetting(s advice.Setting, language phrase.Language) *pb.Setting {
	return &pb.Setting{Front: FromHand(s.Front, language), Rear: FromHand(s.Rear, language)}
}

// RuleName is the name of a house way's rule. Those of the shipped ways are translated.
func RuleName(name string) phrase.Phrase { return phrase.Term("rule", name) }

// Winner takes +1 for the first hand, -1 for the second and 0 for a copy.
func Winner(order int) pb.Winner {
	return [...]pb.Winner{pb.Winner_WINNER_SECOND, pb.Winner_WINNER_COPY, pb.Winner_WINNER_FIRST}[order+1]
}
