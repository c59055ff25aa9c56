package advice

import (
	"slices"

	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// tiles is the kit for Pai Gow.
type tiles struct{}

func (tiles) pieces() string     { return "tiles" }
func (tiles) classes() int       { return paigow.ClassCount }
func (tiles) wayNames() []string { return houseway.Names() }

func (tiles) sheet(money *paigow.Rules, _ *poker.Rules) option.Sheet { return money.Sheet() }

func (tiles) deal(source chance.Source) []string {
	holding := paigow.ShuffleWoodpile(source.Shuffle).Deal(paigow.Plain, paigow.House)[0].Tiles()
	return texts(holding[:])
}

func (tiles) shippedWay(name string) (Way, error) { return asWay(houseway.Named(name)) }

func (tiles) parseWay(file string, data []byte, resolve Resolver) (Way, error) {
	return asWay(houseway.Parse(file, data, func(name string) (*houseway.Way, error) {
		base, err := resolve(name)
		ofTiles, _ := base.(*houseway.Way)
		return ofTiles, err
	}))
}

func (tiles) extends(way Way) Way {
	if base := way.(*houseway.Way).Extends(); base != nil {
		return base
	}
	return nil
}

func (tiles) settings(way Way) (indexes []byte) {
	for class := range paigow.Class(paigow.ClassCount) {
		all := class.Holding().Settings()
		indexes = append(indexes, byte(slices.Index(all[:], way.(*houseway.Way).Set(class.Holding()))))
	}
	return indexes
}

func tileHand(hand paigow.Hand) Hand {
	both := hand.Tiles()
	return Hand{Pieces: texts(both[:]), Name: hand.SayName()}
}

func tileSetting(s paigow.Setting) Setting { return Setting{tileHand(s.Front()), tileHand(s.Rear())} }

func (tiles) hand(_ Terms, pieces string) (Hand, error) {
	hand, err := paigow.ParseHand(pieces)
	if err != nil {
		return Hand{}, err
	}
	return tileHand(hand), nil
}

func (tiles) compare(t Terms, first, second string) (Comparison, error) {
	// Either hand may show how 11 and 12 are meant in both.
	var clues paigow.Clues
	clues.Add(first, second)
	a, err := paigow.ParseHand(clues.Notation().Rewrite(first))
	if err != nil {
		return Comparison{}, err
	}
	b, err := paigow.ParseHand(clues.Notation().Rewrite(second))
	if err != nil {
		return Comparison{}, err
	}
	ranking := t.Money.Ranking
	return Comparison{First: tileHand(a), Second: tileHand(b), Order: ranking.Compare(a, b), Reason: ranking.SayReason(a, b)}, nil
}

// chart has the best hand of each name.
func (tiles) chart(t Terms) (chart []Hand) {
	var hands []paigow.Hand
	for tile := range paigow.Tile(paigow.TileCount) {
		for other := range tile {
			hand, _ := paigow.NewHand(other, tile) // two different tiles
			hands = append(hands, hand)
		}
	}
	slices.SortStableFunc(hands, func(a, b paigow.Hand) int { return t.Money.Ranking.Compare(b, a) })
	for _, hand := range slices.CompactFunc(hands, func(a, b paigow.Hand) bool { return a.Name() == b.Name() }) {
		chart = append(chart, tileHand(hand))
	}
	return chart
}

func tilePlay(way Way, holding paigow.Holding) Play {
	ofTiles := way.(*houseway.Way)
	return Play{tileSetting(ofTiles.Set(holding)), ofTiles.Rule(holding)}
}

func (tiles) set(_ Terms, way Way, pieces string) (Play, error) {
	holding, err := paigow.ParseHolding(pieces)
	if err != nil {
		return Play{}, err
	}
	return tilePlay(way, holding), nil
}

func (tiles) setClass(_ Terms, way Way, class int) ([]string, Play) {
	holding := paigow.Class(class).Holding()
	held := holding.Tiles()
	return texts(held[:]), tilePlay(way, holding)
}

func (tiles) ruleIndex(way Way, class int) int {
	return way.(*houseway.Way).RuleIndex(paigow.Class(class).Holding())
}
