package store

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
)

func TestAnotherMachineMustProveWhoItIs(t *testing.T) {
	t.Setenv("PGSSLMODE", "prefer")
	for address, verified := range map[string]bool{
		"paigow@db.example/paigow":                                   true,
		"paigow@db.example":                                          true,
		"paigow@db.example/paigow?":                                  true,
		"paigow:a?sslmode=disable@db.example/paigow":                 true,
		"paigow@db1,db2/paigow?target_session_attrs=read-write":      true,
		"paigow@127.0.0.1,192.0.2.1/paigow":                          true,
		"/paigow?host=db.example&user=a@b":                           true,
		"paigow@db.example/paigow?sslmode=verify-full":               true,
		"paigow@db.example/paigow?sslmode=require":                   false,
		"paigow@db.example/paigow?connect_timeout=1&sslmode=disable": false,
		"paigow@localhost/paigow":                                    false,
		"paigow@[::1]/paigow":                                        false,
		"paigow@/paigow?host=/run/postgresql":                        false,
	} {
		config, err := readAddress("postgres://" + address)
		if err != nil {
			t.Fatal(address, err)
		}
		for _, try := range append(config.Fallbacks, &pgconn.FallbackConfig{Host: config.Host, TLSConfig: config.TLSConfig}) {
			if got := try.TLSConfig != nil && !try.TLSConfig.InsecureSkipVerify; got != verified {
				t.Errorf("%s: the certificate of %s is verified: %v", address, try.Host, got)
			}
		}
	}
}

func TestAServerThatCannotProveWhoItIsGetsNothing(t *testing.T) {
	selfSigned := httptest.NewTLSServer(nil)
	selfSigned.Close()
	for offer, advice := range map[string]string{"S": "add sslrootcert=FILE", "N": "add sslmode=disable"} {
		config, err := readAddress("postgres://paigow:sesame@db.example/paigow")
		must(t, err)
		// The server only says whether it has TLS, and shows its certificate.
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		t.Cleanup(func() { _ = listener.Close() })
		config.LookupFunc = func(context.Context, string) ([]string, error) { return []string{"127.0.0.1"}, nil }
		config.DialFunc = func(context.Context, string, string) (net.Conn, error) {
			go func() {
				server, err := listener.Accept()
				if err != nil {
					return
				}
				defer func() { _ = server.Close() }()
				_, _ = io.ReadFull(server, make([]byte, 8))
				_, _ = io.WriteString(server, offer)
				if offer == "S" {
					_ = tls.Server(server, selfSigned.TLS).Handshake()
				} else if sent, _ := io.ReadAll(server); len(sent) > 0 {
					t.Errorf("%q was sent in the clear", sent)
				}
			}()
			return net.Dial("tcp", listener.Addr().String())
		}
		if _, err := connect(t.Context(), config, Options{}); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("got %v, not %q", err, advice)
		}
	}
}
