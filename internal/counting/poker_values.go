package counting

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/paigow/paigow/internal/counting/internal/overlap"
	"github.com/paigow/paigow/paigow/poker"
)

// A PokerOption is one way to set seven cards, and how it fares against an opponent.
type PokerOption struct {
	Setting poker.Setting
	// Counts are out of the holdings that the opponent could have.
	Counts Counts
	// Value is the player's mean gain, as a fraction of the wager.
	Value float64
}

// Options values every split of a holding that is not foul, the best first. Seen are other
// cards that the opponent cannot hold, and shown are cards that they do. Both may be nil.
func (o *PokerOpponent) Options(h poker.Holding, seen, shown []poker.Card) ([]PokerOption, error) {
	left, err := newCardsLeft(slices.Concat(h.Cards(), seen), shown)
	if err != nil {
		return nil, err
	}
	var options []PokerOption
	var strengths []strength
	for _, setting := range o.cards.Splits(h) {
		if setting.Foul() == nil {
			options = append(options, PokerOption{Setting: setting})
			strengths = append(strengths, o.playing(setting))
		}
	}
	var total int64
	left.eachClass(func(class poker.Class, holdings int64) {
		total += holdings
		against := o.strengths[class]
		if against == pushesAll {
			return
		}
		for i, own := range strengths {
			// Each is all ones where the opponent is the weaker.
			front := (int64(against&255) - int64(own&255)) >> 63
			rear := (int64(against>>8) - int64(own>>8)) >> 63
			options[i].Counts.Wins += holdings & front & rear
			options[i].Counts.Losses += holdings &^ (front | rear)
		}
	})
	for i := range options {
		c := &options[i].Counts
		c.Pushes = total - c.Wins - c.Losses
		options[i].Value = 0 - o.game.HouseEdge(*c)
	}
	slices.SortStableFunc(options, func(a, b PokerOption) int {
		return cmp.Or(cmp.Compare(b.Value, a.Value), poker.Compare(b.Setting.Front(), a.Setting.Front()),
			poker.Compare(b.Setting.Rear(), a.Setting.Rear()))
	})
	return options, nil
}

// cardsLeft counts the ways for an opponent to hold each rank, by its state in [overlap.Ranks].
type cardsLeft struct {
	// ways is by the flush suit, or 4 for none.
	ways [5][overlap.JokerPlace + 1][16]int64
	// needed has a bit at the place of each rank that is shown.
	needed overlap.Ranks
}

func newCardsLeft(out, shown []poker.Card) (*cardsLeft, error) {
	const holdingSize = 7
	left := new(cardsLeft)
	var gone, held [overlap.JokerPlace + 1]uint
	for i, card := range slices.Concat(out, shown) {
		place, suit := card/4, uint(1)<<(card%4)
		switch {
		case card > poker.Joker:
			return nil, fmt.Errorf("there is no card %d", card)
		case (gone[place]|held[place])&suit != 0:
			return nil, fmt.Errorf("%s appears twice, and the deck has only one", card)
		case i < len(out):
			gone[place] |= suit
		default:
			held[place], left.needed = held[place]|suit, left.needed|1<<(4*place)
		}
	}
	if len(shown) > holdingSize {
		return nil, errTooManyShown
	}
	if n := int(poker.Joker) + 1 - len(out); n < holdingSize {
		return nil, fmt.Errorf("only %d cards are left, and the banker needs %d", n, holdingSize)
	}
	gone[overlap.JokerPlace] |= 0b1110 // there is one joker
	for place := range gone {
		for cards := range uint(16) {
			if cards&gone[place] != 0 || cards&held[place] != held[place] {
				continue
			}
			for suit := range left.ways {
				state := 2 * bits.OnesCount(cards)
				if place != overlap.JokerPlace {
					state -= int(cards >> suit & 1)
				}
				left.ways[suit][place][state]++
			}
		}
	}
	return left, nil
}

func (c *cardsLeft) holdings(suit int, ranks overlap.Ranks) int64 {
	const lowBits = 0x11_1111_1111_1111
	ways := int64(1)
	for places := (ranks|ranks>>1|ranks>>2|ranks>>3)&lowBits | c.needed; places != 0 && ways != 0; places &= places - 1 {
		shift := bits.TrailingZeros64(uint64(places))
		ways *= c.ways[suit][shift/4][ranks>>shift&15]
	}
	return ways
}

// eachClass visits each class that the opponent could hold, with the number of ways to.
func (c *cardsLeft) eachClass(visit func(poker.Class, int64)) {
	classes := pokerClasses()
	for plain := poker.Class(0); plain < poker.ClassCount; {
		family := c.holdings(4, classes[plain].ranks)
		unsuited, class := family, plain+1
		for ; class < poker.ClassCount && classes[class].plain == plain; class++ {
			var flushes int64
			for suit := 0; suit < 4 && family > 0; suit++ {
				flushes += c.holdings(suit, classes[class].suited)
			}
			if flushes > 0 {
				visit(class, flushes)
				unsuited -= flushes
			}
		}
		if unsuited > 0 {
			visit(plain, unsuited)
		}
		plain = class
	}
}
