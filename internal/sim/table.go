package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// A Game is [Tiles] or [Poker].
type Game interface {
	positions() int
	// prepare returns a maker of dealers, one for each worker, and a text that
	// differs whenever the deals would.
	prepare(*Simulation) (newDealer func() dealer, description string, err error)
}

// A dealer deals rounds and judges them, and knows nothing of money.
type dealer interface {
	// deal fills rounds. The bank is lineup[0], and the bets against it follow.
	deal(random *rand.PCG, lineup []role, rounds []pattern)
}

// A role says how a hand is set.
type role uint8

const (
	asHouse role = iota
	asPlayer
	asBanker // a player who banks
)

// A pattern is the outcomes of a round's bets in base 3, the first bet's lowest:
// 0 for a loss, 1 for a push and 2 for a win.
type pattern uint16

func patterns(bets int) int { return [...]int{1, 3, 9, 27, 81, 243, 729, 2187}[bets] }

// judge gives the bets their outcomes.
func (p pattern) judge(bets []paigow.Bet) []paigow.Bet {
	for i := range bets {
		bets[i].Outcome, p = paigow.Outcome(p%3)-1, p/3
	}
	return bets
}

// A payout is what a round gave all the seats together, and seat 1.
type payout struct{ all, first paigow.Cents }

// betsAgainst lists the bets that a banker at this position faces, the house's last.
func (s *Simulation) betsAgainst(banker int) (bets []paigow.Bet) {
	for seat := 1; seat <= s.Seats; seat++ {
		if seat != banker {
			bets = append(bets, paigow.Bet{Position: seat, Wager: s.Wager})
		}
	}
	if banker != paigow.House && !s.CoBank {
		bets = append(bets, paigow.Bet{Position: paigow.House, Wager: s.Wager})
	}
	return bets
}

// seatsGain sums the bettors' results, fees included.
func (s *Simulation) seatsGain(settlement paigow.Settlement) (gain payout) {
	for _, p := range settlement.Payouts {
		if p.Position != paigow.House {
			gain.all += p.Net
		}
		if p.Position == 1 {
			gain.first = p.Net
		}
	}
	return gain
}

// housePayouts settles every pattern against the house once, ahead of the run.
func (s *Simulation) housePayouts() []payout {
	payouts, bets := make([]payout, patterns(s.Seats)), s.betsAgainst(paigow.House)
	for p := range payouts {
		payouts[p] = s.seatsGain(s.Rules.Settle(paigow.Bank{}, 0, pattern(p).judge(bets)))
	}
	return payouts
}

// A dealtRounds is the rounds of one kind of bank: the house's, or a player's.
type dealtRounds struct {
	lineup []role
	dealt  [blockRounds]pattern
	counts [4096]int64 // by pattern
}

func (b *dealtRounds) deal(t *table, rounds int64) []pattern {
	dealt := b.dealt[:rounds]
	if rounds > 0 {
		t.dealer.deal(&t.random, b.lineup, dealt)
	}
	for _, p := range dealt {
		b.counts[int(p)%len(b.counts)]++
	}
	return dealt
}

// A table is one worker's share of a run.
type table struct {
	*Simulation
	dealer            dealer
	payouts           []payout
	random            rand.PCG
	byHouse, byPlayer dealtRounds
	banked            [paigow.Positions * paigow.Positions][]bankedRound // by banker and first position, then pattern
	bankroll          paigow.Cents
	result            Result
}

func newTable(s *Simulation, d dealer, payouts []payout) *table {
	t := &table{Simulation: s, dealer: d, payouts: payouts}
	players := slices.Repeat([]role{asPlayer}, s.Seats)
	t.byHouse.lineup = slices.Concat([]role{asHouse}, players)
	t.byPlayer.lineup = slices.Concat([]role{asBanker}, players[1:], []role{asHouse})
	if s.CoBank {
		t.byPlayer.lineup = t.byHouse.lineup[:s.Seats]
	}
	return t
}

func seedBlock(random *rand.PCG, runSeed uint64, block int64) {
	// Hashed, because neighbouring seeds give PCG related streams.
	var name [16]byte
	binary.BigEndian.PutUint64(name[:], runSeed)
	binary.BigEndian.PutUint64(name[8:], uint64(block))
	seed := sha256.Sum256(name[:])
	random.Seed(binary.BigEndian.Uint64(seed[:]), binary.BigEndian.Uint64(seed[8:]))
}

