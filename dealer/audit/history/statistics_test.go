package history

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// dealt is an honest history of so many rows, with one to seven players a round.
func dealt(rows int, seed uint64, house House) string {
	random := rand.New(rand.NewPCG(seed, 0))
	way := cmp.Or(house.Way, houseway.Standard)
	var file strings.Builder
	file.Grow(100 * rows)
	file.WriteString("table,round,time,dealer,seat,player,wager,front,rear,banker_front,banker_rear,net\n")
	for round := 1; rows > 0; round++ {
		holdings := paigow.ShuffleWoodpile(random.Shuffle).Deal(paigow.Plain, 0)
		banker := way.Set(holdings[0])
		for seat := min(rows, 1+random.IntN(7)); seat > 0; seat, rows = seat-1, rows-1 {
			player := way.Set(holdings[seat])
			wager := []paigow.Cents{11_00, 25_00, 40_00, 55_00, 100_00}[random.IntN(5)]
			bet := paigow.Bet{Position: seat, Wager: wager, Outcome: house.Rules.Ranking.Outcome(player, banker)}
			paid := house.Rules.Settle(paigow.Bank{}, 0, []paigow.Bet{bet})
			fmt.Fprintf(&file, "PG1,%d,2026-03-14 00:01:00,d-%d,%d,p-%d,%v,", round, round/20%12, seat, 1000+(round/50*7+seat)%5000, wager)
			fmt.Fprintf(&file, "%s,%s,%s,%s,%v\n",
				player.Front().Faces(), player.Rear().Faces(), banker.Front().Faces(), banker.Rear().Faces(), paid.Payouts[0].Net)
		}
	}
	return file.String()
}

// Over many honest tables, the hold must stray as far as the band says.
func TestStatisticsAreCalibrated(t *testing.T) {
	t.Parallel()
	const tables = 600
	options := under(t)
	options.Tables = map[string]House{}
	var file strings.Builder
	for i := range tables {
		text := dealt(100, uint64(i), options.House)
		file.WriteString(strings.ReplaceAll(text, "PG1", fmt.Sprint("T", i)))
	}
	report := mustAudit(t, file.String(), options)
	var variance float64
	for _, table := range report.Tables {
		z := (table.Hold.Actual - table.Hold.Theoretical) / (table.Hold.High - table.Hold.Theoretical) * 1.96
		variance += z * z / tables
	}
	if math.Abs(variance-1) > 0.15 {
		t.Errorf("the variance of z is %.3f, want 1", variance)
	}
	game := counting.Game{Rules: options.House.Rules}
	edge := game.HouseEdge(counting.Exact(houseway.Standard, houseway.Standard, game))
	if math.Abs(report.Total.Hold.Theoretical-edge) > 1e-7 || !report.AllTiles.Even() || !report.BankerTiles.Even() ||
		len(report.Findings) > 0 {
		t.Errorf("got %+v, %+v and %+v; the edge is %v", report.Total.Hold, report.AllTiles, report.BankerTiles, edge)
	}
}

func TestAStackedDealLooksUneven(t *testing.T) {
	t.Parallel()
	var kept []string
	for i, line := range strings.Split(dealt(4000, 1, House{}), "\n") {
		if cells := strings.Split(line, ","); i == 0 || len(cells) > 10 && !strings.Contains(cells[9]+cells[10], "1-2") {
			kept = append(kept, line)
		}
	}
	if test := mustAudit(t, strings.Join(kept, "\n"), Options{}).BankerTiles; test.Even() {
		t.Errorf("a banker who never gets the 1-2 gave %+v", test)
	}
}
