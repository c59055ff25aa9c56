//go:build browser

package web_test

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/wallettest"
)

func (p page) isAtTable(id string) {
	p.t.Helper()
	await[bool](p, script(`location.hash === "#/table/" + %s && !!document.querySelector(".own")`, id))
}

func linkFor(t *testing.T, house *dealertest.House, request *pb.CreateLaunchRequest) string {
	t.Helper()
	launch, err := house.Operator.CreateLaunch(t.Context(), request)
	dealertest.Must(t, err)
	return launch.GetUrl()
}

func TestAFullTableLeadsToACopyThatAFriendCanBeSentTo(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "seats=2"))
	first := house.Guest("Ann").Sit("t")
	house.Guest("Ben").Sit("t")
	p := arrive(t, house, "Cy", "t", phone)
	p.isAtTable("t.2")
	p.press("Bet")
	p.press("House way")
	p.sees(".verdict", "Shuffle verified")
	p.press("Invite a friend")
	address := await[string](p, `document.querySelector("dialog code")?.textContent`)
	p.shot("invite")
	p.press("Close")

	// The table itself has room again, and the friend still comes to the copy.
	first.Leave()
	friend := visit(t, address, desktop)
	friend.press("Enter as a guest")
	friend.press("Take a seat")
	friend.isAtTable("t.2")
	friend.sees(".position", "Cy")
	friend.press("Leave")
	friend.fill("A friend’s table", "t.9")
	friend.press("Join")
	friend.sees(".friends-table .notice", "t.9")
	friend.fill("A friend’s table", " T.2 ")
	friend.press("Join")
	friend.isAtTable("t.2")

	p.press("Tables")
	p.sees(".vacancy", "You have a seat")
	p.press("Return: t")
	p.isAtTable("t.2")
	for _, filter := range []string{"t", "t.2"} {
		p.run(script(`location.hash = "#/history?table=" + %s`, filter))
		await[bool](p, script(`document.querySelectorAll(".filters select")[1].value === %s`, filter))
		p.sees(".statement-line", "t.2 · Round 1")
		p.sees(".statement-line", "Shuffle verified")
	}
	p.click(".statement-line", "")
	if name, _ := p.download("Download the receipt"); name != "receipt-t.2-1.json" {
		t.Errorf("the receipt is %s", name)
	}
}

func TestAPlayerWhoLosesAPrivateTableIsOfferedAnother(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "seats=1"))
	p := visit(t, linkFor(t, house, &pb.CreateLaunchRequest{ExternalId: "mei", TableId: "t"}), phone)
	p.isAtTable("t")
	_, err := house.Operator.Unseat(t.Context(), &pb.UnseatRequest{TableId: "t", Position: 1})
	dealertest.Must(t, err)
	p.find("button", "Take a seat")
	ann := house.Guest("Ann").Sit("t")
	p.sees(".loading", "Your seat was freed")
	p.shot("private-table")
	p.press("Take a seat at a table like it")
	p.isAtTable("t.2")

	// The table that could not be watched may itself be the one that is free.
	p.press("Leave")
	p.find("button", "Sit down")
	p.run(`location.hash = "#/table/t"`)
	p.find("button", "Take a seat at a table like it")
	ann.Leave()
	p.press("Take a seat at a table like it")
	p.isAtTable("t")
	_, err = house.Operator.UpdateTable(t.Context(), &pb.UpdateTableRequest{TableId: "t", Status: pb.TableStatus_TABLE_STATUS_PAUSED})
	dealertest.Must(t, err)
	p.sees(".controls h2", "paused")
}

func TestAnEarlyMoveIsSeenToWaitForTheShortestRound(t *testing.T) {
	t.Parallel()
	needChromium(t)
	// The dealer's clock stands still until the page has been seen to wait.
	var frozen atomic.Pointer[time.Time]
	frozen.Store(new(time.Now()))
	house := dealertest.Start(t, dealertest.WithClock(dealer.Config{Tables: []dealer.TableConfig{
		dealertest.Table("t", "tiles", "shortest-round=3s"),
	}}, func() time.Time { return *frozen.Load() }))
	p := arrive(t, house, "Ann", "t", phone)
	p.run(script(`void (Date.now = () => %s)`, frozen.Load().UnixMilli()))
	p.press("Bet")
	p.sees(".controls h2", "Your move is waiting")
	p.sees(".controls .timer:not(.urgent)", "")
	p.shot("shortest-round")
	frozen.Store(new(frozen.Load().Add(3 * time.Second)))
	p.sees(".controls h2", "Set your hands")
}

