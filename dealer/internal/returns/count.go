package returns

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/paigow/paigow/dealer/internal/archive"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/internal/tableid"
)

// These stand beside the names of side bets. No pay table can have either.
const (
	mainBet        = "main"
	betweenPlayers = "between players"
)

// batchStakes is about how many stakes are counted between two writes.
const batchStakes = 5000

// countAll counts every table as far as it had got when this began, so that a busy store cannot keep it going.
func (w *Watch) countAll(ctx context.Context) error {
	var goals map[string]int64
	for {
		uncounted, err := w.store.Uncounted(ctx)
		if err != nil {
			return err
		}
		if goals == nil {
			goals = map[string]int64{}
			for _, t := range uncounted.Tables {
				goals[t.Listing.GetId()] = t.Latest
			}
		}
		keepFrom := w.firstHour(slices.Max(periods))
		b := &batch{
			Watch: w, pace: w.budget.Pace(ctx), since: time.Unix(keepFrom*3600, 0),
			counted: map[string]int64{}, returns: map[store.ReturnKey]*store.Return{},
		}
		for _, t := range uncounted.Tables {
			if err := b.countTable(ctx, t, goals[t.Listing.GetId()]); err != nil {
				return err
			}
		}
		if len(b.counted) == 0 {
			return nil
		}
		// If another dealer got in first, this batch is dropped, and the next starts where that one ended.
		if err := w.store.AddReturns(ctx, uncounted, b.counted, b.returns, keepFrom); err != nil && !errors.Is(err, store.ErrBehind) {
			return err
		}
	}
}

// A batch is what one write will add.
type batch struct {
	*Watch
	pace    func() error
	since   time.Time
	stakes  int
	counted map[string]int64
	returns map[store.ReturnKey]*store.Return
}

func (b *batch) countTable(ctx context.Context, t store.UncountedTable, goal int64) error {
	for t.Counted < goal && b.stakes < batchStakes {
		results, last, err := b.store.NextResults(ctx, t, b.since)
		if err != nil {
			return err
		}
		b.stakes += len(results)
		for len(results) > 0 {
			end := 1
			for end < len(results) && results[end].Seal == results[0].Seal {
				end++
			}
			if err := b.countRound(ctx, results[:end]); err != nil {
				return err
			}
			results = results[end:]
		}
		t.Counted = last
		b.counted[t.Listing.GetId()] = last
		if err := b.pace(); err != nil {
			return err
		}
	}
	return nil
}

// countRound adds the stakes of one round. One that cannot be read is for an audit to report, and must not stop the watch.
func (b *batch) countRound(ctx context.Context, stakes []store.Event) error {
	seal := stakes[0].Seal
	bets, err := b.betsOf(ctx, stakes)
	if err != nil && (ctx.Err() != nil || refusal.Unavailable.Matches(err)) {
		return err
	} else if err != nil {
		b.log.Error("a round is left out of the return to player; run an audit", "table", seal.TableID, "round", seal.Round, "error", err)
		return nil
	}
	for name, bet := range bets {
		key := store.ReturnKey{Hour: hourOf(seal.End), TableID: tableid.Original(seal.TableID), Bet: name}
		if b.returns[key] == nil {
			b.returns[key] = &store.Return{}
		}
		bet.addTo(b.returns[key])
	}
	return nil
}

// A roundBet is all of one round's stakes on one kind of bet.
type roundBet struct {
	stakes, wagers, wins int64
	// The deviations are added too, as if the stakes all won or lost together. They share a banker's hand, so they partly do.
	banked.Expectation
}

func (r *roundBet) add(wagers, wins int64, expected banked.Expectation) {
	r.stakes++
	r.wagers += wagers
	r.wins += wins
	r.Mean += expected.Mean
	r.ByPlay += expected.ByPlay
	r.BySkill += expected.BySkill
	r.ByPrizes += expected.ByPrizes
	r.Deviation += expected.Deviation
	r.MostGain += expected.MostGain
	r.MostLoss += expected.MostLoss
}

func (r *roundBet) addTo(sum *store.Return) {
	sum.Stakes += r.stakes
	sum.Wagers += r.wagers
	sum.Wins += r.wins
	sum.Expected += r.Mean
	sum.ByPlay += r.ByPlay
	sum.BySkill += r.BySkill
	sum.ByPrizes += r.ByPrizes
	sum.Variance += r.Deviation * r.Deviation
	sum.MostGain = max(sum.MostGain, r.MostGain)
	sum.MostLoss = max(sum.MostLoss, r.MostLoss)
}

// betsOf shares out what the ledger took from each player and paid them. The side bets get what the result says, and the main bet
// the rest, so that any difference between the ledger and the result shows there.
func (b *batch) betsOf(ctx context.Context, stakes []store.Event) (map[string]*roundBet, error) {
	round, err := b.archive.Settled(ctx, stakes[0].Seal)
	if err != nil {
		return nil, err
	}
	bets := map[string]*roundBet{}
	named := func(name string) *roundBet {
		bets[name] = cmp.Or(bets[name], &roundBet{})
		return bets[name]
	}
	for _, stake := range stakes {
		expectations, err := b.expect(ctx, round, stake.Position)
		if err != nil {
			return nil, err
		}
		figures := round.Figures(stake)
		wagers, wins := figures.GetWagersCents(), figures.GetWinsCents()
		rest, ofRest := betweenPlayers, banked.Expectation{}
		for _, expected := range expectations {
			side := expected.SideBet
			if side == nil {
				rest, ofRest = mainBet, expected
				continue
			}
			named(side.GetPayTable()).add(side.GetWagerCents(), side.GetWagerCents()+side.GetNetCents(), expected)
			wagers -= side.GetWagerCents()
			wins -= side.GetWagerCents() + side.GetNetCents()
		}
		named(rest).add(wagers, wins, ofRest)
	}
	return bets, nil
}

// expect gives the expectations of a position's bets against the house, of which a game between players has none.
func (b *batch) expect(ctx context.Context, round archive.SettledRound, position int) ([]banked.Expectation, error) {
	if !banked.Plays(round.Rules.Message.GetGame()) {
		return nil, nil
	}
	expectations, known := b.odds.Get(string(round.Rules.Digest))
	if !known {
		pace := b.budget.PaceLongSteps(ctx)
		var err error
		// The count sees the dealer stop for itself.
		if expectations, err = banked.Expect(ctx, round.Rules, func() { _ = pace() }); err != nil {
			return nil, err
		}
		b.odds.Add(string(round.Rules.Digest), expectations)
	}
	return expectations(round.Result.GetBanked(), position)
}
