package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

func compareCommand() *cobra.Command {
	var f gameFlags
	cmd := &cobra.Command{
		Use:   "compare HAND HAND | compare -",
		Short: "Say which of two hands wins, and why",
		Long: "Compare two hands, or the two on each line of input, written with a slash between them.\n" +
			"Each hand is ranked on its own, so the two may name the same tile or card.",
		Example: "  paigow compare \"6-6 4-5\" \"1-1 3-6\"\n" +
			"  paigow compare teen H7 / day L7\n" +
			"  paigow compare --game poker \"As Jo\" \"Ad Ac\"\n" +
			"  paigow compare - --json < hands.txt",
		RunE: func(cmd *cobra.Command, args []string) error {
			question := strings.Join(args, " ")
			if len(args) > 0 && len(args)%2 == 0 && !strings.Contains(question, "/") {
				question = strings.Join(args[:len(args)/2], " ") + "/" + strings.Join(args[len(args)/2:], " ")
			}
			if err := f.checkGame(); err != nil {
				return err
			}
			if f.game == pokerGame {
				rules, _, err := f.pokerRules()
				if err != nil {
					return err
				}
				return answerEach(cmd, question, f.json, comparer(rules.ParseHand, poker.Compare, poker.Explain))
			}
			rules, err := f.tileRules()
			if err != nil {
				return err
			}
			return answerEach(cmd, question, f.json, comparer(paigow.ParseHand, rules.Ranking.Compare, rules.Ranking.Reason))
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	f.addGame(cmd, tilesGame, pokerGame)
	f.addOptions(cmd)
	return cmd
}

type compareAnswer struct {
	Winner     string `json:"winner"`
	Reason     string `json:"reason"`
	FirstName  string `json:"first_name"`
	SecondName string `json:"second_name"`
	hands      [2]fmt.Stringer
}

func (a compareAnswer) print(w io.Writer) {
	verdict := a.Winner + " wins"
	if a.Winner == "copy" {
		verdict = "the banker takes it"
	}
	fmt.Fprintf(w, "%v / %v: %s (%s)\n", a.hands[0], a.hands[1], verdict, a.Reason)
}

func comparer[Hand interface {
	fmt.Stringer
	Name() string
}](parse func(string) (Hand, error), compare func(a, b Hand) int, reason func(a, b Hand) string) func(string) (answer, error) {
	return func(text string) (answer, error) {
		hands := strings.Split(text, "/")
		if len(hands) != 2 {
			return nil, errors.New("give two hands with a slash between them, such as 6-6 4-5 / 1-1 3-6")
		}
		first, firstErr := parse(hands[0])
		second, secondErr := parse(hands[1])
		if err := cmp.Or(firstErr, secondErr); err != nil {
			return nil, err
		}
		winner := [...]string{"second", "copy", "first"}[compare(first, second)+1]
		return compareAnswer{winner, reason(first, second), first.Name(), second.Name(), [2]fmt.Stringer{first, second}}, nil
	}
}
