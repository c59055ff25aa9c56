//go:build browser

package web_test

import (
	"flag"
	"fmt"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

var copiesInUse = flag.Int("copies", 30, "how many copies of a table the console's floor is tried with")

func startInDollarsAndYen(t *testing.T) *dealertest.House {
	needChromium(t)
	const timers = " bet-timeout=10m set-timeout=10m"
	yen := dealertest.Table("yen", "tiles", "min-wager=500"+timers)
	yen.Currency = "JPY"
	tables := []dealer.TableConfig{dealertest.Table("solo", "tiles", "seats=1"+timers), yen}
	return dealertest.Start(t, dealer.Config{Currency: "USD", Tables: tables, Hosts: []string{plainHost}})
}

func TestTheFloorListsCopiesUnderTheirTable(t *testing.T) {
	t.Parallel()
	house := startInDollarsAndYen(t)
	var last *dealertest.Player
	for n := range *copiesInUse + 1 {
		last = house.Customer(fmt.Sprintf("Player %d.", n+1)).Join("solo")
	}
	dealertest.Play(last)
	last.Do(dealertest.Bet(25_00))
	dealertest.CustomerIn(t, house.Client, "Aiko", "JPY").Join("yen").Do(dealertest.Bet(700_00))
	demo := &pb.CreateLaunchRequest{Name: "Visitor", Currency: "JPY", Demo: true}
	dealertest.LaunchWith(t, house.Client, demo).Join("yen").Do(dealertest.Bet(900_00))

	c := openConsole(t, house, pb.Role_ROLE_OPERATOR, "")
	c.sees(".figures", "At demos1At stake, JPY700At stake, USD25.00")
	c.sees(`[aria-label="yen.demo.1"]`, "Demo: play money")
	c.sees(`[aria-label="solo"] .copies`, "copies in use")
	if drawn := read[int](c.page, `document.querySelectorAll('[aria-label="solo"] .copies section').length`); drawn != 3 {
		t.Errorf("the floor draws %d copies", drawn)
	}
	c.looks("copies")
	c.press("Show more")
	c.sees(".copies", "solo.20")

	name := fmt.Sprintf("Player %d.", *copiesInUse+1)
	c.fill("Find a table, a game or a player", name)
	c.press("Unseat " + name)
	c.confirm("25.00 USD at stake", "Free the seat", "will leave when the match has ended")
	c.sees(`[aria-label="`+last.Table+`"]`, "unseated")

	c.goTo("Rounds")
	c.choose("Table", "solo")
	c.fill("Copy, if any", fmt.Sprint(*copiesInUse+1))
	c.fill("Round", "1")
	c.press("Look it up")
	c.sees("h1", "Round 1 at "+last.Table)
	c.sees("main", "Amounts are in USD")
	c.looks("round-at-a-copy")
}

func TestTheConsoleKeepsEachCurrencyApart(t *testing.T) {
	t.Parallel()
	house := startInDollarsAndYen(t)
	dealertest.Play(house.Customer("Bo").Join("solo"))
	dealertest.Play(dealertest.CustomerIn(t, house.Client, "Aiko", "JPY").Join("yen"))
	_, err := house.Operator.CreateAccount(t.Context(), &pb.CreateAccountRequest{Name: "Mei", ExternalId: "m-17"})
	dealertest.Must(t, err)

	c := openConsole(t, house, pb.Role_ROLE_OPERATOR, "#/accounts")
	c.press("New account")
	c.fill("Name that players see", "Mei")
	c.fill("External id, if any", "m-17")
	c.choose("Currency", "JPY")
	c.press("Open the account")
	c.confirm("It is in JPY", "Open it", "The account is open")
	c.fill("Amount", "48.75")
	c.press("Review the transfer")
	c.sees(".notice", "no decimals")
	c.fill("Amount", "1,000")
	c.press("Review the transfer")
	c.confirm("Pay in 1,000 JPY?", "Pay in", "The balance is 1,000 JPY")
	c.looks("account-in-yen")
	c.click("a", "0.00 USD")
	c.sees(`[aria-label="Their other accounts"]`, "1,000 JPY")
	c.fill("Amount", "48.75")
	c.press("Review the transfer")
	c.confirm("Pay in 48.75 USD?", "Pay in", "48.75 USD")

	c.goTo("Transfers")
	c.sees(".grid", "+48.75 USD")
	c.choose("Currency", "JPY")
	c.sees(".grid", "+1,000 JPY")
	c.goTo("Report")
	c.sees("main", "Wagers, USD5.00Hold")
	c.sees("main", "Wagers, JPY500Hold")
	c.looks("report-by-currency")

	c.goTo("Risk")
	c.choose("Currency", "JPY")
	c.fill("Wagers", "1000")
	c.press("Simulate the house")
	c.sees(`[aria-label="Tables"]`, "yen")
	c.lacks("solo")
	c.looks("risk-in-yen")

	c.run(`location.hash = "#/open"`)
	c.fill("Id", "hk")
	c.fill("Currency", "hkd")
	c.press("Open the table")
	c.confirm("It plays in HKD", "Open it", "is open")
	c.sees(".table-card .badge", "HKD")
	c.sees(".who", "USD, HKD, JPY")
}
