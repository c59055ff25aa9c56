package floor

import (
	"context"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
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
	view, last := l.state.View(account), l.last
	view.Notices = l.state.News().Fresh(account, last.news)
	isViewer := func(player *pb.Occupant) bool { return player.GetAccountId() == account }
	if l.state.IsPrivateTo(account) && !slices.ContainsFunc(last.players, isViewer) {
		return view, nil
	}
	if last.result != nil && !l.state.Dealt() {
		view.LastSeats = l.state.PastSeats(last.players)
		view.LastPart = last.news.Part(account, last.players, last.result.GetClientSeeds())
	}
	if hadRound != l.state.Round() {
		view.LastResult = last.result
	}
	return view, nil
}

// A lastRound is what views show of the round before theirs.
type lastRound struct {
	// result is nil if there was no such round. Views share it, so it must not be changed.
	result  *pb.Result
	players []*pb.Occupant
	news    *table.News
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
	round, err := l.floor.Archive.Round(ctx, seal)
	if err != nil {
		return err
	}
	news, err := l.floor.Archive.News(ctx, seal)
	if err != nil {
		return err
	}
	l.last = lastRound{result: round.GetResult(), players: seal.Players, news: news}
	return nil
}
