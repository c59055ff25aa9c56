package page

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/explaining"
	"github.com/paigow/paigow/paigow"
)

// A group is the findings that a page shows of one cause, or of none.
type group struct {
	// Number is 0 for the findings that have no cause.
	Number int
	explaining.Cause
	// Drawn, with their pieces, and Listed have the costliest first. The rest are only counted.
	Drawn, Listed []shownFinding
	Rest          int
}

// findings are those to choose from. Only the few that are chosen are put into words.
type findings interface {
	count() int
	costAndCause(i int) (cost paigow.Cents, cause int)
	show(i int) shownFinding
}

// How many findings a page shows.
const (
	// The costliest of all are shown wherever they belong, and then each group's own.
	costliestOfAll                       = 100
	drawnOfCause, shownOfCause           = 2, 8
	drawnWithoutCause, shownWithoutCause = 20, 200
	// Causes after this many show only what is among the costliest of all.
	causesShown = 40
)

// room is how many of a group's findings are drawn, and how many are shown in any way.
func (g *group) room() (drawn, shown int) {
	switch {
	case g.Number == 0:
		return drawnWithoutCause, shownWithoutCause
	case g.Number <= causesShown:
		return drawnOfCause, shownOfCause
	default:
		return 0, 0
	}
}

func groupFindings(all findings, causes []explaining.Cause) []group {
	groups := make([]group, len(causes)+1)
	for i, cause := range causes {
		groups[i+1] = group{Number: i + 1, Cause: cause}
	}
	for i := range all.count() {
		_, cause := all.costAndCause(i)
		groups[cause].Rest++
		if cause == 0 {
			groups[0].Findings++
		}
	}

	drawAll := all.count() <= drawnWithoutCause
	for rank, c := range costliest(all, len(groups)) {
		g := &groups[c.cause]
		drawn, shown := g.room()
		switch {
		case len(g.Drawn) < drawn || drawAll:
			g.Drawn = append(g.Drawn, all.show(c.index))
			g.Rest--
		case len(g.Drawn)+len(g.Listed) < shown || rank < costliestOfAll:
			g.Listed = append(g.Listed, all.show(c.index))
			g.Rest--
		}
	}
	withoutCauseLast := slices.Concat(groups[1:], groups[:1])
	return slices.DeleteFunc(withoutCauseLast, func(g group) bool { return len(g.Drawn)+len(g.Listed) == 0 })
}

type candidate struct {
	cost         paigow.Cents
	index, cause int
}

func byCost(a, b candidate) int { return cmp.Or(cmp.Compare(b.cost, a.cost), a.index-b.index) }

// costliest sorts as many of each group's findings as could be shown. The others, which may be millions, are not sorted.
func costliest(all findings, groups int) []candidate {
	const most = shownWithoutCause
	byCause := make([][]candidate, groups)
	for i := range all.count() {
		cost, cause := all.costAndCause(i)
		c := candidate{cost: cost, index: i, cause: cause}
		kept := byCause[cause]
		if at, _ := slices.BinarySearchFunc(kept, c, byCost); at < most {
			byCause[cause] = slices.Insert(kept[:min(len(kept), most-1)], at, c)
		}
	}
	candidates := slices.Concat(byCause...)
	slices.SortFunc(candidates, byCost)
	return candidates
}
