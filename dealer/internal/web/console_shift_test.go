//go:build browser

package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// submit types over a field and presses Enter. chromedp's own Enter would send its character even after the page has
// cancelled the key, which a browser does not.
func (c console) submit(label, text string) {
	c.t.Helper()
	c.fill(label, text)
	c.run(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}))`)
}

// comeBack signs out, which reloads the page, and signs in again.
func (c console) comeBack(secret string) {
	c.t.Helper()
	c.press("Sign out")
	c.arrives(`!!document.querySelector(".door")`)
	c.signInWith(secret)
	c.sees(".bar", "Sign out")
}

func (c console) holdsText(selector, want string) {
	c.t.Helper()
	await[bool](c.page, script(`[...document.querySelectorAll(%s)].some(e => e.value === %s)`, selector, want))
}

func TestACashierFindsAPlayerPaysInByKeyboardAndClosesTheTill(t *testing.T) {
	t.Parallel()
	house := startInDollarsAndYen(t)
	for _, name := range []string{"Zoë Đỗ", "Al", "ZOE Chan"} {
		house.Customer(name)
	}
	dealertest.CustomerIn(t, house.Client, "Aiko", "JPY")
	c := openConsole(t, house, pb.Role_ROLE_CASHIER, "#/accounts")
	names := func(want string) {
		t.Helper()
		await[bool](c.page, script(`[...document.querySelectorAll(".grid bdi")].map(e => e.textContent).join() === %s`, want))
	}
	c.sees(".who", "Ada · Cashier")
	names("Aiko,ZOE Chan,Al,Zoë Đỗ")
	c.fill("Find by name or id", "zoe")
	names("ZOE Chan,Zoë Đỗ")

	c.press("Zoë")
	c.submit("Amount", ".50")
	c.confirm("Pay in 0.50 USD?", "Pay in", "was made")
	c.submit("Name", "Zoe")
	c.confirm("Rename Zoë", "Change the name", "now Zoe")
	c.press("End the session")
	c.confirm("10,000.50 USD now", "End it", "pay out 10,000.50 USD")

	c.goTo("Till")
	c.sees(".figures", "Paid in, USD0.50Paid out, USD10,000.50Net, USD−10,000.00")
	c.choose("Whose", "Everyone's")
	c.sees("[aria-label='By day and cashier, USD'] tfoot", "30,000.50 4 deposits")
	c.sees("[aria-label='By day and cashier, JPY'] tfoot", "1 deposit")
	c.looks("till")
	if _, text := c.download("Save as CSV"); !strings.Contains(text, ",,4,30000.50,1,10000.50,20000.00,0,0.00\n") {
		t.Errorf("the file is %s", text)
	}
}

func TestAReturnedStakeSaysWhyAndLeadsToNoLaterDeal(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	mei.Do(dealertest.Bet(25_00))
	_, err := house.Operator.Unseat(t.Context(), &pb.UnseatRequest{TableId: "t", AccountId: mei.Account})
	dealertest.Must(t, err)
	dealertest.Play(li)

	c := openConsole(t, house, pb.Role_ROLE_AUDITOR, "#/accounts/"+mei.Account)
	c.sees("[aria-label=Postings]", "Refundt: returned because the house took their seat awayBy operator.token")
	c.sees("[aria-label=Postings]", "Stake, returned")
	c.lacks("t, round 1")
	c.looks("refund")
	c.press("The table's log")
	c.sees("main", "operator.token")
}

func TestATablesFormKeepsItsDraftAndShowsEveryEffectFirst(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t-10", "block", ""))
	install := func(play string) {
		_, err := house.Operator.InstallWay(t.Context(),
			&pb.InstallWayRequest{Name: "ours", Source: []byte("extends: standard\nrules: [{pair: 9, play: " + play + "}]")})
		dealertest.Must(t, err)
	}
	install("keep")
	c := openConsole(t, house, pb.Role_ROLE_OPERATOR, "#/open")
	c.choose("Preset", "atlantic-city")
	c.choose("Way", "ours")
	c.choose("Game", "Pai Gow Poker")
	c.choose("Game", "Pai Gow")
	c.fill("Id", "t-9")
	c.comeBack(c.token.GetSecret())
	c.submit("Set timeout", "1h")
	c.sees("dialog", "Banking: from house to full-cover")
	c.looks("preview")
	c.confirm("House edge: ", "Open it", "t-9 is open")

	house.Guest("Zoë").Sit("t-9").Do(dealertest.Bet(5_00))
	install("split")
	c.sees(".table-card", "Its way has since been replaced")
	c.click("label", "Take up the way")
	c.submit("Commission", "4%")
	c.sees("dialog", "House edge: from ")
	c.confirm("Way: from ours to a new version of ours", "Change the rules", "when the match under way has ended")
	c.goTo("Floor")
	c.sees(".warning", "A change is waiting for the match to end:Commission: from 5% to 4%")
	c.looks("waiting")
	c.fill("Find a table, a game or a player", "ZOE")
	await[bool](c.page, `[...document.querySelectorAll(".table-card h3")].map(e => e.textContent).join() === "t-9"`)
}

func TestADraftOfAWayIsNeverLost(t *testing.T) {
	t.Parallel()
	house := start(t)
	const mine = "name: Mine\nextends: standard\nrules: [{pair: 9, play: keep}]"
	c := openConsole(t, house, pb.Role_ROLE_OPERATOR, "#/ways")
	c.paste(mine)
	c.fill("Name that tables will use", "harbour")
	c.paste(mine + "\n")
	c.choose("Start from", "standard")
	c.sees(".verdict", "standard")
	c.do(chromedp.Focus(chromedp.CSS("textarea")), chromedp.KeyEvent("#"))
	c.sees("[aria-label='Drafts set aside']", "name: Mine (3 lines)")
	c.looks("way-aside")

	other, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: pb.Role_ROLE_OPERATOR, Label: "Bo"})
	dealertest.Must(t, err)
	c.comeBack(other.GetSecret())
	c.holdsText("textarea", "")
	c.lacks("Take it up")
	c.comeBack(c.token.GetSecret())
	c.sees(".verdict", "sets every holding")
	c.press("Take up name: Mine")
	c.holdsText("textarea", mine+"\n")
	c.holdsText("input", "harbour")
}
