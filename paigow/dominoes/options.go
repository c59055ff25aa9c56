package dominoes

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/paigow/paigow/internal/option"
)

func (g *game) newSheet() (*Rules, option.Sheet, error) {
	r := new(g.defaults)
	r.game = g
	r.referee = g.referee()
	r.line, _ = r.referee.(lineReferee)
	r.keeper, _ = r.referee.(keeper)
	// This gives a default to the options that follow from others.
	err := r.complete(nil)
	options := append(r.commonOptions(), r.referee.options(r)...)
	r.values = options.Values()
	presets := map[string]map[string]string{}
	for name, preset := range g.presets {
		presets[name] = maps.Clone(preset)
	}
	return r, option.Sheet{
		Title: g.title, Summary: g.summary, Options: slices.Clone(options), Presets: presets, Describe: r.describe,
		Complete: func(given map[string]string) error {
			err := r.complete(given)
			r.values = options.Values()
			return err
		},
	}, err
}

func (r *Rules) commonOptions() option.Set {
	options := option.Set{
		option.Number("seats", &r.seats, r.game.minSeats, r.game.maxSeats, "The number of players."),
		r.setOption(),
		option.Flag("doubled", &r.set.Doubled, "Play with two of each tile."),
		option.Number("hand-size", &r.handSize, 1, 190, "The tiles dealt to each seat. The default follows from the other options."),
		option.Limit("deals", &r.deals, maxDeals, "The match ends after this many deals."),
	}
	if r.game.lowestWins {
		return options
	}
	return append(options, option.Limit("target", &r.target, 10_000, "The score that ends the match."))
}

func (r *Rules) setOption() option.Option {
	sizes := []string{"6", "7", "8", "9", "12", "15", "18"}
	sizes = sizes[slices.Index(sizes, strconv.Itoa(r.game.smallestSet)):]
	set := option.New("set", option.KindChoice, &r.set.Highest, func(text string) (int, error) {
		size := strings.TrimPrefix(strings.ToLower(text), "double-")
		if !slices.Contains(sizes, size) {
			return 0, fmt.Errorf("%q is not one of %s", text, strings.Join(sizes, ", "))
		}
		return strconv.Atoi(size)
	}, "The highest double of the set.")
	set.Values = sizes
	return set
}

func (r *Rules) drawOptions() option.Set {
	return option.Set{
		option.Limit("draw-limit", &r.drawLimit, 380, "The most tiles drawn in a turn. Then the player passes."),
		option.Number("reserve", &r.reserve, 0, 380, "The tiles at the back of the boneyard that cannot be drawn."),
	}
}

func lessOwnOption(lessOwn *bool) option.Option {
	return option.Named("block", lessOwn, []bool{false, true}, []string{"others", "less-own"},
		"The winner of a blocked deal scores the others' pips, or those less their own.")
}

// complete fills in the defaults that follow from the options given, and refuses what cannot be played.
func (r *Rules) complete(given map[string]string) error {
	// A match's length, given one way, is not cut short by the other's default.
	byTarget, byDeals := given["target"] != "", given["deals"] != ""
	switch {
	case byTarget && !byDeals && r.target > 0:
		r.deals = 0
	case byDeals && !byTarget && r.deals > 0:
		r.target = 0
	}
	r.tiles = r.set.Tiles()
	if given["hand-size"] == "" {
		r.handSize = r.referee.handSize(r)
	}
	if err := r.checkTiles(); err != nil {
		return err
	}
	if r.game.centre {
		if err := r.countCentres(byDeals); err != nil {
			return err
		}
	}
	if err := r.referee.complete(r, given); err != nil {
		return err
	}
	if r.target == 0 && r.deals == 0 {
		return errors.New("a match needs an end: give a target or a number of deals")
	}
	return nil
}

// countCentres gives a match a deal for each double, unless fewer were asked for.
func (r *Rules) countCentres(dealsGiven bool) error {
	doubles := r.set.Highest + 1
	if !dealsGiven || r.deals == 0 {
		r.deals = doubles
	}
	if r.deals > doubles {
		return fmt.Errorf("the %s set has centre doubles for %d deals, not %d", r.set, doubles, r.deals)
	}
	return nil
}

func (r *Rules) checkTiles() error {
	tiles := len(r.tiles)
	if r.game.centre {
		tiles--
	}
	switch boneyard := tiles - r.seats*r.handSize; {
	case boneyard < 0:
		return fmt.Errorf("%d hands of %d need %d tiles, and the %s set has %d to deal: hand-size can be at most %d",
			r.seats, r.handSize, r.seats*r.handSize, r.set, tiles, tiles/r.seats)
	case r.reserve > boneyard:
		return fmt.Errorf("a reserve of %d is larger than the boneyard of %d", r.reserve, boneyard)
	}
	return nil
}
