package e2e_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func limitReached(t *testing.T, err error, words string) {
	t.Helper()
	refused(t, err, codes.ResourceExhausted, "LIMIT_REACHED", words)
}

func TestSizesAreBounded(t *testing.T) {
	t.Parallel()
	config := withTables()
	for i := range 510 {
		config.Tables = append(config.Tables, dt.Table(fmt.Sprint("t", i), "block", ""))
	}
	client, ctx := dt.Start(t, config).Client, t.Context()
	if _, err := client.Operator.InstallWay(ctx,
		&pb.InstallWayRequest{Name: "big", Source: make([]byte, 1<<20)}); status.Code(err) != codes.ResourceExhausted {
		t.Errorf("a message over 1 MiB gave %v", err)
	}
	limitReached(t, errorOf(client.Advisor.RankHand(ctx, &pb.RankHandRequest{Pieces: make([]string, 501)})), "limit of 500 values")
	limitReached(t, errorOf(client.Advisor.RankHand(ctx, &pb.RankHandRequest{Pieces: []string{strings.Repeat("x", 16<<10)}})),
		"16384 bytes")
	for name, words := range map[string]string{
		strings.Repeat("x", 501): "longer than 500", "Mei\x1b[2J": "control", "Mei\u202e": "reorder",
	} {
		refused(t, errorOf(client.Dealer.CreateGuest(ctx, &pb.CreateGuestRequest{Name: name})), codes.InvalidArgument,
			"INVALID_ARGUMENT", words)
	}
	dt.Must(t, errorOf(client.Dealer.CreateGuest(ctx, &pb.CreateGuestRequest{Name: strings.Repeat("名", 40)})))

	for size, want := range map[int32]int{0: 50, 3: 3, 1 << 30: 500} {
		if page, err := client.Dealer.ListTables(ctx, &pb.ListTablesRequest{PageSize: size}); err != nil || len(page.GetTables()) != want {
			t.Errorf("a page of %d had %d tables, %v", size, len(page.GetTables()), err)
		}
	}
	refused(t, errorOf(client.Dealer.ListTables(ctx, &pb.ListTablesRequest{PageSize: -1})), codes.InvalidArgument,
		"INVALID_ARGUMENT", "negative")
	refused(t, errorOf(client.Dealer.ListTables(ctx, &pb.ListTablesRequest{PageToken: "!"})), codes.InvalidArgument, "INVALID_ARGUMENT",
		"page token")
}

func TestEachCallerHasTheirOwnRateAndStreams(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{Limits: dealer.Limits{CallsPerSecond: 5, Streams: 2}})
	conn := plainConnection(t, house)
	plain := pb.NewDealerServiceClient(conn)
	mei, li := bearing(t.Context(), house.Guest("Mei").Token), bearing(t.Context(), house.Guest("Li").Token)

	watch := func(ctx context.Context) error {
		stream, err := plain.Watch(ctx, &pb.WatchRequest{TableId: "tiles"})
		dt.Must(t, err)
		return errorOf(stream.Recv())
	}
	dt.Must(t, watch(mei))
	dt.Must(t, watch(mei))
	limitReached(t, watch(mei), "streams")
	dt.Must(t, watch(li))

	exhaust := func(ctx context.Context) (err error) {
		for calls := 0; calls < 1000 && status.Code(err) != codes.ResourceExhausted; calls++ {
			_, err = plain.GetBalance(ctx, &pb.GetBalanceRequest{})
		}
		return err
	}
	limitReached(t, exhaust(mei), "5 a second")
	limitReached(t, exhaust(bearing(t.Context(), "wrong")), "5 a second")
	dt.Must(t, errorOf(plain.GetBalance(li, &pb.GetBalanceRequest{})))
	dt.Must(t, errorOf(grpc_health_v1.NewHealthClient(conn).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{})))
}

func TestTheClientWaitsOutTheLimitOnCallsButNotTheHourlyOne(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{Limits: dealer.Limits{CallsPerSecond: 10, GuestsPerHour: 1}})
	mei := house.Guest("Mei")
	for range 25 {
		dt.Must(t, errorOf(mei.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})))
	}

	withdrawal := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, AmountCents: 1_00}
	dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(), withdrawal)))
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	limitReached(t, errorOf(mei.Dealer.RefillGuest(ctx, &pb.RefillGuestRequest{})), "1 an hour")
	if ctx.Err() != nil {
		t.Error("the client kept trying")
	}
}

