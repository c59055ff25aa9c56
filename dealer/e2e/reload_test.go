package e2e_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
)

func TestAReloadServesANewCertificateAndKeepsTheOldOneOverABadFile(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	config := withTables(dt.Table("t", "tiles", ""))
	certificateFile, keyFile, trusted := dt.Certificate(t)
	config.TLSCert = certificateFile
	config.TLSKey = keyFile
	config.Log = log.logger()
	house := dt.Start(t, config)
	serves := func(config *tls.Config) {
		t.Helper()
		config.NextProtos = []string{"h2"}
		for _, address := range []string{house.Config.GRPC, house.Config.HTTP} {
			conn, err := tls.Dial("tcp", address, config)
			dt.Must(t, err)
			_ = conn.Close()
		}
	}

	public, private, err := ed25519.GenerateKey(rand.Reader)
	dt.Must(t, err)
	template := &x509.Certificate{DNSNames: []string{"casino.example"}, NotAfter: time.Now().Add(time.Hour)}
	renewed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	dt.Must(t, err)
	renewedPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: renewed})
	dt.Must(t, os.WriteFile(certificateFile, renewedPEM, 0o600))
	// The key has not been replaced yet.
	if err := house.Reload(); !errors.Is(err, dealer.ErrConfig) || !strings.Contains(log.String(), "does not match") {
		t.Errorf("got %v, and the log has %s", err, log.String())
	}
	serves(&tls.Config{RootCAs: trusted})

	key, err := x509.MarshalPKCS8PrivateKey(private)
	dt.Must(t, err)
	dt.Must(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	dt.Must(t, house.Reload())
	trusted = x509.NewCertPool()
	trusted.AppendCertsFromPEM(renewedPEM)
	serves(&tls.Config{RootCAs: trusted, ServerName: "casino.example"})
}

func TestAfterAReloadBothOfTheWalletsSecretsSign(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	config.Log = log.logger()
	house := dt.Start(t, config)
	mei := house.Launch("Mei").Sit("t")

	renewed := "whsec_" + base64.StdEncoding.EncodeToString([]byte("another secret for the tests alone"))
	dt.Must(t, os.WriteFile(config.Wallet.SecretFile, []byte(renewed), 0o600))
	dt.Must(t, house.Reload())
	dt.Must(t, os.WriteFile(config.Wallet.SecretFile, []byte("whsec_sesame"), 0o600))
	if err := house.Reload(); !errors.Is(err, dealer.ErrConfig) || !strings.Contains(log.String(), "is not whsec_") ||
		strings.Contains(log.String(), "sesame") {
		t.Errorf("got %v, and the log has %s", err, log.String())
	}

	// The wallet itself checks every call against the old secret.
	verifier, err := webhooks.NewWebhook(renewed)
	dt.Must(t, err)
	wallet.Follow(func(call wt.Call) wt.Mishap {
		return func(w http.ResponseWriter, r *http.Request, book func() (int, string)) {
			if err := verifier.Verify(call.Body, r.Header); err != nil {
				t.Errorf("under the new secret: %v", err)
			}
			wt.Once(func() {})(w, r, book)
		}
	})
	dt.Play(mei)
	squared(t, house, wallet)
}
