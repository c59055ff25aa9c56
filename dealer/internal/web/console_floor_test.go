//go:build browser

package web_test

import (
	"slices"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestAnOperatorRunsTheFloor(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("tiles", "tiles", ""), dealertest.Table("bones", "mexican-train", ""),
		dealertest.Table("cards", "poker", ""))
	table := func(id string) *pb.Table {
		response, err := house.Client.Dealer.GetTable(t.Context(), &pb.GetTableRequest{TableId: id})
		dealertest.Must(t, err)
		return response.GetTable()
	}
	c := openConsole(t, house, pb.Role_ROLE_OPERATOR, "")
	c.hasScreens("Floor Accounts Transfers Till Tokens Wallet Report Return Rounds Log Audit Risk Ways")
	c.sees(".table-card", "0 of 7 seats")

	mei := house.Guest(hostile).Sit("tiles")
	house.Guest("Li").Sit("tiles")
	house.Guest("Jo").Sit("bones").SeatBots()
	before := house.Balance(mei.Account)
	mei.Do(dealertest.Bet(25_00))
	c.sees(".seats", hostile+" 25.00")
	c.looks("floor")
	c.press("Unseat " + hostile)
	c.sees("dialog", "25.00 at stake")
	c.looks("question")
	c.dismiss("Cancel")
	if len(table("tiles").GetSeats()) != 2 {
		t.Error("a question that was cancelled freed the seat")
	}
	c.press("Unseat " + hostile)
	c.confirm("frees seat 1", "Free the seat", "has left table tiles")
	if len(table("tiles").GetSeats()) != 1 || house.Balance(mei.Account) != before {
		t.Error("the seat was not freed, or the bet not returned")
	}

	for _, step := range []struct {
		verb, warning, done string
		status              pb.TableStatus
	}{
		{"Pause", "keep their seats", "is paused", pb.TableStatus_TABLE_STATUS_PAUSED},
		{"Close", "Every seat is freed", "is closed", pb.TableStatus_TABLE_STATUS_CLOSED},
		{"Reopen", "may sit", "is open", pb.TableStatus_TABLE_STATUS_OPEN},
	} {
		c.press(step.verb + " tiles")
		c.confirm(step.warning, step.verb, step.done)
		if got := table("tiles").GetStatus(); got != step.status {
			t.Errorf("after %s the table is %v", step.verb, got)
		}
	}

	c.press("Open a table")
	c.fill("Id", "pit-4")
	c.choose("Game", "Pai Gow Poker")
	c.choose("Way", "trump-plaza")
	c.fill("Min wager", "ten")
	c.looks("open")
	c.press("Open the table")
	c.sees("dialog .notice", "ten")
	c.lacks("Open it")
	c.dismiss("Cancel")
	c.fill("Min wager", "10")
	c.press("Open the table")
	c.confirm("to trump-plaza", "Open it", "pit-4 is open")

	c.sees("h1", "Table pit-4")
	c.fill("Max wager", "200")
	c.choose("Wheel", "lowest")
	c.looks("table")
	c.press("Review the changes")
	c.confirm("Max wager: from 5000.00 to 200", "Change the rules", "has its new rules")
	o := table("pit-4").GetOptions()
	if o["min-wager"] != "10.00" || o["max-wager"] != "200.00" || o["wheel"] != "lowest" || o["way"] != "trump-plaza" {
		t.Errorf("the options are %v", o)
	}

	c.goTo("Accounts")
	c.press(hostile)
	c.choose("Kind", "Adjustment: take away")
	c.fill("Amount", "0.07")
	c.press("Review the transfer")
	c.sees(".notice", "needs a reason")
	c.fill("Reason", "<b>overpaid")
	c.press("Review the transfer")
	c.confirm("Reason: <b>overpaid", "Take away 0.07", "was made")
	if got := house.Balance(mei.Account); got != before-7 {
		t.Errorf("the adjustment moved %d cents", got-before)
	}

	c.goTo("Tokens")
	c.choose("Role", "Auditor")
	c.fill("Who it is for", "Bo")
	c.press("Issue a token")
	c.click("dialog button", "Issue it")
	secret := await[string](c.page, `document.querySelector("dialog .token")?.textContent`)
	c.finish("never shown again")
	bo := house.As(secret).Operator
	if me, err := bo.GetCaller(t.Context(), &pb.GetCallerRequest{}); me.GetToken().GetRole() != pb.Role_ROLE_AUDITOR {
		t.Errorf("the new token is %v, %v", me, err)
	}
	c.sees(".grid", "Bo")
	c.looks("tokens")
	c.press("Revoke Bo")
	c.confirm("for good", "Revoke it", "is revoked")
	if _, err := bo.GetCaller(t.Context(), &pb.GetCallerRequest{}); err == nil {
		t.Error("the revoked token still works")
	}
}

