package history

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// A dealing is one game as a casino's floor plays it. It shares no code with the audit's own.
type dealing[H comparable, S any] struct {
	// deal gives the banker's holding, and then six or seven more.
	deal     func(*rand.Rand) []H
	settings func(H) []S
	// best is an expert's setting, and worth says which holding a cheat would pick.
	usual, best, otherWay func(H) S
	worth                 func(H) float64
	isPrized              func(H) bool
	outcome               func(player, banker S) paigow.Outcome
	write                 func(S) string
	// swap exchanges one piece of each holding, by its place among so many.
	swap   func(a, b H, i, j int) (H, H)
	pieces int
}

var tileDealing = sync.OnceValue(func() dealing[paigow.Holding, paigow.Setting] {
	house := counting.Against(houseway.Standard, counting.Game{Rules: paigow.DefaultRules()})
	reply := house.BestReply()
	return dealing[paigow.Holding, paigow.Setting]{
		deal: func(random *rand.Rand) []paigow.Holding {
			return new(paigow.ShuffleWoodpile(random.Shuffle).Deal(paigow.Plain, 0))[:]
		},
		settings: func(h paigow.Holding) []paigow.Setting { return new(h.Settings())[:] },
		usual:    houseway.Standard.Set, best: reply.Set, otherWay: must(houseway.Named("best-rear")).Set,
		worth: func(h paigow.Holding) float64 {
			counts := house.Counts(reply.Set(h))
			return float64(counts.Wins - counts.Losses)
		},
		isPrized: func(h paigow.Holding) bool { return h.Tiles()[0].Kind() <= paigow.Day },
		outcome:  paigow.GeeLast.Outcome,
		write:    func(s paigow.Setting) string { return s.Front().Faces() + "," + s.Rear().Faces() },
		pieces:   4,
		swap: func(a, b paigow.Holding, i, j int) (paigow.Holding, paigow.Holding) {
			x, y := a.Tiles(), b.Tiles()
			x[i], y[j] = y[j], x[i]
			return must(paigow.NewHolding(x[:]...)), must(paigow.NewHolding(y[:]...))
		},
	}
})

func cardDealing(rules poker.Rules) dealing[poker.Holding, poker.Setting] {
	by := func(way *poker.Way) func(poker.Holding) poker.Setting {
		return func(h poker.Holding) poker.Setting {
			set, _ := way.Set(h, rules)
			return set
		}
	}
	faces := func(h poker.Hand) string { return strings.Trim(fmt.Sprintf("%v", h.Cards()), "[]") }
	return dealing[poker.Holding, poker.Setting]{
		deal: func(random *rand.Rand) []poker.Holding {
			deck := poker.Deck()
			random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
			return new(must(poker.Deal(deck, 0, 3)))[:]
		},
		settings: rules.WorthPlaying, usual: by(poker.Foxwoods), best: by(poker.TrumpPlaza), otherWay: by(poker.TrumpPlaza),
		worth: func(h poker.Holding) float64 {
			set := by(poker.Foxwoods)(h)
			return float64(20*min(int(set.Rear().Category()), 3) + set.Front().Level())
		},
		isPrized: func(h poker.Holding) bool { return h.Cards()[0] >= poker.Joker-4 },
		outcome:  rules.Outcome,
		write:    func(s poker.Setting) string { return faces(s.Front()) + "," + faces(s.Rear()) },
		pieces:   7,
		swap: func(a, b poker.Holding, i, j int) (poker.Holding, poker.Holding) {
			x, y := a.Cards(), b.Cards()
			x[i], y[j] = y[j], x[i]
			return must(poker.NewHolding(x[:]...)), must(poker.NewHolding(y[:]...))
		},
	}
}

// bestSwap exchanges the piece that does most for the first holding and, by some share, for the second. It may exchange none.
func (game dealing[H, S]) bestSwap(a, b H, share float64) (bestA, bestB H) {
	bestA, bestB = a, b
	most := game.worth(a) + share*game.worth(b)
	for n := range game.pieces * game.pieces {
		x, y := game.swap(a, b, n/game.pieces, n%game.pieces)
		if worth := game.worth(x) + share*game.worth(y); worth > most {
			bestA, bestB, most = x, y, worth
		}
	}
	return bestA, bestB
}

// isGood reports whether a holding is worth more than three others from a fresh deal, which one in four is.
func (game dealing[H, S]) isGood(h H, random *rand.Rand) bool {
	return !slices.ContainsFunc(game.deal(random)[:3], func(other H) bool { return game.worth(other) >= game.worth(h) })
}

// isPoor is the opposite end from isGood.
func (game dealing[H, S]) isPoor(h H, random *rand.Rand) bool {
	return !slices.ContainsFunc(game.deal(random)[:3], func(other H) bool { return game.worth(other) <= game.worth(h) })
}

