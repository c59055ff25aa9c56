package e2e_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/sidebet"
)

// returnsOf waits until every round has been counted.
func returnsOf(t *testing.T, house *dt.House) map[string]*pb.TableReturn {
	for {
		read, err := house.Operator.GetReturns(t.Context(), &pb.GetReturnsRequest{})
		dt.Must(t, err)
		if read.GetCounting() {
			continue
		}
		tables := map[string]*pb.TableReturn{}
		for _, table := range read.GetTables() {
			tables[table.GetTableId()] = table
		}
		return tables
	}
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestTheReturnToPlayerIsTheLedgersBesideTheExactFigure(t *testing.T) {
	t.Parallel()
	config := withTables(
		dt.Table("fee", "tiles", "seats=1 fee=0.50 commission=0 side-bets=pair-fortunes-a"),
		dt.Table("face-up", "poker", "variant=face-up side-bets=fortune-with-envy"),
		dt.Table("bones", "block", dt.StakedMatch("block", 1)), dt.Table("idle", "tiles", ""))
	onOneDealerAndTwo(t, config, func(t *testing.T, one, other *dt.House) {
		mei, li := one.Guest("Mei"), one.Guest("Li")
		pairs := &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 2_00}
		fortune := &pb.SideBet{PayTable: "fortune-with-envy", WagerCents: 5_00}
		for range 5 {
			for _, p := range []*dt.Player{mei, li} {
				p.Join("fee").Do(dt.Bet(25_00, pairs))
				p.Do(dt.HouseWay)
				p.Join("face-up")
			}
			mei.Do(dt.Bet(25_00, fortune))
			li.Do(dt.Bet(25_00, fortune))
			dt.Play(mei, li)
			returnsOf(t, one)
			one, other = other, one
		}
		dt.Play(mei.Join("bones"))
		dt.Play(dt.LaunchWith(t, one.Client, &pb.CreateLaunchRequest{Demo: true}).Join("fee"))

		tables := returnsOf(t, other)
		for _, line := range reportBy(t, one, "table").GetLines() {
			for _, period := range tables[line.GetKey()].GetPeriods() {
				total := period.GetTotal()
				if total.GetStakes() != line.GetStakes() || total.GetWagersCents() != line.GetWagersCents() ||
					!near(total.GetActual(), float64(line.GetWinsCents())/float64(line.GetWagersCents())) {
					t.Errorf("the report has %v, and the return is %v", line, total)
				}
			}
		}
		if bones := tables["bones"].GetPeriods(); len(tables) != 3 || len(bones) != 2 || bones[1].GetTotal().GetExpected() != nil {
			t.Errorf("the returns are %v", tables)
		}

		feeEdge := edgeOf(t, advice.Tiles, map[string]string{"fee": "0.50", "commission": "0"})
		for id, want := range map[string][]float64{
			"fee":     {1 - feeEdge*25/25.50, 1 - sideEdgeOf(t, "tiles", pairs, 1)},
			"face-up": {1 - edgeOf(t, advice.Poker, map[string]string{"variant": "face-up"}), 1 - sideEdgeOf(t, "poker", fortune, 2)},
		} {
			for i, bet := range tables[id].GetPeriods()[0].GetBets() {
				if expected := bet.GetExpected(); !near(expected.GetExact(), want[i]) || expected.GetBand() != pb.Band_BAND_WITHIN {
					t.Errorf("at %s the exact return is %v, and the dealer gives %v", id, want[i], bet)
				}
			}
		}
	})
}

func edgeOf(t *testing.T, game advice.Game, options map[string]string) float64 {
	terms, err := advice.ReadTerms(game, options)
	dt.Must(t, err)
	adviser, err := advice.New(terms, nil)
	dt.Must(t, err)
	odds, err := adviser.Odds(t.Context(), advice.Player{}, advice.Work{})
	dt.Must(t, err)
	return odds.HouseEdge
}

func sideEdgeOf(t *testing.T, game string, bet *pb.SideBet, seats int) float64 {
	shipped := sidebet.Shipped(game)
	i := slices.IndexFunc(shipped, func(table paigow.PayTable) bool { return table.Name == bet.GetPayTable() })
	price, err := advice.Price(shipped[i], advice.SideBetTerms{Seats: seats, Wager: paigow.Cents(bet.GetWagerCents())})
	dt.Must(t, err)
	return price.HouseEdge
}

func TestATableThatPaysWronglyLeavesItsBandUntilThatIsPast(t *testing.T) {
	t.Parallel()
	var ahead atomic.Int64
	config := withTables(
		dt.Table("honest", "tiles", "seats=1"), dt.Table("mean", "tiles", "seats=1"), dt.Table("lavish", "tiles", "seats=1"))
	house := dt.Start(t, dt.WithClock(config, func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }))
	var players []*dt.Player
	for range 10 {
		for _, table := range config.Tables {
			players = append(players, house.Guest("Guest").Join(table.ID))
		}
	}
	dt.Must(t, dt.DealAll(t.Context(), players, 20))
	const paidAt = `WHERE cents > 0 AND account_id LIKE 'p-%' AND table_id LIKE `
	execSQL(t, house.Config, `UPDATE postings SET cents = 1 `+paidAt+`'mean%'`)
	execSQL(t, house.Config, `UPDATE postings SET cents = 3 * cents `+paidAt+`'lavish%'`)

	returnsOf(t, house)
	metrics := scrape(t, house).body
	for table, outside := range map[string]int{"honest": 0, "mean": -1, "lavish": 1} {
		if line := fmt.Sprintf(`paigow_return_outside_band{days="1",table=%q} %d`, table, outside); !strings.Contains(metrics, line) {
			t.Errorf("the metrics lack %s: %v", line, returnsOf(t, house)[table])
		}
	}

	for _, later := range []struct {
		days    time.Duration
		periods string
	}{{1, "[30]"}, {30, "[]"}} {
		ahead.Store(int64(later.days * 24 * time.Hour))
		var got []int32
		for _, period := range returnsOf(t, house)["mean"].GetPeriods() {
			got = append(got, period.GetDays())
		}
		if fmt.Sprint(got) != later.periods {
			t.Errorf("after %d days the periods are %v", later.days, got)
		}
	}
}
