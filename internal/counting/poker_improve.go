package counting

import (
	"context"
	"errors"
	"slices"

	"github.com/paigow/paigow/internal/counting/internal/cardrules"
	"github.com/paigow/paigow/paigow/poker"
)

// Improve is the function [Improve] for this opponent's way of setting cards.
//
// One count gives what each class gains by each play that a rule can ask for, and rules are fitted to those gains.
// For a player they are exact. For the house they are against the expert's reply to the old way, so the expert
// replies again at the end, and the difference is shared among the rules.
func (o *PokerOpponent) Improve(ctx context.Context, want Improvement) (before float64, proposals []Proposal, err error) {
	if err := want.check(); err != nil {
		return 0, nil, err
	}
	if want.ForPlayer && o.cards.Variant == poker.FaceUp {
		return 0, nil, errors.New("in face-up a player needs no card: set against the dealer's hands, which are shown")
	}
	// These are the shares of the time that have gone when the plays are known, and when their gains are.
	listed, valued := 0.08, 0.55
	if want.ForPlayer {
		listed, valued = 0.3, 0.9
	}
	plays, err := cardrules.ListPlays(ctx, o.way, o.cards, want.Part(0, listed).report)
	if err != nil {
		return 0, nil, err
	}
	before, gains, err := o.valuePlays(ctx, plays, want.ForPlayer, want.Part(listed, valued))
	if err != nil {
		return 0, nil, err
	}
	rules, err := cardrules.Fit(ctx, plays, gains, want.Rules)
	if err != nil {
		return 0, nil, err
	}

	edge := before
	for _, rule := range rules {
		if want.ForPlayer {
			edge -= rule.Gain
		} else {
			edge += rule.Gain
		}
		proposals = append(proposals, Proposal{RuleKeys: rule.RuleKeys, HouseEdge: edge, Frequency: rule.Frequency})
	}
	if !want.ForPlayer && proposals != nil {
		proposals, err = o.letExpertReply(ctx, plays.Apply(rules), before, proposals, want.Part(valued, 1))
	}
	return before, proposals, err
}

// valuePlays gives the edge now, and what each class's settings gain for the side that is being helped.
func (o *PokerOpponent) valuePlays(
	ctx context.Context, plays *cardrules.Plays, forPlayer bool, work Work,
) (float64, cardrules.Gains, error) {
	switch {
	case forPlayer:
		var total Counts
		gains, err := o.countSettings(ctx, plays, work, func(_ poker.Class, i int, c Counts) float64 {
			if i == 0 {
				add(&total, c, 1)
			}
			return o.game.gain(c)
		})
		return o.game.HouseEdge(total), gains, err
	case o.cards.Variant == poker.FaceUp:
		total, err := o.Optimal(ctx, work)
		return o.game.HouseEdge(total), o.openGains(plays), err
	}

	reply, total, err := o.BestReply(ctx, work.Part(0, 0.7))
	if err != nil {
		return 0, nil, err
	}
	// The house asks the questions here, so the variant's push is taken out on its side.
	experts, err := AgainstPoker(reply, poker.Rules{WheelLowest: o.cards.WheelLowest}, Game{Banking: !o.game.Banking})
	if err != nil {
		return 0, nil, err
	}
	gains, err := experts.countSettings(ctx, plays, work.Part(0.7, 1), func(class poker.Class, _ int, house Counts) float64 {
		if o.strengths[class] == pushesAll {
			return 0
		}
		return -o.game.gain(Counts{Wins: house.Losses, Pushes: house.Pushes, Losses: house.Wins})
	})
	return o.game.HouseEdge(total), gains, err
}

// countSettings counts each of every class's settings against this opponent. Gain is given the index of the setting, and its counts.
func (o *PokerOpponent) countSettings(
	ctx context.Context, plays *cardrules.Plays, work Work, gain func(poker.Class, int, Counts) float64,
) (cardrules.Gains, error) {
	gains := make(cardrules.Gains, poker.ClassCount)
	err := o.count(ctx, work, func(class poker.Class, asked []strength) []strength {
		for _, setting := range plays.Settings(class) {
			asked = append(asked, o.playing(setting))
		}
		return asked
	}, func(class poker.Class, counts []Counts) {
		for i, c := range counts {
			gains[class] = append(gains[class], gain(class, i, c)/PokerDeals)
		}
	})
	return gains, err
}

// letExpertReply counts the edge of the new settings, and scales each rule's worth to agree. If they gain nothing, there are no rules.
func (o *PokerOpponent) letExpertReply(
	ctx context.Context, settings []poker.Setting, before float64, proposals []Proposal, work Work,
) ([]Proposal, error) {
	changed := *o
	changed.strengths = slices.Clone(o.strengths)
	for class, setting := range settings {
		if changed.strengths[class] != pushesAll {
			changed.strengths[class] = strengthOf(setting)
		}
	}
	total, err := changed.Optimal(ctx, work)
	if err != nil {
		return nil, err
	}
	after := o.game.HouseEdge(total)
	if after < before+leastGain {
		return nil, nil
	}
	last := len(proposals) - 1
	kept := (after - before) / (proposals[last].HouseEdge - before)
	for i := range proposals {
		proposals[i].HouseEdge = before + kept*(proposals[i].HouseEdge-before)
		proposals[i].IsEstimate = true
	}
	proposals[last].HouseEdge = after
	proposals[last].IsEstimate = false
	return proposals, nil
}