// A bettor bets one or two units at whim, doubles after a loss, doubles after a win, or adds a unit after a good holding.
type bettor struct{ units paigow.Cents }

func (b *bettor) next(player int, random *rand.Rand) paigow.Cents {
	whim := paigow.Cents(1 + random.IntN(2))
	if player%7 < 4 {
		return whim
	}
	return max(b.units, 1)
}

func (b *bettor) learn(player int, outcome paigow.Outcome, wasPrized bool) {
	switch habit := player % 7; {
	case habit == 4 && outcome == paigow.Lose, habit == 5 && outcome == paigow.Win:
		b.units = min(2*max(b.units, 1), 32)
	case habit == 6 && wasPrized:
		b.units++
	case habit == 6 || outcome != paigow.Push:
		b.units = 1
	}
}

// A plot is what is wrong with a month. Its player is p-0, who plays 1,500 rounds, and its dealer d-0.
// Their friend p-1 sits beside them in all of those, and p-2 and p-3 always sit together too.
type plot string

const (
	honest     plot = "honest"
	paysPush   plot = "pays 4% of pushes"
	bestOfAll  plot = "best of seven in a fifth"
	seesBank   plot = "sees the bank in half"
	redeals    plot = "redeals 45% of prized holdings"
	caps       plot = "adds half to the bet on good holdings"
	pinches    plot = "takes half back from poor holdings"
	capsOnBank plot = "adds half when the banker is weak"
	swaps      plot = "swaps a piece in a third"
	feeds      plot = "is fed a piece in a third"
)

// A month has 40,000 rows at four tables, with 60 honest players and 8 dealers who take turns.
// Its dealers slip, without favour, on one bet in a thousand.
type month struct {
	plot plot
	seed uint64
	rows int
	// rules and otherWay say how a table and a dealer go astray on a day.
	rules    func(table, dealer, day int) []string
	otherWay func(table, dealer, day int) bool
	// rigged deals the banker no prized holding.
	rigged    func(table, dealer, day int) bool
	faultless bool
	// slips says what a table pays on a day, for a right outcome. Sessions keeps players at a table for hours.
	slips    func(table, day int, outcome paigow.Outcome) paigow.Outcome
	sessions bool
	// alone has one player in each round.
	alone bool
}

func write[H comparable, S any](game dealing[H, S], m month) string {
	const tables, dealers, players, cheatsRounds = 4, 8, 60, 1500
	random := rand.New(rand.NewPCG(m.seed, 16))
	rows := cmp.Or(m.rows, 40_000)
	start, rounds := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC), rows*2/9
	var file strings.Builder
	file.Grow(110 * rows)
	file.WriteString("table,round,time,dealer,seat,player,wager,front,rear,banker_front,banker_rear,net\n")
	var bettors [players + 1]bettor
	known := map[string]paigow.Rules{}
	for n, played := 0, 0; rows > 0; n++ {
		table := n % tables
		when := start.Add(31 * 24 * time.Hour / time.Duration(rounds) * time.Duration(n))
		dealer := (2*table + n/tables/20) % dealers
		day := when.YearDay() - start.YearDay() + 1
		var options []string
		if m.rules != nil {
			options = m.rules(table, dealer, day)
		}
		rules, ok := known[fmt.Sprint(options)]
		if !ok {
			given := map[string]string{}
			for _, option := range options {
				key, value, _ := strings.Cut(option, "=")
				given[key] = value
			}
			rules = must(paigow.ParseRules(given))
			known[fmt.Sprint(options)] = rules
		}

		holdings := game.deal(random)
		if m.plot == redeals && dealer == 0 && game.isPrized(holdings[0]) && random.Float64() < 0.45 {
			holdings = game.deal(random)
		}
		for m.rigged != nil && m.rigged(table, dealer, day) && game.isPrized(holdings[0]) {
			holdings = game.deal(random)
		}
		seated := random.Perm(players)[:min(rows, 3+random.IntN(4))]
		if m.sessions {
			seated = rand.New(rand.NewPCG(m.seed, uint64(n/tables/50*tables+table))).Perm(players)[:len(seated)]
		}
		if m.alone {
			seated = seated[:1]
		}
		// A dealer's friend follows them from table to table, and plays elsewhere too.
		share := 0.18
		if m.plot == paysPush {
			share = map[bool]float64{true: 0.95, false: 0.07}[dealer == 0]
		}
		if m.alone {
			share /= 4.5
		}
		if played < cheatsRounds && random.Float64() < share {
			seated[0], played = -1, played+1
			if m.plot == bestOfAll && random.IntN(5) == 0 {
				seven := holdings[len(holdings)-7:]
				best := slices.Index(seven, slices.MaxFunc(seven, func(a, b H) int { return cmp.Compare(game.worth(a), game.worth(b)) }))
				holdings[1], seven[best] = seven[best], holdings[1]
			}
		}
		seated = withFriends(seated)
		if len(seated) > 1 && seated[0] == -1 && (m.plot == swaps || m.plot == feeds) && random.IntN(3) == 0 {
			holdings[1], holdings[2] = game.bestSwap(holdings[1], holdings[2], map[plot]float64{swaps: 1}[m.plot])
		}
		banker := game.usual(holdings[0])
		if m.otherWay != nil && m.otherWay(table, dealer, day) {
			banker = game.otherWay(holdings[0])
		}
		for i, player := range seated {
			player, holding := player+1, holdings[i+1]
			// Players are experts, follow the house way, or choose at random in some of their hands or all.
			set := game.usual(holding)
			if skill := (player + int(m.seed)) % 4; skill == 0 {
				set = game.best(holding)
			} else if skill == 1 && random.IntN(4) == 0 || skill == 2 {
				all := game.settings(holding)
				set = all[random.IntN(len(all))]
			}
			if m.plot == seesBank && player == 0 && random.IntN(2) == 0 {
				for _, other := range game.settings(holding) {
					if game.outcome(other, banker) > game.outcome(set, banker) {
						set = other
					}
				}
			}
			outcome := game.outcome(set, banker)
			if m.plot == paysPush && player == 0 && dealer == 0 && outcome == paigow.Push && random.Float64() < 0.04 {
				outcome = paigow.Win
			} else if !m.faultless && random.IntN(1000) == 0 {
				outcome = (outcome+2+paigow.Outcome(random.IntN(2)))%3 - 1
			}
			if m.slips != nil {
				outcome = m.slips(table, day, outcome)
			}
			wager := []paigow.Cents{11_00, 25_00, 40_00, 55_00, 100_00}[player%5] * bettors[player].next(player, random)
			bettors[player].learn(player, outcome, game.isPrized(holding))
			switch {
			case player != 0:
			case m.plot == caps && game.isGood(holding, random), m.plot == capsOnBank && game.isPoor(holdings[0], random):
				wager += wager / 2
			case m.plot == pinches && game.isPoor(holding, random):
				wager /= 2
			}
			gain := wager * paigow.Cents(outcome)
			fmt.Fprintf(&file, "PG%d,%d,%s,d-%d,", table+1, n/tables+1, when.Format(time.DateTime), dealer)
			fmt.Fprintf(&file, "%d,p-%d,%v,%s,%s,%v\n", i+1, player, wager, game.write(set), game.write(banker), gain-rules.Charge(gain))
			rows--
		}
	}
	return file.String()
}

