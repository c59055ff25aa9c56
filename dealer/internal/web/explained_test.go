//go:build browser

package web_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// as opens a route on a phone, as a player.
func as(t *testing.T, house *dealertest.House, player *dealertest.Player, route string) page {
	t.Helper()
	p := visit(t, house.URL()+route, phone)
	p.becomes(player)
	return p
}

func TestAPlayersBankSaysWhatItCoversAndWhyItWent(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("a", "tiles", "banking=short"), dealertest.Table("b", "tiles", "banking=short"))
	ann, ben, cy := house.Guest("Ann"), house.Guest("Ben"), house.Guest("Cy")
	offerToAnn := func(table string) {
		dealertest.Play(ann.Sit(table), ben.Sit(table), cy.Sit(table))
		ann.Do(dealertest.TakeBank(30_00))
	}
	offerToAnn("a")
	p := as(t, house, ben, "/#/table/a")
	p.sees(".against", "it covers 30.00 of yours")
	cy.Do(dealertest.Bet(20_00))
	p.sees(".against", "it covers 10.00 of yours")
	p.snap("short-bank")
	cy.Do(dealertest.Withdraw)
	ann.Do(dealertest.Withdraw)
	p.sees(".bank-news", "withdrew their bank, so the house banks")

	offerToAnn("b")
	p.goTo("b")
	ben.Do(dealertest.SitOut)
	cy.Do(dealertest.SitOut)
	p.sees(".bank-news", "so their bank was returned")
}

func TestABrokeGuestIsNotAskedToBank(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "banking=full-cover"))
	ann := house.Guest("Ann").Sit("t")
	dealertest.Play(ann)
	_, err := house.Operator.CreateTransfer(t.Context(), &pb.CreateTransferRequest{
		AccountId: ann.Account, Kind: pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, AmountCents: house.Balance(ann.Account),
	})
	dealertest.Must(t, err)
	p := as(t, house, ann, "/#/table/t")
	p.sees(".controls h2", "You have too little to bank")
	p.sees(".controls", "Start afresh")
	if strings.Contains(read[string](p, `document.querySelector(".controls").textContent`), "Take the bank") {
		t.Error("the bank is on offer")
	}
	p.press("Pass the bank")
	p.sees(".controls h2", "Place your bet")
}

func TestAHandThatTimedOutIsStillToldOfRoundsLater(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "set-timeout=1s"))
	ann, ben := house.Guest("Ann").Sit("t"), house.Guest("Ben").Sit("t")
	ann.Do(dealertest.Bet(5_00))
	ben.Do(dealertest.Bet(5_00))
	ben.Await(inRound(2))
	for round := range int64(2) {
		ann.Do(dealertest.SitOut)
		ben.Do(dealertest.Bet(5_00))
		_, _ = ben.Try(dealertest.HouseWay) // or his own time runs out
		ben.Await(inRound(round + 3))
	}
	p := as(t, house, ann, "/#/table/t")
	p.sees(".last-hand", "Your time ran out")
	p.sees(`.last-hand a[href="#/round/t/1"]`, "Your last round, 1")
	p.snap("last-hand")
}

func TestAnOutageShowsTheMoveThatWaitsAndThenTheTimeThatIsLeft(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "set-timeout=1ms alone-timeout=1ms"))
	house.Config.Grace = time.Hour
	house.Restart()
	p := as(t, house, house.Guest("Ann").Sit("t"), "/#/table/t")
	p.sees(".controls h2", "Place your bet")
	house.Stop()
	p.sees(".reconnecting", "Reconnecting")
	p.poke(".controls .primary")
	p.sees(".controls h2", "Sending your move")
	p.sees(".reconnecting", "Your move will be sent")
	house.Restart()
	p.sees(".controls h2", "Set your hands")
	p.sees(".timer.minutes", "5")
}

