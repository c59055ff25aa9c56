package history

import (
	"github.com/paigow/paigow/paigow"
)

// A spell is a stretch of time in which a table, a dealer or the whole floor went by a rival's rules.
type spell struct {
	rival *rival
	// faults has the numbers of those that the rival explains, in the order of time.
	faults []uint32
	score  int
}

// A bet that only the rival explains scores 1. One that only the given rules explain costs
// more, so that a spell holds only while the rival fits three bets in four.
const (
	missCost = 3
	// A spell ends once its score is this far below its best.
	spellDrop = 12
	// leastScore makes a spell. Where the rival is never wrong, leastCause will do.
	leastScore = 5
)

// A watch follows one rival through the rounds of one table, one dealer or all.
type watch struct {
	// run has the faults since the score was last 0, and the first length of them gave the best score.
	run                 []uint32
	score, best, length int
	// hits counts all that the rival explains, from the start.
	hits, misses int
	spells       []spell
}

// isIdle reports whether another miss would change no spell.
func (w *watch) isIdle() bool { return w.hits < leastCause || w.score == 0 && w.misses > 0 }

func (w *watch) hit(fault uint32) {
	w.run = append(w.run, fault)
	if w.score++; w.score > w.best {
		w.best, w.length = w.score, len(w.run)
	}
}

func (w *watch) miss() {
	w.misses++
	if w.score -= missCost; w.score <= max(0, w.best-spellDrop) {
		w.end()
	}
}

func (w *watch) end() {
	if w.best >= leastScore || w.best >= leastCause && w.misses == 0 {
		w.spells = append(w.spells, spell{faults: w.run[:w.length], score: w.best})
		w.run = nil
	}
	w.run, w.score, w.best = w.run[:0], 0, 0
}

// follow goes through the rounds in the order of time, and returns a rival's spells and its record at each table.
// Misses are counted only until they cancel a table's hits.
func (c *checker) follow(v *rival, given *terms, rounds []*round) (spells []spell, byTable []watch) {
	// Of spells that score alike the first is taken, so the narrower scopes come first.
	tables := len(c.tableNames.list)
	watches := make([]watch, tables+len(c.dealers.list)+1)
	scopes := func(t *table, dealer uint32) [3]*watch {
		return [3]*watch{&watches[t.number], &watches[tables+int(dealer)], &watches[len(watches)-1]}
	}
	explained := make([]bool, c.faults.count)
	for _, round := range rounds { // in the order of time, which is most often that of the rows in memory
		for i := round.firstFault; i < round.firstFault+round.faults; i++ {
			if f := c.faults.at(i); f.table.terms == given && v.explains(f) {
				explained[i] = true
				for _, w := range scopes(f.table, f.row.dealer) {
					w.hits++
				}
			}
		}
	}
	for _, round := range rounds {
		t := round.table
		if t.terms != given {
			continue
		}
		wasSetRightly := round.bankers != 0
		for i := range round.faults {
			f := c.faults.at(round.firstFault + i)
			wasSetRightly = wasSetRightly && f.slip != wrongSetting
			if explained[round.firstFault+i] {
				for _, w := range scopes(t, f.row.dealer) {
					w.hit(round.firstFault + i)
				}
			}
		}
		if own := scopes(t, round.dealer); own[0].isIdle() && own[1].isIdle() && own[2].isIdle() && own[0].misses >= own[0].hits {
			continue
		}
		for _, k := range t.keys[round.firstKey:][:round.keys] {
			r := c.rows.at(k.row)
			wasRight := r == round.banker && r.banker == paigow.House && wasSetRightly
			if !v.ofWay {
				wasRight = r.judged && r.net == due(r, r.outcome, given.money)
			}
			if wasRight && !v.fits(given, r) {
				for _, w := range scopes(t, r.dealer) {
					w.miss()
				}
			}
		}
	}
	for i := range watches {
		watches[i].end()
		for _, s := range watches[i].spells {
			s.rival = v
			spells = append(spells, s)
		}
		watches[i].run, watches[i].spells = nil, nil
	}
	return spells, watches[:tables]
}

// byTime lists the rounds that were judged. Those of one time stay in the order of their numbers.
func (c *checker) byTime() []*round {
	keys := make([]key, c.rounds.count)
	for i := range c.rounds.count {
		keys[i] = key{round: c.rounds.at(i).time, row: i}
	}
	radixSort(keys, func(k key) uint64 { return uint64(k.round - unknownTime) })
	rounds := make([]*round, len(keys))
	for i, k := range keys {
		rounds[i] = c.rounds.at(k.row)
	}
	return rounds
}
