package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// A group is the findings that a page shows of one cause, or of none.
type group struct {
	// Number is 0 for the findings that have no cause.
	Number int
	Cause
	// Drawn and Listed are the costliest first. The rest are only counted.
	Drawn, Listed []exhibit
	Rest          int
}

// An exhibit is a finding with the hands that explain it.
type exhibit struct {
	audit.Finding
	Shown []shownHands
}

type shownHands struct {
	Label string
	Hands [2]shownHand
}

// A shownHand has tiles or cards. Its name is empty if they make no hand.
type shownHand struct {
	Tiles       []paigow.Tile
	Cards       []poker.Card
	Faces, Name string
}

// How many findings a page shows.
const (
	// The costliest of all are shown wherever they belong, and then each group's own.
	costliestOfAll                  = 100
	drawnOfCause, shownOfCause      = 2, 8
	drawnWithoutCause, shownWithout = 20, 200
	// Causes after this many show only what is among the costliest of all.
	causesShown = 40
)

// groupFindings picks from so many findings, given the cost and the cause of each.
func groupFindings(count int, causes []Cause, facts func(i int) (paigow.Cents, int), show func(i int, drawn bool) exhibit) []group {
	groups := make([]group, len(causes)+1)
	for i, cause := range causes {
		groups[i+1] = group{Number: i + 1, Cause: cause}
	}
	// Only each group's costliest can be shown, so no others are sorted.
	type candidate struct {
		cost  paigow.Cents
		index int
	}
	byCost := func(a, b candidate) int { return cmp.Or(cmp.Compare(b.cost, a.cost), a.index-b.index) }
	candidates := make([][]candidate, len(groups))
	for i := range count {
		cost, cause := facts(i)
		if groups[cause].Rest++; cause == 0 {
			groups[0].Findings, groups[0].Cents = groups[0].Findings+1, plus(groups[0].Cents, cost)
		}
		kept := candidates[cause]
		if at, _ := slices.BinarySearchFunc(kept, candidate{cost, i}, byCost); at < shownWithout {
			candidates[cause] = slices.Insert(kept[:min(len(kept), shownWithout-1)], at, candidate{cost, i})
		}
	}
	for rank, k := range slices.SortedFunc(slices.Values(slices.Concat(candidates...)), byCost) {
		_, cause := facts(k.index)
		g, drawn, shown := &groups[cause], drawnOfCause, shownOfCause
		if cause == 0 {
			drawn, shown = drawnWithoutCause, shownWithout
		} else if cause > causesShown {
			drawn, shown = 0, 0
		}
		switch {
		case len(g.Drawn) < drawn || count <= drawnWithoutCause:
			g.Drawn, g.Rest = append(g.Drawn, show(k.index, true)), g.Rest-1
		case len(g.Drawn)+len(g.Listed) < shown || rank < costliestOfAll:
			g.Listed, g.Rest = append(g.Listed, show(k.index, false)), g.Rest-1
		}
	}
	return slices.DeleteFunc(append(groups[1:], groups[0]), func(g group) bool { return len(g.Drawn)+len(g.Listed) == 0 })
}

// hands are those that explain a fault.
func (f *fault) hands() []shownHands {
	r := f.row
	if r.unreadable || !r.hasHands || !r.hasBankerHands || f.slip == missingRounds {
		return nil
	}
	g := f.table.game
	if f.slip == wrongSetting {
		set := f.bankersRow().bankerHands
		banker, _ := g.setting(set)
		right, _ := g.wayOf(banker)
		return []shownHands{{"Banker, as set", g.show(set)}, {"House way", g.show(right)}}
	}
	shown := []shownHands{{fmt.Sprintf("Seat %d", r.seat), g.show(r.hands)}, {"Banker", g.show(r.bankerHands)}}
	if o := f.other; o != nil && o.hasBankerHands && !g.same(o.bankerHands, r.bankerHands) {
		shown = append(shown, shownHands{fmt.Sprintf("Banker, line %d", o.line), g.show(o.bankerHands)})
	} else if o != nil && o.hasHands {
		shown = append(shown, shownHands{fmt.Sprintf("Seat %d, line %d", o.seat, o.line), g.show(o.hands)})
	}
	return shown
}

type drawnCard struct {
	Rank, Suit string
	Red        bool
}

func drawCard(card poker.Card) drawnCard {
	if card == poker.Joker {
		return drawnCard{"Jo", "★", true}
	}
	rank, suit := card.String()[:1], strings.IndexByte("cdhs", card.String()[1])
	return drawnCard{strings.Replace(rank, "T", "10", 1), []string{"♣", "♦", "♥", "♠"}[suit], suit == 1 || suit == 2}
}
