package sidebet

import (
	"slices"

	"github.com/paigow/paigow/internal/counting/pairs"
	"github.com/paigow/paigow/paigow/poker"
)

// Count gives how many holdings are paid on each line, and how many there are. If the bet asks about both the player's
// hand and the banker's, it counts deals of the two. A long bet on cards can take seconds.
func (b *Bet) Count() (byLine []int64, all int64) {
	if b.shipped == fortune {
		return b.countFortune(), poker.Holdings
	}
	byLine = make([]int64, len(b.lines))
	players := b.census[player]()
	bankers := b.census[banker]()
	for i, row := range b.countKinds(players, bankers) {
		for j, count := range row {
			all += count
			if both := players.kinds[i].open & bankers.kinds[j].open; both != 0 {
				byLine[both.first()] += count
			}
		}
	}
	return byLine, all
}

// countKinds counts by the player's kind, and then the banker's.
func (b *Bet) countKinds(players, bankers census) (counts [][]int64) {
	switch {
	case !b.OnBanker():
		for _, k := range players.kinds {
			counts = append(counts, []int64{k.holdings})
		}
		return counts
	case !b.OnPlayer():
		var row []int64
		for _, k := range bankers.kinds {
			row = append(row, k.holdings)
		}
		return [][]int64{row}
	case b.game == pokerGame:
		return pairs.OfCards(players.kindOf, bankers.kindOf)
	default:
		return pairs.OfTiles(players.kindOf, bankers.kindOf)
	}
}

// countFortune is apart, since a royal match is the one line that looks at the suits beside a flush.
func (b *Bet) countFortune() []int64 {
	byLine := make([]int64, len(b.lines))
	usual := poker.FortuneLines()
	if slices.EqualFunc(b.lines, usual, func(own Line, usual poker.FortuneLine) bool { return own.Name == usual.Name }) {
		for i, line := range usual {
			byLine[i] = line.Holdings
		}
		return byLine
	}

	for h, holdings := range cardHoldings {
		if open := b.openLines(player, h); open != 0 {
			byLine[open.first()] += int64(holdings)
		}
	}
	return byLine
}

// cardHoldings yields holdings of cards, each with the number that it stands for on any line of any bet.
// There is one for each class, except where a royal flush could have a royal match beside it.
func cardHoldings(yield func(holding, int) bool) {
	usual := poker.FortuneLines()
	royal := usual[slices.IndexFunc(usual, func(line poker.FortuneLine) bool { return line.Name == "royal-flush" })].Makes
	for class := range poker.Class(poker.ClassCount) {
		variants := []poker.Holding{class.Holding()}
		if royal(variants[0]) {
			variants = withIdleSuits(variants[0])
		}
		for _, h := range variants {
			if !yield(holding{cards: h}, class.Size()/len(variants)) {
				return
			}
		}
	}
}

// withIdleSuits varies the two cards beside a class's flush, which share a suit one time in three.
func withIdleSuits(h poker.Holding) (variants []poker.Holding) {
	cards := h.Cards()
	idle := slices.DeleteFunc(slices.Clone(cards), func(c poker.Card) bool { return c == poker.Joker || c%4 == 3 })
	if len(idle) != 2 || idle[0]/4 == idle[1]/4 {
		return []poker.Holding{h}
	}
	for suit := range poker.Card(3) {
		others := slices.Clone(cards)
		others[slices.Index(cards, idle[0])] = idle[0]/4*4 + suit
		variant, _ := poker.NewHolding(others...) // still seven different cards
		variants = append(variants, variant)
	}
	return variants
}
