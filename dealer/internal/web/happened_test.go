//go:build browser

package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// goTo opens a table's page without sitting down.
func (p page) goTo(table string) {
	p.t.Helper()
	p.run(script(`location.hash = "#/table/" + %s`, table))
	await[bool](p, script(`document.title.startsWith(%s + " ") && !!document.querySelector(".controls")`, table))
}

// holdUp keeps the page's calls to a route from being sent, until it runs release().
func (p page) holdUp(route string) {
	p.t.Helper()
	p.run(script(`{
		const real = fetch, gate = new Promise(resolve => window.release = resolve);
		window.fetch = async (path, init) => (path.endsWith(%s) && await gate, real(path, init));
	}`, route))
}

func inRound(round int64) func(*pb.View) bool {
	return func(view *pb.View) bool { return view.GetRound() >= round }
}

func TestATimerThatRunsOutIsExplainedAtTheTableAndInHistory(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("set", "tiles", "set-timeout=1s alone-timeout=1s"),
		dealertest.Table("offer", "tiles", "preset=atlantic-city offer-timeout=1s"),
		dealertest.Table("bet", "poker", "bet-timeout=1s"), dealertest.Table("idle", "tiles", "idle-timeout=1s"),
		dealertest.Table("draw", "draw", "turn-timeout=1s alone-timeout=1s deals=1"), dealertest.Table("tricks", "tien-gow",
			"turn-timeout=1s alone-timeout=1s"))
	ann := house.Guest("Ann")
	p := signIn(t, house, ann, "/#/", phone)

	// The timers all run at once, and the page looks at each table afterwards.
	ann.Sit("idle")
	ann.Sit("set").Do(dealertest.Bet(5_00))
	dealertest.Play(ann.Sit("offer"))
	ann.Sit("bet")
	house.Guest("Ben").Sit("bet").Do(dealertest.Bet(5_00))
	for _, table := range []string{"draw", "tricks"} {
		ann.Sit(table).SeatBots()
		ann.Do(dealertest.Ready)
	}
	for table, words := range map[string]string{
		"set":    "Your time ran out, so the dealer set your hands the house way.",
		"offer":  "Your time ran out, so the dealer passed the offer of the bank for you.",
		"bet":    "Your time ran out, so the dealer sat you out of the round",
		"idle":   "Your seat was freed, since the table had waited too long",
		"draw":   "the dealer ",
		"tricks": "the dealer ",
	} {
		p.goTo(table)
		p.sees(".controls .notices", words)
	}
	for _, table := range []string{"draw", "tricks"} {
		ann.Table = table
		ann.Await(inRound(2))
	}

	p.press("History")
	await[bool](p, `document.querySelector("main").textContent.split("the dealer moved for you").length === 4`)
	p.shot("history")
	for table, words := range map[string]string{
		"set": "set your hands the house way", "draw": "Your time ran out", "tricks": "Your time ran out",
	} {
		p.click(`a.statement-line[href*="/`+table+`/"]`, "")
		p.sees(".past-round .notices", words)
		p.hasRoomFor()
		p.shot("history-" + table)
		p.press("History")
	}
}

func TestHistoryTellsOfALapsedOfferAndAFreedSeat(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "preset=atlantic-city offer-timeout=1ms"),
		dealertest.Table("unplayed", "poker", "idle-timeout=1s"))
	ann := house.Guest("Ann").Sit("unplayed")
	unseated := func(view *pb.View) bool { return view.GetPosition() == 0 }
	ann.Await(unseated)
	dealertest.Play(ann.Sit("t"))
	ann.Await(func(view *pb.View) bool { return len(view.GetNotices()) > 0 })
	setOptions(t, house, "t", "idle-timeout=1ms")
	ann.Await(unseated)

	p := signIn(t, house, ann, "/#/history", phone)
	for _, words := range []string{"passed the offer of the bank for you", "Your seat was freed"} {
		p.sees(".statement-line .told", words)
	}
	p.shot("history-notices")
	p.run(`location.hash = "#/history?table=unplayed"`)
	await[bool](p, `document.querySelectorAll(".statement-line").length === 1`)
	p.sees(".statement-line .told", "Your seat was freed")
	p.hasRoomFor(".told")
}