// openInTwoCurrencies has a table in yen, and one in dollars whose fee takes all that a demo has.
func openInTwoCurrencies(t *testing.T) (*dealertest.House, *wallettest.Wallet) {
	needChromium(t)
	wallet := wallettest.Start(t)
	yen := dealertest.Table("yen", "tiles", "seats=1 min-wager=100 max-wager=100000")
	yen.Currency = "JPY"
	return dealertest.Start(t, dealer.Config{
		Currency: "USD", Wallet: wallet.Config, Tables: []dealer.TableConfig{dealertest.Table("t", "tiles", "fee=9995"), yen},
	}), wallet
}

func TestAPlayerSeesTheirOwnCurrencyAndItsTables(t *testing.T) {
	t.Parallel()
	house, _ := openInTwoCurrencies(t)
	p := visit(t, linkFor(t, house, &pb.CreateLaunchRequest{ExternalId: "aiko", Currency: "JPY", Language: "ja"}), phone)
	p.sees(".purse", "10,000 JPY")
	p.sees("main", "Amounts are in JPY.")
	if offered := p.labels(".vacancy button"); len(offered) != 1 {
		t.Errorf("the lobby offers %q", offered)
	}
	p.shot("lobby-yen")
	p.press("Sit down: yen")
	p.press("Bet 100")
	p.press("House way")
	p.sees(".headline", "")
	p.do(chromedp.Reload())
	p.sees(".headline", "")
	p.showsNoDecimals()
	p.run(`void dispatchEvent(new PageTransitionEvent("pagehide"))`)
	if kept := read[string](p, `JSON.parse(sessionStorage["paigow.launch"]).sessions[0].language`); kept != "ja" {
		t.Errorf("after a reload the session's language is %q", kept)
	}
}

func TestADemoSaysSoOnEveryPageAndStartsAfreshWhenBroke(t *testing.T) {
	t.Parallel()
	house, wallet := openInTwoCurrencies(t)
	p := visit(t, linkFor(t, house, &pb.CreateLaunchRequest{TableId: "t", Demo: true, RealityCheckMinutes: 30}), phone)
	p.isAtTable("t.demo.1")
	isADemo := func() {
		t.Helper()
		p.sees(".session-bar", "Demo: play money only")
		p.sees(".purse", "DEMO")
		p.run(`scrollTo(0, 1e6)`)
		if !read[bool](p, `document.querySelector(".session-bar").getBoundingClientRect().top >= 0`) ||
			strings.Contains(read[string](p, `document.body.innerText`), "USD") {
			t.Errorf("the page at %s could pass for real money", read[string](p, `location.hash`))
		}
		p.fits()
	}
	isADemo()
	p.shot("demo")
	p.press("Bet")
	p.press("House way")
	p.press("Start afresh with 10,000.00")
	p.sees(".balance", "10,000.00")
	for link, shown := range map[string]string{"History": ".statement-line", "Tables": ".table-card"} {
		p.press(link)
		p.sees(shown, "")
		isADemo()
	}
	p.press("Exit")
	p.sees("main", "That was a demo")
	if made, _ := wallet.Debits(); made > 0 {
		t.Errorf("the wallet was debited %d times", made)
	}
}

func TestADeadLinkSaysWhyOffersTheWayBackAndSparesTheLiveTab(t *testing.T) {
	t.Parallel()
	c := openCasino(t)
	link, mei := c.launch("Mei")
	live := visit(t, link, desktop)
	live.sees(".own", "Mei")
	other := live.newTab(link)
	other.sees("h1", "This link has been used")
	other.shot("used-link")
	other.press("Back to the site")
	other.arrives(atSite)
	other.do(chromedp.Navigate(c.URL() + "/#/launch/UNKNOWN"))
	other.sees("h1", "This link no longer works")
	live.do(chromedp.Reload())
	live.sees(".own", "Mei")

	unused, _ := c.launch("Mei")
	_, err := c.Operator.EndSession(t.Context(), &pb.EndSessionRequest{AccountId: mei, RequestId: "the-end"})
	dealertest.Must(t, err)
	late := visit(t, unused, phone)
	late.sees("h1", "session has been ended")
	late.find("button", "Back to the site")
}

func TestADeadLinkOffersNoWayBackThatIsNotAWebAddress(t *testing.T) {
	t.Parallel()
	house := start(t)
	proxy := proxyTo(t, house.URL(), func(reply *http.Response) error {
		if strings.HasSuffix(reply.Request.URL.Path, ":redeem") {
			_ = reply.Body.Close()
			reply.Header.Del("Content-Length")
			reply.Body = io.NopCloser(strings.NewReader(`{"code": 16, "details": [
				{"reason": "TOKEN_INVALID", "metadata": {"launch": "expired", "return_url": "javascript:void 0//https://"}}]}`))
		}
		return nil
	})
	p := visit(t, proxy+"/#/launch/CODE", phone)
	p.sees("h1", "This link has expired")
	if read[bool](p, `!!document.querySelector("main :is(button, a)")`) {
		t.Error("the page offers a way back")
	}
}
