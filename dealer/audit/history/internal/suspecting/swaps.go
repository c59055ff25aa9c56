package suspecting

import (
	"fmt"
	"math"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// partners has those with whom each player swaps.
type partners map[uint32][]uint32

// areTogether reports whether a sighting's player has a partner among the bets of its round.
func (p partners) areTogether(s *checking.Sighting, bets []*record.Row) bool {
	own := p[s.Row.Player]
	return own != nil && slices.ContainsFunc(bets, func(other *record.Row) bool { return slices.Contains(own, other.Player) })
}

// A swapTest is of one couple's rounds together.
type swapTest struct {
	couple
	sharing sharing
	// chance is adjusted, and aim is the one that the sharing served best.
	chance float64
	aim    aim

	lead Lead
	// good counts the holdings above the mean: the player's, and the companion's.
	good [2]int
}

// findSwaps returns the leads that the report shows, and all the players who swap.
func findSwaps(checked *checking.Result, conduct *conductTests) (leads []*Lead, swappers partners) {
	var tests []*swapTest
	for _, c := range couplesToTest(checked, conduct) {
		tests = append(tests, &swapTest{couple: c})
	}
	eachRound(checked, tests, func(t *swapTest, s *checking.Sighting, other *record.Row) { t.sharing.add(splitsOf(s, other)) })
	found := strongestOfEachPair(tests, possibleCouples(checked, conduct))
	eachRound(checked, found, func(t *swapTest, s *checking.Sighting, other *record.Row) { t.gather(checked, s, other) })

	swappers = partners{}
	for _, t := range found {
		swappers[t.player] = append(swappers[t.player], t.companion)
		swappers[t.companion] = append(swappers[t.companion], t.player)
		if checked.ShowsPlayer(t.player) || checked.ShowsPlayer(t.companion) {
			leads = append(leads, t.describe(checked))
		}
	}
	return leads, swappers
}

// eachRound makes one pass, and visits each test with each round that its couple played together.
func eachRound(checked *checking.Result, tests []*swapTest, visit func(*swapTest, *checking.Sighting, *record.Row)) {
	isWanted := make([]bool, len(checked.PlayerNames))
	byCouple := map[couple]*swapTest{}
	for _, t := range tests {
		isWanted[t.player] = true
		byCouple[t.couple] = t
	}
	for s, other := range companions(checked, isWanted) {
		if t := byCouple[couple{s.Table.Deck(), s.Row.Player, other.Player}]; t != nil {
			visit(t, s, other)
		}
	}
}

// strongestOfEachPair keeps the tests that show swapping. Two players may have been tested each way round, and are kept once.
func strongestOfEachPair(tests []*swapTest, couples int) (found []*swapTest) {
	for _, t := range tests {
		var evidence float64
		evidence, t.aim = t.sharing.test(t.deck.Grades())
		var suspicious bool
		if t.chance, suspicious = adjust(math.Exp(-evidence), int(aims)*couples, swappingShare); !suspicious {
			continue
		}
		i := slices.IndexFunc(found, func(other *swapTest) bool { return other.couple == couple{t.deck, t.companion, t.player} })
		if i < 0 {
			found = append(found, t)
		} else if t.chance < found[i].chance {
			found[i] = t
		}
	}
	return found
}

func (t *swapTest) gather(checked *checking.Result, s *checking.Sighting, other *record.Row) {
	grades, row, table := t.deck.Grades(), s.Row, s.Table
	splits := splitsOf(s, other)
	for i, r := range [...]*record.Row{row, other} {
		t.good[i] += stats.OneIf(grades.IsGood(splits[0][i]))
		t.lead.addMoney(checked.CurrencyOf(r), float64(r.Action)*grades.Gain(splits[0][i]))
	}
	mean, _ := splits.atRandom(t.aim)
	t.lead.addExample(exampleOf(checked, table, s.Round, row), float64(t.aim.score(splits[0]))-mean, func() string {
		return fmt.Sprintf("%s held %s, and %s at seat %d held %s. Look for %ss passing between them.",
			checked.PlayerNames[row.Player], table.Show(row.Hands).Faces(),
			checked.PlayerNames[other.Player], other.Seat, table.Show(other.Hands).Faces(), t.deck.Piece)
	})
}

func (t *swapTest) describe(checked *checking.Result) *Lead {
	player, companion := checked.PlayerNames[t.player], checked.PlayerNames[t.companion]
	l := &t.lead
	l.Kind = Swapping
	l.PValue = t.chance
	l.Player, l.Partner = min(player, companion), max(player, companion)
	l.Message = fmt.Sprintf("Players %s and %s may have swapped %ss. In %s together, what they held between them was ordinary, "+
		"but it was shared out too well. Player %s had a better holding than average in %s of those and %s in %s, "+
		"where chance gives %s each.",
		l.Player, l.Partner, t.deck.Piece, words.CountOf(t.sharing.rounds, "round"),
		player, words.Grouped(t.good[0]), companion, words.Grouped(t.good[1]),
		roughly(t.deck.Grades().GoodShare()*float64(t.sharing.rounds)))
	return l
}
