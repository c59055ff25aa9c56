package floor

import (
	"context"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

// View returns an account's view of a table.
func (f *Floor) View(ctx context.Context, tableID, account string) (*pb.View, error) {
	return f.look(ctx, tableID, func(l *live) (*pb.View, error) { return l.view(ctx, account, 0) })
}

// reply is [Floor.View] as the answer to a player's command that has been carried out.
func (f *Floor) reply(ctx context.Context, tableID, account string) (*pb.View, error) {
	return f.look(ctx, tableID, func(l *live) (*pb.View, error) { return l.reply(ctx, account, 0) })
}

func (f *Floor) look(ctx context.Context, tableID string, see func(*live) (*pb.View, error)) (view *pb.View, err error) {
	err = f.with(ctx, tableID, func(l *live) error {
		if err := l.catchUp(ctx); err != nil {
			return err
		}
		view, err = see(l)
		return err
	})
	return view, err
}

// reply is [live.view] as the answer to a command, which must succeed however late it is sent again. One who may no longer
// watch the table gets only its id, so that an old request is no way to look at its next player.
func (l *live) reply(ctx context.Context, account string, hadRound int64) (*pb.View, error) {
	if mayWatch := l.state.CheckViewer(account) == nil; !mayWatch {
		return &pb.View{TableId: l.id, Table: &pb.Table{Id: l.id, Game: l.rules.Message.GetGame()}}, nil
	}
	return l.view(ctx, account, hadRound)
}

// view is an account's view of a table that is loaded. If the viewer has
// had a view of this round, which they say by its number, the last result is left out.
func (l *live) view(ctx context.Context, account string, hadRound int64) (*pb.View, error) {
	if err := l.state.CheckViewer(account); err != nil {
		return nil, err
	}
	if err := l.loadLast(ctx); err != nil {
		return nil, err
	}
	language := phrase.FromContext(ctx)
	view, last := l.state.View(account, language), l.last
	view.Deadline = l.floor.withGrace(view.GetDeadline())
	view.Notices = l.state.News().Fresh(account, last.news, language)
	isViewer := func(player *pb.Occupant) bool { return player.GetAccountId() == account }
	if l.state.IsPrivateTo(account) && !slices.ContainsFunc(last.players, isViewer) {
		return view, nil
	}
	if last.result != nil && !l.state.Dealt() {
		view.LastSeats = l.state.PastSeats(last.players)
		view.LastPart = last.news.Part(account, last.players, last.result.GetClientSeeds(), language)
	}
	if hadRound != l.state.Round() {
		view.LastResult = last.resultIn(language)
	}
	return view, nil
}

// withGrace is when the dealer will really act on a deadline, which may be nil: not before the grace period is over.
func (f *Floor) withGrace(deadline *timestamppb.Timestamp) *timestamppb.Timestamp {
	left := time.Until(f.graceEnd())
	if deadline == nil || left <= 0 {
		return deadline
	}
	// It is rounded so that every view gives the same time.
	if end := f.clock.now().Add(left).Truncate(time.Second); end.After(deadline.AsTime()) {
		return timestamppb.New(end)
	}
	return deadline
}

// A lastRound is what views show of the round before theirs.
type lastRound struct {
	// result is as the journal has it, and is nil if there was no such round.
	result  *pb.Result
	game    table.Game
	players []*pb.Occupant
	news    *table.News
	// explained has the result in each language that it has been asked for in. Views share these, so they must not be changed.
	explained map[phrase.Language]*pb.Result
}

func newLastRound(game table.Game, result *pb.Result, players []*pb.Occupant, news *table.News) lastRound {
	return lastRound{result: result, game: game, players: players, news: news, explained: map[phrase.Language]*pb.Result{}}
}

func (r lastRound) resultIn(language phrase.Language) *pb.Result {
	if r.result != nil && r.explained[language] == nil {
		r.explained[language] = proto.CloneOf(r.result)
		r.game.Explain(r.explained[language], language)
	}
	return r.explained[language]
}

func (l *live) loadLast(ctx context.Context) error {
	previous := l.state.Round() - 1
	if l.state.Numbering().Lost(previous) != nil {
		// An older result must not be taken for that of the round which was given up.
		l.last = lastRound{}
		return nil
	}
	if l.last.result.GetRound() == previous {
		return nil
	}
	seal, err := l.floor.Store.Seal(ctx, l.id, previous)
	if err != nil {
		return err
	}
	rules, result, err := l.floor.Archive.Result(ctx, seal)
	if err != nil {
		return err
	}
	news, err := l.floor.Archive.News(ctx, seal)
	if err != nil {
		return err
	}
	l.last = newLastRound(rules.Game, result, seal.Players, news)
	return nil
}
