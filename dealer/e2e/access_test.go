package e2e_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// whoMay is written apart from the dealer's own list, so that opening a call takes two deliberate edits.
var whoMay = map[string]string{
	"nobody player cashier auditor operator site": "GetInfo CreateGuest RedeemLaunch ListGames ListTables GetTable GetCheckpoint " +
		"GetHouseCheckpoint OpenRoundLink",
	"player": "GetBalance GetSession RefillGuest Exit Join Sit SeatBots Leave Bet Act GetHint ListRounds GetRound GetStatement",
	"player cashier auditor operator": "GetView Watch ListWays GetChart RankHand CompareHands DealHolding SetHolding ValueSettings " +
		"DrawDrill GetOdds DiffWays",
	"player auditor operator":       "GetReceipt",
	"operator":                      "CreateTable UpdateTable PreviewTable Unseat InstallWay SettleOwed Reconcile EraseAccount",
	"cashier operator":              "CreateAccount UpdateAccount CreateToken ListTokens RevokeToken CreateTransfer RetryOwed",
	"cashier operator site":         "CreateLaunch EndSession",
	"auditor operator site":         "CreateRoundLink",
	"cashier auditor operator site": "ListEvents",
	"cashier auditor operator":      "GetAccount ListAccounts ListTransfers GetTill ListPostings ListOwed GetCaller ListSeating",
	"auditor operator": "Export ReadDebits ReadRecords Audit GetReturns GetReport ReadReport TellRound ShowWay ReviewWay " +
		"ImproveWay PricePayTable PricePlayer SimulateHouse ListChanges",
}

func allMethods() (methods []protoreflect.MethodDescriptor) {
	protoregistry.GlobalFiles.RangeFilesByPackage("paigow.v1", func(file protoreflect.FileDescriptor) bool {
		for s := range file.Services().Len() {
			for m := range file.Services().Get(s).Methods().Len() {
				methods = append(methods, file.Services().Get(s).Methods().Get(m))
			}
		}
		return true
	})
	return methods
}

func staffToken(t *testing.T, house *dt.House, role pb.Role) string {
	token, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: role})
	dt.Must(t, err)
	return token.GetSecret()
}

// plainConnection has none of the client's retries.
func plainConnection(t *testing.T, house *dt.House, options ...grpc.DialOption) *grpc.ClientConn {
	conn, err := grpc.NewClient(house.GRPCAddress(), append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))...)
	dt.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func bearing(ctx context.Context, token string) context.Context {
	if token == "" {
		return ctx
	}
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
}

func TestEveryCallWithNoTokenAndWithEachRole(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	conn := plainConnection(t, house)
	tokens := map[string]string{
		"nobody": "", "site": staffToken(t, house, pb.Role_ROLE_SITE), "cashier": staffToken(t, house, pb.Role_ROLE_CASHIER),
		"auditor": staffToken(t, house, pb.Role_ROLE_AUDITOR), "operator": staffToken(t, house, pb.Role_ROLE_OPERATOR),
	}
	allowed := map[string][]string{}
	for roles, names := range whoMay {
		for _, name := range strings.Fields(names) {
			allowed[name] = strings.Fields(roles)
		}
	}
	if len(allMethods()) != len(allowed) {
		t.Errorf("the descriptors have %d calls, and this test lists %d", len(allMethods()), len(allowed))
	}

	for _, method := range allMethods() {
		tokens["player"] = house.Guest("Mei").Token // Exit ends the last one
		for role, token := range tokens {
			path := fmt.Sprintf("/%s/%s", method.Parent().FullName(), method.Name())
			var got codes.Code
			// On a slow machine, the advice of the last call may have spent the dealer's budget for a moment.
			crowd.Eventually(t, "the dealer is not busy", func() bool {
				ctx, hangUp := context.WithCancel(t.Context())
				defer hangUp() // or a study would run on after its first message
				stream, err := conn.NewStream(bearing(ctx, token), &grpc.StreamDesc{ServerStreams: true}, path)
				dt.Must(t, err)
				_ = stream.SendMsg(dynamicpb.NewMessage(method.Input())) // a refusal shows in RecvMsg
				_ = stream.CloseSend()
				err = stream.RecvMsg(dynamicpb.NewMessage(method.Output()))
				if errors.Is(err, io.EOF) {
					err = nil
				}
				got = status.Code(err)
				return got != codes.ResourceExhausted
			})

			want := []codes.Code{codes.PermissionDenied}
			if slices.Contains(allowed[string(method.Name())], role) {
				want = []codes.Code{codes.OK, codes.InvalidArgument, codes.NotFound}
			} else if token == "" {
				want = []codes.Code{codes.Unauthenticated}
			}
			if !slices.Contains(want, got) {
				t.Errorf("%s as %s: %s; want %v", method.Name(), role, got, want)
			}
		}
	}
}

