package game

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// CardPieces records a front of two cards and a rear of five. It sorts each in place, so that equal hands have equal records.
func CardPieces(front, rear []poker.Card) (pieces Pieces) {
	slices.Sort(front)
	slices.Sort(rear)
	for i, card := range front {
		pieces[i] = Piece(card)
	}
	for i, card := range rear {
		pieces[2+i] = Piece(card)
	}
	return pieces
}

func (pieces Pieces) cards() (cards [7]poker.Card) {
	for i, p := range pieces {
		cards[i] = poker.Card(p)
	}
	return cards
}

type cardGame struct {
	// rules let a foul stand, since a record may have one whatever the table does with it.
	rules poker.Rules
	way   *poker.Way

	// sample is made when it is first needed, and the rest class by class.
	sample func() *cardSample
	// choices has each class's settings that are worth playing, the way's first. Places says where each class's are.
	choices []strength
	places  []struct{ start, end uint32 }
}

// Cards is the game of poker.
func Cards(rules poker.Rules, way *poker.Way) Game {
	rules.FoulLoses = true
	return &cardGame{rules: rules, way: way, sample: sync.OnceValue(func() *cardSample { return sampleOf(rules, way) })}
}

func (*cardGame) Deck() *Deck           { return cardDeck }
func (*cardGame) Same(a, b Pieces) bool { return a == b }
func (g *cardGame) Theory() *Theory     { return &g.sample().theory }

func (*cardGame) Take(set uint64, pieces Pieces, named bool) (uint64, Piece, bool) {
	if named {
		return set, 0, true // every card is recorded by its face
	}
	for _, p := range pieces {
		if set&(1<<p) != 0 {
			return set, p, false
		}
		set |= 1 << p
	}
	return set, 0, true
}

func (g *cardGame) Setting(pieces Pieces) (Setting, bool) {
	held, _, ok := g.Take(0, pieces, false)
	if !ok {
		return Setting{}, false
	}
	// The seven cards are known to differ, so neither of these fails.
	cards := pieces.cards()
	holding, _ := poker.NewHolding(cards[:]...)
	set, _ := g.rules.NewSetting(holding, cards[:2]...)
	return Setting{cards: set, Held: held, Class: int32(holding.Class())}, true
}

func (*cardGame) Supply(p Piece) (string, func(Piece) bool) {
	return "one " + poker.Card(p).String(), func(other Piece) bool { return other == p }
}

func (g *cardGame) Show(pieces Pieces) ShownHands {
	cards := pieces.cards()
	return ShownHands{g.showHand(cards[:2]), g.showHand(cards[2:])}
}

func (g *cardGame) showHand(cards []poker.Card) ShownHand {
	shown := ShownHand{Cards: cards}
	if hand, err := g.rules.NewHand(cards...); err == nil {
		shown = ShownHand{Cards: hand.Cards(), Name: hand.Name()}
	}
	var faces []string
	for _, card := range shown.Cards {
		faces = append(faces, card.String())
	}
	shown.Faces = strings.Join(faces, " ")
	return shown
}

func (g *cardGame) Outcome(player, banker Setting) paigow.Outcome {
	return g.rules.Outcome(player.cards, banker.cards)
}

func (*cardGame) SideBet(bet *sidebet.Bet, player, banker Setting) (sidebet.Line, bool) {
	return bet.OnCards(player.cards.Holding(), banker.cards.Holding())
}

func (g *cardGame) HouseWay(s Setting) (Setting, bool) {
	right := s
	right.cards, _ = g.way.Set(s.cards.Holding(), g.rules)
	return right, cardStrength(right.cards) == cardStrength(s.cards)
}

func (g *cardGame) WayOf(s Setting) (Pieces, string) {
	right, rule := g.way.Set(s.cards.Holding(), g.rules)
	return CardPieces(right.Front().Cards(), right.Rear().Cards()), rule
}

func (g *cardGame) Alternatives(money paigow.Rules) []Alternative {
	alternatives := []Alternative{g.otherWheel(money)}
	// A variant's push goes by the banker's cards, so there the two sides cannot be swapped.
	if g.rules.Variant == poker.Standard {
		alternatives = append(alternatives, copiesToPlayer(g, money))
	}
	for _, variant := range []poker.Variant{poker.Standard, poker.EZ, poker.FaceUp} {
		if variant != g.rules.Variant {
			alternatives = append(alternatives, g.otherVariant(variant, money))
		}
	}
	for _, way := range poker.Ways() {
		if way != g.way {
			alternatives = append(alternatives, otherWay(Cards(g.rules, way), way.Name(), g.way.Name()))
		}
	}
	return alternatives
}

func (g *cardGame) otherRules(rules poker.Rules, money paigow.Rules, words string) Alternative {
	return Alternative{Terms: Terms{Cards(rules, g.way), money}, Words: words, Flags: FlagsFor(rules.Options(), g.rules.Options())}
}

func (g *cardGame) otherWheel(money paigow.Rules) Alternative {
	rules := g.rules
	rules.WheelLowest = !rules.WheelLowest
	words := "A-2-3-4-5 was ranked as the second straight, not the lowest"
	if rules.WheelLowest {
		words = "A-2-3-4-5 was ranked as the lowest straight, not the second"
	}
	other := g.otherRules(rules, money, words)
	other.Unmistakable = true
	return other
}

func (g *cardGame) otherVariant(variant poker.Variant, money paigow.Rules) Alternative {
	rules := g.rules
	rules.Variant = variant
	money.Commission.Rate = paigow.Rate{}
	if variant == poker.Standard {
		money.Commission.Rate = paigow.DefaultRules().Commission.Rate
	}
	return g.otherRules(rules, money, fmt.Sprintf("Bets were paid as in the %v game, not the %v", variant, g.rules.Variant))
}

// fouled beats nothing.
var fouled = strength{-1, -1}

func cardStrength(s poker.Setting) strength {
	if poker.Compare(s.Front(), s.Rear()) > 0 {
		return fouled
	}
	return strength{int32(s.Front().Level()), int32(s.Rear().Level())}
}
