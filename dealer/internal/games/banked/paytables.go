package banked

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

const maxPayTables = 8

// offeredPayTables picks the pay tables that the side-bets option names, from
// the shipped ones and the house's own. With no option it is all the house's own.
func offeredPayTables(game, sideBets string, own []*pb.PayTable) ([]*pb.PayTable, error) {
	if len(own) > maxPayTables {
		return nil, fmt.Errorf("a table takes at most %d pay tables of its own", maxPayTables)
	}
	var known []*pb.PayTable
	var names []string
	for _, t := range own {
		// A hand history calls the main bet "main".
		taken := t.GetName() == "main" || t.GetName() == noSideBets || slices.Contains(names, t.GetName())
		if taken || table.CheckName("pay table", t.GetName()) != nil {
			return nil, fmt.Errorf("pay table %q needs a name of its own, in lower-case letters, digits and hyphens", t.GetName())
		}
		if _, err := readPayTable(game, t); err != nil {
			return nil, err
		}
		known = append(known, t)
		names = append(names, t.GetName())
	}
	// The house's own come first, so that a name which is shipped later takes nothing from a table that has it.
	for _, t := range sidebet.Shipped(game) {
		if !slices.Contains(names, t.Name) {
			known = append(known, messages.FromPayTable(t))
			names = append(names, t.Name)
		}
	}

	switch sideBets {
	case "":
		return own, nil
	case noSideBets:
		return nil, nil
	}
	var offered []*pb.PayTable
	for _, name := range strings.Fields(strings.ReplaceAll(sideBets, ",", " ")) {
		i := slices.Index(names, name)
		if i < 0 {
			err := fmt.Errorf("option side-bets: there is no pay table %q; there are %s", name, strings.Join(names, ", "))
			return nil, &option.Error{Key: "side-bets", Err: err}
		}
		if !slices.Contains(offered, known[i]) {
			offered = append(offered, known[i])
		}
	}
	return offered, nil
}

// checkEnvy refuses envy that the table could not pay, or that nobody could earn.
func (h *house) checkEnvy(t *pb.PayTable) error {
	from := paigow.Cents(t.GetEnvy().GetFromCents())
	if from > h.maxSideBet {
		return fmt.Errorf("pay table %s pays envy on a side bet of %s or more, which is above max-side-bet %s",
			t.GetName(), h.amount(from), h.amount(h.maxSideBet))
	}
	for _, sum := range append(slices.Sorted(maps.Values(t.GetEnvy().GetPaysCents())), int64(from)) {
		if err := h.CheckWhole("the sum", paigow.Cents(sum)); err != nil {
			return fmt.Errorf("the envy of pay table %s: %w", t.GetName(), err)
		}
	}
	return nil
}

// A payTable is one that a table offers, as written and as it is paid.
type payTable struct {
	paigow.PayTable
	bet *sidebet.Bet
}

func readPayTable(game string, t *pb.PayTable) (payTable, error) {
	written := messages.ToPayTable(t)
	bet, err := sidebet.New(written)
	switch {
	case err != nil:
	case bet.Game() != game:
		err = fmt.Errorf("pay table %s is not a side bet on %s, but on %s", t.GetName(), game, bet.Game())
	case bet.IsProgressive():
		err = fmt.Errorf("pay table %s is a progressive, which can be priced but not dealt: the dealer keeps no meter to pay it from",
			t.GetName())
	}
	return payTable{written, bet}, err
}
