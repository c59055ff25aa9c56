package advice

import (
	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// cards is the kit for Pai Gow Poker.
type cards struct{}

func (cards) pieces() string { return "cards" }
func (cards) classes() int   { return poker.ClassCount }

func (cards) sheet(money *paigow.Rules, rules *poker.Rules) option.Sheet { return rules.Sheet(money) }

func (cards) deal(source chance.Source) []string {
	const holdingSize = 7
	deck := poker.Deck()
	source.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	holding, _ := poker.NewHolding(deck[:holdingSize]...) // seven different cards
	return texts(holding.Cards())
}

func (cards) wayNames() (names []string) {
	for _, way := range poker.Ways() {
		names = append(names, way.Name())
	}
	return names
}

func (cards) shippedWay(name string) (Way, error) { return asWay(poker.WayNamed(name)) }

func (cards) parseWay(file string, data []byte, resolve Resolver) (Way, error) {
	return asWay(poker.ParseWay(file, data, func(name string) (*poker.Way, error) {
		base, err := resolve(name)
		ofCards, _ := base.(*poker.Way)
		return ofCards, err
	}))
}

func (cards) extends(way Way) Way {
	if base := way.(*poker.Way).Extends(); base != nil {
		return base
	}
	return nil
}

func (cards) settings(way Way) []byte {
	digest := way.(*poker.Way).Digest()
	return digest[:]
}

func cardHand(hand poker.Hand) Hand { return Hand{Pieces: texts(hand.Cards()), Name: hand.SayName()} }

func cardSetting(s poker.Setting) Setting { return Setting{cardHand(s.Front()), cardHand(s.Rear())} }

func (cards) hand(t Terms, pieces string) (Hand, error) {
	hand, err := t.Cards.ParseHand(pieces)
	if err != nil {
		return Hand{}, err
	}
	return cardHand(hand), nil
}

func (cards) compare(t Terms, first, second string) (Comparison, error) {
	a, err := t.Cards.ParseHand(first)
	if err != nil {
		return Comparison{}, err
	}
	b, err := t.Cards.ParseHand(second)
	if err != nil {
		return Comparison{}, err
	}
	return Comparison{First: cardHand(a), Second: cardHand(b), Order: poker.Compare(a, b), Reason: poker.SayReason(a, b)}, nil
}

// chart has an example of each category.
func (k cards) chart(t Terms) (chart []Hand) {
	for _, example := range []string{
		"As Ah Ad Ac Jo", "9h 8h 7h 6h 5h", "Qs Qh Qd Qc 4d", "Ks Kh Kd 6c 6s", "Ad Jd 8d 6d 3d",
		"Ts 9d 8c 7h 6s", "7s 7h 7d Kc 2s", "Js Jd 4h 4c 9s", "Th Tc As 7d 3c", "Ah Qd 9c 6s 3h",
	} {
		hand, _ := k.hand(t, example) // each is five different cards
		chart = append(chart, hand)
	}
	return chart
}

func cardPlay(t Terms, way Way, holding poker.Holding) Play {
	setting, rule := way.(*poker.Way).Set(holding, t.Cards)
	return Play{cardSetting(setting), rule}
}

func (cards) set(t Terms, way Way, pieces string) (Play, error) {
	holding, err := poker.ParseHolding(pieces)
	if err != nil {
		return Play{}, err
	}
	return cardPlay(t, way, holding), nil
}

func (cards) setClass(t Terms, way Way, class int) ([]string, Play) {
	holding := poker.Class(class).Holding()
	return texts(holding.Cards()), cardPlay(t, way, holding)
}

func (cards) ruleIndex(way Way, class int) int {
	return way.(*poker.Way).RuleIndex(poker.Class(class).Holding())
}
