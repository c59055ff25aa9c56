package web_test

import (
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestAnOperatorRunsTheFloor(t *testing.T) {
	house := start(t, dealertest.Table("tiles", "tiles", ""), dealertest.Table("bones", "mexican-train", ""), dealertest.Table("cards", "poker", ""))
	table := func(id string) *pb.Table {
		response, err := house.Client.Dealer.GetTable(t.Context(), &pb.GetTableRequest{TableId: id})
		dealertest.Must(t, err)
		return response.GetTable()
	}
	c := openConsole(t, house, pb.Role_ROLE_OPERATOR, "")
	c.hasScreens("Floor Accounts Transfers Tokens Wallet Report Rounds Audit Ways")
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
	c.click("dialog button", "Open it")
	c.sees("dialog .notice", "ten")
	c.dismiss("Cancel")
	c.fill("Min wager", "10")
	c.press("Open the table")
	c.confirm("Way: trump-plaza", "Open it", "pit-4 is open")

	c.sees("h1", "Table pit-4")
	c.fill("Max wager", "200")
	c.choose("Wheel", "lowest")
	c.looks("table")
	c.press("Review the changes")
	c.confirm("Max wager: from 5000.00 to 200", "Change the rules", "has its new rules")
	if o := table("pit-4").GetOptions(); o["min-wager"] != "10.00" || o["max-wager"] != "200.00" || o["wheel"] != "lowest" || o["way"] != "trump-plaza" {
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
