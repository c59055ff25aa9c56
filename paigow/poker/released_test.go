package poker

// A releasedWay is one of the two ways as they were first released, in code. It is the second
// route to what their files say, and the baseline of the benchmarks.
type releasedWay struct {
	// keepPairs is indexed by the bands of the higher and the lower pair, and
	// keepFour by the band of the four. Each gives the least rank of the best
	// unpaired card that keeps the group in the rear.
	keepPairs [bands][bands]rank
	keepFour  [bands]rank

	aceKingOverTwos  bool // a full house with twos and A-K plays A-K in front
	highPairOverMade bool // tens to kings with an ace may give up a straight or flush
}

// The bands of ranks.
const (
	low    = iota // 2 to 6
	middle        // 7 to 10
	high          // jack to king
	aces
	bands
)

var bandOf = [ace + 1]uint8{7: middle, middle, middle, middle, high, high, high, aces}

const (
	never  rank = 0
	always rank = 2
)

var (
	releasedFoxwoods = &releasedWay{
		keepPairs:        [bands][bands]rank{low: {low: king}, middle: {low: ace, middle: ace}},
		keepFour:         [bands]rank{low: always, middle: king},
		highPairOverMade: true,
	}
	releasedTrumpPlaza = &releasedWay{
		keepPairs:       [bands][bands]rank{low: {low: king}, middle: {low: king, middle: ace}, high: {low: ace}},
		keepFour:        [bands]rank{low: always, middle: king, high: ace},
		aceKingOverTwos: true,
	}
)

// Set sets a holding, and says in plain words which rule decided. It never
// fouls and does not allocate.
func (w *releasedWay) Set(holding Holding, rules Rules) (setting Setting, rule string) {
	cards := holding.cards
	if cards == 0 {
		return Setting{}, ""
	}
	g := cards.groups()
	if g.singles.count() >= 4 && g.fours == 0 && cards.canMake() {
		made := rules.bestMade(cards)
		if s1, s2 := g.singles.topTwo(); w.highPairOverMade && s1 == ace && g.pairs >= 1<<ten {
			if kept := rules.withFront(cards, s1, s2); kept.front.value > made.front.value {
				return kept, "one pair, tens to kings, with an ace: keep the pair for a better front than the straight or flush leaves"
			}
		}
		return made, "straight or flush: keep the one that leaves the best front"
	}
	a, b, rule := w.front(cards, g)
	return rules.withFront(cards, a, b), rule
}

// front names the ranks in front of a holding that plays no straight or flush
// for its own sake.
func (w *releasedWay) front(cards cardSet, g groups) (a, b rank, rule string) {
	s1, s2 := g.singles.topTwo()
	keeps := func(least rank) bool { return least != never && s1 >= least }
	pair := func(r rank, rule string) (rank, rank, string) { return r, r, rule }
	switch pairs := g.pairs.count(); {
	case cards.hasFiveAces() && g.pairs.has(king):
		return pair(king, "five aces with a pair of kings: the kings in front")
	case cards.hasFiveAces():
		return pair(ace, "five aces: two of them in front")
	case g.fours != 0 && g.pairs|g.threes != 0:
		return pair((g.pairs | g.threes).highest(), "four of a kind with a pair or three: the other pair in front")
	case g.fours != 0 && keeps(w.keepFour[bandOf[g.fours.highest()]]):
		return s1, s2, "four of a kind: keep it, with the two best other cards in front"
	case g.fours != 0:
		return pair(g.fours.highest(), "four of a kind: split it into two pairs")
	case g.threes.count() == 2:
		return pair(g.threes.highest(), "two threes: a pair from the higher in front")
	case g.threes != 0 && w.aceKingOverTwos && g.pairs == 1<<2 && g.singles == 1<<ace|1<<king:
		return ace, king, "full house with a pair of twos, an ace and a king: keep it, with ace-king in front"
	case g.threes != 0 && pairs > 0:
		return pair(g.pairs.highest(), "full house: split it, with the best pair in front")
	case pairs == 3:
		return pair(g.pairs.highest(), "three pairs: the highest in front")
	case pairs == 2 && keeps(w.keepPairs[bandOf[g.pairs.highest()]][bandOf[g.pairs.lowest()]]):
		return s1, s2, "two pairs: keep them together, with the two best other cards in front"
	case pairs == 2:
		return pair(g.pairs.lowest(), "two pairs: split them, with the lower in front")
	case g.threes.has(ace):
		return ace, s1, "three aces: one in front, with the best other card"
	case g.threes != 0:
		return s1, s2, "three of a kind: keep it, with the two best other cards in front"
	case pairs == 1:
		return s1, s2, "one pair: keep it, with the two best other cards in front"
	}
	return s2, g.singles.belowTop().belowTop().highest(), "no pair: the second and third best cards in front"
}

// bestMade returns, among the settings with a straight or flush in the rear,
// the one with the best front and then the best rear.
func (r Rules) bestMade(cards cardSet) Setting {
	var best Setting
	ranks, flush := cards.ranks(), cards.flush() != 0
	spare := cards
	if !flush {
		// A rank that every straight needs can spare a card only if it has two.
		for singles := cards.groups().singles & ranks; singles != 0; singles &= singles - 1 {
			if one := singles.lowest(); (ranks&^(1<<one)).runs(5, cards.hasJoker()) == 0 {
				spare &^= everySuit << one
			}
		}
	}
	for a := spare; a != 0; a = a.rest() {
		for b := a.rest(); b != 0; b = b.rest() {
			if front := a.first() | b.first(); frontValue(front) >= best.front.value && (cards &^ front).canMake() {
				best = better(best, r.split(cards, front))
			}
		}
	}
	return best
}

// SetEveryHoldingAsReleased is the baseline of the benchmarks of odds.
func SetEveryHoldingAsReleased() {
	everySet(0, 0, holdingSize, func(cards cardSet) { sink, _ = releasedFoxwoods.Set(Holding{cards}, Rules{}) })
}
