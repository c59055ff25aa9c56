package dominoes

import "github.com/paigow/paigow/paigow/phrase"

var drawGame = &game{
	name: "draw", title: phrase.Term("game", "Draw"),
	summary:  phrase.Of("Match either end of the line, and draw when you cannot. Go out first to score."),
	referee:  func() referee { return line{} },
	defaults: Rules{seats: 2, set: Set{Highest: 6}, target: 100, opening: highestOpens, draws: true},
	minSeats: 2, maxSeats: 4, smallestSet: 6,
}

// Block is Draw with no drawing.
var blockGame = &game{
	name: "block", title: phrase.Term("game", "Block"),
	summary:  phrase.Of("Match either end of the line, with nothing to draw. Go out first, or block the rest."),
	referee:  func() referee { return line{} },
	defaults: Rules{seats: 2, set: Set{Highest: 6}, target: 100, opening: highestOpens},
	minSeats: 2, maxSeats: 4, smallestSet: 6,
}

// Partnership is Block for two pairs.
var partnershipGame = &game{
	name: "partnership", title: phrase.Term("game", "Partnership"),
	summary:  phrase.Of("Block for four. Partners sit opposite each other and score together."),
	referee:  func() referee { return line{} },
	defaults: Rules{seats: 4, partners: true, set: Set{Highest: 6}, target: 100, opening: highestThenAny},
	minSeats: 4, maxSeats: 4, smallestSet: 6,
}