func TestACashierHandlesPlayersOnly(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	ctx, mei := t.Context(), house.Guest("Mei")
	cashier := house.As(staffToken(t, house, pb.Role_ROLE_CASHIER)).Operator
	denied := func(err error) {
		t.Helper()
		refused(t, err, codes.PermissionDenied, "NOT_ALLOWED", "only")
	}

	denied(errorOf(cashier.CreateToken(ctx, &pb.CreateTokenRequest{Role: pb.Role_ROLE_OPERATOR})))
	denied(errorOf(cashier.CreateTransfer(ctx,
		&pb.CreateTransferRequest{AccountId: mei.Account, Kind: adjustment, AmountCents: 1, Reason: "x"})))
	all, err := house.Operator.ListTokens(ctx, &pb.ListTokensRequest{})
	dt.Must(t, err)
	for _, token := range all.GetTokens() {
		if token.GetRole() != pb.Role_ROLE_PLAYER {
			denied(errorOf(cashier.RevokeToken(ctx, &pb.RevokeTokenRequest{TokenId: token.GetId()})))
		}
	}
	seen, err := cashier.ListTokens(ctx, &pb.ListTokensRequest{})
	if err != nil || len(all.GetTokens()) != 3 || len(seen.GetTokens()) != 1 || seen.GetTokens()[0].GetAccountId() != mei.Account {
		t.Errorf("of %v a cashier sees %v, %v", all, seen, err)
	}
}

func TestAPlayerCanNeitherReadNorMoveAnothersHandOrMoney(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	ctx := t.Context()
	mei := house.Guest("Mei").Sit("poker")
	li := house.Guest("Li").Sit("poker")
	outsider := house.Guest("Jo")
	mei.Do(dt.Bet(25_00))
	li.Do(dt.Bet(25_00))
	before, balance := mei.View(), house.Balance(mei.Account)

	// No request to the Dealer service can name an account, and only Sit a position.
	for _, method := range allMethods() {
		fields := method.Input().Fields()
		if method.Parent().Name() == "DealerService" &&
			(fields.ByName("account_id") != nil || fields.ByName("position") != nil && method.Name() != "Sit") {
			t.Errorf("%s can name somebody else", method.Name())
		}
	}
	outsider.Table = "poker"
	for _, other := range []*dt.Player{li, outsider} {
		seen := other.View().String() + other.Await(func(*pb.View) bool { return true }).String()
		for _, card := range before.GetBanked().GetHolding() {
			if strings.Contains(seen, `"`+card+`"`) || strings.Contains(seen, mei.Account) {
				t.Errorf("another player sees %s or the account in %s", card, seen)
			}
		}
		if _, err := other.Dealer.Act(ctx, api.NewAct(before, before.GetChoices()[1].GetMove())); err == nil {
			t.Error("another player set the hand")
		}
		if _, err := other.Dealer.Sit(ctx, &pb.SitRequest{TableId: "poker", Position: before.GetPosition()}); err == nil {
			t.Error("another player took the seat")
		}
		for _, err := range []error{
			errorOf(other.Operator.GetAccount(ctx, &pb.GetAccountRequest{AccountId: mei.Account})),
			errorOf(other.Operator.CreateToken(ctx, &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: mei.Account})),
			errorOf(other.Operator.CreateTransfer(ctx,
				&pb.CreateTransferRequest{AccountId: mei.Account, Kind: withdrawal, AmountCents: 1})),
		} {
			refused(t, err, codes.PermissionDenied, "NOT_ALLOWED", "player")
		}
	}
	if !proto.Equal(before, mei.View()) || house.Balance(mei.Account) != balance {
		t.Error("the hand or the balance changed")
	}
}

func TestRevokingTheLastOperatorsTokenSaysHowToGetBackIn(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, withTables())
	first, err := house.Operator.GetCaller(ctx, &pb.GetCallerRequest{})
	dt.Must(t, err)
	second := labelledToken(t, house, pb.Role_ROLE_OPERATOR, "pit")
	for i, id := range []string{first.GetToken().GetId(), second.GetToken().GetId()} {
		revoked, err := house.As(second.GetSecret()).Operator.RevokeToken(ctx, &pb.RevokeTokenRequest{TokenId: id})
		dt.Must(t, err)
		if len(revoked.GetWarnings()) != i {
			t.Errorf("revoking token %d of 2 gives %v", i+1, revoked)
		}
	}
	refused(t, errorOf(house.Operator.GetCaller(ctx, &pb.GetCallerRequest{})), codes.Unauthenticated, "TOKEN_INVALID",
		"delete operator.token")

	house.Stop()
	dt.Must(t, os.Remove(filepath.Join(house.Data(), "operator.token")))
	logHas(t, dt.Start(t, house.Config), &pb.ListChangesRequest{Action: "token.issue"},
		"token.issue by dealer", "token.issue by operator.token", "token.issue by dealer")
}
