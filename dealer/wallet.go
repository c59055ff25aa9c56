package dealer

import (
	"cmp"
	"errors"
	"io"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/paigow/paigow/dealer/internal/wallet"
	"github.com/paigow/paigow/internal/textfile"
)

// A WalletConfig says how to call an operator's wallet. The zero one is no wallet. docs/integrator/wallet.md has the contract.
type WalletConfig struct {
	// URL is what each call's name is added to. It is HTTPS, unless it is on loopback or Plaintext is set.
	URL string `yaml:"url"`
	// SecretFile holds the secret that calls are signed with: whsec_ and then base64.
	SecretFile string `yaml:"secret-file"`
	// Timeout is how long the wallet has to answer: 3s by default, and 20s at most.
	Timeout time.Duration `yaml:"timeout"`
}

const (
	// longestWalletTimeout leaves a stake time to be placed within a call's own limit.
	longestWalletTimeout = 20 * time.Second
	maxSecretFile        = 4 << 10
)

func isWeb(address *url.URL) bool {
	return address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}

// client returns nil if there is no wallet. No error repeats the address, which may hold a password.
func (c WalletConfig) client(plaintext bool) (*wallet.Client, error) {
	if c == (WalletConfig{}) {
		return nil, nil
	}
	address, err := url.Parse(c.URL)
	if err != nil || !isWeb(address) {
		return nil, badConfig("the wallet's url is not of the form https://casino.example/wallet")
	}
	host, _ := netip.ParseAddr(address.Hostname())
	switch local := host.IsLoopback() || address.Hostname() == "localhost"; {
	case address.Scheme == "http" && !local && !plaintext:
		return nil, badConfig("the wallet's url is on another machine: use https, or give --plaintext")
	case c.Timeout < 0 || c.Timeout > longestWalletTimeout:
		return nil, badConfig("the wallet's timeout %s is not from 0 to %s", c.Timeout, longestWalletTimeout)
	case c.SecretFile == "":
		return nil, badConfig("the wallet needs a secret-file")
	case !exists(c.SecretFile) && strings.Contains(c.SecretFile, "whsec_"):
		return nil, badConfig("the wallet's secret-file names a file that holds the secret, not the secret itself")
	}

	secret, err := c.readSecret()
	if err != nil {
		return nil, err
	}
	return wallet.NewClient(address, secret, cmp.Or(c.Timeout, 3*time.Second)), nil
}

func (c WalletConfig) readSecret() (wallet.Secret, error) {
	file, err := os.Open(c.SecretFile)
	if err != nil {
		return wallet.Secret{}, badConfig("the wallet's secret: %w", err)
	}
	text, err := io.ReadAll(io.LimitReader(textfile.Decode(file, textfile.Encoding{}), maxSecretFile))
	if err = errors.Join(err, file.Close()); err != nil {
		return wallet.Secret{}, badConfig("the wallet's secret: %w", err)
	}
	secret, err := wallet.ParseSecret(strings.TrimSpace(string(text)))
	if err != nil {
		return wallet.Secret{}, badConfig("the wallet's secret in %s: %w", c.SecretFile, err)
	}
	return secret, nil
}
