package games_test

import (
	"fmt"
	"testing"

	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow/phrase"
)

func TestASignGivesATablesVariantsPriceAndStakes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ game, options, want string }{
		{"tiles", "", " | 5% commission | Bets 5 to 5,000"},
		{"tiles", "preset=california", "Gee Joon by face, Players may bank | Fee of 1 a hand | Bets 5 to 5,000"},
		{"tiles", "min-wager=0.10 max-wager=5 side-bets=pair-fortunes-a", "Side bets | 5% commission | Bets 0.10 to 5"},
		{"poker", "variant=face-up min-wager=25 max-wager=25", "Face Up | No commission | Every bet is 25"},
		{"poker", "variant=ez", "EZ | No commission | Bets 5 to 5,000"},
		{"tien-gow", "", " |  | No stake"},
		{"tien-gow", "stake=0.50 bank-run=false", "House rules | 5% commission | 0.50 a unit"},
		{"all-fives", "preset=muggins target=150 stake=10", "Muggins rules, To 150 points | 5% commission | Stake 10"},
		{"all-fives", "seats=4 partners=true set=9 deals=1", "Partners, Double-9 set, 1 deal |  | No stake"},
		{"draw", "reserve=3 deals=2", "House rules, 2 deals |  | No stake"},
	} {
		rules, err := games.Resolve(c.game, dealertest.Table("t", c.game, c.options).Options, nil, family.ShippedWays)
		dealertest.Must(t, err)
		table := rules.Sign
		if got := fmt.Sprint(phrase.List(table.Variants...), " | ", table.Price, " | ", table.Stakes); got != c.want {
			t.Errorf("%s %s: the sign is %q; want %q", c.game, c.options, got, c.want)
		}
	}
}
