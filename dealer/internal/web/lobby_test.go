//go:build browser

package web_test

import (
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestTheLobbyGivesEachTablesVariantPriceAndStakes(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("tiles", "tiles", ""), dealertest.Table("fee", "tiles", "preset=california min-wager=25"),
		dealertest.Table("up", "poker", "variant=face-up"), dealertest.Table("muggins", "all-fives", "preset=muggins stake=10"))
	p := visit(t, house.URL(), phone)
	for id, words := range map[string][]string{
		"tiles": {"Bets 5 to 5,000", "5% commission"}, "fee": {"Bets 25 to 5,000", "Fee of 1 a hand", "Players may bank"},
		"up": {"Face Up", "No commission"}, "muggins": {"Muggins rules", "Stake 10"},
	} {
		for _, text := range words {
			p.sees(`.table-card:has([aria-label$=": `+id+`"])`, text)
		}
	}
	p.fits()
	p.run(`document.querySelector(".welcome").remove()`)
	p.shot("lobby-signs")
}

// overlapping counts the pairs of positions on the felt that cover each other.
const overlapping = `(boxes => boxes.flatMap((a, i) => boxes.slice(0, i).filter(b =>
	Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)).length
)([...document.querySelectorAll(".position")].map(e => e.getBoundingClientRect()))`

func TestTheFeltHasOnlyTheTablesSeatsAndChipsThatSuitItsLimits(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		currency, game, options string
		seats                   int
		chips, lastTwice        string
	}{
		"small": {"USD", "tiles", "seats=1 min-wager=0.10 max-wager=5", 1, "0.10 0.25 0.50 1 5", "5"},
		"large": {"USD", "poker", "seats=3 min-wager=25 max-wager=50000", 3, "25 100 500 1,000 5,000 25,000", "50,000"},
		"yen":   {"JPY", "tiles", "seats=4 min-wager=500 max-wager=1000000", 4, "500 1,000 5,000 25,000 100,000 500,000", "1,000,000"},
		"fixed": {"USD", "poker", "seats=1 min-wager=12.50 max-wager=12.50", 1, "12.50", "12.50"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needChromium(t)
			tables := []dealer.TableConfig{dealertest.Table("t", c.game, c.options)}
			house := dealertest.Start(t, dealer.Config{Currency: c.currency, Tables: tables})
			p := visit(t, house.URL()+"/#/table/t", phone)
			p.fill("Your token", house.Customer("Ann").Sit("t").Token)
			p.press("Sign in")
			chips := p.labels(".rack button")
			if got := strings.ReplaceAll(strings.Join(chips, " "), "Add ", ""); got != c.chips {
				t.Errorf("the chips are %s; want %s", got, c.chips)
			}
			if drawn := len(p.labels(".position")); drawn != c.seats+1 || read[int](p, overlapping) > 0 {
				t.Errorf("the felt has %d positions for %d seats and the house, or some overlap", drawn, c.seats)
			}
			p.click(".rack button:last-child", "")
			p.click(".rack button:last-child", "")
			p.find("button", "Bet "+c.lastTwice)
			p.shot("chips-" + name)

			p.press("Clear")
			p.click(".rack button", "")
			p.press("Bet")
			p.press("House way")
			p.sees(".own .hand-name", "")
			p.fits()
			p.shot("felt-" + name)
		})
	}
}
