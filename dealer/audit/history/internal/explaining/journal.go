package explaining

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/internal/tableid"
	"github.com/paigow/paigow/paigow"
)

// ByKind groups the findings of a dealer's journal, and sets each one's cause.
// A dealer's own code makes no mistakes, so all that can be told is what was altered, and where.
func ByKind(findings []audit.Finding) []Cause {
	type key struct{ table, kind, currency string }
	groups := map[key][]*audit.Finding{}
	for i, f := range findings {
		k := key{countedUnder(f.Table), f.Kind, f.Currency}
		groups[k] = append(groups[k], &findings[i])
	}
	type explained struct {
		Cause
		members []*audit.Finding
	}
	var all []explained
	for _, group := range groups {
		if len(group) >= leastCause {
			all = append(all, explained{causeOf(group), group})
		}
	}
	slices.SortFunc(all, func(a, b explained) int {
		return cmp.Or(bySeriousness(a.Cause, b.Cause), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Currency, b.Currency))
	})
	causes := []Cause{}
	for _, one := range all {
		causes = append(causes, one.Cause)
		for _, f := range one.members {
			f.Cause = len(causes)
		}
	}
	return causes
}

// countedUnder is the table of a copy. A demo, whose money is not real, stands alone.
func countedUnder(id string) string {
	if tableid.IsDemo(id) {
		return id
	}
	return tableid.Original(id)
}

func causeOf(group []*audit.Finding) Cause {
	first, last := group[0], group[len(group)-1]
	cause := Cause{Findings: int64(len(group)), Currency: first.Currency, Table: countedUnder(first.Table), From: first.Time, To: last.Time}
	cause.Message = fmt.Sprintf("The store fails the check %q again and again%s.", first.Kind, whereAndWhen(cause))
	for _, f := range group {
		cause.Cents = stats.Plus(cause.Cents, paigow.Cents(f.DifferenceCents))
	}
	return cause
}
