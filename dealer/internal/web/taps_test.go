//go:build browser

package web_test

import (
	"context"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// slowDoubleTap is the time between two taps that a phone would still take for one gesture.
const slowDoubleTap = 450 * time.Millisecond

// byTouch makes the page a phone's, and has it count the taps that reach it.
func (p page) byTouch() {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(phone, heightAt(phone), chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.run(`window.taps = [], addEventListener("click", event => taps.push(event.target), true)`)
}

// tapAt touches the screen. The tap bears its time, so it is as quick on a busy machine as on an idle one.
func (p page) tapAt(x, y float64, when time.Time) {
	p.t.Helper()
	time.Sleep(time.Until(when))
	before := read[int](p, `taps.length`)
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		at := input.TimeSinceEpoch(float64(when.UnixMicro()) / 1e6)
		down := input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}, Timestamp: at}
		if _, err := cdp.Call(ctx, target, input.DispatchTouchEvent, down); err != nil {
			return err
		}
		_, err := cdp.Call(ctx, target, input.DispatchTouchEvent,
			input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}, Timestamp: at})
		return err
	}))
	await[bool](p, script(`taps.length > %s`, before))
}

// strayTap does something that brings a button under the thumb, and taps that button before anyone could have read it.
func (p page) strayTap(cause func(), button string) {
	p.t.Helper()
	began := time.Now()
	cause()
	at := await[[2]float64](p, script(`(() => {
		const e = window.stray = [...document.querySelectorAll("button")].find(e => (e.ariaLabel ?? e.textContent).startsWith(%s));
		if (e.closest("[aria-busy=true]") || document.getAnimations().some(a => a.playState === "running")) return;
		const box = e.getBoundingClientRect(), at = [box.x + box.width / 2, box.y + box.height / 2];
		return e.contains(document.elementFromPoint(...at)) && at;
	})()`, button))
	p.run(`window.took = false, stray.addEventListener("click", () => took = true)`)
	p.tapAt(at[0], at[1], began.Add(slowDoubleTap))
	if read[bool](p, `took || !stray.contains(taps.at(-1))`) {
		p.t.Fatalf("%q took a stray tap, or the tap missed it", button)
	}
}

// doubleTap taps one button, and then another that the first tap has brought.
func (p page) doubleTap(first, second string) {
	p.t.Helper()
	x, y := p.find("button", first)
	p.strayTap(func() { p.tapAt(x, y, time.Now()) }, second)
}

func TestADoubleTapNeitherChangesNorPlacesABet(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	ann := house.Guest("Ann").Sit("t")
	p := signIn(t, house, ann, "/#/table/t", phone)
	p.fill("Bet", "10")
	p.byTouch()
	p.doubleTap("Bet 10", "House way")
	p.doubleTap("House way", "Add 1,000")
	p.doubleTap("Repeat bet 10", "House way")
	p.doubleTap("House way", "Repeat bet 10")
	p.press("Rules")
	p.doubleTap("Close", "Repeat bet 10")
	if view := ann.View(); view.GetRound() != 3 || view.GetStakedCents() != 0 {
		t.Errorf("two rounds were meant, and the table is %v", view)
	}

	// Chips that are at rest take taps as fast as they come, and so does the button beside them.
	betX, betY := p.find("button", "Repeat bet")
	x, y := p.find("button", "Add 25")
	p.tapAt(x, y, time.Now())
	p.tapAt(x, y, time.Now())
	p.tapAt(betX, betY, time.Now())
	p.sees(".own .plate", "50")
}

func TestNoStrayTapTakesTheBankOrJoinsAMatch(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "preset=atlantic-city"),
		dealertest.Table("draw", "draw", "stake=10"), dealertest.Table("tricks", "tien-gow", "stake=1"))
	ann := house.Guest("Ann").Sit("t")
	ann.Do(dealertest.Bet(10_00))
	p := signIn(t, house, ann, "/#/table/t", phone)
	p.byTouch()
	p.doubleTap("House way", "Take the bank")

	for _, table := range []string{"draw", "tricks"} {
		p.goTo(table)
		p.doubleTap("Take a seat", "Play against bots")
		// New terms bring new buttons, with no tap of the player's.
		p.find("button", "Play against bots")
		p.strayTap(func() {
			setOptions(t, house, table, "stake=20")
			p.sees(".notices", "stake from")
		}, "Play against bots")
	}
	if staked, err := ann.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{}); err != nil || staked.GetAccount().GetInPlayCents() != 0 {
		t.Errorf("nothing was meant to be staked: %v, %v", staked, err)
	}
}

func TestAButtonThatHasJustMovedTakesNoTap(t *testing.T) {
	t.Parallel()
	p := arrive(t, start(t, dealertest.Table("t", "tiles", "")), "Ann", "t", phone)
	p.fill("Bet", "much")
	p.byTouch()
	p.find("button", "Add 100")
	p.doubleTap("Bet", "Add 100") // The refusal pushes the chips up.
}

func TestADoubleTapConfirmsNoTransfer(t *testing.T) {
	t.Parallel()
	c, holds := openDesk(t)
	c.fill("Amount", "40")
	c.byTouch()
	c.doubleTap("Review the transfer", "Pay in 40.00")
	holds(100_00)
	c.doubleTap("Pay in 40.00", "Done")
	c.finish("The balance is 140.00")
}