func TestGuestsAreCountedByAddressOnBothPorts(t *testing.T) {
	t.Parallel()
	from := func(address string) headers { return headers{"X-Forwarded-For": address} }
	house := dt.Start(t, dealer.Config{Limits: dealer.Limits{GuestsPerHour: 2}})
	house.Guest("Mei")
	post(t, house.URL()+"/v1/guests", "", nil).is(t, 200, "token")
	limitReached(t, errorOf(house.Client.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{})), "2 an hour")
	post(t, house.URL()+"/v1/guests", "", from("192.0.2.1")).is(t, 429, "2 an hour")

	proxied := dt.Start(t, dealer.Config{BehindProxy: true, Limits: dealer.Limits{GuestsPerHour: 1}})
	guests := proxied.URL() + "/v1/guests"
	post(t, guests, "", from("192.0.2.1")).is(t, 200, "token")
	post(t, guests, "", from("192.0.2.2")).is(t, 200, "token")
	post(t, guests, "", from("192.0.2.3, 192.0.2.1")).is(t, 429, "1 an hour")
	for first, again := range map[string]string{
		"192.0.2.4:5000": "192.0.2.4:5001", "[2001:db8::1]:5000": "2001:db8::2", "192.0.2.5": "[::ffff:192.0.2.5]",
	} {
		post(t, guests, "", from(first)).is(t, 200, "token")
		post(t, guests, "", from(again)).is(t, 429, "1 an hour")
		overGRPC := metadata.AppendToOutgoingContext(t.Context(), "x-forwarded-for", again)
		limitReached(t, errorOf(proxied.Client.Dealer.CreateGuest(overGRPC, &pb.CreateGuestRequest{})), "1 an hour")
	}
	proxied.Guest("Mei")

	_, err := dt.Start(t, dealer.Config{NoGuests: true}).Client.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{})
	refused(t, err, codes.PermissionDenied, "NOT_ALLOWED", "no guests")
}

func TestSilentAndSlowClientsAreDroppedAndQuietWatchersAreNot(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{Limits: dealer.Limits{Silence: time.Second}})
	mei := house.Guest("Mei").Sit("tiles")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, house.URL()+"/v1/tables/tiles/watch", nil)
	dt.Must(t, err)
	request.Header.Set("Authorization", "Bearer "+mei.Token)
	watch, err := direct.Do(request)
	dt.Must(t, err)
	defer func() { _ = watch.Body.Close() }()

	var stalled []net.Conn
	for _, c := range []struct{ address, sent string }{
		{house.Config.GRPC, ""},
		{house.Config.HTTP, ""},
		{house.Config.HTTP, "GET /v1/info HTTP/1.1\r\nHost: local"},
		{house.Config.HTTP, "POST /v1/guests HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 99\r\n\r\n{"},
	} {
		conn, err := net.Dial("tcp", c.address)
		dt.Must(t, err)
		dt.Must(t, errorOf(io.WriteString(conn, c.sent)))
		stalled = append(stalled, conn)
	}
	// This call's request never comes.
	call, err := plainConnection(t, house).NewStream(t.Context(), &grpc.StreamDesc{ClientStreams: true},
		pb.DealerService_GetInfo_FullMethodName)
	dt.Must(t, err)
	if err := call.RecvMsg(&pb.GetInfoResponse{}); status.Code(err) != codes.DeadlineExceeded {
		t.Errorf("a call with no request gave %v", err)
	}
	for i, conn := range stalled {
		dt.Must(t, conn.SetReadDeadline(time.Now().Add(time.Minute)))
		if _, err := io.ReadAll(conn); os.IsTimeout(err) {
			t.Errorf("stalled connection %d was kept", i)
		}
		_ = conn.Close()
	}

	mei.Do(dt.Bet(25_00))
	for lines := bufio.NewScanner(watch.Body); !strings.Contains(lines.Text(), "BANKED_PHASE_SETTING"); {
		if !lines.Scan() {
			t.Fatalf("the watch was dropped: %v", lines.Err())
		}
	}
}

