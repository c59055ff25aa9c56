package table

import (
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/paigow/phrase"
)

// News is what a round has done for or to its players that they did not do themselves.
// It is read off the entries, so it needs no replay and bears on none.
type News struct {
	game    Game
	round   int64
	seats   [MaxSeats + 1]sitter
	reports []report
	// latest is what the last entry alone reported.
	latest []report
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
	// earlierMoves counts those that were made in the match's earlier deals.
	earlierMoves int32
	changes      []*pb.TermChange
	cause        pb.ReturnCause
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
	n.latest = nil
	for _, occupant := range beside.GetOccupants() {
		*n.at(occupant.GetPosition()) = sitter{account: occupant.GetAccountId()}
	}
	switch event := entry.GetEvent().(type) {
	case *pb.Entry_Opened:
		n.round = entry.GetRound()
		for _, seat := range event.Opened.GetSeats() {
			who := n.at(seat.GetPosition())
			who.left = seat.GetLeaving()
			who.unseated = seat.GetUnseated()
		}
		n.noteKept(beside.GetNotices())
	case *pb.Entry_Sat:
		for _, position := range event.Sat.GetPositions() {
			n.noteSat(n.at(position).account)
		}
	case *pb.Entry_Left:
		n.noteLeft(event.Left, beside.GetAuthor() != "", repaid(entry).Has(int(event.Left.GetPosition())))
	case *pb.Entry_Unseated:
		n.at(event.Unseated.GetPosition()).unseated = true
		n.add(event.Unseated.GetPosition(), report{kind: pb.NoticeKind_NOTICE_KIND_UNSEATED})
	case *pb.Entry_Played:
		n.notePlay(event.Played)
	}
	n.noteReturns(entry)
}

func (n *News) noteKept(kept []*pb.KeptNotice) {
	for _, k := range kept {
		account, notice := k.GetAccountId(), k.GetNotice()
		n.reports = append(n.reports, report{
			account: account, kind: notice.GetKind(), earlierMoves: notice.GetEarlierMoves(),
			changes: notice.GetChanges(), cause: notice.GetReturnCause(),
		})
		// A player whose stake was returned had acted in this round, so the last round's notices are old.
		if notice.GetKind() == pb.NoticeKind_NOTICE_KIND_RETURNED {
			n.acted = append(n.acted, account)
		}
	}
}

func (n *News) noteLeft(left *pb.Left, byHouse, wasRepaid bool) {
	who := n.at(left.GetPosition())
	who.left = true
	switch {
	case byHouse && wasRepaid:
		n.add(left.GetPosition(), report{kind: pb.NoticeKind_NOTICE_KIND_UNSEATED, cause: pb.ReturnCause_RETURN_CAUSE_UNSEATED})
	case byHouse || who.unseated && left.GetIdle() && !left.GetAway():
		n.add(left.GetPosition(), report{kind: pb.NoticeKind_NOTICE_KIND_UNSEATED})
	case left.GetAway():
		n.add(left.GetPosition(), report{kind: pb.NoticeKind_NOTICE_KIND_AWAY})
	case left.GetIdle():
		n.add(left.GetPosition(), report{kind: pb.NoticeKind_NOTICE_KIND_IDLE})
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
		n.add(play.GetPosition(), report{kind: pb.NoticeKind_NOTICE_KIND_PLAYED_ON, moves: []*pb.Move{play.GetMove()}})
	case mover == pb.Mover_MOVER_DEALER:
		n.add(play.GetPosition(), report{kind: pb.NoticeKind_NOTICE_KIND_TIMED_OUT, moves: []*pb.Move{play.GetMove()}})
	}
	if seed := played.GetClientSeed(); seed != "" {
		n.seeds = append(n.seeds, sentSeed{who.account, seed})
	}
}

// noteSat counts sitting down as having seen every notice but one of changed terms, since a page sits
// its player down unasked as it loads.
func (n *News) noteSat(account string) {
	n.age(account, func(r report) bool { return !r.isOfTerms() })
}

func (n *News) noteAct(account string) {
	n.age(account, func(report) bool { return true })
}

// age notes that an account has acted, which makes some of its reports old.
func (n *News) age(account string, which func(report) bool) {
	if !slices.Contains(n.acted, account) {
		n.acted = append(n.acted, account)
	}
	for i, r := range n.reports {
		if r.account == account && which(r) {
			n.reports[i].old = true
		}
	}
}

