package sim

import (
	"crypto/sha256"
	"fmt"
	"math/bits"
	"math/rand/v2"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
)

// Tiles is the tile game. Each strategy defaults to the one before it, and the
// first to the standard way.
type Tiles struct {
	// Way sets the house's hand, Player a seat's, and Banker that of a seat that banks.
	Way, Player, Banker odds.Strategy
}

func (Tiles) positions() int { return paigow.Positions }

// An entry is a set holding: its tiles in the low 32 bits, then the level of its
// front and of its rear, 16 bits each.
type entry uint64

// entries are in the order of holdingRank. The rest of the array saves a bounds check.
type entries [1 << 16]entry

// tileDealer has the entries of each role.
type tileDealer [3]*entries

func (g Tiles) prepare(s *Simulation) (func() dealer, string, error) {
	var d tileDealer
	digest := sha256.New()
	if g.Way == nil {
		g.Way = houseway.Standard
	}
	for role, strategy := range []odds.Strategy{asHouse: g.Way, asPlayer: g.Player, asBanker: g.Banker} {
		if strategy == nil {
			d[role] = d[role-1]
		} else if d[role] = entriesOf(strategy, s.Rules.Ranking); role > 0 && *d[role] == *d[role-1] {
			d[role] = d[role-1] // one table stays in the cache better than two
		}
		levels := make([]byte, 0, 2*paigow.HoldingCount)
		for _, e := range d[role][:paigow.HoldingCount] {
			levels = append(levels, byte(e>>32), byte(e>>48))
		}
		digest.Write(levels)
	}
	return func() dealer { return &d }, fmt.Sprintf("tiles %.8x", digest.Sum(nil)), nil
}

func entriesOf(strategy odds.Strategy, ranking paigow.Ranking) *entries {
	all := new(entries)
	for holding := range paigow.Holdings() {
		setting, tiles := strategy.Set(holding), uint32(holding.TileSet())
		all[holdingRank(tiles)] = entry(tiles) | entry(ranking.Level(setting.Front()))<<32 | entry(ranking.Level(setting.Rear()))<<48
	}
	return all
}

// choose[k][n] is n choose k+2.
var choose = func() (table [3][64]uint16) {
	for n := range paigow.TileCount {
		table[0][n] = uint16(n * (n - 1) / 2)
		table[1][n] = uint16(n * (n - 1) * (n - 2) / 6)
		table[2][n] = uint16(n * (n - 1) * (n - 2) * (n - 3) / 24)
	}
	return table
}()

// holdingRank numbers the sets of four tiles from 0, by the combinatorial number system.
func holdingRank(a uint32) uint16 {
	b := a & (a - 1)
	c := b & (b - 1)
	return uint16(bits.TrailingZeros32(a)) + choose[0][bits.TrailingZeros32(b)] + choose[1][bits.TrailingZeros32(c)] + choose[2][bits.TrailingZeros32(c&(c-1))]
}

// beats counts the hands in which e outranks the bank, which is its digit in a
// pattern. A 16-bit field of the difference is negative where e's level is higher.
func (e entry) beats(bank entry) pattern {
	const guard = 1 << 15
	difference := uint32(bank>>32) | guard - uint32(e>>32)
	return pattern(difference>>31 + ^difference>>15&1)
}

func (d *tileDealer) deal(random *rand.PCG, lineup []role, rounds []pattern) {
	if len(lineup) == 2 {
		dealTwo(random, d[lineup[0]], d[lineup[1]], rounds)
		return
	}
	// The last of eight holdings is whatever is left.
	s := newShuffler(paigow.TileCount, min(4*len(lineup), paigow.TileCount-4))
	holding := func(position int) entry {
		t := (*[4]uint8)(s.pieces[position%8*4:])
		return d[lineup[position]][holdingRank(1<<(t[0]%32)|1<<(t[1]%32)|1<<(t[2]%32)|1<<(t[3]%32))]
	}
	for i := range rounds {
		s.shuffle(random)
		bank, p := holding(0), pattern(0)
		for position := len(lineup) - 1; position > 0; position-- {
			p = 3*p + holding(position).beats(bank)
		}
		rounds[i] = p
	}
}

// dealTwo draws two holdings from one random word and keeps them if they share
// no tile, which leaves every deal equally likely. A draw that is not kept is
// written over, since a branch on it would be mispredicted half the time.
func dealTwo(random *rand.PCG, banks, bets *entries, rounds []pattern) {
	const (
		holdings = paigow.HoldingCount
		least    = 1 << 64 % (holdings * holdings) // as in shuffler
	)
	source := *random // a copy that can stay in registers
	for i := 0; i < len(rounds); {
		first, rest := bits.Mul64(source.Uint64(), holdings)
		second, rest := bits.Mul64(rest, holdings)
		if rest < least {
			continue
		}
		bank, bet := banks[uint16(first)], bets[uint16(second)]
		rounds[i] = bet.beats(bank)
		i += int((uint64(uint32(bank&bet)) - 1) >> 63)
	}
	*random = source
}
