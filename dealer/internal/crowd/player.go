package crowd

import (
	"context"
	"math"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/internal/tableid"
)

// A player is one account at one table, or at whichever copy of it they are given.
type player struct {
	*caller
	wants   *pb.Table
	account string
	// people is how many to wait for before calling in bots.
	people int
	// table is where they were last seated, or empty if they must join.
	table string
	view  *pb.View
}

func (p *player) play() {
	for p.playing.Err() == nil {
		if p.table != "" || p.join() {
			p.watch()
		}
		p.moveOn()
	}
	if p.table != "" {
		p.leave()
	}
}

// watch plays until the stream breaks or goes quiet, or the player is seated elsewhere.
// A player who was refused for want of money then tries again.
func (p *player) watch() {
	ctx, cancel := context.WithCancel(p.playing)
	defer cancel()
	const quiet = time.Second
	timer := time.AfterFunc(quiet, cancel)
	defer timer.Stop()
	table := p.table
	for view, err := range p.client().Watch(ctx, table) {
		switch {
		case api.ReasonOf(err) == pb.Reason_REASON_NOT_ALLOWED && p.wants.GetSeatCount() == 1:
			p.table = "" // somebody else has it now
			return
		case err != nil && !unknown(err):
			p.record.fault("a watch failed: %v", err)
			return
		case err != nil:
			return
		}
		for p.see(view); p.playing.Err() == nil && p.step() && p.table == table; {
			timer.Reset(quiet)
		}
		if p.table != table {
			return
		}
	}
}

func (p *player) see(view *pb.View) {
	if view.GetSequence() == 0 {
		return // the reply to an old request, at a table that is now another's
	}
	p.record.saw(view)
	if p.wants.GetSeatCount() == 1 && view.GetPosition() == 0 && len(view.GetTable().GetSeats()) > 0 {
		p.record.fault("leak: %s was shown another's table, %s", p.account, view.GetTableId())
	}
	if view.GetTableId() == p.table && (p.view.GetTableId() != p.table || view.GetSequence() > p.view.GetSequence()) {
		p.view = view
	}
}

// step does one thing, and reports whether there may be another to do.
func (p *player) step() bool {
	view := p.view
	seats := view.GetTable().GetSeats()
	mine := slices.IndexFunc(seats, func(seat *pb.Seat) bool { return seat.GetPosition() == view.GetPosition() })
	full := len(seats) == int(view.GetTable().GetSeatCount())
	switch luck := p.random.IntN(100); {
	case mine >= 0 && seats[mine].GetAway():
		// Any move brings a player back, even one that is refused. Their own view will show it.
		stale := api.NewAct(view, dt.Withdraw)
		stale.Round = math.MaxInt64
		return p.request(func(ctx context.Context, client *api.Client) error {
			_, err := client.Dealer.Act(ctx, stale)
			return err
		})
	case mine < 0 || seats[mine].GetLeaving():
		return p.join()
	case view.GetBots() && !full && (len(seats) >= p.people || tableid.IsCopy(p.table)):
		return p.seatBots()
	case len(view.GetChoices()) == 0:
		return false
	case !slices.Contains(view.GetAwaited(), view.GetPosition()):
		return luck < 5 && p.act(view) // such as taking a bet back
	case luck < 3:
		return p.leave() && luck > 0 // and sometimes stay away until the table moves
	case luck < 6 && view.GetDeadline() != nil:
		return false // let the timer run out
	default:
		return p.act(view)
	}
}

// do sends a request, and if it is acknowledged notes the deed that the journal must then hold.
func do[Request any, Reply interface{ GetView() *pb.View }](
	p *player, doer, deed string, request *Request, method func(*api.Client, context.Context, *Request) (Reply, error),
) bool {
	var first *pb.View
	done := p.request(func(ctx context.Context, client *api.Client) error {
		reply, err := method(client, ctx, request)
		if err != nil {
			return err
		}
		view := reply.GetView()
		if first == nil {
			first, p.table = view, view.GetTableId()
		} else if view.GetTableId() != first.GetTableId() {
			p.record.fault("unasked: a request that was carried out at %s is now answered from %s", first.GetTableId(), view.GetTableId())
		}
		p.see(view)
		return nil
	})
	if done {
		p.record.did(actor{p.table, doer}, deed)
	}
	return done
}

func (p *player) join() bool {
	return do(p, p.account, sat, &pb.JoinRequest{TableId: p.wants.GetId()},
		func(c *api.Client, ctx context.Context, r *pb.JoinRequest) (*pb.JoinResponse, error) {
			joined, err := c.Dealer.Join(ctx, r)
			if api.ReasonOf(err) == pb.Reason_REASON_TABLE_FULL {
				p.record.fault("a join found no seat: %v", err)
			}
			return joined, err
		})
}

func (p *player) leave() bool {
	return do(p, p.account, left, &pb.LeaveRequest{TableId: p.table},
		func(c *api.Client, ctx context.Context, r *pb.LeaveRequest) (*pb.LeaveResponse, error) {
			return c.Dealer.Leave(ctx, r)
		})
}

// seatBots is noted against nobody, since the journal does not say who asked.
func (p *player) seatBots() bool {
	return do(p, "", sat, &pb.SeatBotsRequest{TableId: p.table, Hurry: true},
		func(c *api.Client, ctx context.Context, r *pb.SeatBotsRequest) (*pb.SeatBotsResponse, error) {
			return c.Dealer.SeatBots(ctx, r)
		})
}

func (p *player) act(view *pb.View) bool {
	request := api.NewAct(view, p.choose(view.GetChoices()))
	deed := played(request.GetRound(), request.GetMove(), request.GetClientSeed())
	return do(p, p.account, deed, request, func(c *api.Client, ctx context.Context, r *pb.ActRequest) (*pb.ActResponse, error) {
		return c.Dealer.Act(ctx, r)
	})
}

// choose favours the first choice, which is the one that plays on.
func (p *player) choose(choices []*pb.Choice) *pb.Move {
	choice := choices[0]
	if p.random.IntN(3) == 0 {
		choice = choices[p.random.IntN(len(choices))]
	}
	move := proto.CloneOf(choice.GetMove())
	if bet := move.GetBet(); bet != nil {
		bet.WagerCents += p.amount(20_00, p.wants.GetUnitCents())
		if payTables := p.wants.GetPayTables(); len(payTables) > 0 && p.random.IntN(2) == 0 {
			bet.SideBets = []*pb.SideBet{{PayTable: payTables[0].GetName(), WagerCents: 1_00}}
		}
	}
	if bank := move.GetTakeBank(); bank != nil {
		bank.StakeCents += p.amount(100_00, p.wants.GetUnitCents())
	}
	return move
}
