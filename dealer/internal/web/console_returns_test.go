//go:build browser

package web_test

import (
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestAnAuditorSeesEachTablesReturnBesideTheExactFigure(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "side-bets=pair-fortunes-a"))
	mei := house.Guest("Mei").Join("t")
	for range 20 {
		mei.Do(dealertest.Bet(25_00, &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 1_00}))
		mei.Do(dealertest.HouseWay)
	}
	c := openConsole(t, house, pb.Role_ROLE_AUDITOR, "#/returns")
	c.sees(`[aria-label="Return at t"] tbody`, "Main20500.00")
	c.sees(`[aria-label="Return at t"] tbody`, "97.58%0.00%")
	c.sees(`[aria-label="Return at t"] tfoot`, "Within")
	c.choose("Period", "The last 30 days")
	c.sees(`[aria-label="Return at t"] tfoot`, "Total20520.00")
	c.looks("returns")
}
