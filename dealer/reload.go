package dealer

import (
	"crypto/tls"
	"errors"
	"sync/atomic"

	"github.com/paigow/paigow/dealer/internal/wallet"
)

// A certificate is the one that new connections are given.
type certificate struct {
	atomic.Pointer[tls.Certificate]
}

// load keeps the certificate that it has if the files cannot be used.
func (c *certificate) load(config Config) error {
	loaded, err := tls.LoadX509KeyPair(config.TLSCert, config.TLSKey)
	if err != nil {
		return badConfig("the TLS certificate %s and key %s: %w", config.TLSCert, config.TLSKey, err)
	}
	c.Store(&loaded)
	return nil
}

// serve returns what serves the certificate, or nil if there is to be no TLS.
func (c *certificate) serve(config Config) (*tls.Config, error) {
	if config.TLSCert == "" {
		return nil, nil
	}
	if err := c.load(config); err != nil {
		return nil, err
	}
	latest := func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return c.Load(), nil }
	return &tls.Config{GetCertificate: latest, MinVersion: tls.VersionTLS12}, nil
}

// Reload reads the TLS certificate and the wallet's secret again from their files, and drops no connection.
// A secret that is replaced goes on signing beside the new one for a day, or until the dealer stops.
// If a file cannot be used, what was read from it before stays in use, and the cause is logged and returned.
func (d *Dealer) Reload() error {
	config := d.house.config
	if config.TLSCert == "" && d.house.wallet == nil {
		config.Log.Info("there is nothing to reload, since this dealer has no TLS certificate and no wallet")
	}
	return errors.Join(d.reloadCertificate(), d.reloadSecret())
}

func (d *Dealer) reloadCertificate() error {
	config := d.house.config
	if config.TLSCert == "" {
		return nil
	}
	if err := d.certificate.load(config); err != nil {
		config.Log.Error("the TLS certificate was not reloaded, so the old one stays in use", "error", err)
		return err
	}
	config.Log.Info("the TLS certificate was reloaded", "file", config.TLSCert)
	return nil
}

func (d *Dealer) reloadSecret() error {
	config := d.house.config
	if d.house.wallet == nil {
		return nil
	}
	secret, err := config.Wallet.readSecret()
	if err != nil {
		config.Log.Error("the wallet's secret was not reloaded, so the old one stays in use", "error", err)
		return err
	}
	if d.house.wallet.SetSecret(secret) {
		config.Log.Info("the wallet's secret was reloaded, and the old one signs beside it for a time", "time", wallet.Overlap)
	} else {
		config.Log.Info("the wallet's secret has not changed")
	}
	return nil
}
