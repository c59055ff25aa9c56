package load

import (
	"context"
	"slices"

	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

const bankroll = 10_000_000_00

type player struct {
	*api.Client
	health grpc_health_v1.HealthClient
	table  string
	view   *pb.View
	// views holds the latest view from the watch, and lost the error that ended it.
	views chan *pb.View
	lost  chan error
}

func newPlayer(ctx context.Context, operator *api.Client, table string) (*player, error) {
	account, err := operator.Operator.CreateAccount(ctx, &pb.CreateAccountRequest{Name: "Load"})
	if err != nil {
		return nil, err
	}
	id := account.GetAccount().GetId()
	_, err = operator.Operator.CreateTransfer(ctx, &pb.CreateTransferRequest{
		AccountId: id, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: bankroll, Reason: "load test",
	})
	if err != nil {
		return nil, err
	}
	token, err := operator.Operator.CreateToken(ctx, &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: id, Label: "load test"})
	if err != nil {
		return nil, err
	}
	p := &player{
		Client: operator.As(token.GetSecret()), health: operator.As("").Health, table: table,
		views: make(chan *pb.View, 1), lost: make(chan error, 1),
	}
	sat, err := p.Dealer.Sit(ctx, &pb.SitRequest{TableId: table})
	if err != nil {
		return nil, err
	}
	p.view = sat.GetView()
	return p, nil
}

func (p *player) watch(ctx context.Context) {
	for view, err := range p.Watch(ctx, p.table) {
		if err != nil {
			p.lost <- err
			return
		}
		select {
		case <-p.views:
		default:
		}
		p.views <- view
	}
}

// A turn waits until a player has a call to make, and returns it. It returns nil once over is closed.
type turn func(p *player, over <-chan struct{}) func(context.Context) error

func (p *player) checkHealth(<-chan struct{}) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := p.health.Check(ctx, &grpc_health_v1.HealthCheckRequest{})
		return err
	}
}

// move bets the minimum, or asks for the house way, once the table waits for it.
func (p *player) move(over <-chan struct{}) func(context.Context) error {
	for !slices.Contains(p.view.GetAwaited(), p.view.GetPosition()) {
		select {
		case view := <-p.views:
			if view.GetSequence() > p.view.GetSequence() {
				p.view = view
			}
		case err := <-p.lost:
			return func(context.Context) error { return err }
		case <-over:
			return nil
		}
	}
	return func(ctx context.Context) error {
		request := api.NewAct(p.view, p.view.GetChoices()[0].GetMove())
		request.Brief = true
		response, err := p.Dealer.Act(ctx, request)
		if err == nil {
			p.view = response.GetView()
		}
		return err
	}
}
