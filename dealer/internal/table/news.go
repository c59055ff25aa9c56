package table

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
)

// News is what a round has done for or to its players that they did not do themselves.
// It is read off the entries, so it needs no replay and bears on none.
type News struct {
	game    Game
	round   int64
	seats   [MaxSeats + 1]sitter
	reports []report
	// latest is what the last entry alone reported, if anything.
	latest report
	// seeds are all the client seeds that were sent, and acted the accounts that have sat or moved.
	seeds []sentSeed
	acted []string
}

type sitter struct {
	account        string
	left, unseated bool
}

type sentSeed struct{ account, seed string }

// A report is a notice before it is put into words.
type report struct {
	account  string
	position int
	kind     pb.NoticeKind
	moves    []*pb.Move
	// old says that the player has acted since.
	old bool
}

// NewsOf reads the news of a round from its steps.
func NewsOf(game Game, steps []Step) *News {
	news := &News{game: game}
	for _, step := range steps {
		news.note(step.Entry, step.Beside)
	}
	return news
}

func (n *News) at(position int32) *sitter {
	if position < 0 || position > MaxSeats {
		return &sitter{} // of a journal that is damaged, which an audit reports
	}
	return &n.seats[position]
}

func (n *News) note(entry *pb.Entry, beside *pb.Beside) {
	n.latest = report{}
	for _, occupant := range beside.GetOccupants() {
		*n.at(occupant.GetPosition()) = sitter{account: occupant.GetAccountId()}
	}
	switch event := entry.GetEvent().(type) {
	case *pb.Entry_Opened:
		n.round = entry.GetRound()
		for _, seat := range event.Opened.GetSeats() {
			who := n.at(seat.GetPosition())
			who.left, who.unseated = seat.GetLeaving(), seat.GetUnseated()
		}
	case *pb.Entry_Sat:
		for _, position := range event.Sat.GetPositions() {
			n.noteAct(n.at(position).account)
		}
	case *pb.Entry_Left:
		n.noteLeft(event.Left, beside.GetAuthor() != "")
	case *pb.Entry_Unseated:
		n.at(event.Unseated.GetPosition()).unseated = true
		n.add(event.Unseated.GetPosition(), pb.NoticeKind_NOTICE_KIND_UNSEATED)
	case *pb.Entry_Played:
		n.notePlay(event.Played)
	}
}

func (n *News) noteLeft(left *pb.Left, byHouse bool) {
	who := n.at(left.GetPosition())
	who.left = true
	switch {
	case byHouse || who.unseated && left.GetIdle() && !left.GetAway():
		n.add(left.GetPosition(), pb.NoticeKind_NOTICE_KIND_UNSEATED)
	case left.GetAway():
		n.add(left.GetPosition(), pb.NoticeKind_NOTICE_KIND_AWAY)
	case left.GetIdle():
		n.add(left.GetPosition(), pb.NoticeKind_NOTICE_KIND_IDLE)
	default:
		n.noteAct(who.account)
	}
}

func (n *News) notePlay(played *pb.Played) {
	play := played.GetPlay()
	who := n.at(play.GetPosition())
	switch mover := play.GetMover(); {
	case mover == pb.Mover_MOVER_PLAYER:
		n.noteAct(who.account)
	case mover == pb.Mover_MOVER_DEALER && who.left:
		n.add(play.GetPosition(), pb.NoticeKind_NOTICE_KIND_PLAYED_ON, play.GetMove())
	case mover == pb.Mover_MOVER_DEALER:
		n.add(play.GetPosition(), pb.NoticeKind_NOTICE_KIND_TIMED_OUT, play.GetMove())
	}
	if seed := played.GetClientSeed(); seed != "" {
		n.seeds = append(n.seeds, sentSeed{who.account, seed})
	}
}

func (n *News) noteAct(account string) {
	if !slices.Contains(n.acted, account) {
		n.acted = append(n.acted, account)
	}
	for i := range n.reports {
		if n.reports[i].account == account {
			n.reports[i].old = true
		}
	}
}

// add joins to a player's last report if that is of the same kind, and they have not acted since.
func (n *News) add(position int32, kind pb.NoticeKind, moves ...*pb.Move) {
	account := n.at(position).account
	if account == "" {
		return
	}
	n.latest = report{account: account, position: int(position), kind: kind, moves: moves}
	for i := len(n.reports) - 1; i >= 0; i-- {
		if earlier := &n.reports[i]; earlier.account == account {
			if earlier.old || earlier.kind != kind {
				break
			}
			earlier.moves = append(earlier.moves, moves...)
			return
		}
	}
	n.reports = append(n.reports, n.latest)
}

// Fresh is what an account has not acted since, in this round and the one before, which may be nil.
func (n *News) Fresh(account string, before *News) (notices []*pb.Notice) {
	if before != nil && !slices.Contains(n.acted, account) {
		notices = before.Fresh(account, nil)
	}
	for _, r := range n.reports {
		if r.account == account && !r.old {
			notices = append(notices, n.notice(r))
		}
	}
	return notices
}

// Aside is the notice that the latest entry gave to a player who is not dealt into the round, if it gave one.
func (s *State) Aside() (account string, _ *pb.Notice) {
	latest := s.news.latest
	if latest.account == "" || s.players.Has(latest.position) {
		return "", nil
	}
	return latest.account, s.news.notice(latest)
}

// Part is an account's part in a round that is over, and that these players were dealt into.
func (n *News) Part(account string, players []*pb.Occupant, clientSeeds []string) *pb.Part {
	part := &pb.Part{}
	for _, r := range n.reports {
		if r.account == account {
			part.Notices = append(part.Notices, n.notice(r))
		}
	}
	for _, player := range players {
		if account != "" && player.GetAccountId() == account {
			part.Position = player.GetPosition()
		}
	}
	for _, sent := range n.seeds {
		if sent.account == account && !slices.Contains(clientSeeds, fair.Field(int(part.Position), sent.seed)) {
			part.WithdrawnSeeds = append(part.WithdrawnSeeds, sent.seed)
		}
	}
	return part
}

var noticeWords = map[pb.NoticeKind]string{
	pb.NoticeKind_NOTICE_KIND_TIMED_OUT: "Your time ran out, so the dealer %s.",
	pb.NoticeKind_NOTICE_KIND_PLAYED_ON: "While you were gone, the dealer %s.",
	pb.NoticeKind_NOTICE_KIND_AWAY:      "You missed two turns in a row, so the table stopped waiting for you. Unless you come back, your seat is freed when play ends.",
	pb.NoticeKind_NOTICE_KIND_IDLE:      "Your seat was freed, since the table had waited too long for you to play. Anything that you had staked was returned.",
	pb.NoticeKind_NOTICE_KIND_UNSEATED:  "The house took your seat away. That leaves any hand already dealt to be played out.",
}

// mostTold is how many moves a notice spells out.
const mostTold = 4

func (n *News) notice(r report) *pb.Notice {
	text := noticeWords[r.kind]
	if len(r.moves) > 0 {
		text = fmt.Sprintf(text, n.inWords(r.moves))
	}
	return &pb.Notice{Kind: r.kind, Round: n.round, Text: text, Moves: slices.Clone(r.moves)}
}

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
