package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// smallText lists the text that is drawn under 12 px, in pictures too. The numerals of a domino shrink with the layout.
const smallText = `[...document.querySelectorAll("body *:not(.unseen, .line text)")].filter(e => e.checkVisibility() && e.getClientRects().length &&
	[...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()) &&
	parseFloat(getComputedStyle(e).fontSize) * (e.ownerSVGElement ? parseFloat(getComputedStyle(e.ownerSVGElement).width) / e.ownerSVGElement.viewBox.baseVal.width : 1) < 11.95
).map(e => e.parentNode.getAttribute("class") + ": " + e.textContent)`

// hasRoomFor fails the test unless all that some selectors match is on the screen and uncovered, and no text is small.
func (p page) hasRoomFor(selectors ...string) {
	p.t.Helper()
	await[bool](p, `document.fonts.status === "loaded" && !document.getAnimations().some(a => a.playState === "running")`)
	hidden := read[[]string](p, script(`(scrollTo(0, 0), %s.filter(s => !document.querySelector(s) || [...document.querySelectorAll(s)].some(e => {
		const box = e.getBoundingClientRect(), over = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
		return box.bottom > innerHeight || box.right > innerWidth || !e.parentNode.contains(over);
	})))`, append([]string{}, selectors...)))
	if small := read[[]string](p, smallText); len(hidden)+len(small) > 0 {
		p.t.Errorf("off the screen: %q; too small: %q", hidden, small)
	}
	p.fits()
}

func TestEveryGameFitsASmallPhone(t *testing.T) {
	tables := []dealer.TableConfig{dealertest.Table("face-up", "poker", "variant=face-up side-bets=fortune")}
	for _, game := range dealer.Games() {
		tables = append(tables, dealertest.Table(game.GetName(), game.GetName(), ""))
	}
	house := start(t, tables...)
	players := []*dealertest.Player{house.Guest("Ada")}
	p := signIn(t, house, players[0], "/#/", phone)
	p.sees(".table-card", "")
	p.hasRoomFor()
	p.shot("lobby")
	for _, table := range tables {
		t.Log(table.ID)
		seats := int(players[0].Sit(table.ID).View().GetTable().GetSeatCount())
		for n := 1; n < seats; n++ {
			if n == len(players) {
				players = append(players, house.Guest(fmt.Sprint("Guest ", n+1)))
			}
			players[n].Sit(table.ID)
		}
		view := untilChoice(players[:seats], func(view *pb.View) bool {
			return view.GetBanked() != nil || len(view.GetPlays()) > 3*seats || view.GetRound() > 1
		})
		p.goTo(table.ID)
		p.isAt(view)
		p.hasRoomFor(".holding button, .domino-hand > *, .tg-hand button", ".timer", ".controls .buttons > *")
		p.shot(table.ID)
		if table.ID == "face-up" {
			p.hasRoomFor(".face-up .card", ".face-up .hand-name")
		}
		if view.GetBanked() != nil {
			dealertest.Play(players[:seats]...)
			p.sees(".headline", "")
			p.hasRoomFor(".headline", ".controls .primary")
			p.shot(table.ID + "-over")
			p.press("Ranking")
			p.sees(".chart", "")
			p.hasRoomFor()
			p.press("Close")
		}
		players[0].Leave()
	}
}

func TestOneKeyRepeatsABet(t *testing.T) {
	house := start(t, dealertest.Table("t", "tiles", ""))
	p := arrive(t, house, "Ada", "t", desktop)
	p.fill("Bet", "25,50")
	p.press("Bet 25.50")
	p.press("House way")
	p.find("button", "Repeat bet 25.50")
	p.do(chromedp.KeyEvent("r"))
	p.sees(".controls h2", "Set your hands")
	p.sees(".own .plate", "25.50")
}
