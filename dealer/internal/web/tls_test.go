//go:build browser

package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

func TestARoundOverTLSOnPostgreSQLOutlivesARestart(t *testing.T) {
	t.Parallel()
	dealertest.NeedProgram(t, "chromium")
	config := dealer.Config{
		DB: pgtest.Start(t).Database(t), Hosts: []string{plainHost},
		Tables: []dealer.TableConfig{dealertest.Table("tiles", "tiles", "set-timeout=10m")},
	}
	config.TLSCert, config.TLSKey, _ = dealertest.Certificate(t)
	house := dealertest.Start(t, config)
	// By this name only TLS makes the page secure, which its check of the shuffle needs.
	p := visit(t, strings.Replace(house.URL(), "127.0.0.1", plainHost, 1), phone)
	p.press("Play Pai Gow")
	p.press("Bet")
	held := p.labels(".holding svg")

	house.Stop()
	p.sees(".reconnecting", "Reconnecting")
	house.Restart()
	await[bool](p, `!document.querySelector(".reconnecting")`)
	if now := p.labels(".holding svg"); len(held) != 4 || !slices.Equal(now, held) {
		t.Errorf("held %q, and %q after the restart", held, now)
	}
	p.press("House way")
	p.sees(".verdict", "Shuffle verified")
	if rounds := dealertest.CheckBooks(t, house.Config); rounds != 1 || read[string](p, `location.protocol`) != "https:" {
		t.Errorf("the store has %d rounds", rounds)
	}
}
