package wallet

import (
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
)

func clientOf(t *testing.T, server *httptest.Server, timeout time.Duration) *Client {
	t.Cleanup(server.Close)
	address, err := url.Parse(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	client := NewClient(address, Secret{[]byte("key")}, timeout)
	client.http.Transport.(*http.Transport).TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
	return client
}

func TestACallOnAConnectionThatTheWalletClosesIsSentOnceMore(t *testing.T) {
	t.Parallel()
	for _, http2 := range []bool{false, true} {
		var toClose atomic.Int32
		server := httptest.NewUnstartedServer(nil)
		server.Config.Handler = http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
			if toClose.Add(-1) >= 0 {
				server.CloseClientConnections()
			}
		})
		server.EnableHTTP2 = http2
		server.StartTLS()
		client := clientOf(t, server, time.Minute)
		for i, c := range []struct {
			closes         int32
			resent, failed bool
		}{{1, false, true}, {0, false, false}, {1, true, false}, {5, true, true}} {
			toClose.Store(c.closes)
			got, err := client.post(t.Context(), "debit", "id", &pb.WalletDebitRequest{})
			if got.resent != c.resent || (err != nil) != c.failed {
				t.Errorf("with HTTP/2 %t, call %d gave %v, %v", http2, i, got, err)
			}
		}
	}
}

// A mutedListener's connections lose all that is written to them, if their number is up to muted.
type mutedListener struct {
	net.Listener
	accepted, muted atomic.Int32
}

type mutedConn struct {
	net.Conn
	number int32
	muted  *atomic.Int32
}

func (l *mutedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return mutedConn{conn, l.accepted.Add(1), &l.muted}, err
}

func (c mutedConn) Write(data []byte) (int, error) {
	if c.number <= c.muted.Load() {
		return len(data), nil
	}
	return c.Conn.Write(data)
}

func TestADeadHTTP2ConnectionIsGivenUpEvenIfItIsNeverIdle(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	listener := &mutedListener{Listener: server.Listener}
	server.Listener, server.EnableHTTP2 = listener, true
	server.StartTLS()
	client := clientOf(t, server, 200*time.Millisecond)
	client.timeout = time.Minute // for calls, so that only a ping can end one
	// A busy machine can miss a ping on a live connection, so any failure but a timeout is passed over.
	getThrough := func() {
		for {
			_, err := client.post(t.Context(), "debit", "id", &pb.WalletDebitRequest{})
			if err == nil {
				return
			}
			if errors.Is(err, errNoAnswer) {
				t.Fatal(err)
			}
		}
	}
	getThrough()
	listener.muted.Store(listener.accepted.Load())
	getThrough()
}

func TestA204IsAYesOnlyToARollback(t *testing.T) {
	t.Parallel()
	if _, err := readBalance(http.StatusNoContent, nil); err == nil {
		t.Error("it is a yes to a debit or a credit")
	}
	if err := readRolledBack(http.StatusNoContent, nil); err != nil {
		t.Error(err)
	}
	if readRolledBack(http.StatusAccepted, nil) == nil {
		t.Error("a 202 is a yes, though it promises nothing")
	}
}

func TestAReplacedSecretSignsForADay(t *testing.T) {
	t.Parallel()
	start, s := time.Unix(0, 0), secrets{current: Secret{[]byte("a")}}
	for i, key := range []string{"b", "c", "c", "b"} {
		if changed := s.replace(Secret{[]byte(key)}, start.Add(time.Duration(i)*time.Hour)); changed != (i != 2) {
			t.Errorf("secret %d is new: %t", i, changed)
		}
	}
	for i, want := range [][]string{{"b", "a", "c"}, {"b", "c"}, {"b"}} {
		var got []string
		for _, secret := range s.signing(start.Add(Overlap + time.Duration(i)*2*time.Hour)) {
			got = append(got, string(secret.key))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v sign, and not %v", got, want)
		}
	}
}
