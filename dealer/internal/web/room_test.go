//go:build browser

package web_test

import (
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// cutText lists the text that passes the edge of the screen, or of an element that hides what passes it.
const cutText = `[...document.querySelectorAll("#app *:not(.unseen, svg *, option)")].filter(e => {
	const hasText = [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()) || e.matches(".amount input");
	if (!e.checkVisibility() || !hasText) return false;
	const box = e.getBoundingClientRect(), hides = e.matches("input") || getComputedStyle(e).overflowX !== "visible";
	return box.right > innerWidth + 1 || box.left < -1 || hides && e.scrollWidth > e.clientWidth + 1;
}).map(e => e.textContent || e.value)`

func (p page) cutsNothing(screen string) {
	p.t.Helper()
	if cut := read[[]string](p, cutText); len(cut) > 0 {
		p.t.Errorf("%s cuts %q", screen, cut)
	}
	p.fits()
}

var longNames = []string{"Bartholomew Featherstone", "Wolfeschlegelsteinhausen", "Maria del Carmen Lopez", "Jo"}

func TestEveryScreenHoldsLongNamesLargeTextAndAPhoneOnItsSide(t *testing.T) {
	t.Parallel()
	open := func(address string) page { return visit(t, address, phone) }
	walk(t, open, longNames, func(p page, screen string) {
		settle := func(width, height, textSize int64) {
			emulate(p, cdppage.SetFontSizes, cdppage.SetFontSizesParams{FontSizes: &cdppage.FontSizes{Standard: textSize}})
			p.do(chromedp.EmulateViewport(width, height))
			await[bool](p, script(`innerWidth === %s && getComputedStyle(document.body).fontSize === %s + "px"`, width, textSize))
			p.run(`document.getAnimations().forEach(a => a.finish()), new Promise(requestAnimationFrame)`)
		}
		settle(phone, 667, 16)
		p.cutsNothing(screen)
		p.snap("names-" + screen)

		settle(phone, 667, 32)
		p.cutsNothing(screen + " in large text")
		p.snap("large-" + screen)
		if *shots != "" {
			p.run(`(document.querySelector(".controls, .statement-line, .review") ?? document.body).scrollIntoView()`)
			p.snap("large-below-" + screen)
		}

		settle(667, phone, 16)
		p.cutsNothing(screen + " sideways")
		if strings.HasSuffix(screen, "-turn") {
			p.hasRoomFor(".holding button, .domino-hand > *, .tg-hand button", ".timer", ".controls .buttons > *")
		}
		p.snap("sideways-" + screen)
		settle(phone, 667, 16)
	})
}

func TestAPhoneShowsAPlayerInTheBottomRowTheirShowdownAndLargeAmounts(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "poker", "max-wager=5000000 side-bets=fortune,insurance variant=face-up"))
	var players []*dealertest.Player
	for _, name := range longNames {
		players = append(players, house.Guest(name).Sit("t"))
	}
	own := players[3]
	_, err := house.Operator.CreateTransfer(t.Context(),
		&pb.CreateTransferRequest{AccountId: own.Account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 9_000_000_00})
	dealertest.Must(t, err)
	p := visit(t, house.URL()+"/#/table/t", phone)
	p.becomes(own)
	p.fill("Bet", "1,234,567.50")
	p.cutsNothing("the bet")
	own.Do(dealertest.Bet(1_234_567_50))
	p.sees(".own .plate", "1,234,567.50")
	p.hasRoomFor()
	p.cutsNothing("the felt")
	if height := read[int](p, `document.querySelector(".masthead").offsetHeight`); height > 48 {
		t.Errorf("the balance makes the header %d px high", height)
	}
	p.snap("large-bet")

	result := dealertest.Play(players...)
	p.isAt(own.View())
	p.hasRoomFor()
	p.cutsNothing("the large showdown")
	// The page is spared drawing the rounds that it takes for the dealer to have ace-high.
	p.run(`location.hash = "#/"`)
	p.sees(".table-card", "")
	for result.GetBanked().GetBets()[3].GetNote() == "" {
		result = dealertest.Play(players...)
	}
	p.goTo("t")
	p.sees(".headline small", "push")
	p.hasRoomFor(".headline small", ".own-hands .hand-name", ".controls .primary")
	p.cutsNothing("the showdown")
	p.snap("own-showdown")
}

func TestAPhoneKeepsTheTrainsToChooseBetweenAndTheScoresInSight(t *testing.T) {
	t.Parallel()
	p, players := seatAll(t, dealertest.Table("t", "mexican-train", "seats=8 deals=1"), phone)
	var tile string
	view := untilChoice(players, func(view *pb.View) bool {
		ends := map[string]int{}
		for _, choice := range view.GetChoices() {
			ends[choice.GetMove().GetLay().GetTile()]++
		}
		for tile = range ends {
			if tile != "" && ends[tile] > 1 && ends[tile] <= 4 {
				return true
			}
		}
		return false
	})
	p.isAt(view)
	p.poke(script(`.playable[aria-label=%s]`, "Play "+tile))
	p.sees(".ways", "")
	p.hasRoomFor(".end.wanted", ".ways button")
	p.snap("two-trains")
	dealertest.Play(players...)
	p.sees(".scores", "")
	p.hasRoomFor(".scores tbody tr:first-child td", ".controls .primary")
	p.snap("scores")
}

func TestAnEndIsLargeEnoughToTapOnACrowdedBoard(t *testing.T) {
	t.Parallel()
	p, players := seatAll(t, dealertest.Table("t", "sebastopol", ""), phone)
	p.isAt(untilChoice(players, func(view *pb.View) bool { return len(view.GetPlays()) > 14 }))
	if least := await[float64](p, `document.querySelector(".end.open") &&
		Math.min(...[...document.querySelectorAll(".end.open")].flatMap(e => [e.offsetWidth, e.offsetHeight]))`); least < 28 {
		t.Errorf("an end is %.0f px across", least)
	}
	p.snap("ends")
}
