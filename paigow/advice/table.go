package advice

import (
	"errors"
	"fmt"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// A Table is what bears on the money that a table of tiles or poker makes.
type Table struct {
	ID    string
	Terms Terms
	// Way is the house's, and by default the game's usual one.
	Way                    Way
	Seats                  int
	MinWager, MaxWager     paigow.Cents
	MinSideBet, MaxSideBet paigow.Cents
	PayTables              []paigow.PayTable
}

// Table is one on these terms that has every seat, no limits and no side bet.
func (t Terms) Table(way Way) Table {
	return Table{
		Terms: t, Way: way, Seats: t.Game.seats(),
		MinWager: 1, MaxWager: paigow.MaxWager, MinSideBet: 1, MaxSideBet: paigow.MaxWager,
	}
}

// Players are who sits at the tables. They all bet against the house, in every round.
type Players struct {
	// Seats is how many sit at each table that has room for them. By default a table is full.
	Seats int
	// Wagers are a mix: each bet is drawn evenly from those that the table takes.
	// The default is the nearest to [UsualWager] that it takes.
	Wagers []paigow.Cents
	// SideWager, if any, is bet on each side bet that a table offers.
	SideWager paigow.Cents
	// Skill is how they set.
	Skill Player
	// Pace is the rounds in an hour.
	Pace float64
}

// UsualPace is the rounds in an hour to assume, where none is given.
const UsualPace = 30

const (
	mostPace   = 1000
	mostWagers = 20
)

// check refuses players who ask for something that none of the tables has.
func (p Players) check(tables []Table) error {
	roomiest := slices.MaxFunc(tables, func(a, b Table) int { return a.Seats - b.Seats })
	offersSideBet := func(t Table) bool { return len(t.PayTables) > 0 }
	switch {
	case !(p.Pace > 0 && p.Pace <= mostPace):
		return fmt.Errorf("the pace is above 0 and at most %d rounds an hour, not %v", mostPace, p.Pace)
	case p.Seats < 0 || p.Seats > roomiest.Seats:
		return fmt.Errorf("there are seats for 1 to %d players at a table, not %d", roomiest.Seats, p.Seats)
	case len(p.Wagers) > mostWagers:
		return fmt.Errorf("a mix has at most %d wagers, not %d", mostWagers, len(p.Wagers))
	case p.SideWager != 0 && !slices.ContainsFunc(tables, offersSideBet):
		return errors.New("there is a side wager, but no table offers a side bet; a table's option side-bets names those on offer")
	}
	for _, wager := range p.Wagers {
		if !slices.ContainsFunc(tables, func(t Table) bool { return t.takes(wager) }) {
			return fmt.Errorf("no table takes a wager of %s: %w", tables[0].amount(wager), tables[0].fault(tables[0].limits()))
		}
	}
	return nil
}

func (t Table) takes(wager paigow.Cents) bool { return t.MinWager <= wager && wager <= t.MaxWager }

func (t Table) amount(cents paigow.Cents) string { return cents.In(t.Terms.Money.Unit()) }

func (t Table) limits() error {
	return fmt.Errorf("its wagers are from %s to %s", t.amount(t.MinWager), t.amount(t.MaxWager))
}

// fault names the table in an error.
func (t Table) fault(err error) error {
	if t.ID == "" {
		return err
	}
	return fmt.Errorf("table %s: %w", t.ID, err)
}

// at gives the players as they are at one table, with every default filled in.
func (p Players) at(t Table) (Players, error) {
	if p.Seats == 0 || p.Seats > t.Seats {
		p.Seats = t.Seats
	}
	if p.Seats < 1 || p.Seats > t.Terms.Game.seats() {
		return p, fmt.Errorf("a table of %s has 1 to %d seats, not %d", t.Terms.Game, t.Terms.Game.seats(), p.Seats)
	}
	if len(p.Wagers) == 0 {
		p.Wagers = []paigow.Cents{min(max(UsualWager, t.MinWager), t.MaxWager)}
	}
	p.Wagers = slices.DeleteFunc(slices.Clone(p.Wagers), func(wager paigow.Cents) bool { return !t.takes(wager) })
	if len(p.Wagers) == 0 {
		return p, fmt.Errorf("%w, so add one of those to the mix", t.limits())
	}
	for _, wager := range p.Wagers {
		if err := t.Terms.Money.CheckWhole("the wager", wager); err != nil {
			return p, err
		}
	}
	if len(t.PayTables) == 0 {
		p.SideWager = 0
	}
	if p.SideWager != 0 && (p.SideWager < t.MinSideBet || p.SideWager > t.MaxSideBet) {
		return p, fmt.Errorf("its side bets are from %s to %s, not %s",
			t.amount(t.MinSideBet), t.amount(t.MaxSideBet), t.amount(p.SideWager))
	}
	return p, t.Terms.Money.CheckWhole("the side wager", p.SideWager)
}
