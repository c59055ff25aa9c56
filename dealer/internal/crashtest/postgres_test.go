//go:build linux

package crashtest

import (
	"path/filepath"
	"testing"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

func twoDealers(t *testing.T, postgres *pgtest.Server) [2]dealer.Config {
	db, key := postgres.Database(t), filepath.Join(t.TempDir(), "signing.key")
	return [2]dealer.Config{{Data: t.TempDir(), DB: db, SigningKey: key}, {Data: t.TempDir(), DB: db, SigningKey: key}}
}
