//go:build browser

package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/wallettest"
)

// loseReplies lets so many transfers reach the dealer, and drops their replies. With each, the page's clock moves on some seconds.
func (c console) loseReplies(count, seconds int) {
	c.run(script(`{
		let left = %s;
		const now = Date.now;
		window.fetch = async (path, init) => {
			const response = await realFetch(path, init);
			if (!init.body || left-- <= 0) return response;
			Date.now = () => now() + 1000 * %s;
			throw new TypeError("lost");
		};
	}`, count, seconds))
}

func TestACashierServesAPlayerAndMovesMoneyOnce(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	for i := range 51 {
		house.Guest(fmt.Sprint("Guest ", i))
	}
	c := openConsole(t, house, pb.Role_ROLE_CASHIER, "#/audit")
	c.sees("main", "no such screen for your role")
	c.hasScreens("Floor Accounts Transfers Till Tokens Wallet")
	house.Guest("Li").Sit("t")
	c.goTo("Floor")
	c.sees(".seats", "Li")
	c.lacks("Open a table", "Unseat", "Change", "Pause", "Close")

	c.goTo("Accounts")
	c.press("Next page")
	await[bool](c.page, `document.querySelectorAll(".grid tbody tr").length === 2`)
	c.press("New account")
	c.fill("Name that players see", hostile)
	c.fill("External id", "m-17")
	c.looks("accounts")
	c.press("Open the account")
	c.confirm("m-17", "Open it", "is open")
	c.sees("h1", hostile)
	c.lacks("Adjustment")
	account := read[string](c.page, `location.hash.split("/")[2]`)
	holds := func(want int64) {
		t.Helper()
		if got := house.Balance(account); got != want {
			t.Fatalf("the balance is %d cents, want %d", got, want)
		}
	}
	review := func(amount string) {
		t.Helper()
		c.fill("Amount", amount)
		c.press("Review the transfer")
	}

	review("12.345")
	c.sees(".notice", "as an amount")
	review("1,000.10")
	c.sees("dialog", "from 0.00 to 1,000.10")
	holds(0)
	x, y := c.find("dialog button", "Pay in 1,000.10")
	c.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	c.finish("The balance is 1,000.10")
	holds(1000_10)

	c.loseReplies(1, 0)
	review("5")
	c.confirm("Pay in 5.00?", "Pay in", "The balance is 1,005.10")

	c.loseReplies(1, 60)
	review("5")
	c.click("dialog button", "Pay in")
	c.confirm("may or may not have been done", "Try again", "The balance is 1,010.10")

	c.loseReplies(1, 60)
	c.choose("Kind", "Withdrawal")
	review("1000")
	c.click("dialog button", "Pay out")
	c.sees("dialog .notice", "No answer came")
	c.dismiss("Close")
	c.sees(".figures", "Balance10.10")
	c.press("Send it again")
	c.confirm("Pay out 1,000.00, ordered at", "Send it", "The balance is 10.10")
	holds(10_10)
	review("1000")
	c.sees(".notice", "more than the balance")

	c.press("Issue a token")
	c.click("dialog button", "Issue it")
	player := dealertest.Join(t, house.Client, await[string](c.page, `document.querySelector("dialog .token")?.textContent`), "").Sit("t")
	c.finish("never shown again")
	c.press("Suspend")
	c.confirm("lose their seats", "Suspend", "is suspended")
	if player.View().GetPosition() != 0 {
		t.Error("a suspended player kept their seat")
	}
	c.sees(".badge", "Suspended")
	c.looks("account")
	c.press("Reinstate")
	c.confirm("may sit", "Reinstate", "is reinstated")
	c.press("End the session")
	c.confirm("It is 10.10 now", "End it", "pay out 10.10")
	holds(0)
	c.sees("[aria-label=Tokens]", "Revoked")

	c.goTo("Accounts")
	c.fill("Find by name", "mei<")
	await[bool](c.page, `document.querySelectorAll(".grid tbody tr").length === 1`)
	c.sees(".grid", "m-17")
	c.goTo("Transfers")
	c.sees(".grid tbody tr:first-child", hostile)
	c.sees(".grid tbody tr:first-child", "−10.10")
	c.looks("transfers")
	c.goTo("Tokens")
	c.sees(".grid", "Guest")
	c.lacks("Issue")
	c.looks("tokens-of-players")
}

// openDesk shows a cashier the account of a player who has 100.00. holds checks its balance.
func openDesk(t *testing.T) (c console, holds func(cents int64)) {
	t.Helper()
	house := start(t)
	opened, err := house.Operator.CreateAccount(t.Context(), &pb.CreateAccountRequest{Name: "Mei"})
	dealertest.Must(t, err)
	id := opened.GetAccount().GetId()
	_, err = house.Operator.CreateTransfer(t.Context(),
		&pb.CreateTransferRequest{AccountId: id, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 100_00})
	dealertest.Must(t, err)
	return openConsole(t, house, pb.Role_ROLE_CASHIER, "#/accounts/"+id), func(want int64) {
		t.Helper()
		if got := house.Balance(id); got != want {
			t.Fatalf("the balance is %d cents, want %d", got, want)
		}
	}
}

const unanswered = "[aria-label='An order had no answer']"