func (t *table) playBlock(block, from, rounds int64) {
	seedBlock(&t.random, t.Seed, block)
	for end := from + rounds; from < end; from += blockRounds {
		t.play(from, min(from+blockRounds, end))
	}
}

// banker is the position that banks a round.
func (t *table) banker(round int64) int {
	switch {
	case t.Bank == Always:
		return 1
	case t.Bank == Rotate && round%2 == 1:
		return int(round/2%int64(t.Seats)) + 1
	default:
		return paigow.House
	}
}

func (t *table) play(from, to int64) {
	var banked int64
	switch t.Bank {
	case Always:
		banked = to - from
	case Rotate:
		banked = to/2 - from/2
	}
	byHouse, byPlayer := t.byHouse.deal(t, to-from-banked), t.byPlayer.deal(t, banked)
	if banked == 0 && t.Hands == 0 {
		return // the counts of the patterns say it all
	}
	for round := from; round < to; round++ {
		var gain paigow.Cents
		banker := t.banker(round)
		if banker == paigow.House {
			gain, byHouse = t.payouts[byHouse[0]].first, byHouse[1:]
		} else {
			gain, byPlayer = t.settle(banker, byPlayer[0]), byPlayer[1:]
		}
		if t.Hands > 0 {
			t.followBankroll(round, banker, gain)
		}
	}
}

// A bankedRound is one pattern against one player's bank, settled when it first comes up.
type bankedRound struct {
	count  int64
	banker paigow.Cents
	others payout
}

// settle counts a round that a player banked, and returns seat 1's gain.
func (t *table) settle(banker int, p pattern) paigow.Cents {
	first := 0
	if t.Stake < t.fullStake() { // only then does the order of settling matter
		var dice paigow.Dice
		for i := range dice {
			dice[i] = below(&t.random, 6) + 1
		}
		first = dice.First(banker, t.Game.positions())
	}
	rounds := &t.banked[banker*paigow.Positions+first]
	if *rounds == nil {
		*rounds = make([]bankedRound, patterns(t.betsAgainstPlayer()))
	}
	round := &(*rounds)[p]
	round.count++
	if round.count == 1 {
		bank := paigow.Bank{Position: banker, Stake: t.Stake, CoBank: t.CoBank}
		settlement := t.Rules.Settle(bank, first, p.judge(t.betsAgainst(banker)))
		round.banker, round.others = settlement.Banker.Net, t.seatsGain(settlement)
	}
	if banker == 1 {
		return round.banker
	}
	return round.others.first
}

// followBankroll only watches: seat 1 is dealt in whatever it has left, so that
// the table's own figures are those of a run with no bankroll.
func (t *table) followBankroll(round int64, banker int, gain paigow.Cents) {
	hand := round % t.Hands
	if hand == 0 {
		t.bankroll = t.Bankroll
	}
	if t.bankroll >= t.leastToPlay() && (banker != 1 || t.bankroll >= t.Stake+t.Rules.Fee) {
		t.bankroll += gain
	}
	if hand == t.Hands-1 {
		t.result.Sessions.add(int64(t.bankroll-t.Bankroll), 1)
		if t.bankroll < t.leastToPlay() {
			t.result.Ruined++
		}
	}
}

// finish turns the counts of patterns into tallies.
func (t *table) finish() Result {
	for p, payout := range t.payouts {
		t.result.AgainstHouse.add(int64(payout.all), t.byHouse.counts[p])
		t.result.Net.add(int64(payout.all), t.byHouse.counts[p])
	}
	for _, round := range slices.Concat(t.banked[:]...) {
		net := round.banker
		if t.Bank == Rotate {
			net += round.others.all
		}
		t.result.Banking.add(int64(round.banker), round.count)
		t.result.AgainstPlayer.add(int64(round.others.all), round.count)
		t.result.Net.add(int64(net), round.count)
	}
	for _, rounds := range []*dealtRounds{&t.byHouse, &t.byPlayer} {
		bets := make([]paigow.Bet, len(rounds.lineup)-1)
		for p := range pattern(patterns(len(bets))) {
			var hands [3]int64
			for i, bet := range p.judge(bets) {
				if t.Bank == Always {
					hands[1-bet.Outcome]++
				} else if rounds.lineup[i+1] == asPlayer {
					hands[1+bet.Outcome]++
				}
			}
			for outcome, count := range hands {
				t.result.Outcomes[outcome].add(count, rounds.counts[p])
			}
		}
	}
	return t.result
}
