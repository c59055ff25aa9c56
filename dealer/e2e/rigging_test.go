package e2e_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/dealer/fair"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// A leakyHouse is a seeded dealer whose seeds the test can look up by their commitments.
type leakyHouse struct {
	*dt.House
	mu     sync.Mutex
	seeds  map[string]fair.Seed
	random *rand.Rand
}

var sideBetOf = map[string]string{"tiles": "pair-fortunes-a", "poker": "fortune"}

func startLeaky(t *testing.T, number int) *leakyHouse {
	h := &leakyHouse{seeds: map[string]fair.Seed{}, random: rand.New(rand.NewPCG(uint64(number), 0))}
	config := withTables(dt.Table("tiles", "tiles", "side-bets=pair-fortunes-a"), dt.Table("poker", "poker", "side-bets=fortune"))
	h.House = dt.Start(t, dt.WithSeeds(config, func() fair.Seed {
		h.mu.Lock()
		defer h.mu.Unlock()
		seed := fair.Seed(sha256.Sum256(fmt.Append(nil, number, " ", len(h.seeds))))
		h.seeds[fmt.Sprintf("%x", seed.Commitment())] = seed
		return seed
	}))
	return h
}

func (h *leakyHouse) play(p *dt.Player, bet *pb.Move, wish dt.Wish) {
	commitment := p.View().GetCommitment()
	h.mu.Lock()
	seed := h.seeds[commitment]
	h.mu.Unlock()
	p.PlayKnowing(seed, bet, wish)
}

// playHonestly has a player make side bets at whim, double after a loss, and stop if they are well ahead.
func (h *leakyHouse) playHonestly(name, game string, rounds int) {
	p, wager := h.Guest(name).Sit(game), int64(5_00)
	defer p.Leave()
	for balance := h.Balance(p.Account); rounds > 0 && balance < 10200_00; rounds-- {
		bet := dt.Bet(wager)
		if h.random.IntN(3) > 0 {
			bet = dt.Bet(wager, &pb.SideBet{PayTable: sideBetOf[game], WagerCents: 1_00 * (1 + h.random.Int64N(5))})
		}
		h.play(p, bet, dt.AnyDeal)
		before := balance
		balance = h.Balance(p.Account)
		if balance < before {
			wager = min(2*wager, 80_00)
		} else {
			wager = 5_00
		}
	}
}

func (h *leakyHouse) audit(t *testing.T) *history.JournalReport {
	records, err := dealer.OpenRecords(t.Context(), h.Config)
	dt.Must(t, err)
	defer func() { dt.Must(t, records.Close()) }()
	report, err := history.Journal(records.All(t.Context()), audit.Options{}, history.Options{})
	dt.Must(t, err)
	if len(report.Findings) > 0 {
		t.Errorf("the audit finds %v", report.Findings)
	}
	return report
}

// A rigging is how a player who knows the seeds uses them, in every third round.
type rigging struct {
	game   string
	rounds int
	// raises says that they bet more on those rounds, and sideBets that they make one in every round.
	raises, sideBets bool
	wish             dt.Wish
}

var (
	holdsFour, _ = poker.ParseCondition(map[string]string{"hand": "four of a kind or five aces"})

	winAtTiles = dt.ForTiles(func(player, banker paigow.Setting) bool { return paigow.GeeLast.Outcome(player, banker) == paigow.Win })
	winAtPoker = dt.ForCards(func(player, banker poker.Setting) bool { return poker.Rules{}.Outcome(player, banker) == paigow.Win })
	twoPairs   = dt.ForTiles(func(player, _ paigow.Setting) bool {
		return player.Front().Value() == paigow.Pair
	})
	fourOfAKind = dt.ForCards(func(player, _ poker.Setting) bool { return holdsFour(player.Holding()) })
	strongCards = dt.ForCards(func(player, _ poker.Setting) bool {
		return player.Front().Category() == poker.Pair && player.Rear().Category() >= poker.Straight
	})
)

var riggings = map[string]rigging{
	"tiles, a 300 to 1 side bet": {game: "tiles", rounds: 45, sideBets: true, wish: dt.GeeJoonAndTeen},
	"poker, a 25 to 1 side bet":  {game: "poker", rounds: 45, sideBets: true, wish: fourOfAKind},
	"tiles, a top holding":       {game: "tiles", rounds: 45, wish: twoPairs},
	"poker, a top holding":       {game: "poker", rounds: 90, wish: strongCards},
	"tiles, any win, raised":     {game: "tiles", rounds: 75, raises: true, wish: winAtTiles},
	"poker, any win, raised":     {game: "poker", rounds: 75, raises: true, wish: winAtPoker},
	"tiles, any win":             {game: "tiles", rounds: 360, wish: winAtTiles},
	"poker, any win":             {game: "poker", rounds: 360, wish: winAtPoker},
}

// suspect plays a rigging beside three honest players, and returns what the audit says of their chosen deals.
func (r rigging) suspect(t *testing.T, number int) history.Suspect {
	h := startLeaky(t, number)
	defer h.Stop()
	for i := range 3 {
		h.playHonestly(fmt.Sprint("Honest ", i), r.game, 15)
	}
	eve := h.Guest("Eve").Sit(r.game)
	for round := range r.rounds {
		bet, wish := dt.Bet(25_00), dt.AnyDeal
		if round%3 == 2 {
			wish = r.wish
		}
		if round%3 == 2 && r.raises {
			bet = dt.Bet(100_00)
		}
		if r.sideBets {
			bet = dt.Bet(25_00, &pb.SideBet{PayTable: sideBetOf[r.game], WagerCents: 25_00})
		}
		h.play(eve, bet, wish)
	}
	report := h.audit(t)
	if slices.ContainsFunc(report.Suspects, func(s history.Suspect) bool { return strings.HasPrefix(s.Player, "Honest") }) {
		t.Errorf("the suspects are %+v", report.Suspects)
	}
	for _, s := range report.Suspects {
		if s.Kind == history.Chosen {
			return s
		}
	}
	return history.Suspect{}
}

func TestOneJackpotMakesNoSuspect(t *testing.T) {
	t.Parallel()
	h := startLeaky(t, 1)
	mei, bet := h.Guest("Mei").Sit("tiles"), dt.Bet(25_00, &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 25_00})
	h.play(mei, bet, dt.GeeJoonAndTeen)
	for range 10 {
		h.play(mei, bet, dt.AnyDeal)
	}
	if report := h.audit(t); len(report.Suspects) > 0 || report.Failed() || report.Total.NetCents < 6000_00 {
		t.Errorf("a gain of %d gives %+v", report.Total.NetCents, report.Suspects)
	}
}
