package returns

import (
	"cmp"
	"math"
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/store"
)

// falseAlarm is the most that an honest table's chance can be, at one look, of passing one edge of a band.
const falseAlarm = 1e-6

// reach is how far chance can take a sum of gains from its mean, on a side where one round can take it at most so far.
// This is Freedman's inequality, which holds for any number of rounds, however each wager was chosen.
func reach(variance, mostInRound float64) float64 {
	rarity := -math.Log(falseAlarm)
	jump := mostInRound * rarity / 3
	return jump + math.Sqrt(jump*jump+2*variance*rarity)
}

// A judgement is a return with its band, all in cents, so that those of several bets add up.
type judgement struct {
	stakes, wagers, wins               int64
	exact, byPlay, byPrizes, low, high float64
	// band is unspecified if there is nothing to hold the return to.
	band pb.Band
}

func judge(r store.BetReturn) judgement {
	wagers, wins := float64(r.Wagers), float64(r.Wins)
	j := judgement{stakes: r.Stakes, wagers: r.Wagers, wins: r.Wins}
	if r.Bet == betweenPlayers {
		j.exact, j.low, j.high = wins, wins, wins
		return j
	}
	j.exact = wagers + r.Expected
	j.byPlay = r.ByPlay
	j.byPrizes = r.ByPrizes
	// Poor play explains any loss that it causes. Good play explains no more than an expert gains.
	middle := j.exact + min(r.ByPlay, r.BySkill) + r.ByPrizes
	j.low = max(middle-reach(r.Variance, r.MostLoss), 0)
	j.high = middle + reach(r.Variance, r.MostGain)
	switch {
	case wins < j.low:
		j.band = pb.Band_BAND_BELOW
	case wins > j.high:
		j.band = pb.Band_BAND_ABOVE
	default:
		j.band = pb.Band_BAND_WITHIN
	}
	return j
}

func (j *judgement) add(other judgement) {
	j.wagers += other.wagers
	j.wins += other.wins
	j.exact += other.exact
	j.byPlay += other.byPlay
	j.byPrizes += other.byPrizes
	j.low += other.low
	j.high += other.high
	j.band = max(j.band, other.band) // being outside comes after being within
}

func (j *judgement) message(name string) *pb.BetReturn {
	share := func(cents float64) float64 { return cents / float64(max(j.wagers, 1)) }
	bet := &pb.BetReturn{Name: name, Stakes: j.stakes, WagersCents: j.wagers, WinsCents: j.wins, Actual: share(float64(j.wins))}
	if j.band != pb.Band_BAND_UNSPECIFIED {
		bet.Expected = &pb.ExpectedReturn{
			Exact: share(j.exact), ByPlay: share(j.byPlay), ByRarePrizes: share(j.byPrizes), Low: share(j.low), High: share(j.high),
			Band: j.band,
		}
	}
	return bet
}

// judgePeriod judges each of a table's bets, which come in the order of their names, and all of them together.
func judgePeriod(days int32, bets []store.BetReturn) *pb.PeriodReturn {
	place := map[string]int{mainBet: -1, betweenPlayers: 1}
	slices.SortStableFunc(bets, func(a, b store.BetReturn) int { return cmp.Compare(place[a.Bet], place[b.Bet]) })
	period := &pb.PeriodReturn{Days: days}
	var total judgement
	for _, bet := range bets {
		j := judge(bet)
		period.Bets = append(period.Bets, j.message(bet.Bet))
		total.add(j)
		if isSideBet := place[bet.Bet] == 0; !isSideBet {
			total.stakes += j.stakes
		}
	}
	period.Total = total.message("total")
	return period
}
