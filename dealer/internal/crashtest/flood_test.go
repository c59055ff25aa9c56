//go:build linux && long

package crashtest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

const (
	callerCount = 50
	// largestMessage is all that gRPC takes, whatever the call.
	largestMessage = 1 << 20
)

// rolesByRank start with no token.
var rolesByRank = []pb.Role{
	pb.Role_ROLE_UNSPECIFIED, pb.Role_ROLE_PLAYER, pb.Role_ROLE_SITE, pb.Role_ROLE_CASHIER, pb.Role_ROLE_AUDITOR, pb.Role_ROLE_OPERATOR,
}

// A siege is a dealer with the default configuration, fifty callers who have played there, and one other player.
type siege struct {
	*server
	callers   []*caller
	accounts  []string
	bystander *dt.Player
	routes    map[string]route
	costliest map[string][]string
}

// besiege first has each caller play rounds at a table of their own, with no limits.
func besiege(t testing.TB, history func(caller int) (game string, rounds int)) *siege {
	data := t.TempDir()
	s := &siege{server: serve(t, dealer.Config{Data: data}), costliest: costliest(t)}
	var playing errgroup.Group
	for n := range callerCount {
		game, rounds := history(n)
		s.openTable(t, dt.Table(tableID(n), game, "idle-timeout=1h"))
		player := s.guest(t, tableID(n))
		s.accounts = append(s.accounts, player.Account)
		_, err := s.Operator.CreateTransfer(t.Context(), &pb.CreateTransferRequest{
			AccountId: player.Account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 100_000_00,
		})
		dt.Must(t, err)
		playing.Go(func() error {
			for range rounds {
				dt.Play(player)
			}
			return nil
		})
	}
	dt.Must(t, errors.Join(playing.Wait(), s.Close()))
	s.End(syscall.SIGTERM)

	s.server = launchWith(t, "--data", data, "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0").await(t, data)
	s.routes = s.server.routes(t)
	for n := range callerCount {
		s.callers = append(s.callers, s.caller(t, n))
	}
	s.openTable(t, dt.Table("quiet", "tiles", "idle-timeout=1h"))
	s.bystander = s.guest(t, "quiet")
	return s
}

// token is a new one, since some calls end the one that they are made with.
func (s *siege) token(t testing.TB, role pb.Role, caller int) string {
	if role == pb.Role_ROLE_UNSPECIFIED {
		return ""
	}
	request := &pb.CreateTokenRequest{Role: role}
	if role == pb.Role_ROLE_PLAYER {
		request.AccountId = s.accounts[caller]
	}
	var token *pb.CreateTokenResponse
	crowd.Eventually(t, "a token is made", func() bool {
		token, _ = s.Operator.CreateToken(t.Context(), request)
		return token != nil
	})
	return token.GetSecret()
}

var (
	sizeLimit   = regexp.MustCompile(`larger than (\d+) bytes`)
	soonPasses  = regexp.MustCompile(`busy|too many`)
	namesALimit = regexp.MustCompile(`limit|larger than|busy|too many`)
)

// probe asks the dealer for the least role that may make a call, and the largest request that the call takes.
func (s *siege) probe(t testing.TB, method protoreflect.MethodDescriptor, caller int) (role pb.Role, largest int) {
	for _, role := range rolesByRank {
		call := s.callers[caller].overGRPC(method, s.token(t, role, caller), filledProto(method, largestMessage))
		var err error
		crowd.Eventually(t, "the caller may call again", func() bool {
			err = call(t.Context())
			return !soonPasses.MatchString(status.Convert(err).Message())
		})
		if code := status.Code(err); code == codes.Unauthenticated || code == codes.PermissionDenied {
			continue
		}
		if limit := sizeLimit.FindStringSubmatch(status.Convert(err).Message()); limit != nil {
			largest, _ = strconv.Atoi(limit[1])
			return role, largest
		}
		return role, largestMessage
	}
	t.Fatalf("nobody may call %s", method.Name())
	return 0, 0
}

// A wave is some floods of one call.
type wave struct {
	method protoreflect.MethodDescriptor
	role   pb.Role
	floods []flood
}

// waves keeps the large requests apart, since they leave a caller in debt, and the costly ones would then only be refused.
func (s *siege) waves(t testing.TB, methods []protoreflect.MethodDescriptor) (costly, large []wave) {
	// Play comes first, while every caller is seated and no bots slow their tables.
	play := flood{name: "Act/grpc/play", request: func(n int, token string) send { return s.callers[n].playing(tableID(n), token) }}
	act := methods[slices.IndexFunc(methods, func(method protoreflect.MethodDescriptor) bool { return method.Name() == "Act" })]
	costly = []wave{{act, pb.Role_ROLE_PLAYER, []flood{play}}}
	for i, method := range methods {
		role, largest := s.probe(t, method, i%callerCount)
		costlyFloods, largeFloods := s.floods(t, method, largest)
		costly, large = append(costly, wave{method, role, costlyFloods}), append(large, wave{method, role, largeFloods})
	}
	return costly, large
}

// A flood is every caller sending one kind of request.
type flood struct {
	name string
	// request makes a caller's.
	request  func(caller int, token string) send
	tooLarge bool
}

