package floor

import (
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
)

// view is an account's view of a table that is loaded. If the viewer has
// had a view of this round, which they say by its number, the last result is left out.
func (l *live) view(ctx context.Context, account string, hadRound int64) (*pb.View, error) {
	if err := l.loadLast(ctx); err != nil {
		return nil, err
	}
	view, last := l.state.View(account), l.last
	view.Notices = l.state.News().Fresh(account, last.news)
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
