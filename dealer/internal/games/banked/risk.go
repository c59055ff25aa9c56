package banked

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

// Risk has a sentence for each of the table's rules by which the house stands to lose.
func (g *game[H, S]) Risk(ctx context.Context, study table.Study) (risk table.Risk, err error) {
	for _, payTable := range g.payTables {
		edge, err := g.sideBetEdge(payTable)
		if err != nil {
			return risk, err
		}
		if edge != "" {
			risk.Edges = append(risk.Edges, edge)
		}
	}
	if g.coBankCanBeShort() && g.ShortCoBank && g.seats > 2 {
		risk.Edges = append(risk.Edges, "A co-bank may be short at this table, so friends who bet against it can steer the house's half "+
			"to their best hand; set short-co-bank=false.")
		risk.Causes = append(risk.Causes, shortCoBankKey)
	}

	edge, against, err := g.leastEdge(ctx, study)
	if errors.Is(err, errUncounted) {
		risk.Uncounted = true
		return risk, nil
	} else if err != nil {
		return risk, err
	}
	if edge < 0 {
		risk.Edges = append(risk.Edges, fmt.Sprintf("These rules favour %s, gaining %s of each wager on average.", against, percent(-edge)))
	}
	if study.PlayMoney {
		return risk, nil
	}

	gains := g.kit.SharingGains()
	risk.SafeSeats = max(1, sort.SearchFloat64s(gains, edge))
	if g.seats > risk.SafeSeats {
		risk.Edges = append(risk.Edges, fmt.Sprintf("With %d seats, friends who show each other their hands have the edge; "+
			"under these rules the most is seats=%d.", g.seats, risk.SafeSeats))
		risk.Causes = append(risk.Causes, "seats")
	}
	return risk, nil
}

// sideBetEdge says how a pay table favours its players, or is empty. Envy is worth most on the least wager, at a full table.
func (h *house) sideBetEdge(offered payTable) (string, error) {
	price, err := advice.Price(offered.PayTable, advice.SideBetTerms{Seats: h.seats, Wager: h.envyFrom(offered)})
	if err != nil || price.HouseEdge >= 0 {
		return "", err
	}
	sentences := []string{
		fmt.Sprintf("Pay table %s favours the player, who gains %s of each side bet on average.", offered.Name, percent(-price.HouseEdge)),
	}
	if safeSeats := slices.IndexFunc(price.EdgeBySeats, func(edge float64) bool { return edge < 0 }); safeSeats > 0 {
		sentences = append(sentences, fmt.Sprintf("That is by its envy, on a side bet of %s with %d players; "+
			"raise the envy's from or min-side-bet, or set seats=%d.", h.amount(price.Terms.Wager), h.seats, safeSeats))
	}
	// The first is enough to point to the cause.
	if len(price.Remarks) > 0 {
		sentences = append(sentences, price.Remarks[0])
	}
	return strings.Join(sentences, " "), nil
}

func percent(share float64) string { return fmt.Sprintf("%.4f%%", 100*share) }

// leastEdge is the house edge against the lone player who does best, and who that is.
func (g *game[H, S]) leastEdge(ctx context.Context, study table.Study) (edge float64, against string, _ error) {
	terms := counting.Game{Rules: g.Rules, Wager: g.cheapestWager()}
	betting, err := g.kit.ExpertEdge(ctx, terms, study)
	against = "an expert who bets " + g.amount(terms.Wager)
	if err != nil || betting < 0 || g.Banking != paigow.FullCover {
		return betting, against, err
	}
	// The house bets against a banker only what they bet against it the round before.
	terms.Banking = true
	banking, err := g.kit.ExpertEdge(ctx, terms, study)
	if banking > betting {
		return betting, against, err
	}
	return (betting + banking) / 2, against + " and then banks against the house's bet", err
}

// cheapestWager is the one that is charged least for its size. A fee weighs least on the largest,
// and a commission that is rounded down on the last wager before it first goes up.
func (h *house) cheapestWager() paigow.Cents {
	least := h.Commission.On(h.minWager)
	above := sort.Search(int(h.maxWager-h.minWager), func(i int) bool { return h.Commission.On(h.minWager+paigow.Cents(i)+1) > least })
	if wager := (h.minWager + paigow.Cents(above)).Truncate(h.Unit()); h.charge(wager) < h.charge(h.maxWager) {
		return wager
	}
	return h.maxWager
}

// charge is roughly the share of a wager that goes in fee and commission, since about three hands in ten win.
func (h *house) charge(wager paigow.Cents) float64 {
	return (float64(h.Fee) + 0.3*float64(h.Commission.On(wager))) / float64(wager)
}
