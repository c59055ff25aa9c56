package store

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

var errAddress = errors.New("the database address is not of the form postgres://user@host/name")

// explainAddress gives the cause where it lies in a file that the address names. The parser's whole message may repeat a password.
func explainAddress(err error) error {
	// The driver has no error value for these.
	if cause := errors.Unwrap(err); cause != nil && strings.Contains(err.Error(), "failed to configure TLS") {
		return fmt.Errorf("the TLS settings in the database address cannot be used: %w", cause)
	}
	return errAddress
}

// readAddress reads a postgres:// address. A server on another machine must prove who it is, unless the
// address has an sslmode of its own. The driver's default would check no certificate, and fall back to plaintext.
func readAddress(address string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, explainAddress(err)
	}
	if leavesMachine(config) {
		if config, err = pgx.ParseConfig(verifying(address)); err != nil {
			return nil, explainAddress(err)
		}
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	return config, nil
}

// addressQuery finds the query as the driver does. Package url would refuse a list of hosts, or a ? in a password.
var addressQuery = regexp.MustCompile(`^[^/]*//(?:[^@/]*@)?[^?]*(\?.*)?$`)

// verifying gives an address the sslmode verify-full, unless it has one.
func verifying(address string) string {
	query := addressQuery.ReplaceAllString(address, "$1")
	switch asked, _ := url.ParseQuery(strings.TrimPrefix(query, "?")); {
	case asked.Has("sslmode"):
		return address
	case query == "":
		return address + "?sslmode=verify-full"
	case len(asked) == 0:
		return address + "sslmode=verify-full"
	default:
		return strings.TrimSuffix(address, "&") + "&sslmode=verify-full"
	}
}

func leavesMachine(config *pgx.ConnConfig) bool {
	for _, server := range append([]*pgconn.FallbackConfig{{Host: config.Host, Port: config.Port}}, config.Fallbacks...) {
		network, _ := pgconn.NetworkAddress(server.Host, server.Port)
		address, _ := netip.ParseAddr(server.Host)
		if network != "unix" && server.Host != "localhost" && !address.IsLoopback() {
			return true
		}
	}
	return false
}

// explainTLS adds what to do about a server that could not prove who it is.
func explainTLS(err error) error {
	if _, unverified := errors.AsType[*tls.CertificateVerificationError](err); unverified {
		return fmt.Errorf("%w; if its certificate is from your own authority, add sslrootcert=FILE to the address", err)
	}
	// The driver has no error value for this.
	if strings.Contains(err.Error(), "server refused TLS connection") {
		return fmt.Errorf("%w; give the server a certificate or, on a network that you trust, add sslmode=disable to the address", err)
	}
	return err
}
