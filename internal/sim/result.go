package sim

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// A Result is what a run found. As JSON it carries a shard to [Merge].
//
// Seats in one round share the banker's hand, so their results go together.
// Every tally therefore counts whole rounds, which are independent, and the
// standard errors allow for that. Money is in cents, after commission and fees.
type Result struct {
	// Plan has its defaults filled in. With Game and Options it tells one run from another.
	Plan    Plan              `json:"plan"`
	Game    string            `json:"game"`
	Options map[string]string `json:"options"`
	// ShardsRun are the shards that this result covers.
	ShardsRun []int `json:"shards_run"`

	// Net is the gain of all seats together in a round, or under [Always] the banker's.
	Net Tally `json:"net"`
	// Outcomes are the number of the seats' bets lost, pushed and won in a
	// round. Under [Always] they are the banker's outcomes against each bet.
	Outcomes [3]Tally `json:"outcomes"`

	// AgainstHouse and AgainstPlayer are the gain of the seats that bet, in a
	// round that the house or a player banks. Banking is that player's gain.
	AgainstHouse  Tally `json:"against_house"`
	AgainstPlayer Tally `json:"against_player"`
	Banking       Tally `json:"banking"`

	// Sessions is seat 1's gain over a session. Ruined counts the sessions that
	// left it too little for another round.
	Sessions Tally `json:"sessions"`
	Ruined   int64 `json:"ruined"`
}

func (r *Result) tallies() []*Tally {
	return []*Tally{&r.Net, &r.Outcomes[0], &r.Outcomes[1], &r.Outcomes[2], &r.AgainstHouse, &r.AgainstPlayer, &r.Banking, &r.Sessions}
}

func (r *Result) add(other Result) {
	others := other.tallies()
	for i, tally := range r.tallies() {
		tally.addAll(*others[i])
	}
	r.Ruined += other.Ruined
}

// Played is the number of rounds played. It is short of the plan's in one
// shard of several, and in a run that was stopped.
func (r Result) Played() int64 { return r.Net.Count() }

// Count is the number of bets with this outcome.
func (r Result) Count(outcome paigow.Outcome) (bets int64) {
	for inRound, rounds := range r.Outcomes[outcome+1] {
		bets += inRound * rounds
	}
	return bets
}

// Rate is the share of bets with this outcome.
func (r Result) Rate(outcome paigow.Outcome) Estimate {
	bets := r.Count(paigow.Win) + r.Count(paigow.Push) + r.Count(paigow.Lose)
	return r.Outcomes[outcome+1].per(float64(bets) / float64(max(r.Played(), 1)))
}

// HouseEdge is a seat's mean loss in a round, as a fraction of the wager.
// Under [Always] it is [Result.BankingEdge].
func (r Result) HouseEdge() Estimate {
	if r.Plan.Bank == Always {
		return r.BankingEdge()
	}
	return r.Net.per(-float64(r.Plan.Wager) * float64(r.Plan.Seats))
}

// BankingEdge is the mean loss of a player who banks, as a fraction of their
// stake. It is negative where banking pays.
func (r Result) BankingEdge() Estimate { return r.Banking.per(-float64(r.Plan.Stake)) }

// BettingEdges are the mean losses on a bet, as fractions of the wager.
func (r Result) BettingEdges() (againstHouse, againstPlayer Estimate) {
	wager, seats := -float64(r.Plan.Wager), float64(r.Plan.Seats)
	return r.AgainstHouse.per(wager * seats), r.AgainstPlayer.per(wager * (seats - 1))
}

// RiskOfRuin is the share of sessions that ended in ruin.
func (r Result) RiskOfRuin() Estimate {
	return Tally{0: r.Sessions.Count() - r.Ruined, 1: r.Ruined}.per(float64(min(r.Sessions.Count(), 1)))
}

// RuinInterval is the 95% confidence interval of the risk of ruin. It is
// Wilson's, which stays sound when few sessions or none were ruined.
func (r Result) RuinInterval() (low, high float64) {
	sessions, ruined := float64(r.Sessions.Count()), float64(r.Ruined)
	centre := (ruined + z95*z95/2) / (sessions + z95*z95)
	half := z95 * math.Sqrt(ruined*(sessions-ruined)/max(sessions, 1)+z95*z95/4) / (sessions + z95*z95)
	return max(0, centre-half), min(1, centre+half)
}

// Merge joins shards of one run, in any order. All of them together give
// exactly the tallies of the run made in one piece.
func Merge(shards ...Result) (Result, error) {
	if len(shards) == 0 {
		return Result{}, errors.New("there is no shard to merge")
	}
	merged := Result{Plan: shards[0].Plan, Game: shards[0].Game, Options: shards[0].Options}
	for _, shard := range shards {
		switch {
		case !shard.consistent():
			return Result{}, errors.New("the shard is damaged: its counts do not agree")
		case shard.Plan != merged.Plan:
			return Result{}, fmt.Errorf("the shards are of different runs: %+v and %+v", merged.Plan, shard.Plan)
		case shard.Game != merged.Game || !maps.Equal(shard.Options, merged.Options):
			return Result{}, errors.New("the shards are of different runs: their games, ways or options differ")
		}
		merged.ShardsRun = append(merged.ShardsRun, shard.ShardsRun...)
		merged.add(shard)
	}
	slices.Sort(merged.ShardsRun)
	for i, shard := range merged.ShardsRun[1:] {
		if shard == merged.ShardsRun[i] {
			return Result{}, fmt.Errorf("shard %d/%d is given twice", shard, merged.Plan.Shards)
		}
	}
	return merged, nil
}

// consistent checks a result that came from a file.
func (r Result) consistent() bool {
	const largest = 1 << 60 // far above any gain, and safe to subtract
	for _, tally := range r.tallies() {
		for value, times := range *tally {
			if times < 1 || times > maxRounds || value < -largest || value > largest {
				return false
			}
		}
	}
	played := r.Played()
	return len(r.ShardsRun) > 0 && slices.Min(r.ShardsRun) >= 1 && slices.Max(r.ShardsRun) <= r.Plan.Shards && r.Plan.Shards <= maxShards &&
		played <= r.Plan.Rounds && r.AgainstHouse.Count()+r.Banking.Count() == played &&
		!slices.ContainsFunc(r.Outcomes[:], func(t Tally) bool { return t.Count() != played }) &&
		0 <= r.Ruined && r.Ruined <= r.Sessions.Count()
}
