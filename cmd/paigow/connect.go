package main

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

// tokenVariable keeps a token off the command line, where other users can see it.
const tokenVariable = "PAIGOW_TOKEN"

// serverFlags say which dealer to call, and as whom.
type serverFlags struct {
	server, token, tokenFile, ca string
	tls, ignoreEnvironment       bool
}

func (f *serverFlags) add(cmd *cobra.Command, serverUsage string) {
	flags := cmd.PersistentFlags()
	flags.StringVar(&f.server, "server", "", serverUsage)
	flags.StringVar(&f.token, "token", "", "the `token` to call with (or set "+tokenVariable+")")
	flags.StringVar(&f.tokenFile, "token-file", "", "a `file` that holds the token")
	flags.BoolVar(&f.tls, "tls", false, "connect with TLS")
	flags.StringVar(&f.ca, "tls-ca", "", "connect with TLS, trusting the certificates in this PEM `file`")
}

// givenToken is the token that the user gave, or "".
func (f *serverFlags) givenToken() (string, error) {
	switch {
	case f.token != "" || f.tokenFile == "" && f.ignoreEnvironment:
		return f.token, nil
	case f.tokenFile == "":
		return os.Getenv(tokenVariable), nil
	}
	text, err := readAtMost(f.tokenFile, 1<<20)
	if err == nil {
		text, err = io.ReadAll(asUTF8(bytes.NewReader(text)))
	}
	return strings.TrimSpace(string(text)), badInput(err)
}

// connect reaches the dealer with the token that the user gave, if any.
func (f *serverFlags) connect(ctx context.Context) (*api.Client, *pb.GetInfoResponse, error) {
	address := cmp.Or(f.server, dealer.DefaultGRPC)
	if _, _, err := net.SplitHostPort(address); err != nil || strings.Contains(address, "/") {
		return nil, nil, badInput(fmt.Errorf("--server %q is not a gRPC address such as %s", address, dealer.DefaultGRPC))
	}
	token, tokenErr := f.givenToken()
	secure, err := f.tlsConfig()
	if err = cmp.Or(tokenErr, err); err != nil {
		return nil, nil, err
	}
	client, err := api.Dial(address, api.Options{Token: token, TLS: secure})
	if err != nil {
		return nil, nil, badInput(err)
	}
	// A dealer that was never there is not worth the wait for one that is restarting.
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	info, err := client.Dealer.GetInfo(ctx, &pb.GetInfoRequest{})
	if err != nil {
		_ = client.Close()
		return nil, nil, fmt.Errorf("no dealer answers gRPC at %s (does it need --tls?): %s", address, describe(err))
	}
	return client, info, nil
}

// connectAsStaff is connect for calls that need a token. With none given, it
// uses the operator's token in a data folder, the default one if data is empty.
// That token is only ever sent to this machine unless the folder was named.
func (f *serverFlags) connectAsStaff(ctx context.Context, data string) (*api.Client, *pb.GetInfoResponse, error) {
	token, err := f.givenToken()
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
		return nil, nil, badInput(errors.New("this needs a token: give --token or --token-file, or set " + tokenVariable + "; a dealer writes operator.token to its data folder"))
	}
	f.token = token
	return f.connect(ctx)
}

func (f *serverFlags) isLocal() bool {
	host, _, _ := net.SplitHostPort(cmp.Or(f.server, dealer.DefaultGRPC))
	return host == "" || host == "localhost" || net.ParseIP(host).IsLoopback()
}

func (f *serverFlags) tlsConfig() (*tls.Config, error) {
	if !f.tls && f.ca == "" {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if f.ca != "" {
		text, err := os.ReadFile(f.ca)
		if config.RootCAs = x509.NewCertPool(); err == nil && !config.RootCAs.AppendCertsFromPEM(text) {
			err = fmt.Errorf("%s holds no PEM certificate", f.ca)
		}
		return config, badInput(err)
	}
	return config, nil
}
