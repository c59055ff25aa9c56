//go:build browser

package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestARoundLinkShowsEachFamilysRoundAndLeadsNowhere(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"tiles", "poker", "tien-gow", "block"} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			house := start(t, dealertest.Table("t", game, dealertest.StakedMatch(game, 1)))
			li, mei := house.Guest("Li-2209").Sit("t"), house.Launch("<b>Mei</b>")
			deposit := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 10000_00}
			_, err := house.Operator.CreateTransfer(t.Context(), deposit)
			dealertest.Must(t, err)
			dealertest.Play(li, mei.Sit("t"))
			request := &pb.CreateRoundLinkRequest{TableId: "t", Round: 1, ExternalId: "<b>Mei</b>"}
			link, err := house.Operator.CreateRoundLink(t.Context(), request)
			dealertest.Must(t, err)

			p := visit(t, link.GetUrl(), phone)
			p.sees("main", "This is the round of player <b>Mei</b>, and names nobody else. Amounts are in play money.")
			p.sees(".grid", "Seat 1")
			await[bool](p, `!!document.querySelector(".scene :is(.tile circle, .card, .domino)")`)
			if strings.Contains(read[string](p, `document.body.innerHTML`), "Li-2209") {
				t.Error("the page names the other player")
			}
			if read[bool](p, `!!document.querySelector("a, button, form")`) {
				t.Error("the page leads somewhere else")
			}
			if read[bool](p, script(`performance.getEntriesByType("resource").some(e => e.name.includes(%s))`, link.GetCode())) {
				t.Error("the code was sent in a URL")
			}
			p.fits()
			p.shot("round-link-" + game)

			p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link.GetUrl()[:len(link.GetUrl())-9]))
			p.sees(".notice", "This link is damaged")
			p.shot("round-link-damaged")
		})
	}
}
