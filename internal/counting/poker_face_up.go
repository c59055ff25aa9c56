package counting

import (
	"maps"
	"slices"

	"github.com/paigow/paigow/internal/counting/internal/cardrules"
	"github.com/paigow/paigow/paigow/poker"
)

// frontLevels is the number of different fronts.
const frontLevels = 91

// openGains estimates what the house gains by each setting in Face Up, where the player answers the very
// hands that are shown. It takes the player's cards to be dealt from a full deck.
func (o *PokerOpponent) openGains(plays *cardrules.Plays) cardrules.Gains {
	players := newOpenPlayers(o.cards, plays)
	gains := make(cardrules.Gains, poker.ClassCount)
	for class := range poker.Class(poker.ClassCount) {
		share := float64(class.Size()) / poker.Holdings
		if o.strengths[class] == pushesAll {
			share = 0
		}
		for _, setting := range plays.Settings(class) {
			front, rear := setting.Front().Level(), players.place(setting.Rear().Level())
			gains[class] = append(gains[class], share*(players.mustLose[front][rear]-o.game.WinPays()*players.canWin[front][rear]))
		}
	}
	return gains
}

// openPlayers has the share of players who can win against a setting, and who must lose, by its front and the place of its rear.
type openPlayers struct {
	// rears has the level of each that the house may play, in order.
	rears            []int
	canWin, mustLose [frontLevels][]float64
}

// place is the index of the lowest of the house's rears that a rear does not beat.
func (p *openPlayers) place(rear int) int {
	place, _ := slices.BinarySearch(p.rears, rear)
	return place
}

func newOpenPlayers(cards poker.Rules, plays *cardrules.Plays) *openPlayers {
	rears := map[int]bool{}
	for class := range poker.Class(poker.ClassCount) {
		for _, setting := range plays.Settings(class) {
			rears[setting.Rear().Level()] = true
		}
	}
	p := &openPlayers{rears: slices.Sorted(maps.Keys(rears))}
	for front := range frontLevels {
		p.canWin[front] = make([]float64, len(p.rears)+1)
		p.mustLose[front] = make([]float64, len(p.rears)+1)
	}
	for class := range poker.Class(poker.ClassCount) {
		p.add(cards.WorthPlaying(class.Holding()), float64(class.Size())/poker.Holdings)
	}
	for front := range frontLevels {
		for place := range p.rears {
			p.mustLose[front][place+1] += p.mustLose[front][place]
			back := len(p.rears) - 1 - place
			p.canWin[front][back] += p.canWin[front][back+1]
		}
	}
	return p
}

// add notes a class at the edge of what it can beat, and of what it must lose to. From one setting to the next
// the front falls and the rear rises, so against each front the player takes the last setting that beats it.
func (p *openPlayers) add(settings []poker.Setting, share float64) {
	front := 0
	for _, setting := range slices.Backward(settings) {
		beaten := p.place(setting.Rear().Level()) - 1
		for ; front < setting.Front().Level(); front++ {
			if beaten >= 0 {
				p.canWin[front][beaten] += share
			}
		}
	}
	bestRear := p.place(settings[len(settings)-1].Rear().Level())
	for ; front < frontLevels; front++ {
		p.mustLose[front][bestRear] += share
	}
}
