package paigow

import "github.com/paigow/paigow/paigow/phrase"

func (r *Rules) describeTiles() []phrase.Phrase {
	gee := phrase.Of("below every other tile")
	if r.Ranking == GeeByFace {
		gee = phrase.Of("by its face: 2-4 just above the fives, and 1-2 last")
	}
	return []phrase.Phrase{
		phrase.Of("You are dealt four of the 32 tiles, and set them as two hands of two. " +
			"The lower hand is your front, and the higher your rear."),
		phrase.Of("Pairs rank highest, then Wongs and Gongs, which are a Teen or a Day with a nine or an eight. "+
			"Any other hand scores the last digit of its pips, and 1-2 and 2-4 each count as 3 or 6. "+
			"Between equal scores the higher tile wins, and a lone 1-2 or 2-4 ranks %s.", gee),
		phrase.Of("Beat both of the banker's hands and you win even money. Beat one and you push; beat neither and you lose. " +
			"A copy, which is an exact tie, goes to the banker, and so does zero against zero."),
	}
}

func (r *Rules) describeMoney() []phrase.Phrase {
	banking := map[Banking]phrase.Phrase{
		HouseBanks: phrase.Of("The house banks every round."),
		FullCover:  phrase.Of("Players may take turns with the house to bank. A player's stake must cover every bet against it."),
		ShortBank: phrase.Of("Players may take turns with the house to bank. " +
			"Bets are settled in turn for as long as a player's stake lasts, and the rest are returned."),
	}[r.Banking]
	if r.CoBank && r.Banking != HouseBanks {
		banking = phrase.Sentences(banking, phrase.Of("A player who banks may ask the house to take half."))
	}
	charge := phrase.Of("There is no commission.")
	switch c := r.Commission; {
	case r.Fee > 0:
		charge = phrase.Of("Each hand pays a fee of %s, win or lose, and there is no commission.", r.Fee.In(r.Unit()))
	case c.Rate != Rate{} && c.RoundDown:
		charge = phrase.Of("A win pays a commission of %s, rounded down to a multiple of %s.", c.Rate, max(c.Step, 1).In(r.Unit()))
	case c.Rate != Rate{}:
		charge = phrase.Of("A win pays a commission of %s, rounded up to a multiple of %s.", c.Rate, max(c.Step, 1).In(r.Unit()))
	}
	return []phrase.Phrase{banking, charge}
}