func TestALateMoveIsToldWhatBecameOfItsTurn(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "bet-timeout=1s"))
	ann, ben := house.Guest("Ann").Sit("t"), house.Guest("Ben").Sit("t")
	p := signIn(t, house, ann, "/#/table/t", desktop)
	p.find("button", "Bet")
	p.holdUp(":act")
	p.press("Bet")
	ben.Do(dealertest.Bet(5_00))
	p.sees(".notices", "sat you out")
	p.run(`release()`)
	p.sees(".controls .notice", "Your move came too late: the dealer had already sat you out")
}

func TestATokenThatStopsWorkingIsExplained(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	ann := house.Guest("Ann").Sit("t")
	ann.Do(dealertest.Bet(25_00))
	p := signIn(t, house, ann, "/#/table/t", phone)
	held := p.labels(".holding svg")
	tokens, err := house.Operator.ListTokens(t.Context(), &pb.ListTokensRequest{AccountId: ann.Account})
	dealertest.Must(t, err)
	_, err = house.Operator.RevokeToken(t.Context(), &pb.RevokeTokenRequest{TokenId: tokens.GetTokens()[0].GetId()})
	dealertest.Must(t, err)
	for _, words := range []string{"because the token has been revoked", "plays out any hand", "ask the house for a new token"} {
		p.sees(".lapse", words)
	}
	p.shot("lapse")

	issued, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: ann.Account})
	dealertest.Must(t, err)
	p.fill("Your token", issued.GetSecret())
	p.press("Sign in")
	if again := p.labels(".holding svg"); again[0] != held[0] {
		t.Errorf("held %q, and came back to %q", held, again)
	}
}

func TestATokenThatExpiresInMidHandIsExplainedInEveryTab(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	ann := house.Guest("Ann").Sit("t")
	ann.Do(dealertest.Bet(25_00))
	issue := func(expiry *timestamppb.Timestamp) string {
		issued, err := house.Operator.CreateToken(t.Context(),
			&pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: ann.Account, ExpireTime: expiry})
		dealertest.Must(t, err)
		return issued.GetSecret()
	}
	p := visit(t, house.URL()+"/#/table/t", phone)
	other := p.newTab(house.URL() + "/#/trainer")
	p.press("I have a token")
	// On a slow machine a token may be dead before its hand is shown. The next then lasts longer.
	var held string
	for life := 4 * time.Second; held == ""; life *= 2 {
		p.find("button", "Sign in")
		p.fill("Your token", issue(timestamppb.New(time.Now().Add(life))))
		p.press("Sign in")
		held = await[[1]string](p,
			`(tile => tile ? [tile.ariaLabel] : document.querySelector(".welcome .entry button:not([aria-disabled=true])") &&
			document.querySelector(".welcome").textContent.includes("has expired") && [""])(document.querySelector(".holding svg"))`)[0]
	}
	explains := func(p page) {
		for _, words := range []string{"because the token has expired", "plays out any hand", "ask the house for a new token"} {
			p.sees(".lapse", words)
		}
	}
	explains(p)
	explains(other)
	p.do(chromedp.Reload())
	explains(p)
	p.hasRoomFor(".lapse", ".entry > *")
	p.shot("expired")

	p.fill("Your token", issue(nil))
	p.press("Sign in")
	if again := p.labels(".holding svg")[0]; again != held {
		t.Errorf("held %q, and came back to %q", held, again)
	}
	p.press("House way")
	p.sees(".headline", "")
	p.showsBalance(house, ann)
}

func TestADealThatOvertakesLeaveKeepsThePage(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	ann, ben := house.Guest("Ann").Sit("t"), house.Guest("Ben").Sit("t")
	ann.Do(dealertest.Bet(25_00))
	p := signIn(t, house, ann, "/#/table/t", desktop)
	p.find("button", "Withdraw")
	p.holdUp(":leave")
	p.press("Leave")
	ben.Do(dealertest.Bet(5_00))
	p.run(`release()`)
	p.sees(".controls[aria-busy=false]", "You have left, and the dealer is playing on")
	ben.Do(dealertest.HouseWay)
	p.sees(".headline", "")
}

