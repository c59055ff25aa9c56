package explaining

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/paigow"
)

// A period is a stretch of time in which a table, a dealer or the whole floor went by an alternative's terms.
type period struct {
	words string
	// faults has the indexes of those that the alternative explains, in the order of time.
	faults []uint32
	score  int
}

// A hit is a bet that only the alternative explains, and scores 1. A miss is one that only the given terms
// explain. It costs more, so that a period lasts only while the alternative fits three bets in four.
const (
	missCost = 3
	// A period ends once its score is this far below its best.
	endingDrop = 12
	// leastScore makes a period. Where the alternative never misses, leastCause will do.
	leastScore = 5
)

// A tracker follows one alternative through the rounds of one table, one dealer or all.
type tracker struct {
	// recent has the hits since the score was last 0. The first bestLength of them gave the best score.
	recent                  []uint32
	score, best, bestLength int
	// hits counts all that there will be, from the start, and misses those so far.
	hits, misses int
	periods      []period
}

// isIdle reports whether another miss would change no period.
func (t *tracker) isIdle() bool { return t.hits < leastCause || t.score == 0 && t.misses > 0 }

func (t *tracker) hit(fault uint32) {
	t.recent = append(t.recent, fault)
	t.score++
	if t.score > t.best {
		t.best = t.score
		t.bestLength = len(t.recent)
	}
}

func (t *tracker) miss() {
	t.misses++
	t.score -= missCost
	if t.score <= max(0, t.best-endingDrop) {
		t.endPeriod()
	}
}

func (t *tracker) endPeriod() {
	if t.best >= leastScore || t.best >= leastCause && t.misses == 0 {
		t.periods = append(t.periods, period{faults: t.recent[:t.bestLength], score: t.best})
		t.recent = nil
	}
	t.recent = t.recent[:0]
	t.score, t.best = 0, 0
}

// A search looks for the periods of one alternative to some terms.
type search struct {
	*checking.Result
	other *game.Alternative
	given *game.Terms
	// explained marks the hits, by the index of their faults.
	explained         []bool
	byTable, byDealer []tracker
	whole             tracker
}

func (s *search) trackers(t *record.Table, dealer uint32) [3]*tracker {
	return [3]*tracker{&s.byTable[t.Original], &s.byDealer[dealer], &s.whole}
}

// findPeriods goes through the rounds in the order of time. It also returns how many faults the alternative would save at each table.
func (e *Explanation) findPeriods(other *game.Alternative, given *game.Terms, rounds []*checking.Round) (periods []period, saved []int) {
	s := &search{
		Result: e.checked, other: other, given: given,
		explained: make([]bool, e.checked.Faults.Len()),
		byTable:   make([]tracker, len(e.checked.TableNames.List)),
		byDealer:  make([]tracker, len(e.checked.Dealers.List)),
	}
	for _, round := range rounds {
		if round.Table.Terms == given {
			s.markHits(round)
		}
	}
	for _, round := range rounds {
		if round.Table.Terms == given {
			s.scoreHits(round)
			s.scoreMisses(round)
		}
	}
	// Of periods that score alike the first is taken, so those of the fewest rounds come first.
	for _, t := range slices.Concat(s.byTable, s.byDealer, []tracker{s.whole}) {
		t.endPeriod()
		for _, p := range t.periods {
			p.words = other.Words
			periods = append(periods, p)
		}
	}
	for _, t := range s.byTable {
		saved = append(saved, t.hits-t.misses)
	}
	return periods, saved
}

func (s *search) markHits(round *checking.Round) {
	for i := round.FirstFault; i < round.EndFault; i++ {
		f := s.Faults.At(i)
		if !explains(s.other, f) {
			continue
		}
		s.explained[i] = true
		for _, t := range s.trackers(round.Table, f.Row.Dealer) {
			t.hits++
		}
	}
}

func (s *search) scoreHits(round *checking.Round) {
	for i := round.FirstFault; i < round.EndFault; i++ {
		if !s.explained[i] {
			continue
		}
		for _, t := range s.trackers(round.Table, s.Faults.At(i).Row.Dealer) {
			t.hit(i)
		}
	}
}

// scoreMisses saves the work where no period could change, and the table's misses already cancel its hits.
func (s *search) scoreMisses(round *checking.Round) {
	table := &s.byTable[round.Table.Original]
	if table.isIdle() && s.byDealer[round.Dealer].isIdle() && s.whole.isIdle() && table.misses >= table.hits {
		return
	}
	for _, k := range round.Keys() {
		r := s.Rows.At(k.Row)
		if !s.wasRight(round, r) || fits(s.other, s.given, r) {
			continue
		}
		for _, t := range s.trackers(round.Table, r.Dealer) {
			t.miss()
		}
	}
}

// wasRight reports whether the given terms explain a row: its payout, or for another way, the house's setting.
func (s *search) wasRight(round *checking.Round, r *record.Row) bool {
	if !s.other.OfWay {
		return r.Judged && r.Net == r.Due(r.Outcome, s.given.Money)
	}
	if r != round.Banker || r.Banker != paigow.House || round.Bankers == 0 {
		return false
	}
	for i := round.FirstFault; i < round.EndFault; i++ {
		if s.Faults.At(i).Mistake == checking.WrongSetting {
			return false
		}
	}
	return true
}

// roundsByTime lists the rounds that were judged. Those of one time stay in the order of their numbers.
func (e *Explanation) roundsByTime() []*checking.Round {
	rounds := slices.AppendSeq(make([]*checking.Round, 0, e.checked.Rounds.Len()), e.checked.Rounds.All())
	slices.SortStableFunc(rounds, func(a, b *checking.Round) int { return cmp.Compare(a.Time, b.Time) })
	return rounds
}
