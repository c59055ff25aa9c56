//go:build browser

package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow"
)

const phone, desktop = 375, 1280

// showsBalance waits for the page to show a player's balance as the ledger has it.
func (p page) showsBalance(house *dealertest.House, player *dealertest.Player) {
	p.t.Helper()
	want := paigow.Cents(house.Balance(player.Account)).String()
	await[bool](p, script(`document.querySelector(".balance").textContent.replaceAll(",", "") === %s`, want))
}

// signed writes a gain as the page does.
func signed(cents int64) string {
	if cents > 0 {
		return "+" + paigow.Cents(cents).String()
	}
	return strings.Replace(paigow.Cents(cents).String(), "-", "−", 1)
}

func TestTwoBrowsersPlayAndOneBanks(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("ac", "tiles", "preset=atlantic-city side-bets=pair-fortunes-a"))
	ann, ben := house.Guest("Ann").Sit("ac"), house.Guest("Ben").Sit("ac")
	dealertest.Play(ann, ben) // Only someone who has bet against the house may bank.
	banker, bettor := signIn(t, house, ann, "/#/table/ac", desktop), signIn(t, house, ben, "/#/table/ac", phone)

	bettor.sees(".controls", "may take the bank")
	banker.fill("Your stake", "200")
	banker.press("Take the bank")
	bettor.sees(".at-1 .marker", "Bank")
	bettor.fill("Bet", "300")
	bettor.press("Bet 300")
	bettor.sees(".controls .notice", "The bank cannot cover 300.00; 195.00 would do.")
	bettor.press("Clear")
	bettor.press("Add 25")
	bettor.press("Add 25")
	bettor.fill("Pair Fortunes A", "2")
	bettor.press("Bet 50 + 2")

	banker.sees(".controls", "The banker sets last")
	if shown := banker.labels(".at-2 [role=img]"); !slices.Equal(shown, []string{"Face down"}) {
		t.Errorf("the banker sees %q at the bettor's seat", shown)
	}
	bettor.pick(1, 3)
	bettor.sees(".slot", "Front")
	named := read[[]string](bettor, `[...document.querySelectorAll(".slot strong")].map(e => e.textContent)`)
	bettor.sees("[role=timer]", "")
	bettor.fits()
	bettor.press("Set hands")
	banker.press("House way")

	result := ben.Await(func(view *pb.View) bool { return view.GetRound() == 3 }).GetLastResult().GetBanked()
	bet := result.GetBets()[1]
	if result.GetBank().GetPosition() != 1 || bet.GetWagerCents() != 50_00 || len(bet.GetSideBets()) != 1 {
		t.Fatalf("the round was %v", result)
	}
	set := bet.GetSetting()
	if !strings.HasPrefix(named[0], set.GetFront().GetName()) || !strings.HasPrefix(named[1], set.GetRear().GetName()) {
		t.Errorf("the page named %q and set %v", named, set)
	}
	banker.sees(".headline", "You banked "+signed(result.GetBankerNetCents()))
	bettor.sees(".headline", signed(bet.GetNetCents()+bet.GetSideBets()[0].GetNetCents()))
	bettor.sees(".showdown > .duel", bet.GetFront().GetReason()[1:])
	bettor.sees(".showdown > .duel", bet.GetRear().GetReason()[1:])
	if commission := bet.GetCommissionCents(); commission > 0 {
		bettor.sees(".showdown > .terms", "Commission"+signed(-commission))
	}
	for p, player := range map[page]*dealertest.Player{banker: ann, bettor: ben} {
		p.sees(".verdict", "Shuffle verified")
		p.showsBalance(house, player)
		p.fits()
	}
	bettor.press("Repeat bet 50 + 2")
	bettor.sees(".own .plate", "50 + 2")
}

func TestAPokerRoundWithAFoul(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("poker", "poker", ""))
	player := house.Guest("Cy").Sit("poker")
	// The two highest cards of a holding with no pair are a foul, unless the rest make a straight or a flush.
	view := player.Do(dealertest.Bet(5_00))
	for tries := 0; frontsOf(view)[0][1] && tries < 500; tries++ {
		player.Do(dealertest.HouseWay)
		view = player.Do(dealertest.Bet(5_00))
	}
	p := signIn(t, house, player, "/#/table/poker", phone)
	p.pick(1, 2)
	p.sees(".notice", "That is a foul")
	p.sees(".slot", "Rear")
	p.sees("button[aria-disabled=true]", "Set hands")
	p.fits()

	legal := frontsOf(view)
	first := slices.IndexFunc(legal[2:], func(with [7]bool) bool { return slices.Contains(with[2:], true) }) + 2
	second := slices.Index(legal[first][2:], true) + 2
	p.pick(first+1, second+1)
	p.press("Set hands")
	p.sees(".headline", "")
	bet, holding := player.View().GetLastResult().GetBanked().GetBets()[0], view.GetBanked().GetHolding()
	front := bet.GetSetting().GetFront().GetPieces()
	if !slices.Contains(front, holding[first]) || !slices.Contains(front, holding[second]) {
		t.Errorf("picked %s and %s, but the front was %v", holding[first], holding[second], front)
	}
	p.sees(".headline", signed(bet.GetNetCents()))
	p.sees(".own", bet.GetSetting().GetRear().GetName())
	p.sees(".verdict", "Shuffle adds up") // The bet was not made in this browser.
	p.fits()
}