func TestAGuestWithNothingStartsAfreshAndSeesADeposit(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	ann := house.Guest("Ann").Sit("t")
	transfer := func(kind pb.TransferKind, cents int64) {
		_, err := house.Operator.CreateTransfer(t.Context(),
			&pb.CreateTransferRequest{AccountId: ann.Account, Kind: kind, AmountCents: cents})
		dealertest.Must(t, err)
	}
	transfer(pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, 10000_00)
	p := signIn(t, house, ann, "/#/table/t", phone)
	p.sees(".short", "You have 0.00, and it takes 5.00")
	if read[bool](p, `!!document.querySelector(".rack")`) {
		t.Error("a bet is on offer")
	}
	p.shot("broke")
	p.press("Start afresh with 10,000.00")
	p.find("button", "Bet 5")
	transfer(pb.TransferKind_TRANSFER_KIND_DEPOSIT, 7_00)
	p.sees(".balance", "10,007.00")
}

func TestACustomerWithNothingIsToldWhomToAsk(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	ann := house.Customer("Ann").Sit("t")
	_, err := house.Operator.CreateTransfer(t.Context(),
		&pb.CreateTransferRequest{AccountId: ann.Account, Kind: pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, AmountCents: 10000_00})
	dealertest.Must(t, err)
	signIn(t, house, ann, "/#/table/t", phone).sees(".short", "Ask the house for a deposit")
}

func TestLeavingAndSigningOutAskFirst(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "draw", "stake=10 deals=1"), dealertest.Table("tiles", "tiles", ""))
	ann, ben := house.Guest("Ann").Sit("t"), house.Guest("Ben").Sit("t")
	ann.Do(dealertest.Ready)
	ben.Do(dealertest.Ready)
	p := signIn(t, house, ann, "/#/table/t", phone)
	p.press("Leave")
	p.sees("dialog", "Your 10.00 stays in play")
	p.shot("leave")
	// Opened again at once, before the browser has told of its closing, it stays open.
	p.run(`(buttons => ["Stay", "Leave"].forEach(name => buttons.find(b => b.textContent === name).click()))(
		[...document.querySelectorAll("button")]),
		new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)))`)
	p.press("Stay")
	if ann.View().GetTable().GetSeats()[0].GetLeaving() {
		t.Fatal("staying left the table")
	}
	leave := func() {
		p.press("Leave")
		p.press("Yes, leave")
		p.sees(".controls", "You have left")
	}
	leave()
	p.press("Tables")
	p.sees(".vacancy", "You have a seat")
	p.press("Take your hand back: t")
	leave()

	// The page stays to show how the match ends, and a reload keeps that.
	var result *pb.WesternResult
	for result.GetMatchWinners() == nil {
		result = dealertest.Play(ben).GetWestern()
	}
	for range 2 {
		p.sees(".headline", "the match")
		p.sees(".players li:first-child", "Ann")
		for i, seat := range result.GetSeats() {
			await[bool](p, script(`document.querySelectorAll(".players .score")[%s].textContent === "Score " + %s`, i, seat.GetScore()))
		}
		p.showsBalance(house, ann)
		p.shot("match-over")
		p.do(chromedp.Reload())
	}

	ann.Sit("tiles")
	p.sees(".balance", "")
	p.click(".purse", "")
	p.press("Sign out")
	p.sees("dialog.narrow", "only key")
	p.sees("dialog.narrow", "You will leave your seat at tiles")
	p.shot("sign-out")
	p.press("Yes, sign out")
	p.sees(".welcome", "Four tiles")
	if seat := ann.View().GetPosition(); seat != 0 {
		t.Errorf("seat %d is still taken", seat)
	}
}

func TestSigningOutHoldsWithTheDealerDownAndAfterBack(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	p := arrive(t, house, "Ann", "t", desktop)
	token := read[string](p, `localStorage["paigow.token"]`)
	// A page that is kept for Back hears nothing of what later pages store.
	p.run(`localStorage["paigow.token"] = '""', dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}))`)
	p.sees(".welcome .notice", "signed out")

	p.run(script(`localStorage["paigow.token"] = %s`, token))
	p.do(chromedp.Reload())
	p.sees(".own", "Ann")
	house.Stop()
	p.click(".purse", "")
	p.press("Sign out")
	p.press("Yes, sign out")
	p.sees(".welcome .notice", "You are signed out, but the dealer was not reached")
}
