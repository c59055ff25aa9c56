package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

var noticeWords = map[pb.NoticeKind]string{
	pb.NoticeKind_NOTICE_KIND_TIMED_OUT: "Your time ran out, so the dealer %s.",
	pb.NoticeKind_NOTICE_KIND_PLAYED_ON: "While you were gone, the dealer %s.",
	pb.NoticeKind_NOTICE_KIND_AWAY: "You missed two turns in a row, so the table stopped waiting for you. " +
		"Unless you come back, your seat is freed when play ends.",
	pb.NoticeKind_NOTICE_KIND_IDLE: "Your seat was freed, since the table had waited too long for you to play. " +
		"Anything that you had staked was returned.",
	pb.NoticeKind_NOTICE_KIND_UNSEATED: "The house took your seat away. That leaves any hand already dealt to be played out.",
}

var returnWords = map[pb.ReturnCause]string{
	pb.ReturnCause_RETURN_CAUSE_TERMS_CHANGED: "the house changed the table's terms before the deal",
	pb.ReturnCause_RETURN_CAUSE_PAUSED:        "the house paused the table before the deal",
	pb.ReturnCause_RETURN_CAUSE_CLOSED:        "the house closed the table before the deal",
	pb.ReturnCause_RETURN_CAUSE_CALLED_OFF:    "the house called the round off before the deal",
	pb.ReturnCause_RETURN_CAUSE_NEW_SEED:      "the dealer was upgraded or given a new key, and the round needed a new shuffle",
	pb.ReturnCause_RETURN_CAUSE_RESTORED:      "the dealer was restored from a backup, and the round was given up",
	pb.ReturnCause_RETURN_CAUSE_BOTS:          "bots sat down, and a match with bots is for no stake here",
	pb.ReturnCause_RETURN_CAUSE_NO_BETS:       "nobody bet against your bank",
	pb.ReturnCause_RETURN_CAUSE_UNSEATED:      "the house took your seat away before the deal",
}

const stakeInDoubt = "The dealer was restored from a backup, and the round was given up. " +
	"If you were paid its result, that stands. If not, your stake will be returned."

// mostTold is how many moves a notice spells out.
const mostTold = 4

func (n *News) notice(r report) *pb.Notice {
	text := noticeWords[r.kind]
	switch {
	case len(r.moves) > 0:
		text = fmt.Sprintf(text, n.inWords(r.moves))
	case len(r.changes) > 0:
		text = "The house has changed this table's terms: " + changesInWords(r.changes) + "."
	case r.cause == pb.ReturnCause_RETURN_CAUSE_RESTORED && ledger.IsWalletPlayer(r.account):
		text = stakeInDoubt
	case r.cause != pb.ReturnCause_RETURN_CAUSE_UNSPECIFIED:
		text = "Your stake was returned in full, because " + returnWords[r.cause] + "."
	}
	return &pb.Notice{Kind: r.kind, Round: n.round, Text: text, Moves: slices.Clone(r.moves), Changes: r.changes, ReturnCause: r.cause}
}

func changesInWords(changes []*pb.TermChange) string {
	clauses := make([]string, len(changes))
	for i, change := range changes {
		term := strings.ReplaceAll(change.GetTerm(), "-", " ")
		if sideBet, line, found := strings.Cut(term, "/"); found {
			term = line + " in the side bet " + sideBet
		}
		clauses[i] = fmt.Sprintf("%s from %s to %s", term, valueInWords(change.GetFrom()), valueInWords(change.GetTo()))
	}
	return strings.Join(clauses, "; ")
}

var valueWords = map[string]string{"": "none", "true": "yes", "false": "no"}

func valueInWords(value string) string { return cmp.Or(valueWords[value], value) }

func (n *News) inWords(moves []*pb.Move) string {
	if len(moves) > mostTold {
		return fmt.Sprintf("made %d moves for you, and last %s", len(moves), n.game.Did(moves[len(moves)-1]))
	}
	deeds := make([]string, len(moves))
	for i, move := range moves {
		deeds[i] = n.game.Did(move)
	}
	return strings.Join(deeds, ", then ")
}
