//go:build browser

package web_test

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestAReloadAndARestartKeepTheSeatAndTheHand(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("tiles", "tiles", ""))
	p := visit(t, house.URL(), desktop)
	p.press("Play Pai Gow")
	p.press("Bet")
	held := p.labels(".holding svg")
	same := func(after string) {
		t.Helper()
		p.sees(".at-1.own", "Guest")
		if now := p.labels(".holding svg"); len(held) != 4 || !slices.Equal(now, held) {
			t.Errorf("held %q, and %q after %s", held, now, after)
		}
	}
	p.do(chromedp.Reload())
	same("a reload")

	house.Stop()
	p.sees(".reconnecting", "Reconnecting")
	same("the dealer stopped")
	p.press("House way")
	p.sees(".controls[aria-busy=true]", "")
	house.Restart()
	// The move went through without another click, and the commitment was remembered across the reload.
	p.sees(".verdict", "Shuffle verified")
	if shown := p.labels(".own .tile"); !slices.Equal(slices.Sorted(slices.Values(shown)), slices.Sorted(slices.Values(held))) {
		t.Errorf("held %q, but the showdown has %q", held, shown)
	}
	house.Guest("Dee").Sit("tiles")
	p.sees(".at-2", "Dee")
	await[bool](p, `!document.querySelector(".reconnecting")`)

	p.do(chromedp.Reload())
	p.sees(".verdict", "Shuffle verified")
}

func TestADoubleClickOrALostReplyNeverBetsTwice(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("tiles", "tiles", ""))
	player := house.Guest("Eve").Sit("tiles")
	opening := house.Balance(player.Account)
	p := signIn(t, house, player, "/#/table/tiles", desktop)
	// The dealer gets every move, but its answer to the first is lost.
	p.run(`{
		const real = fetch;
		window.sent = [];
		window.fetch = async (path, init) => {
			const first = path.endsWith(":act") && sent.push(JSON.parse(init.body).requestId) === 1;
			const response = await real(path, init);
			if (first) throw new TypeError("lost");
			return response;
		};
	}`)

	p.find("button", "Bet")
	p.run(`{ const bet = document.querySelector(".controls .primary"); bet.click(); bet.click(); }`)
	p.find("button", "House way")
	if sent := read[[]string](p, `sent`); len(sent) != 2 || sent[0] != sent[1] {
		t.Errorf("sent %q, want one request and its retry", sent)
	}
	if staked := opening - house.Balance(player.Account); staked != 5_00 {
		t.Errorf("staked %d cents, want 500", staked)
	}
}

func TestMistakesAreExplainedWhereTheyHappen(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("tiles", "tiles", ""))
	p := visit(t, house.URL()+"/#/table/nowhere", phone)
	p.press("I have a token")
	p.fill("Your token", "wrong")
	p.press("Sign in")
	p.sees(".welcome .notice", "token")
	p.press("Play as a guest")
	p.press("Enter as a guest")
	p.sees(".loading .notice", "nowhere")
	p.press("See the tables")
	p.press("Play Pai Gow")
	for _, mistake := range [][2]string{
		{"3", "Wager 3.00 is below this table's minimum of 5.00."},
		{"5.005", "Type your bet as an amount"},
		{"5,000.01", "Wager 5000.01 is above"},
		{"4,50", "Wager 4.50 is below"},
		{"5.000,01", "Wager 5000.01 is above"},
		{"0,500", "Type your bet as an amount"},
	} {
		p.fill("Bet", mistake[0])
		p.press("Bet")
		p.sees(".controls .notice", mistake[1])
	}
}

func TestAHiddenTabLetsGoOfItsStreamAndCatchesUpWhenShown(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("tiles", "tiles", ""))
	p := arrive(t, house, "Eve", "tiles", desktop)
	p.run(`{
		const real = fetch;
		window.watches = [];
		window.fetch = (path, init) => (path.endsWith("/watch") && watches.push(init.signal), real(path, init));
		window.show = (shown) => {
			Object.defineProperty(document, "hidden", {value: !shown, configurable: true});
			document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
		};
		show(true);
	}`)
	await[bool](p, `watches.length > 0 && !watches.at(-1).aborted`)
	p.run(`show(false)`)
	house.Guest("Dee").Sit("tiles")
	if !read[bool](p, `fetch("healthz").then(() => watches.every(watch => watch.aborted) && !document.querySelector(".reconnecting"))`) {
		t.Error("a hidden tab is still watching, or says that it is reconnecting")
	}
	p.run(`show(true)`)
	p.sees(".at-2", "Dee")
}
