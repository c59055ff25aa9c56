package advise

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

type setFlags struct {
	cli.GameFlags
	seen, shown string
	notation    cli.NotationFlag
}

func (f *setFlags) knowsMore() bool { return f.seen+f.shown != "" }

func (f *setFlags) bestRule(way string) string {
	if f.knowsMore() {
		return "The best play against " + way + ", given what was seen"
	}
	return "The best reply to " + way
}

func (f *setFlags) refuseTermsWithoutPlayer(cmd *cobra.Command) error {
	if f.Player != "" {
		return nil
	}
	return cli.RefuseFlags(cmd, "without --player: a house way sets alike on any terms", "banking", "commission", "wager", "seen", "banker-shows")
}

func valued(s shownSetting, c odds.Counts, value float64) valuedSetting {
	return valuedSetting{s, c.Wins, c.Pushes, c.Losses, value}
}

func (f *setFlags) tileSetter(cmd *cobra.Command, args []string) (func(string) (cli.Answer, error), error) {
	game, err := f.OddsGame()
	if err = cmp.Or(err, f.refuseTermsWithoutPlayer(cmd)); err != nil {
		return nil, err
	}
	m, err := f.MatchUp(cmd, game)
	if err != nil {
		return nil, err
	}
	speller := newSpeller(f.notation, cmd, args)
	return func(text string) (cli.Answer, error) {
		texts := speller.respell(text, f.seen, f.shown)
		holding, seen, shown, err := paigow.ParseView(texts[0], texts[1], texts[2])
		if err != nil {
			return nil, err
		}
		var options []odds.Option
		if f.knowsMore() {
			options, err = m.House.OptionsGiven(holding, seen, shown)
		} else if f.Player != "" {
			options = m.House.Options(holding)
		}
		if err != nil {
			return nil, err
		}
		var a setAnswer
		if way, ok := m.Player.(*houseway.Way); ok {
			a.shownSetting, a.Rule = showSetting(way.Set(holding)), way.Rule(holding)
		} else {
			a.shownSetting, a.Rule = showSetting(options[0].Setting), f.bestRule(m.Way.Name())
		}
		for _, o := range options {
			a.Options = append(a.Options, valued(showSetting(o.Setting), o.Counts, o.Value))
		}
		return a, nil
	}, nil
}

func showCards(s poker.Setting) shownSetting {
	return shownSetting{facesOf(s.Front().Cards()), facesOf(s.Rear().Cards()), s.Front().Name(), s.Rear().Name()}
}

func setCards(way *poker.Way, holding poker.Holding, rules poker.Rules) setAnswer {
	setting, rule := way.Set(holding, rules)
	return setAnswer{shownSetting: showCards(setting), Rule: rule}
}

func (f *setFlags) pokerSetter(cmd *cobra.Command, _ []string) (func(string) (cli.Answer, error), error) {
	rules, _, rulesErr := f.PokerRules()
	seen, seenErr := poker.ParseCards(f.seen)
	shown, shownErr := poker.ParseCards(f.shown)
	if err := cmp.Or(rulesErr, cli.RefuseFlags(cmd, "for cards", "notation"), cli.BadInput(errors.Join(seenErr, shownErr)), f.refuseTermsWithoutPlayer(cmd)); err != nil {
		return nil, err
	}
	way, err := cli.LoadPokerWay(cmd, f.Way)
	m := cli.PokerMatchUp{Player: way}
	if err == nil && f.Player != "" {
		m, err = f.PokerMatchUp(cmd, way)
	}
	return func(text string) (cli.Answer, error) {
		holding, err := poker.ParseHolding(text)
		if err != nil {
			return nil, err
		}
		if f.Player == "" {
			return setCards(way, holding, rules), nil
		}
		options, err := m.House.Options(holding, seen, shown)
		if err != nil {
			return nil, err
		}
		// A way's own setting is listed even if it is not worth playing.
		var a setAnswer
		listed := rules.WorthPlaying(holding)
		if m.Player != nil {
			own, _ := m.Player.Set(holding, rules)
			a, listed = setCards(m.Player, holding, rules), append(listed, own)
		}
		for _, o := range options {
			if slices.Contains(listed, o.Setting) {
				a.Options = append(a.Options, valued(showCards(o.Setting), o.Counts, o.Value))
			}
		}
		if m.Player == nil {
			a.shownSetting, a.Rule = a.Options[0].shownSetting, f.bestRule(way.Name())
		}
		return a, nil
	}, err
}
