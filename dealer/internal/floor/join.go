package floor

import (
	"context"
	"errors"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/tableid"
)

// Join seats a player at a table or at a copy of it, or gives them back the seat that they have at either.
func (f *Floor) Join(ctx context.Context, player Player, request *pb.JoinRequest) (*pb.View, error) {
	id, err := store.NewRequest(player.Account, request)
	if err != nil {
		return nil, err
	}
	j := &joining{floor: f, player: player, id: id, asked: request.GetTableId()}
	for {
		view, again, err := j.try(ctx)
		if !again {
			return view, err
		}
	}
}

// A joining is one player's search for a seat.
type joining struct {
	floor  *Floor
	player Player
	id     *store.Request
	// asked is the table that they named, and tried are those that turned out to be full or to have a fault.
	asked string
	tried []string
}

// try says to try again if somebody else got in first: another player, or this one at another dealer.
func (j *joining) try(ctx context.Context) (view *pb.View, again bool, err error) {
	f := j.floor
	joined, err := f.Store.DoneAt(ctx, j.id)
	if err != nil {
		return nil, false, err
	}
	if joined != "" {
		view, err = f.reply(ctx, joined, j.player.Account)
		return view, false, err
	}
	seats, err := f.Store.SeatsOf(ctx, j.player.Account)
	if err != nil {
		return nil, false, err
	}
	if own := store.SeatAmong(seats, j.asked); own != "" {
		view, err = j.sit(ctx, own)
		return view, refusal.TableFull.Matches(err) || wentElsewhere(view, err), err
	}
	if err := j.checkNewcomer(ctx, seats); err != nil {
		return nil, false, err
	}

	g := group{original: tableid.Original(j.asked), demo: ledger.BookOf(j.player.Account).Demo}
	offered, done := f.awaitOffer(g, j.asked, j.tried)
	defer done()
	if err := offered.ready(); err != nil {
		return nil, false, err
	}
	view, err = j.sit(ctx, offered.tableID)
	if refusal.TableFull.Matches(err) || refusal.TableStopped.Matches(err) {
		j.tried = append(j.tried, offered.tableID)
		return nil, true, err
	}
	return view, errors.Is(err, store.ErrSeatedElsewhere) || wentElsewhere(view, err), err
}

// wentElsewhere reports whether sitting succeeded with no seat,
// as it does if another sending of the request got in first at another table.
func wentElsewhere(view *pb.View, err error) bool { return err == nil && view.GetPosition() == 0 }

// checkNewcomer refuses a player who could not take a seat, before a copy is opened for them.
func (j *joining) checkNewcomer(ctx context.Context, seats []string) error {
	f := j.floor
	head, err := f.Store.Head(ctx, tableid.Original(j.asked))
	if err != nil {
		return err
	}
	id := head.Listing.GetId()
	switch theirs, mine := ledger.Currency(head.Listing.GetCurrency()), f.Store.CurrencyOf(j.player.Account); {
	case theirs != mine:
		return table.OtherCurrency(id, theirs, mine)
	case j.player.Suspended:
		return errSuspended
	case head.Listing.GetStatus() == pb.TableStatus_TABLE_STATUS_CLOSED:
		return errClosed(id)
	case len(seats) >= f.MostSeats:
		return store.TooManySeats(len(seats))
	default:
		return nil
	}
}

func (j *joining) sit(ctx context.Context, tableID string) (*pb.View, error) {
	return j.floor.playAt(ctx, tableID, &request{Request: j.id, player: j.player}, 0,
		func(state *table.State, now time.Time) (table.Step, error) {
			return state.Sit(j.player.Account, j.player.Name, 0, now)
		})
}
