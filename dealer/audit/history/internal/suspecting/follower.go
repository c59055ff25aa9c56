package suspecting

import (
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
)

// A follower gathers a lead on one player at one game, in a second pass over their bets.
type follower struct {
	Lead
	checked *checking.Result
	player  uint32
	deck    *game.Deck

	// see is given each bet. Then words are asked for, to follow the player's name. They may settle the lead's kind too.
	see   func(*checking.Sighting)
	words func() string
	// isOfMainWagers marks a pattern in the rounds whose main wager was raised.
	isOfMainWagers bool
}

func newFollower(checked *checking.Result, kind string, player uint32, deck *game.Deck, p float64) *follower {
	suspect := Suspect{Kind: kind, PValue: p, Player: checked.PlayerNames[player]}
	return &follower{Lead: Lead{Suspect: suspect}, checked: checked, player: player, deck: deck}
}

func (f *follower) addBet(s *checking.Sighting, weight float64, words func() string) {
	if weight > 0 {
		f.addExample(exampleOf(f.checked, s.Table, s.Round, s.Row), weight, words)
	}
}

func (f *follower) addCents(s *checking.Sighting, cents float64) {
	f.addMoney(f.checked.CurrencyOf(s.Row), cents)
}

// follow makes one pass for all the followers.
func follow(checked *checking.Result, followers []*follower, swappers partners) {
	isWanted := make([]bool, len(checked.PlayerNames))
	byPlayer := map[uint32][]*follower{}
	for _, f := range followers {
		isWanted[f.player] = true
		byPlayer[f.player] = append(byPlayer[f.player], f)
	}
	for s, bets := range checked.Sightings(isWanted) {
		maySwap := swappers.areTogether(s, bets)
		for _, f := range byPlayer[s.Row.Player] {
			if f.deck == s.Table.Deck() && (!maySwap || f.Kind == Foreknowledge) {
				f.see(s)
			}
		}
	}
	for _, f := range followers {
		f.Message = "Player " + f.Player + " " + f.words()
	}
}

// withoutRepeats keeps one account of each player's raised wagers, where two tests found them. That of chosen deals
// stands if the deals were too good as a whole. Otherwise the first does, which is that of the test of wagers.
func withoutRepeats(followers []*follower) (kept []*follower) {
	for _, f := range followers {
		i := slices.IndexFunc(kept, func(other *follower) bool {
			return f.isOfMainWagers && other.isOfMainWagers && other.player == f.player && other.deck == f.deck
		})
		switch {
		case i < 0:
			kept = append(kept, f)
		case f.Kind == Chosen:
			kept[i] = f
		default:
			kept[i].PValue = min(kept[i].PValue, f.PValue)
		}
	}
	return kept
}