// withFriends gives the second seat to the friend of whoever has the first. Players are numbered here from -1.
func withFriends(seated []int) []int {
	const friendOfCheat, one, other = 0, 1, 2
	if len(seated) < 2 {
		return seated
	}
	// These three have no other seat, so strangers take the places that they drew.
	for i, player := range seated {
		if player == friendOfCheat || player == other || player == one && i > 0 {
			seated[i] = 3
			for slices.Contains(seated[:i], seated[i]) || slices.Contains(seated[i+1:], seated[i]) {
				seated[i]++
			}
		}
	}
	if seated[0] == -1 || seated[0] == one {
		seated[1] = seated[0] + 1
	}
	return seated
}

var floors = map[string]func(month) string{
	"tiles": func(m month) string { return write(tileDealing(), m) },
	"poker": func(m month) string { return write(cardDealing(poker.Rules{}), m) },
}

// culprits has the suspect that each plot should give.
var culprits = map[plot]Suspect{
	paysPush: {Kind: Payouts, Dealer: "d-0", Player: "p-0"}, bestOfAll: {Kind: Holdings, Player: "p-0"},
	seesBank: {Kind: Foreknowledge, Player: "p-0"}, redeals: {Kind: Deal, Dealer: "d-0"},
	caps: {Kind: Wagers, Player: "p-0"}, pinches: {Kind: Wagers, Player: "p-0"}, capsOnBank: {Kind: Wagers, Player: "p-0"},
	swaps: {Kind: Swapping, Player: "p-0", Partner: "p-1"}, feeds: {Kind: Swapping, Player: "p-0", Partner: "p-1"},
}

var plots = []plot{honest, paysPush, bestOfAll, seesBank, redeals, caps, pinches, capsOnBank, swaps, feeds}

// judge says whether a report names a plot's culprit, and counts the suspects that are someone else, or that miscall a swap.
func judge(r *Report, p plot) (named bool, innocents int) {
	want := culprits[p]
	for _, s := range r.Suspects {
		named = named || s.Kind == want.Kind && s.Dealer == want.Dealer && s.Player == want.Player && s.Partner == want.Partner
		if p == honest || s.Player != want.Player || s.Partner != want.Partner || s.Player == "" && s.Dealer != want.Dealer {
			innocents++
		}
	}
	return named, innocents
}

func messages(suspects []Suspect) (all []string) {
	for _, s := range suspects {
		all = append(all, s.Kind+": "+s.Message)
	}
	return all
}
