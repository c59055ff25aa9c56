package table

import (
	"regexp"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/paigow/phrase"
)

var noticeWords = map[pb.NoticeKind]phrase.Phrase{
	pb.NoticeKind_NOTICE_KIND_AWAY: phrase.Of("You missed two turns in a row, so the table stopped waiting for you. " +
		"Unless you come back, your seat is freed when play ends."),
	pb.NoticeKind_NOTICE_KIND_IDLE: phrase.Of("Your seat was freed, since the table had waited too long for you to play. " +
		"Anything that you had staked was returned."),
	pb.NoticeKind_NOTICE_KIND_UNSEATED: phrase.Of("The house took your seat away. That leaves any hand already dealt to be played out."),
}

var returnWords = map[pb.ReturnCause]phrase.Phrase{
	pb.ReturnCause_RETURN_CAUSE_TERMS_CHANGED: phrase.Of("the house changed the table's terms before the deal"),
	pb.ReturnCause_RETURN_CAUSE_PAUSED:        phrase.Of("the house paused the table before the deal"),
	pb.ReturnCause_RETURN_CAUSE_CLOSED:        phrase.Of("the house closed the table before the deal"),
	pb.ReturnCause_RETURN_CAUSE_CALLED_OFF:    phrase.Of("the house called the round off before the deal"),
	pb.ReturnCause_RETURN_CAUSE_NEW_SEED:      phrase.Of("the dealer was upgraded or given a new key, and the round needed a new shuffle"),
	pb.ReturnCause_RETURN_CAUSE_RESTORED:      phrase.Of("the dealer was restored from a backup, and the round was given up"),
	pb.ReturnCause_RETURN_CAUSE_BOTS:          phrase.Of("bots sat down, and a match with bots is for no stake here"),
	pb.ReturnCause_RETURN_CAUSE_NO_BETS:       phrase.Of("nobody bet against your bank"),
	pb.ReturnCause_RETURN_CAUSE_UNSEATED:      phrase.Of("the house took your seat away before the deal"),
}

// SayNotice words a notice to an account. A notice is stored without its text, so that each reader has it in their own language.
func SayNotice(game Game, account string, notice *pb.Notice) phrase.Phrase {
	switch cause := notice.GetReturnCause(); {
	case notice.GetKind() == pb.NoticeKind_NOTICE_KIND_TIMED_OUT:
		return phrase.Of("Your time ran out, so the dealer %s.", sayMoves(game, notice))
	case notice.GetKind() == pb.NoticeKind_NOTICE_KIND_PLAYED_ON:
		return phrase.Of("While you were gone, the dealer %s.", sayMoves(game, notice))
	case len(notice.GetChanges()) > 0:
		return phrase.Of("The house has changed this table's terms: %s.", sayChanges(notice.GetChanges()))
	case cause == pb.ReturnCause_RETURN_CAUSE_RESTORED && ledger.IsWalletPlayer(account):
		return phrase.Of("The dealer was restored from a backup, and the round was given up. " +
			"If you were paid its result, that stands. If not, your stake will be returned.")
	case cause != pb.ReturnCause_RETURN_CAUSE_UNSPECIFIED:
		return phrase.Of("Your stake was returned in full, because %s.", returnWords[cause])
	default:
		return noticeWords[notice.GetKind()]
	}
}

// mostTold is how many moves a notice spells out.
const mostTold = 4

func sayMoves(game Game, notice *pb.Notice) phrase.Phrase {
	var deeds []phrase.Phrase
	for _, move := range notice.GetMoves() {
		deeds = append(deeds, game.Did(move))
	}
	if earlier := int(notice.GetEarlierMoves()); len(deeds) > mostTold || len(deeds) > 0 && earlier > 0 {
		return phrase.Of("made %d moves for you, and last %s", earlier+len(deeds), deeds[len(deeds)-1])
	}
	return phrase.Join("%s, then %s", deeds...)
}

func sayChanges(changes []*pb.TermChange) phrase.Phrase {
	clauses := make([]phrase.Phrase, len(changes))
	for i, change := range changes {
		clauses[i] = phrase.Of("%s from %s to %s", sayTerm(change.GetTerm()), sayValue(change.GetFrom()), sayValue(change.GetTo()))
	}
	return phrase.Join("%s; %s", clauses...)
}

// sayTerm words the key of an option, or one that [payLines] makes.
func sayTerm(term string) phrase.Phrase {
	sideBet, line, ofSideBet := strings.Cut(term, "/")
	if !ofSideBet {
		return phrase.Term("option", strings.ReplaceAll(term, "-", " "))
	}
	line = strings.ReplaceAll(line, "-", " ")
	part := phrase.Term("side bet", line)
	if envied, ofEnvy := strings.CutPrefix(line, envyOn); ofEnvy {
		part = phrase.Of("envy on %s", phrase.Term("side bet", envied))
	}
	return phrase.Of("%s in the side bet %s", part, phrase.Term("pay table", sideBet))
}

var valueWords = map[string]phrase.Phrase{"": phrase.Of("none"), "true": phrase.Of("yes"), "false": phrase.Of("no")}

var oddsForm = regexp.MustCompile(`^(\d+) to (\d+)(.*)$`)

func sayValue(value string) phrase.Phrase {
	if words, known := valueWords[value]; known {
		return words
	}
	if odds := oddsForm.FindStringSubmatch(value); odds != nil {
		return phrase.Of("%s to %s%s", odds[1], odds[2], odds[3])
	}
	if way, renewed := strings.CutPrefix(value, newVersionOf); renewed {
		return phrase.Of("a new version of %s", phrase.Term("value", way))
	}
	return phrase.Term("value", value)
}