// frontsOf says which two places of a poker holding make a legal front.
func frontsOf(view *pb.View) (legal [7][7]bool) {
	holding := view.GetBanked().GetHolding()
	for _, choice := range view.GetChoices() {
		front := choice.GetSetting().GetFront().GetPieces()
		i, j := slices.Index(holding, front[0]), slices.Index(holding, front[1])
		legal[i][j], legal[j][i] = true, true
	}
	return legal
}

func TestANameFullOfHTMLIsText(t *testing.T) {
	t.Parallel()
	const name = `<img src=x onerror=hit=1><b>&lt;`
	house := start(t, dealertest.Table("tiles", "tiles", ""), dealertest.Table("draw", "draw", ""))
	other := house.Guest(name).Sit("draw").Sit("tiles")
	p := arrive(t, house, name, "tiles", phone)
	isText := func(selector string) {
		t.Helper()
		p.sees(selector, name)
		p.fits()
		if read[bool](p, `"hit" in window || !!document.querySelector("b, img[src=x]")`) {
			t.Errorf("the name became markup in %s", selector)
		}
	}
	p.press("Bet")
	isText(".controls h2")
	other.Do(dealertest.Bet(5_00))
	other.Do(dealertest.HouseWay)
	p.press("House way")
	isText(".showdown")
	p.press("Tables")
	isText("h1")
	p.press("Sit down: draw")
	isText(".players li:not(.own)")
}

func TestTheKeyboardAloneWillDo(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("tiles", "tiles", ""))
	p := visit(t, house.URL(), desktop)
	enter := func(name string) {
		t.Helper()
		p.tabTo(name)
		p.do(chromedp.KeyEvent("\r"))
	}
	enter("Play Pai Gow")
	enter("Add 25")
	enter("Bet 25")
	await[bool](p, `document.activeElement.matches(".holding button:first-child")`)
	p.do(chromedp.KeyEvent(" \t "))
	p.sees(".slot", "Rear")
	enter("Set hands")
	p.sees(".verdict", "Shuffle verified")

	enter("Ranking")
	p.sees("dialog[open]", "Gee Joon pair")
	p.do(chromedp.KeyEvent("\x1b"))
	await[bool](p, `!document.querySelector("dialog") && document.activeElement.textContent === "Ranking"`)
	enter("Leave")
	p.sees(".vacancy", "7 seats")
}

func TestTheTrainerPricesAChoiceAndKeepsTheScore(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("tiles", "tiles", ""))
	p := visit(t, house.URL()+"/#/trainer", phone)
	p.press("Enter as a guest")
	var holding []string
	for _, label := range p.labels(".holding svg") {
		holding = append(holding, label[len(label)-3:])
	}
	valued, err := house.Advisor.ValueSettings(t.Context(), &pb.ValueSettingsRequest{Holding: holding})
	dealertest.Must(t, err)
	settings := valued.GetSettings()
	worst := settings[len(settings)-1]
	for _, tile := range worst.GetSetting().GetFront().GetPieces() {
		at := slices.Index(holding, tile)
		holding[at] = ""
		p.pick(at + 1)
	}
	p.press("Set hands")

	cost := settings[0].GetValue() - worst.GetValue()
	percent := fmt.Sprintf("%.2f%%", 100*cost)
	if cost > 1e-12 {
		p.sees(".review h2", "That costs "+percent)
	} else {
		p.sees(".review h2", "That is the best play")
	}
	byWay := slices.IndexFunc(settings, func(setting *pb.SettingValue) bool { return setting.GetRule() != "" })
	p.sees(".review", settings[byWay].GetRule()[1:])
	p.hasRoomFor()
	p.do(chromedp.Reload())
	p.sees(".figures", "Hands1Best")
	p.sees(".figures", "Cost a hand"+percent)
}

// startForPoker starts a dealer that has its tables for valuing poker. Beside other tests, making them can outlast a page's patience.
func startForPoker(t *testing.T) *dealertest.House {
	t.Helper()
	house := start(t, dealertest.Table("tiles", "tiles", ""))
	_, err := house.Advisor.ValueSettings(t.Context(),
		&pb.ValueSettingsRequest{Game: "poker", Holding: strings.Fields("As Kd 9c 7h 5s 3d 2c")})
	dealertest.Must(t, err)
	return house
}

func TestTheTrainerValuesPokerAndSaysWhenASplitIsFoul(t *testing.T) {
	t.Parallel()
	house := startForPoker(t)
	p := visit(t, house.URL()+"/#/trainer", phone)
	p.press("Enter as a guest")
	p.labels(".holding svg")
	await[bool](p, `(s => (s.value = "poker", s.dispatchEvent(new Event("change", {bubbles: true}))))(document.querySelector("select"))`)
	p.sees(".split", "Tap two cards")
	p.sees("aside", "Foxwoods")
	// The cards are dealt from the highest down. Whatever they are, one of these fronts is proper.
	for _, front := range [][2]int{{1, 2}, {6, 7}, {3, 5}, {4, 7}} {
		p.pick(front[0])
		p.pick(front[1])
		if await[string](p,
			`document.querySelector(".exercise [role=alert]")?.textContent ?? (document.querySelector(".split .slot") && "proper")`) ==
			"proper" {
			break
		}
		p.sees(".exercise", "That is a foul")
	}
	p.press("Set hands")
	p.sees(".review", "House way")
	p.sees(".review", "Yours")
	p.sees(".figures", "Hands1Best")
	p.hasRoomFor()
}
