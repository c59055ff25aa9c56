//go:build browser

package web_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow/dominoes"
)

// dealtAgain is the change to a result that a dealer would make who dealt several times from the round's own
// stream, by the rules of some table, and kept the last. Its hands are just what its count of shuffles gives.
func dealtAgain(t *testing.T, result *pb.Result, as dealer.TableConfig, times int) string {
	seed, err := fair.ParseSeed(result.GetServerSeed())
	dealertest.Must(t, err)
	rules, err := dominoes.ParseRules(as.Game, as.Options)
	dealertest.Must(t, err)
	stream, shuffles := seed.Stream("t", result.GetRound(), result.GetClientSeeds()), 0
	var deal *dominoes.Deal
	for range times {
		deal, err = rules.Deal(dominoes.Match{}, stream.Below)
		dealertest.Must(t, err)
		shuffles += deal.Shuffles()
	}
	spaced := func(tiles []dominoes.Tile) string { return strings.Trim(fmt.Sprint(tiles), "[]") }
	_, boneyard := deal.Dealt()
	change := script(`r.western.shuffles = %s; r.western.boneyard = %s;`, shuffles, spaced(boneyard))
	for i := range rules.Seats() {
		change += script(`r.western.seats[%s].dealt = %s;`, i, spaced(deal.View(i+1).Hand))
	}
	return change
}

func TestTheCheckCatchesADealerWhoChoosesTheDeal(t *testing.T) {
	t.Parallel()
	// Small hands keep the deals short.
	small := func(game, more string) dealer.TableConfig { return dealertest.Table("t", game, "hand-size=2 "+more) }
	trains := small("basic-trains", "set=9 seats=2 stock=false")
	for _, c := range []struct {
		name      string
		table, as dealer.TableConfig
		times     int
		caught    string
	}{
		{"576 shuffles", small("block", ""), small("block", ""), 576, "just as often"},
		{"a lot that is not in the rules", small("block", ""), small("block", "opening=lot"), 1, "just as often"},
		{"a lot kept as the deal", small("block", "opening=lot"), small("block", ""), 1, "just as often"},
		{"a good deal thrown away", trains, trains, 2, "just as often"},
		{"other hands", small("block", ""), dealertest.Table("t", "block", ""), 1, "these hands"},
	} {
		t.Run(c.name, func(t *testing.T) {
			table := c.table
			table.Options = maps.Clone(table.Options) // start adds timers
			house := start(t, table)
			player := house.Guest("Jo").Sit("t")
			p := signIn(t, house, player, "/#/table/t", desktop)
			p.press("Play against bots")
			player.Await(func(view *pb.View) bool { return view.GetDealt() })
			result := dealertest.Play(player)
			p.alterHistory("")
			p.allSay("verified", 1)
			p.alterHistory(dealtAgain(t, result, c.as, c.times))
			p.allSay("failed", 1)
			p.click("a.statement-line", "")
			p.sees(".proof .loss", c.caught)
		})
	}
}
