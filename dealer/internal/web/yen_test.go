//go:build browser

package web_test

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func startInYen(t *testing.T) (*dealertest.House, *dealertest.Player) {
	needChromium(t)
	house := dealertest.Start(t, dealer.Config{Currency: "JPY", Tables: []dealer.TableConfig{dealertest.Table("t", "tiles", "")}})
	return house, house.Customer("Aiko").Sit("t")
}

// showsNoDecimals fails the test if the page has an amount with any.
func (p page) showsNoDecimals() {
	p.t.Helper()
	if found := read[[]string](p, `[document.body.innerText, ...[...document.querySelectorAll("input")].map(e => e.value || e.placeholder)]
		.join("\n").match(/.*\d\.\d\d(?![\d%]).*/g) ?? []`); len(found) > 0 {
		p.t.Errorf("the page shows %q", found)
	}
}

func TestAPlayerSeesAndStakesWholeYen(t *testing.T) {
	t.Parallel()
	house, aiko := startInYen(t)
	p := visit(t, house.URL()+"/#/table/t", phone)
	p.fill("Your token", aiko.Token)
	p.press("Sign in")
	p.sees(".purse", "10,000 JPY")
	for typed, refusal := range map[string]string{
		"25.50": "This currency has no decimals", "1.000": "such as 500 or 1,000", "10,00": "no decimals",
	} {
		p.press("Clear")
		p.fill("Bet", typed)
		p.press("Bet")
		p.sees(".controls .notice", refusal)
	}
	p.fill("Bet", "1,025")
	p.press("Bet 1,025")
	p.press("House way")
	p.sees(".showdown", "Bet of 1,025")
	p.showsNoDecimals()
	p.shot("yen")

	p.press("History")
	p.sees(".statement-line", "+10,000")
	p.showsNoDecimals()
	if _, text := p.download("Download as CSV"); !strings.Contains(text, ",10000,10000\r\n") {
		t.Errorf("the file is %q", text)
	}
}

func TestTheConsoleMovesWholeYenAndShowsAnOldFractionExactly(t *testing.T) {
	t.Parallel()
	house, aiko := startInYen(t)
	dealertest.Play(aiko)
	c := openConsole(t, house, pb.Role_ROLE_OPERATOR, "#/accounts/"+aiko.Account)
	c.fill("Amount", "48.75")
	c.press("Review the transfer")
	c.sees(".notice", "This currency has no decimals")
	c.fill("Amount", "1,000")
	c.press("Review the transfer")
	c.confirm("Pay in 1,000 JPY?", "Pay in", "JPY")
	c.showsNoDecimals()
	c.goTo("Report")
	c.sees(".figures", ".00%")
	c.showsNoDecimals()
	c.run(`location.hash = "#/open"`)
	c.fill("Id", "vip")
	c.sees(`input[placeholder="Default: 5000"]`, "")
	c.fill("Min wager", "99.50")
	c.press("Open the table")
	c.sees("dialog .notice", "whole")
	c.dismiss("Cancel")

	// No dealer would store such a balance now.
	db, err := sql.Open("sqlite", filepath.Join(house.Config.Data, "paigow.db")+"?_pragma=busy_timeout(10000)")
	dealertest.Must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	_, err = db.ExecContext(t.Context(), `UPDATE accounts SET balance = 97375 WHERE id = $1`, aiko.Account)
	dealertest.Must(t, err)
	c.run(script(`location.hash = "#/accounts/" + %s`, aiko.Account))
	c.sees(".figures", "Balance973.75")
}
