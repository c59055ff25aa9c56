//go:build browser

package web_test

import (
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestAnAuditorPricesAPlayerAndWeighsAChangeOfCommission(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "side-bets=pair-fortunes-a"), dealertest.Table("bones", "draw", ""))
	c := openConsole(t, house, pb.Role_ROLE_AUDITOR, "#/risk")
	c.fill("Wagers", "20,100")
	c.press("Price a player")
	c.sees(".notice", "spaces between the wagers")
	c.fill("Wagers", "20, 100")
	c.fill("Side wager", "10")
	c.choose("Players at a table", "4")
	c.press("Price a player")
	c.sees(".figures", "in an hour+59.38")

	c.choose("Compare with another", "Commission")
	c.fill("Commission", "0")
	c.press("Simulate the house")
	c.sees("main", "the house makes 845.82 less")
	c.sees(".histogram", "0 to")
	c.looks("risk")

	c.fill("Hours in a period", "720")
	await[bool](c.page, `!document.querySelector(".histogram")`)
}
