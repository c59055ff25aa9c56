package e2e_test

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/fair"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// A script makes every kind of write, one at a time, and always ends with the same store.
type script struct {
	t *testing.T
	*api.Client
	// step is the seed of any round that opens, however often it is drawn.
	step atomic.Int32
}

// runScript returns what the store holds at the end, and how many writes that took.
func runScript(t *testing.T, db string, plan func(int) mishap) (string, int) {
	s, faults := &script{t: t}, &saboteur{plan: plan}
	config := dt.WithSeeds(dt.WithBackend(dealer.Config{
		Data: t.TempDir(), DB: db, GRPC: "127.0.0.1:0", HTTP: "off", Grace: 1, Tables: []dealer.TableConfig{},
		Log: slog.New(slog.DiscardHandler),
	}, faults.wrap),

		func() fair.Seed { return fair.Seed{byte(s.step.Load())} })

	started, err := dealer.Start(t.Context(), config)
	// Each start gets further than the last.
	for tries := 0; err != nil && strings.Contains(err.Error(), errInjected.Error()) && tries < 8; tries++ {
		started, err = dealer.Start(t.Context(), config)
	}
	dt.Must(t, err)
	defer func() { dt.Must(t, started.Close()) }()
	token, err := dealer.OperatorToken(config.Data)
	dt.Must(t, err)
	s.Client, err = api.Dial(started.GRPCAddress(), api.Options{Token: token})
	dt.Must(t, err)
	defer func() { dt.Must(t, s.Close()) }()

	s.play()
	if rounds := dt.CheckBooks(t, config); rounds != 4 {
		t.Errorf("the script played %d rounds", rounds)
	}
	faults.follow(nil)
	return contents(t, config), faults.writes
}

func (s *script) play() {
	t, ctx := s.t, s.t.Context()
	dt.Must(t, errorOf(s.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "ours", Source: []byte(fixtureWay)})))
	s.open(dt.Table("tiles", "tiles",
		"way=ours banking=full-cover side-bets=pair-fortunes-a offer-timeout=1h bet-timeout=1h set-timeout=1h"))
	s.open(dt.Table("block", "block", "deals=1 stake=10"))
	mei, li := s.account("Mei").Sit("tiles"), s.account("Li").Sit("tiles")

	s.do(mei, dt.Bet(25_00, &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 1_00}), dt.Withdraw, dt.Bet(30_00))
	s.do(li, dt.Bet(10_00, &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 2_00}), dt.HouseWay)
	s.do(mei, dt.HouseWay, dt.TakeBank(100_00))
	s.do(li, dt.Bet(20_00), dt.HouseWay)
	dt.Must(t, errorOf(s.Operator.UpdateTable(ctx, &pb.UpdateTableRequest{
		TableId: "tiles", Options: map[string]string{"set-timeout": "1ms", "alone-timeout": "1ms", "banking": "house"},
	})))
	s.do(mei, dt.HouseWay)
	li.Leave()
	s.do(mei, dt.Bet(5_00))
	mei.Await(pastRound(3))

	li.Sit("block").SeatBots()
	for {
		view := li.Await(func(view *pb.View) bool {
			return view.GetRound() > 1 || dt.Awaited(view) && len(view.GetAwaited()) == 1
		})
		if view.GetRound() > 1 {
			break
		}
		s.do(li, view.GetChoices()[0].GetMove())
	}
	s.transfer(mei.Account, pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, 100_00)
	dt.Must(t, errorOf(s.Operator.UpdateAccount(ctx, &pb.UpdateAccountRequest{AccountId: li.Account, Suspended: new(true)})))
	tokens, err := s.Operator.ListTokens(ctx, &pb.ListTokensRequest{AccountId: mei.Account})
	dt.Must(t, err)
	for _, token := range tokens.GetTokens() {
		dt.Must(t, errorOf(s.Operator.RevokeToken(ctx, &pb.RevokeTokenRequest{TokenId: token.GetId()})))
	}
	refused(t, errorOf(mei.Dealer.GetBalance(ctx, &pb.GetBalanceRequest{})), codes.Unauthenticated, "TOKEN_INVALID", "revoked")
}

