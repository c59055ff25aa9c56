package history

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// parseCards reads a front and a rear, either way round, and sorts each.
func parseCards(texts [2]string) (ps pieces, wrong int, err error) {
	const longest = 200
	for i, text := range texts {
		if len(text) > longest {
			return ps, i, errors.New("it is too long to be a hand")
		}
	}
	front, err := poker.ParseCards(texts[0])
	if err != nil {
		return ps, 0, err
	}
	rear, err := poker.ParseCards(texts[1])
	switch {
	case err != nil:
		return ps, 1, err
	case len(front) == 5 && len(rear) == 2:
		front, rear = rear, front
	case len(front) != 2:
		return ps, 0, fmt.Errorf("this hand takes 2 cards, not %d", len(front))
	case len(rear) != 5:
		return ps, 1, fmt.Errorf("this hand takes 5 cards, not %d", len(rear))
	}
	return cardPieces(front, rear), 0, nil
}

func cardPieces(front, rear []poker.Card) (ps pieces) {
	slices.Sort(front)
	slices.Sort(rear)
	for i, card := range front {
		ps[i] = piece(card)
	}
	for i, card := range rear {
		ps[2+i] = piece(card)
	}
	return ps
}

func (ps pieces) cards() (cards [7]poker.Card) {
	for i, p := range ps {
		cards[i] = poker.Card(p)
	}
	return cards
}

var cardDeck = func() *deck {
	d := &deck{piece: "card", whole: "deck", size: int(poker.Joker) + 1, holding: 7, alike: 1, worths: sync.OnceValue(cardWorths)}
	ranks := []string{"a two", "a three", "a four", "a five", "a six", "a seven", "an eight", "a nine", "a ten", "a jack", "a queen", "a king", "an ace"}
	for i, name := range ranks {
		d.marks = append(d.marks, mark{name, 0b1111 << (4 * i)})
	}
	d.marks = append(d.marks, mark{"the joker", 1 << poker.Joker}, mark{"an ace or the joker", 0b11111 << (poker.Joker - 4)})
	return d
}()

type cardGame struct {
	// rules let a foul stand, since a record may have one whatever the table does with it.
	rules poker.Rules
	way   *poker.Way
	// sample is made when it is first needed, and the rest class by class.
	sample func() *cardSample
	// choices has each class's settings that are worth playing, the way's first, in the run that places gives.
	choices []strength
	places  []struct{ start, end uint32 }
}

func newCardGame(rules poker.Rules, way *poker.Way) *cardGame {
	rules.FoulLoses = true
	return &cardGame{rules: rules, way: way, sample: sync.OnceValue(func() *cardSample { return sampleOf(rules, way) })}
}

func (*cardGame) deck() *deck           { return cardDeck }
func (*cardGame) same(a, b pieces) bool { return a == b }
func (g *cardGame) theory() *theory     { return &g.sample().theory }

func (*cardGame) take(set uint64, ps pieces, named bool) (uint64, piece, bool) {
	for _, p := range ps {
		if !named && set>>p&1 != 0 {
			return set, p, false
		}
		set |= 1 << p
	}
	return set, 0, true
}

func (g *cardGame) setting(ps pieces) (setting, bool) {
	held, _, ok := g.take(0, ps, false)
	if !ok {
		return setting{}, false
	}
	// The seven cards are known to differ, so neither of these fails.
	cards := ps.cards()
	holding, _ := poker.NewHolding(cards[:]...)
	set, _ := g.rules.NewSetting(holding, cards[:2]...)
	return setting{cards: set, held: held, class: int32(holding.Class())}, true
}

func (*cardGame) supply(p piece) (string, func(piece) bool) {
	return "one " + poker.Card(p).String(), func(other piece) bool { return other == p }
}

func (g *cardGame) show(ps pieces) (shown [2]shownHand) {
	cards := ps.cards()
	for i, part := range [2][]poker.Card{cards[:2], cards[2:]} {
		if hand, err := g.rules.NewHand(part...); err == nil {
			part, shown[i].Name = hand.Cards(), hand.Name()
		}
		shown[i].Cards = part
		for _, card := range part {
			shown[i].Faces = strings.TrimSpace(shown[i].Faces + " " + card.String())
		}
	}
	return shown
}

func (g *cardGame) outcome(player, banker setting) paigow.Outcome {
	return g.rules.Outcome(player.cards, banker.cards)
}

func (*cardGame) sideBet(bet *sidebet.Bet, s setting) (sidebet.Line, bool) {
	return bet.OnCards(s.cards.Holding())
}

func (g *cardGame) houseWay(s setting) (setting, bool) {
	right := s
	right.cards, _ = g.way.Set(s.cards.Holding(), g.rules)
	return right, cardStrength(right.cards) == cardStrength(s.cards)
}

func (g *cardGame) wayOf(s setting) (pieces, string) {
	right, rule := g.way.Set(s.cards.Holding(), g.rules)
	return cardPieces(right.Front().Cards(), right.Rear().Cards()), rule
}

func (g *cardGame) rivals(money paigow.Rules) (rivals []rival) {
	add := func(rules poker.Rules, money paigow.Rules, words string) {
		rivals = append(rivals, rival{terms: terms{newCardGame(rules, g.way), money}, words: words, flags: flagsFor(rules.Options(), g.rules.Options())})
	}
	flipped, words := g.rules, "A-2-3-4-5 was ranked as the lowest straight, not the second"
	if flipped.WheelLowest = !g.rules.WheelLowest; g.rules.WheelLowest {
		words = "A-2-3-4-5 was ranked as the second straight, not the lowest"
	}
	add(flipped, money, words)
	rivals[0].plain = true
	// A variant's push goes by the banker's cards, so there the two sides cannot be swapped.
	if g.rules.Variant == poker.Standard {
		rivals = append(rivals, copiesRival(g, money))
	}
	for _, variant := range []poker.Variant{poker.Standard, poker.EZ, poker.FaceUp} {
		rules, charged := g.rules, money
		if rules.Variant, charged.Commission.Rate = variant, (paigow.Rate{}); variant == poker.Standard {
			charged.Commission.Rate = paigow.DefaultRules().Commission.Rate
		}
		if variant != g.rules.Variant {
			add(rules, charged, fmt.Sprintf("Bets were paid as in the %v game, not the %v", variant, g.rules.Variant))
		}
	}
	for _, way := range poker.Ways() {
		if way != g.way {
			rivals = append(rivals, wayRival(newCardGame(g.rules, way), way.Name(), g.way.Name()))
		}
	}
	return rivals
}

// fouled beats nothing.
var fouled = strength{-1, -1}

func cardStrength(s poker.Setting) strength {
	if poker.Compare(s.Front(), s.Rear()) > 0 {
		return fouled
	}
	return strength{int32(s.Front().Level()), int32(s.Rear().Level())}
}
