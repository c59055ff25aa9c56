//go:build browser

package web_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow"
)

// saved presses a button, and gives the text of the file that it hands to the browser.
func (c console) saved(button string) string {
	c.t.Helper()
	c.run(`window.savedText = ""; void (HTMLAnchorElement.prototype.click = function () {
		window.lastBlob.text().then(text => (savedText = text));
	}); void (window.makeURL ??= URL.createObjectURL, URL.createObjectURL = blob => makeURL(window.lastBlob = blob))`)
	c.press(button)
	return await[string](c.page, `savedText`)
}

func TestAnAuditorReportsLooksUpAndAudits(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	house := start(t, dealertest.Table("tiles", "tiles", ""), dealertest.Table("cards", "poker", ""),
		dealertest.Table("bones", "block", "deals=1 stake=2"), dealertest.Table("tricks", "tien-gow", ""), dealertest.Table("idle",
			"tiles", ""))
	mei := house.Guest(hostile)
	li := house.Guest("Li")
	jo := house.Guest("Jo")
	for range 2 {
		dealertest.Play(mei.Sit("tiles"), li.Sit("tiles"))
	}
	dealertest.Play(jo.Sit("cards"))
	dealertest.Play(li.Sit("bones"))
	dealertest.Play(jo.Sit("tricks"))
	_, err := house.Operator.CreateTransfer(ctx, &pb.CreateTransferRequest{
		AccountId: mei.Account, Kind: pb.TransferKind_TRANSFER_KIND_ADJUSTMENT, AmountCents: 3_00, Reason: "<b>goodwill",
	})
	dealertest.Must(t, err)
	report, err := house.Operator.GetReport(ctx, &pb.GetReportRequest{By: "table"})
	dealertest.Must(t, err)

	c := openConsole(t, house, pb.Role_ROLE_AUDITOR, "#/report?from=2000-01-01&to=2999-01-01")
	c.hasScreens("Floor Accounts Transfers Till Wallet Report Return Rounds Log Audit Risk Ways")
	c.sees(".figures", "Wagers"+paigow.Cents(report.GetTotal().GetWagersCents()).String())
	for _, line := range report.GetLines() {
		sign := map[bool]string{true: "+"}[line.GetHoldCents() > 0]
		c.sees(".chart li", line.GetKey()+sign+strings.Replace(paigow.Cents(line.GetHoldCents()).String(), "-", "−", 1))
	}
	c.sees("[aria-label=Adjustments]", "<b>goodwill")
	c.looks("report")
	c.choose("By", "Player")
	c.sees(".chart", hostile)

	// A dispute starts from the player.
	c.click("[aria-label=Report] a", hostile)
	c.sees("[aria-label=Postings]", "tiles, round 2")
	c.lacks("Review the transfer", "Issue", "Suspend", "End the session")
	c.press("tiles, round 2")
	c.sees("[aria-label=Money]", hostile+" (seat 1)")
	c.sees(".verdict", "signed")
	c.sees(".scene .tile circle", "")
	c.looks("round-tiles")
	c.press("Earlier")
	c.sees("h1", "Round 1 at tiles")
	for table, piece := range map[string]string{"cards": ".card", "bones": ".domino", "tricks": ".tile"} {
		c.choose("Table", table)
		c.fill("Round", "1\r")
		c.sees("h1", "Round 1 at "+table)
		c.sees(".scene "+piece, "")
		c.looks("round-" + table)
	}
	if receipt := c.saved("Save the receipt"); !strings.Contains(receipt, `"checkpoint":"paigow/tables/`) {
		t.Errorf("the receipt is %s", receipt)
	}
	c.fill("Round", "99\r")
	c.sees(".notice", "99")

	c.goTo("Floor")
	c.press("cards")
	c.sees(".terms", "foxwoods")
	c.lacks("Review the changes", "Unseat", "Pause")
	c.looks("table-to-read")
	c.goTo("Ways")
	c.paste("extends: standard\nrules: []")
	c.sees(".figures", "1.574%")
	c.lacks("Install")

	c.goTo("Audit")
	c.sees(".warning", "the dealer audits itself")
	c.sees("main", house.PublicKey())
	c.press("Run the audit")
	c.sees(".verdict", "5 rounds, with no findings and no suspects")
	if checkpoint := c.saved("Save today's checkpoint"); !strings.HasPrefix(checkpoint, "paigow/house/") {
		t.Errorf("the checkpoint is %s", checkpoint)
	}

	db, err := sql.Open("sqlite", filepath.Join(house.Config.Data, "paigow.db")+"?_pragma=busy_timeout(10000)")
	dealertest.Must(t, err)
	_, err = db.ExecContext(ctx, `UPDATE accounts SET balance = balance + 100 WHERE id IN (?, ?, ?)`, mei.Account, li.Account, jo.Account)
	dealertest.Must(t, err)
	dealertest.Must(t, db.Close())
	// No honest play makes a suspect, so one is added to the reply.
	c.run(fmt.Sprintf(`void (window.fetch = async (...call) =>
		new Response((await (await realFetch(...call)).text()).replace(/"suspects": ?\[\]/, %q)))`,
		`"suspects": [{"message": "Li wins more than the best play explains.", "odds": "1 in 2,500", "cents": "123456"}]`))
	c.press("Run it again")
	c.sees("[aria-label=Causes]", `fails the check "ledger" again and again`)
	c.sees("[aria-label=Findings]", hostile)
	c.sees("[aria-label=Suspects]", "1 in 2,5001,234.56")
	c.looks("audit")
	c.click("[aria-label=Findings] a", hostile)
	c.sees("h1", hostile)
	c.back()
	c.sees("[aria-label=Findings]", hostile)
	if page := c.saved("Save the report"); !strings.Contains(page, "again and again") {
		t.Errorf("the report is %s", page)
	}
}