// floods are a call's costliest requests, its largest and one past that, over gRPC and as JSON.
func (s *siege) floods(t testing.TB, method protoreflect.MethodDescriptor, largest int) (costly, large []flood) {
	name := string(method.Name())
	texts := s.costliest[name]
	if len(texts) == 0 {
		t.Fatalf("%s has no costliest request", name)
	}
	parse := func(text string, n int) proto.Message {
		own := strings.NewReplacer("OWN", tableID(n), "ACCOUNT", s.accounts[n], "CALLER", fmt.Sprint(n))
		return parseRequest(t, method, own.Replace(text))
	}
	route, hasRoute := s.routes[name]
	for i, text := range texts {
		costly = append(costly, flood{name: fmt.Sprint(name, "/grpc/", i), request: func(n int, token string) send {
			request, err := proto.Marshal(parse(text, n))
			dt.Must(t, err)
			return s.callers[n].overGRPC(method, token, request)
		}})
		if hasRoute {
			costly = append(costly, flood{name: fmt.Sprint(name, "/json/", i), request: func(n int, token string) send {
				target, body := route.place(t, parse(text, n))
				return s.callers[n].overJSON(route.verb, target, token, body)
			}})
		}
	}
	for _, size := range slices.Compact([]int{largest, largestMessage}) {
		request, body := filledProto(method, size), filledJSON(method, size)
		large = append(large, flood{fmt.Sprint(name, "/grpc/", size>>10, "KiB"), func(n int, token string) send {
			return s.callers[n].overGRPC(method, token, request)
		}, size > largest})
		if hasRoute && route.verb != http.MethodGet {
			large = append(large, flood{fmt.Sprint(name, "/json/", size>>10, "KiB"), func(n int, token string) send {
				target, _ := route.place(t, parse(texts[0], n))
				return s.callers[n].overJSON(route.verb, target, token, body)
			}, size > largest})
		}
	}
	return costly, large
}

func (s *siege) tokens(t testing.TB, role pb.Role) (tokens []string) {
	for n := range callerCount {
		tokens = append(tokens, s.token(t, role, n))
	}
	return tokens
}

// during has every caller send each flood without pause, for as long as a function takes. It fails the test at a wrong answer.
func during(t testing.TB, floods []flood, tokens []string, meanwhile func(served *atomic.Int64)) {
	ctx, stop := context.WithCancel(t.Context())
	var calling sync.WaitGroup
	defer calling.Wait()
	defer stop()
	start := make(chan struct{})
	var served atomic.Int64
	for _, f := range floods {
		for n, token := range tokens {
			send := f.request(n, token)
			calling.Go(func() {
				<-start
				for err := send(ctx); ctx.Err() == nil; err = send(ctx) {
					if status.Code(err) != codes.ResourceExhausted {
						served.Add(1)
					}
					if !f.accepts(err) {
						t.Errorf("%s: got %v", f.name, err)
						stop()
					}
				}
			})
		}
	}
	close(start)
	meanwhile(&served)
}

func (f flood) accepts(err error) bool {
	switch status.Code(err) {
	case codes.ResourceExhausted:
		return namesALimit.MatchString(err.Error())
	case codes.Unauthenticated:
		call, _, _ := strings.Cut(f.name, "/")
		return slices.Contains([]string{"Exit", "RedeemLaunch", "OpenRoundLink"}, call)
	case codes.OK, codes.InvalidArgument, codes.NotFound, codes.AlreadyExists,
		codes.FailedPrecondition, codes.Aborted, codes.PermissionDenied:
		return !f.tooLarge
	}
	return errors.Is(err, errHungUp)
}

// playRound bets and sets a hand, and gives the time that it took. Neither call may be refused.
func playRound(t testing.TB, player *dt.Player) time.Duration {
	view, began := player.View(), time.Now()
	for _, move := range []*pb.Move{dt.Bet(5_00), dt.HouseWay} {
		reply, err := player.Dealer.Act(t.Context(), api.NewAct(view, move))
		dt.Must(t, err)
		view = reply.GetView()
	}
	return time.Since(began)
}

func TestLongEveryCallFromFiftyCallersAtOnce(t *testing.T) {
	t.Parallel()
	s := besiege(t, func(int) (string, int) { return "tiles", 10 })
	staysWell := func(w wave) {
		<-time.After(350 * time.Millisecond)
		playRound(t, s.bystander)
		if health, err := s.Health.Check(t.Context(), &grpc_health_v1.HealthCheckRequest{}); health.GetStatus() != serving {
			t.Fatalf("%s: the health check gave %v, %v", w.method.Name(), health, err)
		}
	}
	costly, large := s.waves(t, allMethods())
	for _, w := range costly {
		during(t, w.floods, s.tokens(t, w.role), func(served *atomic.Int64) {
			// A stream may never end.
			crowd.Eventually(t, string(w.method.Name())+" is served", func() bool {
				return w.method.IsStreamingServer() || served.Load() > 0
			})
			staysWell(w)
		})
	}
	for _, w := range large {
		during(t, w.floods, s.tokens(t, w.role), func(*atomic.Int64) { staysWell(w) })
	}
	if s.kill(t); strings.Contains(s.Log(), "ERROR") {
		t.Errorf("the dealer logged:\n%s", s.Log())
	}
}
