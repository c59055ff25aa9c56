package dealertest

import (
	"slices"
	"testing"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

// Join is the player who has a token, calling any dealer.
func Join(t testing.TB, client *api.Client, token, table string) *Player {
	t.Helper()
	p := &Player{Client: client.As(token), Token: token, Table: table, t: t}
	response, err := p.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})
	Must(t, err)
	p.Account = response.GetAccount().GetId()
	return p
}

// Via is the same player, calling another dealer.
func (p *Player) Via(client *api.Client) *Player {
	other := *p
	other.Client = client.As(p.Token)
	return &other
}

// Awaited reports whether a table is waiting for the viewer.
func Awaited(view *pb.View) bool { return slices.Contains(view.GetAwaited(), view.GetPosition()) }

// TakeBank is the move that banks with a stake.
func TakeBank(cents int64) *pb.Move {
	return &pb.Move{Kind: &pb.Move_TakeBank{TakeBank: &pb.TakeBank{StakeCents: cents}}}
}
