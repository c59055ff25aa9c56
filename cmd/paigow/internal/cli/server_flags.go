package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
)

// TokenVariable keeps a token off the command line, where other users can see it.
const TokenVariable = "PAIGOW_TOKEN"

// ServerFlags say which dealer to call, and as whom.
type ServerFlags struct {
	Server string
	// IgnoreEnvironment is for a dealer of the command's own, which a token in the environment is not meant for.
	IgnoreEnvironment bool

	token, tokenFile, ca string
	tls                  bool
}

// Add adds --server, and the flags for its token and its TLS.
func (f *ServerFlags) Add(cmd *cobra.Command, serverUsage string) {
	flags := cmd.PersistentFlags()
	flags.StringVar(&f.Server, "server", "", serverUsage)
	flags.StringVar(&f.token, "token", "", "the `token` to call with (or set "+TokenVariable+")")
	flags.StringVar(&f.tokenFile, "token-file", "", "a `file` that holds the token")
	flags.BoolVar(&f.tls, "tls", false, "connect with TLS")
	flags.StringVar(&f.ca, "tls-ca", "", "connect with TLS, trusting the certificates in this PEM `file`")
}

// GivenToken is the token that the user gave, or "".
func (f *ServerFlags) GivenToken() (string, error) {
	switch {
	case f.token != "" || f.tokenFile == "" && f.IgnoreEnvironment:
		return f.token, nil
	case f.tokenFile == "":
		return os.Getenv(TokenVariable), nil
	}
	text, err := ReadAtMost(f.tokenFile, 1<<20)
	if err == nil {
		text, err = io.ReadAll(AsUTF8(bytes.NewReader(text)))
	}
	return strings.TrimSpace(string(text)), BadInput(err)
}

// Connect reaches the dealer with the token that the user gave, if any.
func (f *ServerFlags) Connect(ctx context.Context) (*api.Client, *pb.GetInfoResponse, error) {
	address := cmp.Or(f.Server, dealer.DefaultGRPC)
	if _, _, err := net.SplitHostPort(address); err != nil || strings.Contains(address, "/") {
		return nil, nil, BadInput(fmt.Errorf("--server %q is not a gRPC address such as %s", address, dealer.DefaultGRPC))
	}
	token, err := f.GivenToken()
	if err != nil {
		return nil, nil, err
	}
	secure, err := f.tlsConfig()
	if err != nil {
		return nil, nil, err
	}
	client, err := api.Dial(address, api.Options{Token: token, TLS: secure})
	if err != nil {
		return nil, nil, BadInput(err)
	}
	// A dealer that was never there is not worth the wait for one that is restarting.
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	info, err := client.Dealer.GetInfo(ctx, &pb.GetInfoRequest{})
	if err != nil {
		_ = client.Close()
		return nil, nil, fmt.Errorf("no dealer answers gRPC at %s (does it need --tls?): %s", address, Describe(err))
	}
	return client, info, nil
}

// ConnectAsStaff is [ServerFlags.Connect] for calls that need a token. With none given, it
// uses the operator's token in a data folder, the default one if data is empty.
// That token is only ever sent to this machine unless the folder was named.
func (f *ServerFlags) ConnectAsStaff(ctx context.Context, data string) (*api.Client, *pb.GetInfoResponse, error) {
	token, err := f.GivenToken()
	if err != nil {
		return nil, nil, err
	}
	if token == "" && data == "" && f.isLocal() {
		data, _ = dealer.DefaultData()
	}
	if token == "" && data != "" {
		token, _ = dealer.OperatorToken(data)
	}
	if token == "" {
		return nil, nil, BadInput(errors.New("this needs a token: give --token or --token-file, or set " + TokenVariable +
			"; a dealer writes operator.token to its data folder"))
	}
	f.token = token
	return f.Connect(ctx)
}

func (f *ServerFlags) isLocal() bool {
	host, _, _ := net.SplitHostPort(cmp.Or(f.Server, dealer.DefaultGRPC))
	return host == "" || host == "localhost" || net.ParseIP(host).IsLoopback()
}

func (f *ServerFlags) tlsConfig() (*tls.Config, error) {
	if !f.tls && f.ca == "" {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if f.ca != "" {
		text, err := os.ReadFile(f.ca)
		config.RootCAs = x509.NewCertPool()
		if err == nil && !config.RootCAs.AppendCertsFromPEM(text) {
			err = fmt.Errorf("%s holds no PEM certificate", f.ca)
		}
		return config, BadInput(err)
	}
	return config, nil
}

// DBVariable keeps a database's password off the command line.
const DBVariable = "PAIGOW_DB"

// LargestPage is the most that a dealer lists in one call.
const LargestPage = 500