func TestAFullPortStillAnswersHealthChecksAndRefusesTheRest(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{Limits: dealer.Limits{Connections: 1, Silence: time.Hour}})
	mei := house.Guest("Mei") // which takes the gRPC port's one connection
	watch, err := net.Dial("tcp", house.Config.HTTP)
	dt.Must(t, err)
	dt.Must(t, errorOf(io.WriteString(watch,
		"GET /v1/tables/tiles/watch HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "+mei.Token+"\r\n\r\n")))
	dt.Must(t, errorOf(bufio.NewReader(watch).Peek(1)))

	for range 100 { // more than there are spare connections
		get(t, house.URL()+"/healthz", nil).is(t, 200, "ok")
		get(t, house.URL()+"/v1/info", nil).is(t, 503, "limit of 1 connections")
	}
	conn := plainConnection(t, house)
	dt.Must(t, errorOf(grpc_health_v1.NewHealthClient(conn).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{})))
	refused(t, errorOf(pb.NewDealerServiceClient(conn).GetInfo(t.Context(), &pb.GetInfoRequest{})), codes.Unavailable, "UNAVAILABLE",
		"limit of 1 connections")

	dt.Must(t, watch.Close())
	crowd.Eventually(t, "the port has room", func() bool { return get(t, house.URL()+"/v1/info", nil).status == 200 })
}

func TestAQuietStreamEndsWhenItsTokenIsRevokedOrExpires(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	plain, mei := pb.NewDealerServiceClient(plainConnection(t, house)), house.Guest("Mei")
	watch := func(token string) func() error {
		stream, err := plain.Watch(bearing(t.Context(), token), &pb.WatchRequest{TableId: "tiles"})
		dt.Must(t, err)
		return func() error { return errorOf(stream.Recv()) }
	}
	brief, err := house.Operator.CreateToken(t.Context(),
		&pb.CreateTokenRequest{Role: pb.Role_ROLE_AUDITOR, ExpireTime: timestamppb.New(time.Now().Add(3 * time.Second))})
	dt.Must(t, err)
	expiring, revoked := watch(brief.GetSecret()), watch(mei.Token)
	dt.Must(t, errors.Join(expiring(), revoked()))

	revokeTokens(t, house, mei)
	refused(t, revoked(), codes.Unauthenticated, "TOKEN_INVALID", "revoked")
	refused(t, expiring(), codes.Unauthenticated, "TOKEN_INVALID", "expired")
}

func TestBytesThatAreNotTextAreRefused(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	for _, path := range []string{"/v1/tables/%ff", "/v1/tables/%c3%28/view", "/v1/tables?pageToken=%ff", "/v1/chart?game=%zz"} {
		get(t, house.URL()+path, nil).is(t, 400, "UTF-8")
	}
	for _, name := range []string{"Authorization", "X-Forwarded-For", "X-Forwarded-Host"} {
		get(t, house.URL()+"/v1/balance", headers{name: "Bearer \xff"}).is(t, 400, name)
	}
	post(t, house.URL()+"/v1/guests", "{\"name\": \"\xff\"}", headers{"Content-Type": "application/json"}).is(t, 400, "UTF-8")
}

func TestAWatcherThatNeverReadsHoldsUpNobodyAndSkipsAhead(t *testing.T) {
	t.Parallel()
	const rounds = 200
	house := dt.Start(t, dealer.Config{})
	mei := house.Guest("Mei").Sit("poker")
	conn := plainConnection(t, house, grpc.WithStaticStreamWindowSize(1<<16))
	stream, err := pb.NewDealerServiceClient(conn).Watch(bearing(t.Context(), mei.Token), &pb.WatchRequest{TableId: "poker"})
	dt.Must(t, err)
	dt.Must(t, errorOf(stream.Recv()))
	for range rounds {
		mei.Do(dt.Bet(5_00))
		mei.Do(dt.HouseWay)
	}

	received := 0
	for round := int64(0); round <= rounds; received++ {
		response, err := stream.Recv()
		dt.Must(t, err)
		round = response.GetView().GetRound()
	}
	if received >= rounds {
		t.Errorf("%d views were kept for a watcher who was not reading", received)
	}
}

func TestTLSOnBothPorts(t *testing.T) {
	t.Parallel()
	certificate, key, trusted := dt.Certificate(t)
	house := dt.Start(t, dealer.Config{TLSCert: certificate, TLSKey: key})

	browser := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	fetch(t, browser, http.MethodGet, house.URL()+"/v1/info", "", nil).is(t, 200, "publicKey")
	get(t, strings.Replace(house.URL(), "https", "http", 1)+"/v1/info", nil).is(t, 400, "HTTPS")
	for secure, want := range map[*tls.Config]codes.Code{{RootCAs: trusted}: codes.OK, {}: codes.Unavailable, nil: codes.Unavailable} {
		client, err := api.Dial(house.GRPCAddress(), api.Options{TLS: secure, Patience: -1})
		dt.Must(t, err)
		if _, err := client.Dealer.GetInfo(t.Context(), &pb.GetInfoRequest{}); status.Code(err) != want {
			t.Errorf("got %v; want %s", err, want)
		}
		_ = client.Close()
	}
}
