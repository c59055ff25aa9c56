package dominoes

import (
	"fmt"
	"slices"
	"strings"
)

// describe gives the rules in a player's words: the table, the game's own paragraphs, and the match.
func (r *Rules) describe() []string {
	table := paragraph(
		fmt.Sprintf("%d players each take %s from a %s set, and play clockwise.", r.seats, counted(r.handSize, "tile"), r.set),
		when(r.partners, "Seats 1 and 3 are partners against seats 2 and 4, and partners share a score.", ""))
	var ends []string
	if r.target > 0 {
		ends = append(ends, "when someone has "+counted(r.target, "point"))
	}
	if r.deals > 0 {
		ends = append(ends, "after "+counted(r.deals, "deal"))
	}
	match := fmt.Sprintf("The match ends %s, and the %s score wins.",
		strings.Join(ends, " or "), when(r.game.lowestWins, "lowest", "highest"))
	return slices.Concat([]string{table}, r.referee.describe(r), []string{match})
}

var openingWords = map[opening]string{
	highestOpens: "The highest double dealt must be led, or failing a double the heaviest tile.",
	lowestOpens:  "The lowest double dealt must be led. If nobody has a double, the tiles are dealt again.",
	anyOpens:     "Seat 1 leads the first deal with any tile, and then the lead moves round.",
	highestThenAny: "The highest double dealt, or failing a double the heaviest tile, leads the first deal. " +
		"Then the lead moves round, and any tile may open.",
	lotOpens: "Lots are drawn for the lead of each deal, and any tile may open.",
}

const matchingWords = "In turn, lay one tile on either end of the line, so that the touching halves match."

// describePips gives the usual scoring.
func describePips(lessOwn bool) string {
	return "Going out scores all the pips in the other hands. If nobody can move, the lightest hand scores the others' pips" +
		when(lessOwn, " less its own", "") + ", and a tie scores nothing."
}

// describeDrawing says what a player with no play does.
func (r *Rules) describeDrawing() string {
	if !r.draws {
		return "You must play if you can, and otherwise you pass."
	}
	return paragraph("You must play if you can.",
		when(r.drawLimit == 0, "If you cannot, draw until you can, and pass when there is nothing to draw.",
			fmt.Sprintf("If you cannot, draw up to %s, and pass if you still cannot.", counted(r.drawLimit, "tile"))),
		when(r.reserve > 0, fmt.Sprintf("Drawing stops with %s left in the boneyard.", counted(r.reserve, "tile")), ""),
		when(r.refill, "If you empty your hand while there are tiles to draw, you draw one and play goes on.", ""))
}

// paragraph joins sentences, of which some may be empty.
func paragraph(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func when(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func counted(n int, noun string) string {
	return fmt.Sprintf("%d %s%s", n, noun, when(n == 1, "", "s"))
}