// create sends a call that the client does not repeat, until what it makes is there.
func (s *script) create(call func() error) {
	s.t.Helper()
	s.step.Add(1)
	err := call()
	for status.Code(err) == codes.Unavailable {
		if err = call(); status.Code(err) == codes.AlreadyExists {
			return
		}
	}
	dt.Must(s.t, err)
}

func (s *script) open(table dealer.TableConfig) {
	s.create(func() error {
		return errorOf(s.Operator.CreateTable(s.t.Context(),
			&pb.CreateTableRequest{TableId: table.ID, Game: table.Game, Options: table.Options}))
	})
}

func (s *script) account(name string) *dt.Player {
	ctx := s.t.Context()
	s.create(func() error {
		return errorOf(s.Operator.CreateAccount(ctx, &pb.CreateAccountRequest{Name: name, ExternalId: name}))
	})
	found, err := s.Operator.ListAccounts(ctx, &pb.ListAccountsRequest{ExternalId: name})
	dt.Must(s.t, err)
	id, token := found.GetAccounts()[0].GetId(), &pb.CreateTokenResponse{}
	s.create(func() (err error) {
		token, err = s.Operator.CreateToken(ctx, &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: id})
		return err
	})
	s.transfer(id, pb.TransferKind_TRANSFER_KIND_DEPOSIT, 500_00)
	return dt.Join(s.t, s.Client, token.GetSecret(), "")
}

func (s *script) transfer(account string, kind pb.TransferKind, cents int64) {
	dt.Must(s.t,
		errorOf(s.Operator.CreateTransfer(s.t.Context(), &pb.CreateTransferRequest{AccountId: account, Kind: kind, AmountCents: cents})))
}

func (s *script) do(player *dt.Player, moves ...*pb.Move) {
	s.t.Helper()
	for _, move := range moves {
		s.step.Add(1)
		request := api.NewAct(player.View(), move)
		request.ClientSeed = ""
		dt.Must(s.t, errorOf(player.Dealer.Act(s.t.Context(), request)))
	}
}

// contents describes a store, but for its times and its random ids.
func contents(t *testing.T, config dealer.Config) string {
	records, err := dealer.OpenRecords(t.Context(), config)
	dt.Must(t, err)
	defer func() { dt.Must(t, records.Close()) }()
	var lines, accounts []string
	for record, err := range records.All(t.Context()) {
		dt.Must(t, err)
		if stored, entry := record.GetEntry(), (&pb.Entry{}); stored != nil {
			dt.Must(t, proto.Unmarshal(stored.GetEntry(), entry))
			lines = append(lines, fmt.Sprintf("%d %T %v %v %v",
				stored.GetSequence(), entry.GetEvent(), entry.GetPlayed(), entry.GetMovements(), entry.GetResult()))
		} else if transfer := record.GetTransfer().GetTransfer(); transfer != nil {
			lines = append(lines, fmt.Sprint(transfer.GetKind(), transfer.GetAmountCents()))
		} else if account := record.GetAccount(); account != nil {
			accounts = append(accounts,
				fmt.Sprintln(account.GetKind(), account.GetName(), account.GetBalanceCents(), account.GetSuspended()))
		}
	}
	slices.Sort(accounts)
	return strings.Join(append(lines, accounts...), "\n")
}

func scriptEndsAs(t *testing.T, wanted, db string, plan func(int) mishap) {
	got, _ := runScript(t, db, plan)
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Errorf("the faults changed the outcome:\n%s", diff)
	}
}

func TestAScriptEndsTheSameWhenEveryThirdWriteFails(t *testing.T) {
	t.Parallel()
	wanted, _ := runScript(t, "", nil)
	for name, way := range bothWays {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scriptEndsAs(t, wanted, "", func(write int) mishap { return []mishap{way, nil, nil}[write%3] })
		})
	}
}
