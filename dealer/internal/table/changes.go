package table

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

// These begin a term or a value of a change, and are found there again to put it into words.
const (
	envyOn       = "envy on "
	newVersionOf = "a new version of "
)

// Announce adds to an opening, for each person who keeps their seat, how the rules that it names differ from these.
func (s *State) Announce(opening Step, next *Rules) {
	if bytes.Equal(next.Digest, s.rules.Digest) {
		return
	}
	changes, beside := changesBetween(s.rules, next), opening.Beside
	for _, occupant := range beside.GetOccupants() {
		account := occupant.GetAccountId()
		// One who has not moved since an earlier change is told of both at once.
		var earlier []*pb.TermChange
		i := slices.IndexFunc(beside.Notices, func(k *pb.KeptNotice) bool {
			return k.GetAccountId() == account && isOfTerms(k.GetNotice())
		})
		if i >= 0 {
			earlier = beside.Notices[i].GetNotice().GetChanges()
			beside.Notices = slices.Delete(beside.Notices, i, i+1)
		}
		if all := joinChanges(earlier, changes); len(all) > 0 && account != "" {
			notice := &pb.Notice{Kind: pb.NoticeKind_NOTICE_KIND_TERMS_CHANGED, Changes: all}
			beside.Notices = append(beside.Notices, &pb.KeptNotice{AccountId: account, Notice: notice})
		}
	}
}

func isOfTerms(notice *pb.Notice) bool {
	return notice.GetKind() == pb.NoticeKind_NOTICE_KIND_TERMS_CHANGED
}

// changesBetween compares every option, the house way and what the side bets pay.
func changesBetween(old, next *Rules) []*pb.TermChange {
	from, to := maps.Clone(old.Options), maps.Clone(next.Options)
	// This one is the operator's own business, and bears on no round.
	delete(from, "allow-player-edge")
	delete(to, "allow-player-edge")
	if from["way"] == to["way"] && !bytes.Equal(old.Message.GetWay(), next.Message.GetWay()) {
		to["way"] = newVersionOf + to["way"]
	}
	// A side bet that comes or goes shows in the option that lists them.
	for _, was := range old.Message.GetPayTables() {
		for _, is := range next.Message.GetPayTables() {
			if was.GetName() == is.GetName() {
				maps.Copy(from, payLines(was))
				maps.Copy(to, payLines(is))
			}
		}
	}
	return differences(from, to)
}

// payLines are the terms of a side bet.
func payLines(payTable *pb.PayTable) map[string]string {
	terms, prefix := map[string]string{}, payTable.GetName()+"/"
	for line, pays := range payTable.GetPays() {
		terms[prefix+line] = fmt.Sprint(pays, " to 1")
	}
	for _, line := range payTable.GetLines() {
		pays := line.GetPays()
		if pays == "drop" {
			delete(terms, prefix+line.GetName())
			continue
		}
		if strings.Trim(pays, "0123456789") == "" {
			pays += " to 1"
		}
		conditions := slices.Concat(conditionsInWords("", line.GetWhen()), conditionsInWords("banker's ", line.GetBanker()))
		if conditions != nil {
			pays += " (" + strings.Join(conditions, ", ") + ")"
		}
		terms[prefix+line.GetName()] = pays
	}
	if envy := payTable.GetEnvy(); envy != nil {
		terms[prefix+"least bet for envy"] = paigow.Cents(envy.GetFromCents()).String()
		for line, sum := range envy.GetPaysCents() {
			terms[prefix+envyOn+line] = paigow.Cents(sum).String()
		}
	}
	// The first of a house's own lines that fits is paid, so their order is a term too.
	isOwn := func(line *pb.PayLine) bool { return len(line.GetWhen())+len(line.GetBanker()) > 0 }
	if slices.ContainsFunc(payTable.GetLines(), isOwn) {
		var names []string
		for _, line := range payTable.GetLines() {
			names = append(names, line.GetName())
		}
		terms[prefix+"order of lines"] = strings.Join(names, ", ")
	}
	return terms
}

func conditionsInWords(whose string, conditions map[string]string) (words []string) {
	for _, key := range slices.Sorted(maps.Keys(conditions)) {
		words = append(words, whose+key+": "+conditions[key])
	}
	return words
}

func differences(from, to map[string]string) (changes []*pb.TermChange) {
	all := maps.Clone(from)
	maps.Copy(all, to)
	for _, term := range slices.Sorted(maps.Keys(all)) {
		if from[term] != to[term] {
			changes = append(changes, &pb.TermChange{Term: term, From: from[term], To: to[term]})
		}
	}
	return changes
}

// joinChanges is what two lists of changes come to, one after the other.
func joinChanges(first, second []*pb.TermChange) []*pb.TermChange {
	from, to := map[string]string{}, map[string]string{}
	for _, change := range slices.Concat(first, second) {
		if _, known := from[change.GetTerm()]; !known {
			from[change.GetTerm()] = change.GetFrom()
		}
		to[change.GetTerm()] = change.GetTo()
	}
	return differences(from, to)
}
