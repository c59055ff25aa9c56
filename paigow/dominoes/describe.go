package dominoes

import (
	"slices"

	"github.com/paigow/paigow/paigow/phrase"
)

// describe gives the rules in a player's words: the table, the game's own paragraphs, and the match.
func (r *Rules) describe() []phrase.Phrase {
	table := paragraph(
		phrase.Of("%d players each take %s from a %s set, and play clockwise.", r.seats, countTiles(r.handSize), r.set),
		onlyIf(r.partners, phrase.Of("Seats 1 and 3 are partners against seats 2 and 4, and partners share a score.")))
	ends := phrase.Join("%s or %s",
		onlyIf(r.target > 0, phrase.Of("when someone has %s", countPoints(r.target))),
		onlyIf(r.deals > 0, phrase.Count(r.deals, "after %d deal", "after %d deals")))
	match := when(r.game.lowestWins,
		phrase.Of("The match ends %s, and the lowest score wins.", ends),
		phrase.Of("The match ends %s, and the highest score wins.", ends))
	return slices.Concat([]phrase.Phrase{table}, r.referee.describe(r), []phrase.Phrase{match})
}

var openingWords = map[opening]phrase.Phrase{
	highestOpens: phrase.Of("The highest double dealt must be led, or failing a double the heaviest tile."),
	lowestOpens:  phrase.Of("The lowest double dealt must be led. If nobody has a double, the tiles are dealt again."),
	anyOpens:     phrase.Of("Seat 1 leads the first deal with any tile, and then the lead moves round."),
	highestThenAny: phrase.Of("The highest double dealt, or failing a double the heaviest tile, leads the first deal. " +
		"Then the lead moves round, and any tile may open."),
	lotOpens: phrase.Of("Lots are drawn for the lead of each deal, and any tile may open."),
}

var matchingWords = phrase.Of("In turn, lay one tile on either end of the line, so that the touching halves match.")

// describePips gives the usual scoring.
func describePips(lessOwn bool) phrase.Phrase {
	return paragraph(phrase.Of("Going out scores all the pips in the other hands."), when(lessOwn,
		phrase.Of("If nobody can move, the lightest hand scores the others' pips less its own, and a tie scores nothing."),
		phrase.Of("If nobody can move, the lightest hand scores the others' pips, and a tie scores nothing.")))
}

// describeDrawing says what a player with no play does.
func (r *Rules) describeDrawing() phrase.Phrase {
	if !r.draws {
		return phrase.Of("You must play if you can, and otherwise you pass.")
	}
	return paragraph(phrase.Of("You must play if you can."),
		when(r.drawLimit == 0,
			phrase.Of("If you cannot, draw until you can, and pass when there is nothing to draw."),
			phrase.Of("If you cannot, draw up to %s, and pass if you still cannot.", countTiles(r.drawLimit))),
		onlyIf(r.reserve > 0, phrase.Of("Drawing stops with %s left in the boneyard.", countTiles(r.reserve))),
		onlyIf(r.refill, phrase.Of("If you empty your hand while there are tiles to draw, you draw one and play goes on.")))
}

// nothing is what is said where there is nothing to say.
var nothing phrase.Phrase

// paragraph joins sentences, of which some may say nothing.
func paragraph(sentences ...phrase.Phrase) phrase.Phrase { return phrase.Sentences(sentences...) }

func when[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func onlyIf(condition bool, words phrase.Phrase) phrase.Phrase {
	return when(condition, words, nothing)
}

func countTiles(n int) phrase.Phrase  { return phrase.Count(n, "%d tile", "%d tiles") }
func countPoints(n int) phrase.Phrase { return phrase.Count(n, "%d point", "%d points") }
