//go:build browser

package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow"
)

func TestTheFeltShowsWhoBanksNowAndWhoPlayedLast(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "preset=atlantic-city"))
	ann := house.Guest("Ann").Sit("t")
	ben := house.Guest("Ben").Sit("t")
	cy := house.Guest("Guest").Sit("t")
	dealertest.Play(ann, ben, cy)
	p := signIn(t, house, ben, "/#/table/t", desktop)
	p.sees(".at-3 .hand-name", "")
	p.shot("showdown")

	cy.Leave()
	house.Guest("Guest").Sit("t")
	house.Guest("Dee").Sit("t")
	p.sees(".at-4", "Dee")
	if shown := read[string](p, `document.querySelector(".at-3").textContent`); shown != "3Guest" {
		t.Errorf("the seat of a newcomer, who has the last occupant's name, shows %q", shown)
	}

	ann.Do(&pb.Move{Kind: &pb.Move_TakeBank{TakeBank: &pb.TakeBank{StakeCents: 200_00}}})
	p.sees(".at-1 .marker", "Bank")
	p.sees(".at-1 .plate", "Ann200")
	p.sees(".against", "who banks with 200.00")
	p.shot("player-banks")
	if read[bool](p, `!!document.querySelector(".at-0 .marker")`) {
		t.Error("the house has the marker too")
	}
}

func TestSideBetsAndAFeeAddUpEverywhere(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", "commission=0 fee=1 side-bets=pair-fortunes-a"))
	ann, ben := house.Guest("Ann").Sit("t"), house.Guest("Ben").Sit("t")
	p := signIn(t, house, ann, "/#/table/t", phone)
	// Play until Ann's side bet wins while her hands do not.
	var bets []*pb.BetResult
	for bets == nil || bets[0].GetSideBets()[0].GetNetCents() <= 6_00 || bets[0].GetOutcome() == pb.Outcome_OUTCOME_WIN {
		for _, player := range []*dealertest.Player{ann, ben} {
			player.Do(dealertest.Bet(5_00, &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 10_00}))
		}
		ann.Do(dealertest.HouseWay)
		bets = ben.Do(dealertest.HouseWay).GetLastResult().GetBanked().GetBets()
	}
	await[bool](p, script(`document.querySelector(".table-page").dataset.round == %s`, ann.View().GetRound()))
	net := func(bet *pb.BetResult) string {
		return signed(bet.GetNetCents() + bet.GetSideBets()[0].GetNetCents())
	}
	p.sees(".headline", "You come out ahead")
	for selector, bet := range map[string]*pb.BetResult{
		".headline strong": bets[0], ".at-1 .plate": bets[0], ".at-2 .plate": bets[1], ".other summary": bets[1],
	} {
		await[bool](p, script(`document.querySelector(%s).textContent.replaceAll(",", "").includes(%s)`, selector, net(bet)))
	}
	terms := read[string](p, `document.querySelector(".showdown > .terms").textContent`)
	pays := bets[0].GetSideBets()[0].GetPays()
	if !strings.Contains(terms, "Fee−1.00Pair Fortunes A, 10.00") || !strings.Contains(terms, "("+pays+")") ||
		!strings.HasSuffix(pays, " to 1") || strings.Contains(terms, "Commission") {
		t.Errorf("the terms are %q", terms)
	}
	p.shot("side-bets")
}

func TestBettingAgainElsewhereIsNoFailedShuffle(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	ann, ben := house.Guest("Ann").Sit("t"), house.Guest("Ben").Sit("t")
	p := signIn(t, house, ann, "/#/table/t", desktop)
	p.press("Bet")
	p.find("button", "Withdraw")
	ann.Do(dealertest.Withdraw)
	dealertest.Play(ann, ben)
	p.sees(".verdict", "Shuffle adds up")
	p.sees(".proof", "you withdrew the stake")
	p.press("History")
	p.click("a.statement-line", "")
	p.sees(".past-round .verdict", "Shuffle adds up")
}

func TestAFoulThatWouldLoseIsWarnedOf(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "poker", "foul=lose"))
	player := house.Guest("Cy").Sit("t")
	view, foul := (*pb.View)(nil), -1
	for ; foul < 0; foul = slices.IndexFunc(view.GetChoices(), func(c *pb.Choice) bool { return c.GetWarning() != "" }) {
		if view != nil {
			player.Do(dealertest.HouseWay)
		}
		view = player.Do(dealertest.Bet(5_00))
	}
	p := signIn(t, house, player, "/#/table/t", phone)
	for _, card := range view.GetChoices()[foul].GetSetting().GetFront().GetPieces() {
		p.pick(slices.Index(view.GetBanked().GetHolding(), card) + 1)
	}
	p.sees(".controls .notice", "at this table a foul loses")
	p.shot("foul")
	p.press("Foul anyway")
	p.sees(".headline", "You lose")
}

