package paigow

import "fmt"

func (r *Rules) describeTiles() []string {
	gee := "below every other tile"
	if r.Ranking == GeeByFace {
		gee = "by its face: 2-4 just above the fives, and 1-2 last"
	}
	return []string{
		"You are dealt four of the 32 tiles, and set them as two hands of two. The lower hand is your front, and the higher your rear.",
		"Pairs rank highest, then Wongs and Gongs, which are a Teen or a Day with a nine or an eight. Any other hand scores the last " +
			"digit of its pips, and 1-2 and 2-4 each count as 3 or 6. Between equal scores the higher tile wins, and a lone " +
			"1-2 or 2-4 ranks " + gee + ".",
		"Beat both of the banker's hands and you win even money. Beat one and you push; beat neither and you lose. A copy, which is " +
			"an exact tie, goes to the banker, and so does zero against zero.",
	}
}

func (r *Rules) describeMoney() []string {
	banking := map[Banking]string{
		HouseBanks: "The house banks every round.",
		FullCover:  "Players may take turns with the house to bank. A player's stake must cover every bet against it.",
		ShortBank: "Players may take turns with the house to bank. Bets are settled in turn for as long as a player's stake lasts, " +
			"and the rest are returned.",
	}[r.Banking]
	if r.CoBank && r.Banking != HouseBanks {
		banking += " A player who banks may ask the house to take half."
	}
	charge := "There is no commission."
	switch c := r.Commission; {
	case r.Fee > 0:
		charge = fmt.Sprintf("Each hand pays a fee of %s, win or lose, and there is no commission.", r.Fee.In(r.Unit()))
	case c.Rate != Rate{} && c.RoundDown:
		charge = fmt.Sprintf("A win pays a commission of %s, rounded down to a multiple of %s.", c.Rate, max(c.Step, 1).In(r.Unit()))
	case c.Rate != Rate{}:
		charge = fmt.Sprintf("A win pays a commission of %s, rounded up to a multiple of %s.", c.Rate, max(c.Step, 1).In(r.Unit()))
	}
	return []string{banking, charge}
}
