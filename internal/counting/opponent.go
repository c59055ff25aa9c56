package counting

import (
	"math/bits"

	"github.com/paigow/paigow/paigow"
)

const (
	// levels is one more than the highest level of a hand, under either ranking.
	levels = 103
	// Each front level starts on a word of its own.
	words = paigow.HoldingCount/64 + levels
)

// A holdingSet has a bit for each of the opponent's holdings.
type holdingSet [words]uint64

// An Opponent is a strategy, laid out for counting against. It takes about
// 700 kB, and is safe for concurrent use.
//
// Its holdings are in order of their front hands, so that those which lose in
// front are a run of words; bit sets answer the rest 64 holdings at a time.
type Opponent struct {
	game      Game
	start     [levels + 1]int // the first word of each front level
	without   [paigow.TileCount]holdingSet
	rearBelow [levels + 1]holdingSet
}

// Against prepares to count deals against an opponent.
func Against(opponent Strategy, game Game) *Opponent {
	o, ranking := &Opponent{game: game}, game.Rules.Ranking
	type hands struct{ front, rear uint8 }
	// A holding's last tile says which of its class's samples it plays like.
	var set [paigow.ClassCount][2]hands
	var next [levels]int
	for class := range paigow.Class(paigow.ClassCount) {
		for i, s := range samplesOf(class, ranking, make([]sample, 0, 2)) {
			setting := opponent.Set(s.holding)
			set[class][1] = hands{uint8(ranking.Level(setting.Front())), uint8(ranking.Level(setting.Rear()))}
			set[class][i] = set[class][1]
			next[set[class][i].front] += int(s.weight)
		}
	}
	for level, count := range next {
		o.start[level+1] = o.start[level] + (count+63)/64
		next[level] = 64 * o.start[level]
	}

	for holding := range paigow.Holdings() {
		t := holding.Tiles()
		h := set[holding.Class()][t[3]%2]
		word, bit := next[h.front]/64, uint64(1)<<(next[h.front]%64)
		next[h.front]++
		o.rearBelow[h.rear+1][word] |= bit
		for _, tile := range t {
			o.without[tile][word] |= bit
		}
	}
	// So far each set holds one rear level, or the holdings with its tile.
	for level := range levels {
		for word := range words {
			o.rearBelow[level+1][word] |= o.rearBelow[level][word]
		}
	}
	for tile := range o.without {
		for word, all := range &o.rearBelow[levels] {
			o.without[tile][word] ^= all
		}
	}
	return o
}

// levelsOf gives the levels that a player's setting beats those below.
func (o *Opponent) levelsOf(s paigow.Setting) (front, rear int) {
	front = o.game.Rules.Ranking.Level(s.Front())
	rear = o.game.Rules.Ranking.Level(s.Rear())
	if o.game.Banking {
		return front + 1, rear + 1
	}
	return front, rear
}

// Counts is how a setting fares against the 20,475 holdings that its tiles leave.
func (o *Opponent) Counts(s paigow.Setting) Counts {
	front, rear := o.levelsOf(s)
	t := s.Holding().Tiles()
	a := &o.without[t[0]]
	b := &o.without[t[1]]
	c := &o.without[t[2]]
	d := &o.without[t[3]]
	beaten := &o.rearBelow[rear]
	var wins, losses int
	split, end := min(uint(o.start[front]), words), min(uint(o.start[levels]), words)
	for i := range split {
		wins += bits.OnesCount64(a[i] & b[i] & c[i] & d[i] & beaten[i])
	}
	for i := split; i < end; i++ {
		losses += bits.OnesCount64(a[i] & b[i] & c[i] & d[i] &^ beaten[i])
	}
	return Counts{Wins: int64(wins), Pushes: int64(opposingHoldings - wins - losses), Losses: int64(losses)}
}

// Bettered counts the holdings, of the 20,475 that a setting's tiles leave,
// against which any of some other settings of those tiles has a better outcome.
func (o *Opponent) Bettered(s paigow.Setting, by ...paigow.Setting) (count int64) {
	// The holdings that a setting beats in front are whole words.
	type reach struct {
		frontWords int
		rear       *holdingSet
	}
	reachOf := func(s paigow.Setting) reach {
		front, rear := o.levelsOf(s)
		return reach{o.start[front], &o.rearBelow[rear]}
	}
	results := func(r reach, word int) (wins, winsOrPushes uint64) {
		if word < r.frontWords {
			return r.rear[word], ^uint64(0)
		}
		return 0, r.rear[word]
	}
	t := s.Holding().Tiles()
	own := reachOf(s)
	others := make([]reach, len(by))
	for i, other := range by {
		others[i] = reachOf(other)
	}
	for word := range o.start[levels] {
		wins, stands := results(own, word)
		var better uint64
		for _, other := range others {
			otherWins, otherStands := results(other, word)
			better |= otherWins&^wins | otherStands&^stands
		}
		possible := o.without[t[0]][word] & o.without[t[1]][word] & o.without[t[2]][word] & o.without[t[3]][word]
		count += int64(bits.OnesCount64(better & possible))
	}
	return count
}

// Exact counts all deals between a player and this opponent.
func (o *Opponent) Exact(player Strategy) (total Counts) {
	for class := range paigow.Class(paigow.ClassCount) {
		for _, s := range samplesOf(class, o.game.Rules.Ranking, make([]sample, 0, 2)) {
			add(&total, o.Counts(player.Set(s.holding)), s.weight)
		}
	}
	return total
}
