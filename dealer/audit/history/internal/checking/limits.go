package checking

import (
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/paigow"
)

// checkLimits holds a player's wager to the limits that its table was given.
func (c *checker) checkLimits(r *record.Row) {
	limits := c.table.House.Limits
	what, least, most := "wager", limits.MinWager, limits.MaxWager
	if r.IsSideBet() {
		what, least, most = "side bet", limits.MinSideBet, limits.MaxSideBet
	}
	isTheHousesOwn := r.Seat == paigow.House && r.Banker != paigow.House
	switch {
	case least == 0 && most == 0 || r.IsBank() || isTheHousesOwn:
	case r.Currency != c.table.Currency:
		c.uncheckedLimits++
	case r.Wager < least:
		c.foundf(underLimit, r, "the %s of %s is below this table's minimum of %s", what, c.Amount(r, r.Wager), c.Amount(r, least))
	case most > 0 && r.Wager > most:
		c.foundf(overLimit, r, "the %s of %s is above this table's maximum of %s", what, c.Amount(r, r.Wager), c.Amount(r, most))
	}
}