// isOnlyCount reports whether a report just carries a count of moves on from earlier deals, and has nothing of its own to tell.
func (r report) isOnlyCount() bool { return r.earlierMoves > 0 && len(r.moves) == 0 }

func (r report) isOfTerms() bool { return r.kind == pb.NoticeKind_NOTICE_KIND_TERMS_CHANGED }

// add joins moves to a player's last report if that is of the same kind, and they have not acted since.
func (n *News) add(position int32, r report) {
	r.account = n.at(position).account
	r.position = int(position)
	if r.account == "" {
		return
	}
	n.latest = append(n.latest, r)
	for i := len(n.reports) - 1; i >= 0; i-- {
		if earlier := &n.reports[i]; earlier.account == r.account {
			if earlier.old || earlier.kind != r.kind {
				break
			}
			earlier.moves = append(earlier.moves, r.moves...)
			return
		}
	}
	n.reports = append(n.reports, r)
}

// Fresh is what an account has not acted since, in this round and the one before, which may be nil.
func (n *News) Fresh(account string, before *News, language phrase.Language) (notices []*pb.Notice) {
	if before != nil && !slices.Contains(n.acted, account) {
		// Changed terms that are still fresh have been kept by this round's opening.
		notices = slices.DeleteFunc(before.Fresh(account, nil, language), isOfTerms)
	}
	for _, r := range n.reports {
		if r.account != account || r.old || r.isOnlyCount() {
			continue
		}
		if r.earlierMoves > 0 {
			// This one counts the moves of the round before too.
			notices = slices.DeleteFunc(notices, func(earlier *pb.Notice) bool { return earlier.GetKind() == r.kind })
		}
		notices = append(notices, n.wordedNotice(r, language))
	}
	return notices
}

// notice has no text.
func (n *News) notice(r report) *pb.Notice {
	return &pb.Notice{
		Kind: r.kind, Round: n.round, Moves: slices.Clone(r.moves), EarlierMoves: r.earlierMoves, Changes: r.changes, ReturnCause: r.cause,
	}
}

func (n *News) wordedNotice(r report, language phrase.Language) *pb.Notice {
	notice := n.notice(r)
	notice.Text = SayNotice(n.game, r.account, notice).In(language)
	return notice
}

// Asides are the latest entry's notices, by account, that must be stored on their own, since they are part of
// no round that the account was dealt into.
func (s *State) Asides() map[string]*pb.Notice {
	var asides map[string]*pb.Notice
	for _, r := range s.news.latest {
		if s.players.Has(r.position) && r.kind != pb.NoticeKind_NOTICE_KIND_RETURNED {
			continue
		}
		if asides == nil {
			asides = map[string]*pb.Notice{}
		}
		asides[r.account] = s.news.notice(r)
	}
	return asides
}

// keptNotices are those that the next opening must keep. A returned stake
// needs keeping only within its round, since a view has the news of the round before.
// Of the moves made for a player, a count is kept for as long as their match goes on.
func (s *State) keptNotices() (kept []*pb.KeptNotice) {
	for _, r := range s.news.reports {
		returned := r.kind == pb.NoticeKind_NOTICE_KIND_RETURNED && !s.finished
		// A restore frees the seat too, and its player must still be told.
		present := s.PositionOf(r.account) != 0 || r.cause == pb.ReturnCause_RETURN_CAUSE_RESTORED
		moves := r.earlierMoves + int32(len(r.moves))
		counting := moves > 0 && s.round.Standing().UnderWay
		if !r.old && present && (returned || r.isOfTerms() || counting) {
			notice := &pb.Notice{Kind: r.kind, EarlierMoves: moves, Changes: r.changes, ReturnCause: r.cause}
			kept = append(kept, &pb.KeptNotice{AccountId: r.account, Notice: notice})
		}
	}
	return kept
}

// Part is an account's part in a round that is over, and that these players were dealt into.
func (n *News) Part(account string, players []*pb.Occupant, clientSeeds []string, language phrase.Language) *pb.Part {
	part := &pb.Part{}
	for _, r := range n.reports {
		if r.account == account && !r.isOnlyCount() {
			r.earlierMoves = 0
			part.Notices = append(part.Notices, n.wordedNotice(r, language))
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
