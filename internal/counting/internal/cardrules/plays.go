package cardrules

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow/poker"
)

// Plays has, for every class, what rules can ask of it and how each play would set it.
type Plays struct{ classes []playedClass }

type playedClass struct {
	// kind is an index into kinds, or noKind.
	kind int8
	held features
	// settings has each different one, the way's own first. ByPlay has an index into it, or cannotPlay.
	settings []poker.Setting
	byPlay   [mostPlays]int8
}

const noKind, cannotPlay = -1, -1

// Gains are by class, and then in the order of [Plays.Settings]. Each is a share of the wager, over all deals.
type Gains [][]float64

// Settings are the different ones that the plays give a class, after the way's own.
func (p *Plays) Settings(class poker.Class) []poker.Setting { return p.classes[class].settings }

// ListPlays tries every play on every class. It asks the language of house ways, so that a rule does what it was valued for.
func ListPlays(ctx context.Context, way *poker.Way, cards poker.Rules, progress func(share float64)) (*Plays, error) {
	p := &Plays{classes: make([]playedClass, poker.ClassCount)}
	for class := range poker.Class(poker.ClassCount) {
		own, _ := way.Set(class.Holding(), cards)
		p.classes[class] = playedClass{kind: noKind, settings: []poker.Setting{own}}
	}
	for play := range mostPlays {
		if err := p.addPlay(play, cards); err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		progress(float64(play+1) / (mostPlays + 1))
	}
	return p, p.addFeatures()
}

// wayOf has some rules, which come before any other in [poker.Way.RuleIndex].
func wayOf(rules []string) (*poker.Way, error) {
	return poker.ParseWay("", fmt.Appendf(nil, "{extends: foxwoods, rules: [%s]}", strings.Join(rules, ", ")), nil)
}

// addPlay adds each kind's play with an index.
func (p *Plays) addPlay(play int, cards poker.Rules) error {
	var rules []string
	for _, k := range kinds {
		if play < len(k.plays) {
			rules = append(rules, fmt.Sprintf("{hand: %s, play: %q}", k.hand, k.plays[play]))
		}
	}
	way, err := wayOf(rules)
	if err != nil {
		return err
	}
	for class := range poker.Class(poker.ClassCount) {
		c := &p.classes[class]
		c.byPlay[play] = cannotPlay
		if way.RuleIndex(class.Holding()) >= len(rules) {
			continue
		}
		setting, _ := way.Set(class.Holding(), cards)
		if !slices.Contains(c.settings, setting) {
			c.settings = append(c.settings, setting)
		}
		c.byPlay[play] = int8(slices.Index(c.settings, setting))
	}
	return nil
}

func (p *Plays) addFeatures() error {
	tests := map[string]func(poker.Holding) bool{}
	hands := []string{"flush"}
	for _, k := range kinds {
		hands = append(hands, k.hand)
	}
	for _, hand := range hands {
		var err error
		if tests[hand], err = poker.ParseCondition(map[string]string{"hand": hand}); err != nil {
			return err
		}
	}
	straights, err := wayOf([]string{fmt.Sprintf("{hand: straight or flush, play: %q}", keepStraight)})
	if err != nil {
		return err
	}
	for class := range poker.Class(poker.ClassCount) {
		holding, c := class.Holding(), &p.classes[class]
		c.kind = int8(slices.IndexFunc(kinds, func(k kind) bool { return tests[k.hand](holding) }))
		c.held = ranksOf(holding)
		if straights.RuleIndex(holding) > 0 {
			continue
		}
		c.held[straightOrFlush] = straightOnly
		if tests["flush"](holding) {
			c.held[straightOrFlush] = flush
		}
		setting, _ := straights.Set(holding, poker.Rules{})
		c.held[frontWithStraight] = frontOf(setting.Front())
	}
	return nil
}

// rankOf counts the joker as an ace.
func rankOf(card poker.Card) int { return min(int(card)/4+two, ace) }

func frontOf(front poker.Hand) uint16 {
	if front.Category() == poker.Pair {
		return pairInFront
	}
	cards := front.Cards()
	return 1 << max(rankOf(cards[0]), rankOf(cards[1]), lowSingle)
}

// ranksOf has the ranks of a holding's groups and its highest single cards, and no other feature.
func ranksOf(holding poker.Holding) features {
	var counts [ace + 1]int
	for _, card := range holding.Cards() {
		counts[rankOf(card)]++
	}
	var groups, singles []uint16
	for size := 4; size >= 1; size-- {
		for rank := ace; rank >= two; rank-- {
			if counts[rank] == size && size > 1 {
				groups = append(groups, 1<<rank)
			} else if counts[rank] == size {
				singles = append(singles, 1<<max(rank, lowSingle))
			}
		}
	}
	// A full house with two pairs has a pair of either rank.
	if len(groups) == 3 {
		groups[1] |= groups[2]
	}
	held := features{none, none, none, none, none, none}
	copy(held[firstGroup:firstSingle], groups)
	copy(held[firstSingle:straightOrFlush], singles)
	return held
}

// Apply gives every class's setting, with some rules ahead of the way's own.
func (p *Plays) Apply(rules []Rule) []poker.Setting {
	settings := make([]poker.Setting, len(p.classes))
	for class := range p.classes {
		c := &p.classes[class]
		settings[class] = c.settings[0]
		for _, r := range rules {
			if int(c.kind) == r.kind && c.byPlay[r.play] != cannotPlay && r.allowed.allow(&c.held) {
				settings[class] = c.settings[c.byPlay[r.play]]
				break
			}
		}
	}
	return settings
}
