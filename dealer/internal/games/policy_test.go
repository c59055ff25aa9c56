package games_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// approve takes a game and its options, such as "tiles seats=3".
func approve(t *testing.T, currency ledger.Currency, given string, payTables ...*pb.PayTable) (games.Approved, error) {
	game, options, _ := strings.Cut(given, " ")
	order := games.Order{Game: game, Options: dt.Table("", "", options).Options, PayTables: payTables, Ways: family.ShippedWays}
	return games.Policy{Currency: currency}.Approve(t.Context(), order)
}

func TestWithACurrencyTheDefaultSeatsFollowFromTheRules(t *testing.T) {
	t.Parallel()
	for given, seats := range map[string]int{
		"tiles":                                5,
		"tiles preset=atlantic-city":           3,
		"tiles preset=california":              1,
		"tiles preset=california max-wager=70": 5,
		"tiles way=unexploitable":              5,
		"tiles commission=10%":                 6,
		"poker":                                6,
		"poker way=trump-plaza":                6,
		"poker variant=ez":                     6,
		"poker variant=face-up":                6,
		"poker preset=atlantic-city":           5,
		"poker preset=california":              5,
	} {
		approved, err := approve(t, "USD", given)
		dt.Must(t, err)
		if approved.Game.Terms().Seats != seats || approved.Warnings != nil {
			t.Errorf("%s has %d seats, not %d, and warns %q", given, approved.Game.Terms().Seats, seats, approved.Warnings)
		}
		most := map[bool]int{true: 7, false: 6}[strings.HasPrefix(given, "tiles")]
		if inPlayMoney, _ := approve(t, "", given); inPlayMoney.Game.Terms().Seats != most {
			t.Errorf("%s has %d seats in play money", given, inPlayMoney.Game.Terms().Seats)
		}
		if seats < most {
			_, err = approve(t, "USD", fmt.Sprint(given, " seats=", seats+1))
			if !refusal.Invalid.Matches(err) || !strings.Contains(err.Error(), fmt.Sprint("the most is seats=", seats)) {
				t.Errorf("%s with one more seat: %v", given, err)
			}
		}
	}
}

// A long test holds that page to a simulation.
func TestASeatIsAllowedJustWhereTheManualGivesTheHouseAnEdge(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../docs/manager/collusion.md")
	dt.Must(t, err)
	checked := 0
	for game, columns := range map[string]map[int]string{
		"tiles": {1: "", 3: "banking=full-cover", 4: "commission=0"},
		"poker": {1: "", 3: "banking=full-cover", 4: "commission=0", 5: "variant=ez"},
	} {
		_, rest, _ := strings.Cut(string(page), "| Friends at "+game+" |")
		rows, _, _ := strings.Cut(rest, "\n\n")
		for _, row := range strings.Split(rows, "\n")[2:] {
			cells := strings.Fields(strings.NewReplacer("|", "", "%", "", "−", "-").Replace(row))
			for column, options := range columns {
				edge, err := strconv.ParseFloat(cells[column], 64)
				dt.Must(t, err)
				if _, err := approve(t, "USD", game+" seats="+cells[0]+" "+options); (err == nil) != (edge > 0) {
					t.Errorf("%s %s at %s seats holds %v%%, and gives %v", game, options, cells[0], edge, err)
				}
				checked++
			}
		}
	}
	if checked != 7*3+6*4 {
		t.Errorf("only %d figures were found", checked)
	}
}

func TestRulesThatGivePlayersTheEdgeMustBeAskedForByName(t *testing.T) {
	t.Parallel()
	generous := &pb.PayTable{Name: "generous", Bet: "pair-fortunes", Pays: map[string]int64{
		"gee-joon-and-teen": 300, "two-pairs": 100, "gee-joon": 100, "mixed-pair": 100, "identical-pair": 100,
	}}
	for given, cause := range map[string]string{
		"tiles side-bets=generous":                            "Pay table generous favours the player",
		"tiles seats=7":                                       "With 7 seats",
		"tiles way=best-rear":                                 "favour an expert",
		"tiles commission=0 banking=full-cover":               "banks against the house's bet",
		"poker fee=1 banking=full-cover":                      "banks against the house's bet",
		"poker banking=short co-bank=true short-co-bank=true": "A co-bank may be short",
		"block stake=10 stake-bots=always":                    "stakes the bots",
		"tien-gow stake=1 stake-bots=always":                  "stakes the bots",
	} {
		var own []*pb.PayTable
		if strings.Contains(given, "generous") {
			own = append(own, generous)
		}
		_, err := approve(t, "USD", given, own...)
		if !refusal.Invalid.Matches(err) || !strings.Contains(err.Error(), cause) ||
			!strings.Contains(err.Error(), "allow-player-edge=true") {
			t.Errorf("%s gives %v", given, err)
		}
		allowed, err := approve(t, "USD", given+" allow-player-edge=true", own...)
		if err != nil || !strings.Contains(strings.Join(allowed.Warnings, ""), cause) {
			t.Errorf("%s, when it is allowed, gives %q and %v", given, allowed.Warnings, err)
		}
		if _, err := approve(t, "", given, own...); err != nil {
			t.Errorf("%s in play money gives %v", given, err)
		}
	}
}

func TestACurrencyWithNoDecimalsTakesNoOptionWithAFraction(t *testing.T) {
	t.Parallel()
	for given, cause := range map[string]string{
		"tiles min-wager=5.50": "min-wager 5.50", "tiles max-side-bet=9.99": "max-side-bet 9.99", "poker fee=0.50": "fee 0.50",
		"tiles commission-step=0.30": "commission-step 0.30", "block stake=2.50": "stake 2.50", "tien-gow stake=0.10": "stake 0.10",
		"tiles whole-amounts=false": "JPY has no decimals",
	} {
		if _, err := approve(t, "JPY", given); !refusal.Invalid.Matches(err) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v", given, err)
		}
	}
	approved, err := approve(t, "JPY", "tiles preset=atlantic-city")
	dt.Must(t, err)
	if shown := fmt.Sprint(approved.Options, approved.Words); approved.Options["commission-step"] != "1" || strings.Contains(shown, ".00") {
		t.Errorf("the rules are %s", shown)
	}
}