func TestSeatsAreToldApartAndTheBankStaysWithThoseItPaid(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tien-gow", ""))
	var players []*dealertest.Player
	for _, name := range []string{"", "", "house", "Ida"} {
		players = append(players, house.Guest(name).Sit("t"))
	}
	result := dealertest.Play(players...).GetTienGow()
	for result.GetWinner() == result.GetBanker() {
		result = dealertest.Play(players...).GetTienGow()
	}
	p := as(t, house, players[1], "/#/table/t")
	p.sees(fmt.Sprintf(".tg-seats li:nth-child(%d) .tg-banker", result.GetBanker()), fmt.Sprint("×", result.GetBankFactor()))
	p.sees(".tg-seats li:nth-child(2) .you", "you")
	names := read[string](p, `[...document.querySelectorAll(".tg-plate bdi")].map(e => e.textContent).join()`)
	if want := "Guest (seat\u00a01),Guest (seat\u00a02),house (seat\u00a03),Ida"; names != want {
		t.Errorf("the seats are %q, want %q", names, want)
	}
}

func TestFriendsAreAskedBeforeBotsMakeThemOpponents(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "partnership", ""))
	house.Guest("Ann").Sit("t")
	p := as(t, house, house.Guest("Ben").Sit("t"), "/#/table/t")
	p.press("Play against bots")
	p.sees("dialog", "you would play against")
	p.snap("partners")
	p.press("Move to seat 3")
	p.sees(".players li:nth-child(1)", "partner")
	p.press("Play against bots")
	p.sees(".players li:nth-child(2)", "Bot 2")
}

func TestHistoryAndItsFileAgreeWithWhatThePlayerSees(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	ann := house.Guest("Ann").Sit("t")
	dealertest.Play(ann)
	p := visitIn(t, "zh-TW", house.URL()+"/#/history", phone)
	emulate(p, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Hong_Kong"})
	p.becomes(ann)
	p.sees(".statement-line", "第1局")
	ann.Do(dealertest.Bet(7_00))
	dealertest.Play(ann)
	ann.Do(dealertest.Bet(9_00))
	p.sees(".statement-line", "第2局")

	// The number is still in its field when the button is pressed.
	p.fill("局號", "2")
	_, text := p.download("下載CSV")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	dealertest.Must(t, err)
	for _, row := range rows[1:] {
		at, err := time.Parse(time.RFC3339, row[0])
		if row[4] != "2" || err != nil || !strings.HasSuffix(row[0], "+08:00") || time.Since(at).Abs() > time.Hour {
			t.Errorf("the file has %q", row)
		}
	}
	marked := read[bool](p, `saved.slice(0, 1).arrayBuffer().then(bytes => new Uint8Array(bytes)[0] === 0xef)`)
	if len(rows) < 2 || rows[0][0] != "時間" || !marked {
		t.Errorf("the file is %q, and has a byte-order mark: %t", text, marked)
	}

	p.run(`location.hash = "#/round/t/first"`)
	p.do(chromedp.Reload())
	p.sees(".notice", "局號須是數字")
}

func TestTheTrainerOpensWithOneValuationAndWaitsForABusyDealer(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	p := visit(t, house.URL(), phone)
	p.run(`localStorage["paigow.trainer-settings"] = JSON.stringify({game: "tiles", ways: {tiles: "canberra"}})`)
	p.becomes(house.Guest("Ann"))
	p.run(`{
		const real = fetch;
		window.asked = [];
		window.fetch = async (path, init) => {
			if (path.includes("ways?")) await new Promise(resolve => setTimeout(resolve, 300));
			if (!path.endsWith(":value") || asked.push(JSON.parse(init.body).way?.name ?? "none") > 1) return real(path, init);
			const details = [{reason: "LIMIT_REACHED"}, {retryDelay: "0.1s"}];
			return Response.json({code: 8, message: "the dealer is busy", details}, {status: 429});
		};
		location.hash = "#/trainer";
	}`)
	p.sees(".holding", "")
	if asked := read[string](p, `[...new Set(asked)].join()`); asked != "canberra" {
		t.Errorf("the hand was valued by the ways %q", asked)
	}
}
