//go:build browser

package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func setOptions(t *testing.T, house *dealertest.House, table, options string) {
	t.Helper()
	_, err := house.Operator.UpdateTable(t.Context(),
		&pb.UpdateTableRequest{TableId: table, Options: dealertest.Table(table, "", options).Options})
	dealertest.Must(t, err)
}

func TestChangedTermsAreShownAndNoBetIsRepeatedOnThem(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	ann := house.Guest("Ann").Sit("t")
	p := signIn(t, house, ann, "/#/table/t", phone)
	p.press("Bet 5")
	p.press("House way")
	p.find("button", "Repeat bet 5")

	setOptions(t, house, "t", "commission=25%")
	p.sees(".notices", "commission from 5% to 25%")
	p.do(chromedp.KeyEvent("r"))
	p.find("button", "Bet 5 on the new terms")
	p.hasRoomFor(".notices p", ".controls .primary")
	p.shot("new-terms")
	if staked := ann.View().GetStakedCents(); staked != 0 {
		t.Fatalf("R staked %d on the new terms", staked)
	}

	house.Guest("Ben").Sit("t")
	p.press("Bet 5 on the new terms")
	p.find("button", "Withdraw")
	setOptions(t, house, "t", "commission=10%")
	p.sees(".notices", "Your stake was returned in full, because the house changed the table's terms")
	p.sees(".notices", "commission from 25% to 10%")
	p.hasRoomFor(".notices p", ".controls .primary")
	p.shot("returned")

	// The dealer has nothing to tell a player who has only just sat down, but the page knows of their last bet.
	p.press("Leave")
	p.press("Sit down: t")
	p.sees(".controls", "terms have changed since your last bet here")
	p.find("button", "Bet 5 on the new terms")
	p.press("History")
	p.sees(".statement-line .told", "Your stake was returned")
}

func TestLeavingSaysWhetherTheHandIsHeld(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "set-timeout=5m alone-timeout=1h"), dealertest.Table("tricks", "tien-gow", "stake=1"))
	ann, ben := house.Guest("Ann").Sit("t"), house.Guest("Ben")
	ann.Do(dealertest.Bet(10_00))
	p := signIn(t, house, ann, "/#/table/t", phone)
	hand := p.labels(".holding svg")
	p.sees(".timer", "59m")
	p.press("Leave")
	p.sees("dialog", "The dealer will hold your hand until")
	p.shot("leave-alone")
	p.press("Yes, leave")
	p.sees(".controls h2", "Your hand is held")
	if said := read[[]string](p, `[...document.querySelectorAll(".controls .fine")].map(e => e.textContent)`); len(said) != 1 {
		t.Errorf("the panel says %q", said)
	}
	p.hasRoomFor(".controls .buttons > *")
	p.shot("held")
	p.press("Take your hand back")
	if back := p.labels(".holding svg"); back[0] != hand[0] {
		t.Errorf("left %q, and took back %q", hand, back)
	}

	ben.Sit("t")
	p.sees(".timer", "4m")
	p.press("Leave")
	p.sees("dialog", "set your hands the house way at once. You cannot take that back.")
	p.press("Yes, leave")
	p.sees(".headline", "")

	leaveToBots := func(player *dealertest.Player) {
		player.Sit("tricks").SeatBots()
		player.Do(dealertest.Ready)
		player.Await(func(view *pb.View) bool { return view.GetDealt() && dealertest.Awaited(view) })
		player.Leave()
	}
	leaveToBots(ann)
	p.goTo("tricks")
	p.press("Play it for me")
	p.sees(".headline", "")
	leaveToBots(ben)
	p.sees(".controls", "This table is full")
	p.shot("full-table")
	p.press("Take a seat")
	p.sees(".controls h2", "Play a deal?")
}
