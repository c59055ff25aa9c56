package dealertest

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

// A Player is a guest. Its methods end the test on an error, except those that return one.
type Player struct {
	*api.Client
	Account, Token string
	// Table is the one that it last sat at.
	Table string
	t     testing.TB
}

// Guest signs a guest up.
func (h *House) Guest(name string) *Player {
	h.t.Helper()
	guest, err := h.Client.Dealer.CreateGuest(h.t.Context(), &pb.CreateGuestRequest{Name: name})
	Must(h.t, err)
	return &Player{Client: h.As(guest.GetToken()), Account: guest.GetAccount().GetId(), Token: guest.GetToken(), t: h.t}
}

// Customer opens an account with 10,000.00, as a dealer with a currency must.
func (h *House) Customer(name string) *Player {
	h.t.Helper()
	return Customer(h.t, h.Client, name)
}

// Customer opens such an account at any dealer, with a cashier's client.
func Customer(t testing.TB, client *api.Client, name string) *Player {
	t.Helper()
	return CustomerIn(t, client, name, "")
}

// CustomerIn is [Customer] in one of a dealer's currencies.
func CustomerIn(t testing.TB, client *api.Client, name, currency string) *Player {
	t.Helper()
	ctx := t.Context()
	created, err := client.Operator.CreateAccount(ctx, &pb.CreateAccountRequest{Name: name, Currency: currency})
	Must(t, err)
	account := created.GetAccount().GetId()
	_, err = client.Operator.CreateTransfer(ctx,
		&pb.CreateTransferRequest{AccountId: account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 10000_00})
	Must(t, err)
	token, err := client.Operator.CreateToken(ctx, &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: account})
	Must(t, err)
	return Join(t, client, token.GetSecret(), "")
}

// Launch is a site's player, whose external id is their name.
func (h *House) Launch(name string) *Player {
	h.t.Helper()
	return Launch(h.t, h.Client, name)
}

// Launch launches a site's player at any dealer, with a cashier's client.
func Launch(t testing.TB, client *api.Client, name string) *Player {
	t.Helper()
	return LaunchWith(t, client, &pb.CreateLaunchRequest{ExternalId: name, Name: name})
}

// LaunchWith is [Launch] for any request.
func LaunchWith(t testing.TB, client *api.Client, request *pb.CreateLaunchRequest) *Player {
	t.Helper()
	launch, err := client.Operator.CreateLaunch(t.Context(), request)
	Must(t, err)
	redeemed, err := client.As("").Dealer.RedeemLaunch(t.Context(), &pb.RedeemLaunchRequest{Code: launch.GetCode()})
	Must(t, err)
	return &Player{Client: client.As(redeemed.GetToken()), Account: redeemed.GetAccount().GetId(), Token: redeemed.GetToken(), t: t}
}

// Events reads a dealer's feed from a cursor to its end.
func Events(t testing.TB, client *api.Client, cursor string) (events []*pb.Event, _ string) {
	t.Helper()
	for {
		page, err := client.Operator.ListEvents(t.Context(), &pb.ListEventsRequest{After: cursor})
		Must(t, err)
		if len(page.GetEvents()) == 0 {
			return events, page.GetCursor()
		}
		events = append(events, page.GetEvents()...)
		cursor = page.GetCursor()
	}
}

// Sit takes the first free seat.
func (p *Player) Sit(table string) *Player {
	p.t.Helper()
	_, err := p.Dealer.Sit(p.t.Context(), &pb.SitRequest{TableId: table})
	Must(p.t, err)
	p.Table = table
	return p
}

// Join takes a seat at a table or at a copy of it.
func (p *Player) Join(table string) *Player {
	p.t.Helper()
	joined, err := p.Dealer.Join(p.t.Context(), &pb.JoinRequest{TableId: table})
	Must(p.t, err)
	p.Table = joined.GetView().GetTableId()
	return p
}

// Leave gives the seat up.
func (p *Player) Leave() {
	p.t.Helper()
	_, err := p.Dealer.Leave(p.t.Context(), &pb.LeaveRequest{TableId: p.Table})
	Must(p.t, err)
}

// SeatBots fills the table with bots that do not pause.
func (p *Player) SeatBots() {
	p.t.Helper()
	_, err := p.Dealer.SeatBots(p.t.Context(), &pb.SeatBotsRequest{TableId: p.Table, Hurry: true})
	Must(p.t, err)
}

// View is the player's view now.
func (p *Player) View() *pb.View {
	p.t.Helper()
	response, err := p.Dealer.GetView(p.t.Context(), &pb.GetViewRequest{TableId: p.Table})
	Must(p.t, err)
	return response.GetView()
}

// Await waits for a view that passes a test.
func (p *Player) Await(wanted func(*pb.View) bool) *pb.View {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), time.Minute)
	defer cancel()
	for view, err := range p.Watch(ctx, p.Table) {
		Must(p.t, err)
		if wanted(view) {
			return view
		}
	}
	return nil
}

// Try makes a move.
func (p *Player) Try(move *pb.Move) (*pb.View, error) {
	response, err := p.Dealer.Act(p.t.Context(), api.NewAct(p.View(), move))
	return response.GetView(), err
}

// Do makes a move that must be accepted.
func (p *Player) Do(move *pb.Move) *pb.View {
	p.t.Helper()
	view, err := p.Try(move)
	Must(p.t, err)
	return view
}

// Play plays until the table has finished one more round, and returns its result.
// Each player makes their first choice whenever they are awaited. Bots fill a table that has them.
func Play(players ...*Player) *pb.Result {
	first := players[0]
	first.t.Helper()
	view := first.View()
	if view.GetBots() && len(view.GetTable().GetSeats()) < int(view.GetTable().GetSeatCount()) {
		first.SeatBots()
	}
	for round := view.GetRound(); view.GetRound() == round; view = first.View() {
		moved := false
		for _, p := range players {
			own := p.View()
			if own.GetRound() == round && slices.Contains(own.GetAwaited(), own.GetPosition()) && len(own.GetChoices()) > 0 {
				p.Do(own.GetChoices()[0].GetMove())
				moved = true
			}
		}
		if !moved {
			first.Await(func(next *pb.View) bool { return next.GetSequence() > view.GetSequence() })
		}
	}
	return view.GetLastResult()
}

// Bet is the move that bets an amount, with any side bets.
func Bet(cents int64, sideBets ...*pb.SideBet) *pb.Move {
	return &pb.Move{Kind: &pb.Move_Bet{Bet: &pb.Bet{WagerCents: cents, SideBets: sideBets}}}
}

// The moves that take no arguments.
var (
	HouseWay = &pb.Move{Kind: &pb.Move_HouseWay{HouseWay: &pb.HouseWay{}}}
	SitOut   = &pb.Move{Kind: &pb.Move_SitOut{SitOut: &pb.SitOut{}}}
	Withdraw = &pb.Move{Kind: &pb.Move_Withdraw{Withdraw: &pb.Withdraw{}}}
	PassBank = &pb.Move{Kind: &pb.Move_PassBank{PassBank: &pb.PassBank{}}}
	Ready    = &pb.Move{Kind: &pb.Move_Ready{Ready: &pb.Ready{}}}
)
