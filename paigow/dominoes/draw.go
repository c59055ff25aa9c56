package dominoes

var drawGame = &game{
	name:     "draw",
	referee:  &line{matching{}},
	keys:     []string{"target", "opening", "draw-limit", "reserve", "refill"},
	defaults: Rules{seats: 2, set: Set{Highest: 6}, target: 100, opening: highestOpens, draws: true},
	minSeats: 2, maxSeats: 4, smallestSet: 6,
	anyMatchPlays: true,
	handSize:      sevenSixOrFive,
}

// Block is Draw with no drawing.
var blockGame = &game{
	name:     "block",
	referee:  &line{matching{}},
	keys:     []string{"target", "opening"},
	defaults: Rules{seats: 2, set: Set{Highest: 6}, target: 100, opening: highestOpens},
	minSeats: 2, maxSeats: 4, smallestSet: 6,
	anyMatchPlays: true,
	handSize:      sevenSixOrFive,
}

// Partnership is Block for two pairs.
var partnershipGame = &game{
	name:     "partnership",
	referee:  &line{matching{}},
	keys:     []string{"target", "opening"},
	defaults: Rules{seats: 4, set: Set{Highest: 6}, target: 100, opening: highestThenAny},
	minSeats: 4, maxSeats: 4, smallestSet: 6,
	anyMatchPlays: true,
	handSize:      func(*Rules) int { return 7 },
	partners:      true,
}

func sevenSixOrFive(r *Rules) int { return 9 - r.seats }
