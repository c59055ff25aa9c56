package explaining

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/paigow"
)

// ByKind groups the findings of a dealer's journal, and sets each one's cause.
// A dealer's own code makes no mistakes, so all that can be told is what was altered, and where.
func ByKind(findings []audit.Finding) []Cause {
	type key struct{ table, kind string }
	groups := map[key][]*audit.Finding{}
	for i, f := range findings {
		k := key{f.Table, f.Kind}
		groups[k] = append(groups[k], &findings[i])
	}
	causes := []Cause{}
	members := map[string][]*audit.Finding{} // by the cause's message
	for _, group := range groups {
		if len(group) >= leastCause {
			cause := causeOf(group)
			causes = append(causes, cause)
			members[cause.Message] = group
		}
	}
	slices.SortFunc(causes, func(a, b Cause) int { return cmp.Or(bySeriousness(a, b), cmp.Compare(a.Message, b.Message)) })
	for i, cause := range causes {
		for _, f := range members[cause.Message] {
			f.Cause = i + 1
		}
	}
	return causes
}

func causeOf(group []*audit.Finding) Cause {
	first, last := group[0], group[len(group)-1]
	cause := Cause{Findings: int64(len(group)), Currency: first.Currency, Table: first.Table, From: first.Time, To: last.Time}
	cause.Message = fmt.Sprintf("The store fails the check %q again and again%s.", first.Kind, whereAndWhen(cause))
	for _, f := range group {
		cause.Cents = stats.Plus(cause.Cents, paigow.Cents(f.DifferenceCents))
	}
	return cause
}
