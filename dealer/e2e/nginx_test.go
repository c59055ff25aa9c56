package e2e_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/child"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/store"
)

// startNginx runs nginx with some servers, and waits until it answers at an address.
func startNginx(t *testing.T, servers, address string) {
	program, folder := dt.NeedProgram(t, "nginx"), t.TempDir()
	var paths string
	for _, use := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		paths += use + "_temp_path " + use + ";\n"
	}
	// Timeouts shorter than the test's silences show that the heartbeat keeps a stream open.
	settings := "daemon off; master_process off; pid pid; events {}\n" +
		"http { access_log off; proxy_read_timeout 3s; grpc_read_timeout 3s;\n" + paths + servers + "}"
	dt.Must(t, os.WriteFile(filepath.Join(folder, "nginx.conf"), []byte(settings), 0o600))
	nginx := child.Start(t, exec.Command(program, "-p", folder, "-e", "stderr", "-c", "nginx.conf"), syscall.SIGKILL)
	crowd.Eventually(t, "nginx answers", func() bool {
		select {
		case <-nginx.Ended():
			t.Fatalf("nginx did not start: %s", nginx.Log())
		default:
		}
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

// followsOverHTTP watches a table that is quiet for longer than the proxy would wait, and then sees a bet.
func followsOverHTTP(t *testing.T, client *http.Client, url string, mei *dt.Player) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url+"/v1/tables/tiles/watch", nil)
	dt.Must(t, err)
	request.Header.Set("Authorization", "Bearer "+mei.Token)
	watch, err := client.Do(request)
	dt.Must(t, err)
	defer func() { _ = watch.Body.Close() }()
	lines := bufio.NewScanner(watch.Body)
	for views := 0; !strings.Contains(lines.Text(), "BANKED_PHASE_SETTING"); views++ {
		if !lines.Scan() || !strings.Contains(lines.Text(), `"commitment"`) {
			t.Fatalf("after %d views the watch gave %q, %v", views, lines.Text(), lines.Err())
		}
		if views == 4 {
			mei.Do(dt.Bet(25_00))
		}
	}
}

func TestAWatchWorksBehindAPlainProxyPass(t *testing.T) {
	t.Parallel()
	house, front := dt.Start(t, dealer.Config{Limits: dealer.Limits{Silence: time.Second}}), dt.FreeAddress(t)
	startNginx(t, fmt.Sprintf("server { listen %s; location / { proxy_pass %s; } }", front, house.URL()), front)
	followsOverHTTP(t, direct, "http://"+front, house.Guest("Mei").Sit("tiles"))
}

func TestTheManualsNginxServesBothPortsThroughRestarts(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{BehindProxy: true, Limits: dealer.Limits{Silence: time.Second}})
	certificate, key, trusted := dt.Certificate(t)
	// The relay drops its connections with no goodbye, as a dealer that is killed does.
	relay, cut := relayTo(t, house.Config.GRPC)
	site, grpcPort := dt.FreeAddress(t), dt.FreeAddress(t)
	startNginx(t, strings.NewReplacer(
		"listen 443", "listen "+site, "listen 50443", "listen "+grpcPort, dealer.DefaultHTTP, house.Config.HTTP, dealer.DefaultGRPC, relay,
		"/etc/ssl/casino.pem", certificate, "/etc/ssl/casino.key", key,
	).Replace(codeUnder(t, "operator/network.md", "nginx")), grpcPort)

	client, err := api.Dial(grpcPort, api.Options{TLS: &tls.Config{RootCAs: trusted}})
	dt.Must(t, err)
	defer func() { _ = client.Close() }()
	mei := house.Guest("Mei").Via(client).Sit("tiles")
	browser := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true}}
	fetch(t, browser, http.MethodPost, "https://"+site+"/v1/guests", "", headers{"Origin": "https://" + site}).is(t, 200, "token")
	fetch(t, browser, http.MethodGet, "https://"+site+"/metrics", "", nil).is(t, 401, "token")

	// The heartbeats of these seconds are not passed on.
	steps := []func(){func() { followsOverHTTP(t, browser, "https://"+site, mei) }, cut, house.Restart, func() { mei.Do(dt.HouseWay) }}
	view := mei.Await(func(view *pb.View) bool {
		if len(steps) == 0 {
			return view.GetRound() == 2
		}
		if len(steps) == 3 && !view.GetDealt() {
			t.Errorf("a view came twice before any break: %v", view)
		}
		steps[0]()
		steps = steps[1:]
		return false
	})
	if len(view.GetLastResult().GetBanked().GetBets()) != 1 {
		t.Errorf("the watch ended at %v", view)
	}
}

// slowReads makes reads take longer than nginx would wait by itself.
type slowReads struct {
	store.Backend
	slow *atomic.Bool
}

func (b slowReads) AwaitDurable(ctx context.Context) error {
	if b.slow.Load() {
		time.Sleep(3500 * time.Millisecond)
	}
	return b.Backend.AwaitDurable(ctx)
}

func TestTheManualsNginxWaitsForASlowReport(t *testing.T) {
	t.Parallel()
	var slow atomic.Bool
	house := dt.Start(t, dt.WithBackend(withTables(), func(b store.Backend) store.Backend { return slowReads{b, &slow} }))
	certificate, key, trusted := dt.Certificate(t)
	site, grpcPort := dt.FreeAddress(t), dt.FreeAddress(t)
	startNginx(t, strings.NewReplacer(
		"listen 443", "listen "+site, "listen 50443", "listen "+
			grpcPort, dealer.DefaultHTTP, house.Config.HTTP, dealer.DefaultGRPC, house.Config.GRPC,
		"/etc/ssl/casino.pem", certificate, "/etc/ssl/casino.key", key,
	).Replace(codeUnder(t, "operator/network.md", "nginx")), grpcPort)
	token := staffToken(t, house, pb.Role_ROLE_AUDITOR)
	client, err := api.Dial(grpcPort, api.Options{TLS: &tls.Config{RootCAs: trusted}, Token: token, Patience: -1})
	dt.Must(t, err)
	defer func() { _ = client.Close() }()

	slow.Store(true)
	time.AfterFunc(time.Second, func() { slow.Store(false) })
	overGRPC := make(chan error, 1)
	go func() { overGRPC <- errorOf(client.Operator.GetReport(t.Context(), &pb.GetReportRequest{})) }()
	browser := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	fetch(t, browser, http.MethodGet, "https://"+site+"/v1/report", "", headers{"Authorization": "Bearer " + token}).is(t, 200, "total")
	dt.Must(t, <-overGRPC)
}

func relayTo(t *testing.T, address string) (relay string, cut func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	dt.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	var open sync.Map
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			open.Store(near, nil)
			go func() {
				defer func() { _ = near.Close() }()
				if far, err := net.Dial("tcp", address); err == nil {
					go func() {
						_, _ = io.Copy(far, near)
						_ = far.Close()
					}()
					_, _ = io.Copy(near, far)
				}
			}()
		}
	}()
	return listener.Addr().String(), func() {
		for conn := range open.Range {
			_ = conn.(net.Conn).Close()
		}
	}
}