func TestATablesFormTakesAmountsAsTypedPricesASideBetAndSaysAllThatChanged(t *testing.T) {
	t.Parallel()
	house := start(t)
	options := func(want ...string) {
		t.Helper()
		response, err := house.Client.Dealer.GetTable(t.Context(), &pb.GetTableRequest{TableId: "t"})
		dealertest.Must(t, err)
		for pair := range slices.Chunk(want, 2) {
			if got := response.GetTable().GetOptions()[pair[0]]; got != pair[1] {
				t.Errorf("%s is %q, want %q", pair[0], got, pair[1])
			}
		}
	}
	c := openConsole(t, house, pb.Role_ROLE_OPERATOR, "#/open")
	c.fill("Id", "t")
	c.fill("Min wager", "2,50")
	c.fill("Max wager", "1,000")
	c.fill("Set timeout", "10m")
	c.fill("Side bets", "none")
	c.upload("name: twins\nlines:\n  - {name: <b>Two, pair: two, pays: 1.000}\n")
	c.sees(".notice", "line 3")
	c.sees("button[aria-disabled=true]", "Open the table")
	c.upload("name: twins\nlines: [{name: Two, pair: two, pays: 100% of meter}]\nenvy: {from: 5, pays: {Two: 10}}")
	c.sees("[aria-label='House edge with envy']", "795.9956%")
	c.fill("Meter", "1,000")
	c.press("Price it again")
	c.sees(".verdict", "33.259% for a lone player and 29.255% at a table of 7, on a wager of 5.00.")
	c.sees(".verdict", "It breaks even with the meter at 1,498.33")
	c.looks("side-bet-envy")
	c.upload("name: twins\nlines:\n  - {name: <b>Two, pair: two, pays: 250}\n")
	c.sees("[aria-label='Pay table']", "<b>Two250 to 10.3337%")
	c.looks("side-bet")
	c.press("Open the table")
	c.confirm("house edge of 16.240%", "Open it", "t is open")
	options("min-wager", "2.50", "max-wager", "1000.00", "side-bets", "twins")

	c.sees("h1", "Table t")
	c.choose("Preset", "atlantic-city")
	c.upload("name: gift\nlines:\n  - {name: Two, pair: two, pays: 500}\n")
	c.sees(".warning", "loses the house money")
	c.press("Review the changes")
	c.sees("dialog", "Banking: from house to full-cover")
	c.confirm("Side bets: from twins to twins,gift", "Change the rules", "has its new rules")
	options("side-bets", "twins,gift", "commission-step", "0.25")

	// A change that is waiting is taken back by asking for the value in force.
	mei := house.Guest("Mei").Sit("t")
	mei.Do(dealertest.Bet(5_00))
	c.submit("Max wager", "20")
	c.confirm("Max wager: from 1000.00 to 20.00", "Change the rules", "")
	c.sees(".warning", "Max wager: from 1000.00 to 20.00")
	c.submit("Max wager", "1,000")
	c.confirm("Nothing will differ", "Change the rules", "")
	dealertest.Play(mei)
	options("max-wager", "1000.00")
}