func TestAnUnansweredOrderOutlivesAReloadAndIsNeverTakenForTheNext(t *testing.T) {
	t.Parallel()
	c, holds := openDesk(t)
	payOut := func(amount string) {
		t.Helper()
		c.choose("Kind", "Withdrawal")
		c.fill("Amount", amount)
		c.press("Review the transfer")
	}
	c.loseReplies(1, 60)
	payOut("25,50")
	c.click("dialog button", "Pay out 25.50")
	c.sees("dialog .notice", "No answer came")
	c.do(chromedp.Reload())
	c.signInWith(c.token.GetSecret())
	c.sees(unanswered, "Pay out 25.50")
	c.looks("unanswered")
	payOut("25.5")
	c.sees(".notice", "First settle the order")
	c.press("Send it again")
	c.confirm("nothing more moves", "Send it", "The balance is 74.50")
	holds(74_50)

	// The same amount again is a new order, and so is one after an order that was forgotten.
	c.run(`void (window.realFetch = fetch)`)
	c.loseReplies(1, 60)
	payOut("25,50")
	c.click("dialog button", "Pay out")
	c.sees("dialog .notice", "No answer came")
	c.dismiss("Close")
	holds(49_00)
	c.press("Forget the order")
	c.confirm("undoes nothing", "Forget it", "is forgotten")
	payOut("25,50")
	c.confirm("Pay out 25.50?", "Pay out", "The balance is 23.50")

	c.loseReplies(1, 120)
	c.press("End the session")
	c.click("dialog button", "End it")
	c.sees("dialog .notice", "No answer came")
	c.dismiss("Close")
	c.sees("button[aria-disabled=true]", "End the session")
	c.press("Send it again")
	c.confirm("End the session, ordered", "Send it", "pay out 23.50")
	holds(0)
	if kept := read[string](c.page, `JSON.stringify(localStorage)`); kept != `{"paigow.unanswered":"{}"}` {
		t.Errorf("the browser keeps %s", kept)
	}
}

func TestOnlyARefusalOfTheOrderItselfSaysThatNoMoneyMoved(t *testing.T) {
	t.Parallel()
	c, holds := openDesk(t)
	c.fill("Amount", "99,000,000,000")
	c.press("Review the transfer")
	c.click("dialog button", "Pay in")
	c.sees("dialog .notice", "is not between")
	c.dismiss("Cancel")
	c.lacks("Send it again")

	c.run(`void (window.fetch = async (path, init) => {
		const response = await realFetch(path, init);
		if (!init.body) return response;
		window.fetch = realFetch;
		return Response.json({code: 13, message: "the dealer hit a fault"}, {status: 500});
	})`)
	c.fill("Amount", "1,000")
	c.press("Review the transfer")
	c.click("dialog button", "Pay in 1,000.00")
	c.confirm("hit a fault, so this may or may not have been done", "Try again", "The balance is 1,100.00")
	holds(1100_00)
}

func TestNoKeyConfirmsAnOrderUnreadOrHidesItsOutcome(t *testing.T) {
	t.Parallel()
	c, holds := openDesk(t)
	c.run(`void (window.fetch = async (path, init) => {
		if (init.body) await new Promise(resolve => (window.release = resolve));
		return realFetch(path, init);
	})`)
	c.fill("Amount", "5")
	// A keyboard's character is dropped once its keydown is handled, and chromedp's is not.
	c.run(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}))`)
	c.sees("dialog :focus", "Cancel")
	c.press("Cancel")
	await[bool](c.page, `!document.querySelector("dialog")`)
	holds(100_00)
	c.press("Review the transfer")
	c.click("dialog button", "Pay in")
	c.sees("dialog [aria-busy=true]", "One moment")
	// This is what a second Escape does, whatever the page says.
	c.run(`new Promise(resolve =>
		(dialog => (dialog.addEventListener("close", () => resolve()), dialog.close()))(document.querySelector("dialog")))`)
	c.run(`release()`)
	c.finish("The balance is 105.00")
	holds(105_00)
}

func TestWhatIsOwedToTheWalletIsShownAndSentAgain(t *testing.T) {
	t.Parallel()
	start(t)
	wallet := wallettest.Start(t)
	house := dealertest.Start(t,
		dealer.Config{Currency: "USD", Wallet: wallet.Config, Tables: []dealer.TableConfig{dealertest.Table("t", "tiles", "")}})
	wallet.Fail(wallettest.Before, "credit")
	dealertest.Play(house.Launch("mei").Sit("t"))

	c := openConsole(t, house, pb.Role_ROLE_CASHIER, "#/wallet")
	c.sees(".grid", "t, round 1")
	c.sees(".grid", "502")
	c.looks("wallet")
	c.press("Retry now")
	c.confirm("only once", "Send them", "sending 1 call")
	wallet.Fail(nil)
	c.press("Retry now")
	c.confirm("only once", "Send them", "sending")
	c.sees("main", "Nothing is owed")
	if made, open := wallet.Debits(); made != 1 || open != 0 {
		t.Errorf("the wallet has %d debits, and %d open", made, open)
	}

	wallet.Fail(wallettest.Before, "credit")
	dealertest.Play(house.Launch("mei").Sit("t"))
	c.sees(".grid", "502")
	owed, err := house.Operator.ListOwed(t.Context(), &pb.ListOwedRequest{})
	dealertest.Must(t, err)
	_, err = house.Operator.SettleOwed(t.Context(), &pb.SettleOwedRequest{Id: owed.GetDebits()[0].GetId(), Reason: "paid by cheque"})
	dealertest.Must(t, err)
	c.sees("main", "paid by cheque")
	c.sees("main", "Nothing is owed")
	c.looks("settled")
}
