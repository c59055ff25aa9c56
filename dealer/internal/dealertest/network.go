package dealertest

import (
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

// Certificate writes the certificate for 127.0.0.1 that the standard library's test server lends, and its key.
func Certificate(t testing.TB) (certificateFile, keyFile string, trusted *x509.CertPool) {
	lender := httptest.NewTLSServer(http.NotFoundHandler())
	defer lender.Close()
	certificate, folder := lender.TLS.Certificates[0], t.TempDir()
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	Must(t, err)
	certificateFile = filepath.Join(folder, "cert.pem")
	keyFile = filepath.Join(folder, "key.pem")
	trusted = x509.NewCertPool()
	Must(t, os.WriteFile(certificateFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}), 0o600))
	Must(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	trusted.AddCert(lender.Certificate())
	return certificateFile, keyFile, trusted
}

// FreeAddress is a port on loopback that is kept for the test, even while nothing listens on it.
// A connection that stays open there lets a server ask for the port by number, but stops the
// system from handing it to another test.
func FreeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	defer func() { Must(t, listener.Close()) }()
	dialled, err := net.Dial("tcp", listener.Addr().String())
	Must(t, err)
	t.Cleanup(func() { _ = dialled.Close() })
	accepted, err := listener.Accept()
	Must(t, err)
	t.Cleanup(func() { _ = accepted.Close() })
	return listener.Addr().String()
}
