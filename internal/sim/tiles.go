package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"math/rand/v2"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// A Strategy sets holdings, as a house way does.
type Strategy = counting.Strategy

// Tiles is the tile game. Each strategy defaults to the one before it, and the
// first to the standard way.
type Tiles struct {
	// Way sets the house's hand, Player a seat's, and Banker that of a seat that banks.
	Way, Player, Banker Strategy
}

func (Tiles) positions() int { return paigow.Positions }

// levels are a setting's: the front's in the low byte, the rear's in the high.
type levels uint16

// beats counts the hands in which l outranks the bank, which is its digit in a
// pattern. Levels are below 128, so a byte borrows its top bit where l's is higher.
func (l levels) beats(bank levels) pattern {
	const tops = 0x8080
	borrowed := ^(bank | tops - l) & tops
	return pattern(borrowed>>7&1 + borrowed>>15)
}

// A lookup is a strategy as two tables. Both are larger than they need be, to
// save bounds checks; the unused parts never reach the cache.
type lookup struct {
	// byHolding has each holding's levels in the high half, and its tiles in the low.
	byHolding [1 << 16]uint64
	// byHalves is indexed by the numbers of any two of the tiles and of the other two.
	byHalves [1 << 8][1 << 8]levels
}

// halfNumbers numbers two tiles, given as two bytes, alike if every strategy treats them alike.
var halfNumbers = func() (numbers [paigow.TileCount << 8]uint8) {
	group := func(tile int) int { return tile/2 + tile/(paigow.TileCount-1) } // the 2-4 apart from the 1-2
	for a := range paigow.TileCount {
		for b := range paigow.TileCount {
			low, high := min(group(a), group(b)), max(group(a), group(b))
			numbers[a<<8|b] = uint8(high*(high+1)/2 + low)
		}
	}
	return numbers
}()

func (l *lookup) levelsOf(tiles *[4]uint8) *levels {
	const size = uint16(len(halfNumbers))
	return &l.byHalves[halfNumbers[binary.LittleEndian.Uint16(tiles[:])%size]][halfNumbers[binary.LittleEndian.Uint16(tiles[2:])%size]]
}

func newLookup(strategy Strategy, ranking paigow.Ranking) *lookup {
	l, i := new(lookup), 0
	for holding := range paigow.Holdings() {
		setting, t := strategy.Set(holding), holding.Tiles()
		both := levels(ranking.Level(setting.Front()) | ranking.Level(setting.Rear())<<8)
		l.byHolding[i], i = uint64(both)<<32|uint64(holding.TileSet()), i+1
		a := uint8(t[0])
		b := uint8(t[1])
		c := uint8(t[2])
		d := uint8(t[3])
		for _, order := range [...][4]uint8{{a, b, c, d}, {c, d, a, b}, {a, c, b, d}, {b, d, a, c}, {a, d, b, c}, {b, c, a, d}} {
			*l.levelsOf(&order) = both
		}
	}
	return l
}

// tileDealer has the lookup of each role.
type tileDealer [3]*lookup

func (g Tiles) prepare(s *Simulation) (func() dealer, string, error) {
	var d tileDealer
	digest := sha256.New()
	if g.Way == nil {
		g.Way = houseway.Standard
	}
	for role, strategy := range []Strategy{asHouse: g.Way, asPlayer: g.Player, asBanker: g.Banker} {
		if strategy == nil {
			d[role] = d[role-1]
		} else if d[role] = newLookup(strategy, s.Rules.Ranking); role > 0 && *d[role] == *d[role-1] {
			d[role] = d[role-1] // one table stays in the cache better than two
		}
		if err := binary.Write(digest, binary.BigEndian, d[role].byHolding[:paigow.HoldingCount]); err != nil {
			return nil, "", err
		}
	}
	return func() dealer { return &d }, fmt.Sprintf("tiles %.8x", digest.Sum(nil)), nil
}

func (d *tileDealer) deal(random *rand.PCG, lineup []role, rounds []pattern) {
	if len(lineup) == 2 {
		dealTwo(random, d[lineup[0]], d[lineup[1]], rounds)
		return
	}
	var lookups [paigow.Positions]*lookup
	for position, role := range lineup {
		lookups[position] = d[role]
	}
	// The last of eight holdings is whatever is left.
	s := newShuffler(paigow.TileCount, min(4*len(lineup), paigow.TileCount-4))
	last := uint(len(lineup) - 1)
	for i := range rounds {
		s.shuffle(random)
		bank := *lookups[0].levelsOf((*[4]uint8)(s.pieces[paigow.TileCount-4:]))
		p := pattern(0)
		for position := last; position > 0; position-- {
			at := position % paigow.Positions
			p = 3*p + lookups[at].levelsOf((*[4]uint8)(s.pieces[4*(at^(paigow.Positions-1)):])).beats(bank)
		}
		rounds[i] = p
	}
}

// dealTwo draws two holdings and keeps them if they share no tile, which leaves
// every deal equally likely. One random word makes two such tries. A try that
// fails is written over, since a branch on it would be mispredicted half the time.
func dealTwo(random *rand.PCG, banks, bets *lookup, rounds []pattern) {
	const (
		holdings = paigow.HoldingCount
		product  = holdings * holdings * holdings * holdings
		least    = 1 << 64 % product // as in shuffler
	)
	try := func(word uint64, i int) (rest uint64, next int) {
		first, rest := bits.Mul64(word, holdings)
		second, rest := bits.Mul64(rest, holdings)
		bank, bet := banks.byHolding[uint16(first)], bets.byHolding[uint16(second)]
		rounds[i] = levels(bet >> 32).beats(levels(bank >> 32))
		return rest, i + int((uint64(uint32(bank&bet))-1)>>63)
	}
	for i := 0; i < len(rounds); {
		word := random.Uint64()
		if word*product < least {
			continue
		}
		word, i = try(word, i)
		if i < len(rounds) {
			_, i = try(word, i)
		}
	}
}