func (p page) choose(nth int, value string) {
	p.t.Helper()
	await[bool](p,
		script(`(s => (s.value = %s) === s.value && s.dispatchEvent(new Event("change", {bubbles: true})))(
			document.querySelectorAll("select")[%s])`, value, nth))
}

func TestTheTrainerKeepsItsSettingsAndVerdictsAndSharesItsScore(t *testing.T) {
	t.Parallel()
	house := start(t)
	ways, err := house.Advisor.ListWays(t.Context(), &pb.ListWaysRequest{})
	dealertest.Must(t, err)
	way := ways.GetWays()[1].GetName()
	p := visit(t, house.URL()+"/#/trainer", desktop)
	p.press("Enter as a guest")
	answer := func(p page, hands int) {
		p.pick(1, 2)
		p.press("Set hands")
		p.sees(".figures", fmt.Sprint("Hands", hands, "Best"))
	}
	answer(p, 1)
	verdict := read[string](p, `document.querySelector(".review").textContent`)
	p.choose(1, way)
	p.click("label", "I am the banker")
	p.sees(".exercise", "count from the next hand")
	if now := read[string](p, `document.querySelector(".review").textContent`); now != verdict {
		t.Errorf("the verdict was %q, and is now %q", verdict, now)
	}
	p.shot("trainer")

	second := p.newTab(house.URL() + "/#/trainer")
	await[bool](second,
		script(`document.querySelectorAll("select")[1]?.value === %s && document.querySelector(".tick input").checked`, way))
	answer(second, 2)
	p.sees(".figures", "Hands2Best")
	p.press("Next hand")
	answer(p, 3)
}

func TestTheLobbyOffersNoNamesakesHand(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	p := arrive(t, house, "Guest", "t", desktop)
	namesake := house.Guest("Guest").Sit("t")
	namesake.Do(dealertest.Bet(5_00))
	p.press("Bet")
	p.sees(".controls h2", "Set your hands")
	namesake.Leave()
	p.press("Tables")
	p.sees(".vacancy", "You have a seat")
	if offered := p.labels(".vacancy button")[0]; offered != "Return: t" {
		t.Errorf("the lobby offers %q", offered)
	}
}

func TestEnvyAndTheBankersLinesAreShownAndAddUp(t *testing.T) {
	t.Parallel()
	teen := map[string]string{"tiles": "teen"}
	table := dealertest.Table("t", "tiles", "")
	table.PayTables = []paigow.PayTable{{
		Name:     "lookout",
		PayLines: []paigow.PayLine{{Name: "Teen", Pays: "1", When: teen}, {Name: "Their Teen", Pays: "1", Banker: teen}},
		Envy:     paigow.Envy{From: 5_00, Pays: map[string]paigow.Cents{"Teen": 2_00}},
	}}
	house := start(t, table)
	ann, ben := house.Guest("Ann").Sit("t"), house.Guest("Ben").Sit("t")
	p := signIn(t, house, ann, "/#/table/t", desktop)
	p.sees("main", "Lookout earns envy on a bet of 5.00 or more")
	var bet *pb.BetResult
	for bet == nil || bet.GetSideBets()[0].GetEnvyCents() == 0 {
		ann.Do(dealertest.Bet(5_00, &pb.SideBet{PayTable: "lookout", WagerCents: 5_00}))
		ben.Do(dealertest.Bet(5_00))
		ann.Do(dealertest.HouseWay)
		bet = ben.Do(dealertest.HouseWay).GetLastResult().GetBanked().GetBets()[0]
	}
	p.sees(".showdown > .terms", "Envy: ")
	terms := read[string](p, `document.querySelector(".showdown > .terms").textContent`)
	net := bet.GetNetCents() + bet.GetSideBets()[0].GetNetCents()
	if !strings.HasSuffix(terms, "Envy: \u2068Ben\u2069 had Teen+2.00In all"+signed(net)) {
		t.Errorf("the terms are %q", terms)
	}
	p.shot("envy")
	p.press("Rules")
	p.sees("dialog", "Their Teen (the banker’s hand)1 to 1Envy, for each other player who holdsTeen2.00")
	p.shot("envy-rules")
}
