//go:build browser

package web_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/wallettest"
	"github.com/paigow/paigow/internal/money"
)

// A checkedSession is a wallet's player at table t, with a reality check every ten minutes.
type checkedSession struct {
	page
	house  *dealertest.House
	wallet *wallettest.Wallet
	ahead  *atomic.Int64
}

func launchWithChecks(t *testing.T) checkedSession {
	needChromium(t)
	s := checkedSession{wallet: wallettest.Start(t), ahead: new(atomic.Int64)}
	const patient = "alone-timeout=24h idle-timeout=24h "
	config := dealer.Config{Currency: "USD", Wallet: s.wallet.Config, Tables: []dealer.TableConfig{
		dealertest.Table("t", "tiles", patient), dealertest.Table("other", "poker", patient),
		dealertest.Table("draw", "draw", patient+"ready-timeout=24h "+dealertest.StakedMatch("draw", 2)),
	}}
	s.house = dealertest.Start(t, dealertest.WithClock(config, func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) }))
	launch, err := s.house.Operator.CreateLaunch(t.Context(),
		&pb.CreateLaunchRequest{ExternalId: "mei", Name: "Mei", TableId: "t", RealityCheckMinutes: 10})
	dealertest.Must(t, err)
	s.page = visit(t, launch.GetUrl(), phone)
	s.sees(".session-bar", "Net0.00")
	return s
}

// pass puts the dealer's clock and the page's forward, and waits for the page to have looked at its own.
func (s checkedSession) pass(minutes time.Duration) {
	s.ahead.Add(int64(minutes * time.Minute))
	s.run(fmt.Sprintf(`Date.now = (now => () => now() + %d * 60_000)(Date.now), new Promise(done => setTimeout(done, 1100))`, minutes))
}

func (s checkedSession) isNotAsked(when string) {
	s.t.Helper()
	if read[bool](s.page, `!!document.querySelector("dialog")`) {
		s.t.Fatalf("there is a reality check %s", when)
	}
}

func TestARealityCheckWaitsForTheHandAndThenCannotBeAvoided(t *testing.T) {
	t.Parallel()
	s := launchWithChecks(t)
	s.fill("Bet", "100")
	s.press("Bet")
	s.sees(".holding", "")
	s.pass(11)
	s.isNotAsked("over a hand")
	s.do(chromedp.Reload())
	s.find("button", "House way")
	s.isNotAsked("over a hand, after a reload")
	s.press("House way")
	s.sees(".headline", "")
	s.do(chromedp.KeyEvent("r")) // the result is still in view, and this would repeat the bet

	s.sees("dialog[open]", "Time played0:1")
	s.sees("dialog[open]", "Wagered100.00")
	net := strings.Replace(money.Format(s.wallet.Gain("mei"), ""), "-", "−", 1)
	s.sees("dialog[open] dl div:last-child", net)
	s.sees(".session-bar dd:last-child", net)
	s.hasRoomFor("dialog a")
	s.shot("reality-check")
	for _, avoid := range []func(){
		func() { s.do(chromedp.KeyEvent(kb.Escape), chromedp.KeyEvent(kb.Escape)) },
		func() { s.do(chromedp.Reload()) },
		func() { s.goTo("other") },
		func() {
			s.click("dialog a", "History")
			s.sees(".statement-line", "Round 1")
			s.isNotAsked("over History")
			s.press("Tables")
		},
		func() { s.goTo("t") },
	} {
		avoid()
		s.find("dialog[open] button", "Go on")
	}
	if made, _ := s.wallet.Debits(); made != 1 {
		t.Errorf("the wallet has been debited %d times", made)
	}

	s.press("Go on")
	s.do(chromedp.Reload())
	s.press("Repeat bet")
	s.press("House way")
	s.sees(".headline", "")
	s.isNotAsked("before the next is due")
	s.shot("session-bar")
	s.pass(9)
	s.sees("dialog[open]", "Time played0:2")
	s.sees("dialog[open]", "Wagered200.00")
	s.click("dialog button", "Exit")
	await[bool](s.page, signedOut)
}

func TestARealityCheckWaitsForAWholeMatch(t *testing.T) {
	t.Parallel()
	s := launchWithChecks(t)
	s.goTo("draw")
	s.press("Take a seat")
	s.press("Play against bots")
	s.sees(".in-deal", "")
	s.pass(11)
	s.playOut(func() { s.isNotAsked("in the first deal") })
	s.press("Ready")
	s.sees(".in-deal", "")
	s.playOut(func() {})
	s.sees("dialog[open]", "Wagered10.00")
}
