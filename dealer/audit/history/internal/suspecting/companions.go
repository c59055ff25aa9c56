package suspecting

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
)

// A million rows may have millions of pairs of players, and the test of a pair is slow. So it is made only for a player
// whose holdings were on the good side, with the companions beside whom they were best. That can only lose suspects.
const (
	// These are in standard deviations above the mean.
	leastLuck, leastLuckTogether = 1.5, 2.25

	mostLuckyPlayers = 256
	mostCompanions   = 7
	mostPairs        = 128
)

// A couple is a player and a companion, at one game.
type couple struct {
	deck              *game.Deck
	player, companion uint32
}

// A streak is the holdings of a couple's player.
type streak struct {
	couple
	holdings int
	grades   float64
	// luck is in standard deviations.
	luck float64
}

// luckiest keeps the streaks with enough luck, the luckiest first.
func luckiest(checked *checking.Result, streaks []streak, least float64) (kept []streak) {
	variances := map[*game.Deck]float64{}
	for _, s := range streaks {
		if variances[s.deck] == 0 {
			variances[s.deck] = s.deck.Grades().Variance()
		}
		n := float64(s.holdings)
		s.luck = (s.grades - n*s.deck.Grades().Mean) / math.Sqrt(n*variances[s.deck])
		if s.holdings >= leastRows && s.luck >= least {
			kept = append(kept, s)
		}
	}
	names := checked.PlayerNames
	slices.SortFunc(kept, func(a, b streak) int {
		return cmp.Or(
			cmp.Compare(b.luck, a.luck),
			cmp.Compare(names[a.player], names[b.player]),
			cmp.Compare(names[a.companion], names[b.companion]),
		)
	})
	return kept
}

// luckyPlayers marks those whose companions are worth a look, by number.
func luckyPlayers(checked *checking.Result, conduct *conductTests) []bool {
	var streaks []streak
	for deck, players := range conduct.byDeck {
		for number, c := range players {
			if c != nil {
				alone := couple{deck, uint32(number), uint32(number)}
				streaks = append(streaks, streak{couple: alone, holdings: c.holdings, grades: c.grades})
			}
		}
	}
	streaks = luckiest(checked, streaks, leastLuck)
	isLucky := make([]bool, len(checked.PlayerNames))
	for _, s := range streaks[:min(len(streaks), mostLuckyPlayers)] {
		isLucky[s.player] = true
	}
	return isLucky
}

// couplesToTest are those who may swap pieces.
func couplesToTest(checked *checking.Result, conduct *conductTests) (couples []couple) {
	var streaks []streak
	places := map[couple]int{}
	for s, other := range companions(checked, luckyPlayers(checked, conduct)) {
		key := couple{s.Table.Deck(), s.Row.Player, other.Player}
		place, known := places[key]
		if !known {
			place = len(streaks)
			places[key] = place
			streaks = append(streaks, streak{couple: key})
		}
		streaks[place].holdings++
		streaks[place].grades += float64(s.Grade)
	}
	taken := map[uint32]int{}
	for _, s := range luckiest(checked, streaks, leastLuckTogether) {
		if taken[s.player] < mostCompanions && len(couples) < mostPairs {
			taken[s.player]++
			couples = append(couples, s.couple)
		}
	}
	return couples
}

// companions yields each holding of the players who are wanted, with that of each other named player in its round.
// For speed a sighting has only its row, its table, its round and its grade. It may not be kept.
func companions(checked *checking.Result, isWanted []bool) iter.Seq2[*checking.Sighting, *record.Row] {
	return func(yield func(*checking.Sighting, *record.Row) bool) {
		if !slices.Contains(isWanted, true) {
			return
		}
		var s checking.Sighting
		var bets []*record.Row
		for round := range checked.Rounds.All() {
			bets = checked.AppendBets(bets[:0], round)
			for _, row := range bets {
				if !isWanted[row.Player] || round.Seen == 0 || !isRegularsHolding(checked, row, bets) {
					continue
				}
				holding, _ := round.Table.Setting(row.Hands) // the round's pieces could all be dealt
				grade := round.Table.Deck().Grades().OfClass[holding.Class]
				s = checking.Sighting{Row: row, Table: round.Table, Round: round.Number(), Grade: grade}
				for _, other := range bets {
					isAnother := other.Player != row.Player && other.Seat != row.Seat
					if isAnother && isRegularsHolding(checked, other, bets) && !yield(&s, other) {
						return
					}
				}
			}
		}
	}
}

// isRegularsHolding is true of one bet in a round, for each named player who has enough rows to be tested.
func isRegularsHolding(checked *checking.Result, row *record.Row, bets []*record.Row) bool {
	isRegular := checked.PlayerNames[row.Player] != "" && checked.PlayerRows[row.Player] >= leastRows
	return isRegular && !row.IsSideBet() && checking.IsFirstSeat(row, bets)
}

// possibleCouples is the most that could have been tested, whatever was dealt.
func possibleCouples(checked *checking.Result, conduct *conductTests) (couples int) {
	for _, players := range conduct.byDeck {
		for number, c := range players {
			if c != nil {
				couples += min(conduct.count-1, int(checked.PlayerRows[number])*record.MaxPosition/leastRows)
			}
		}
	}
	return max(couples, 1)
}
