//go:build browser

package web_test

import (
	"fmt"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestTheConsoleStepsOverTheRoundsThatARestoreLost(t *testing.T) {
	t.Parallel()
	house, backup := start(t, dealertest.Table("tiles", "tiles", "")), t.TempDir()
	mei := house.Guest("Mei").Sit("tiles")
	dealertest.Play(mei)
	dealertest.Must(t, dealer.BackUp(t.Context(), house.Config, backup))
	restored := dealer.Config{Data: t.TempDir(), Tables: house.Config.Tables}
	_, err := dealer.Restore(t.Context(), restored, backup)
	dealertest.Must(t, err)
	house = dealertest.Start(t, restored)

	c := openConsole(t, house, pb.Role_ROLE_AUDITOR, "#/rounds")
	c.goTo("Floor")
	c.press("tiles")
	c.press("Last round")
	c.sees("h1", "Round 1 at tiles")
	since := dealertest.Play(mei.Via(house.Client).Sit("tiles")).GetRound()
	c.fill("Round", fmt.Sprint(since, "\r"))
	c.sees(".verdict", "signed")
	c.press("Earlier")
	c.sees("h1", "Round 1 at tiles")
	c.press("Later")
	c.sees("h1", fmt.Sprintf("Round %d at tiles", since))
	c.fill("Round", "2\r")
	c.sees(".notice", "lost in a restore")
}
