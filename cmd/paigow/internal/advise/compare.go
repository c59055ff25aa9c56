package advise

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

func CompareCommand() *cobra.Command {
	var f cli.GameFlags
	var notation cli.NotationFlag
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
			if err := f.CheckGame(); err != nil {
				return err
			}
			if f.Game == cli.PokerGame {
				rules, _, err := f.PokerRules()
				if err = cmp.Or(err, cli.RefuseFlags(cmd, "for cards", "notation")); err != nil {
					return err
				}
				asTyped := func(hands ...string) []string { return hands }
				return answerEach(cmd, withStroke(args, rules.ParseHand), f.JSON, comparer(asTyped, rules.ParseHand, poker.Compare, poker.Explain))
			}
			rules, err := f.TileRules()
			if err != nil {
				return err
			}
			respell := newSpeller(notation, cmd, args).respell
			return answerEach(cmd, withStroke(args, paigow.ParseHand), f.JSON, comparer(respell, paigow.ParseHand, rules.Ranking.Compare, rules.Ranking.Reason))
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	f.AddGame(cmd, cli.TilesGame, cli.PokerGame)
	f.AddOptions(cmd)
	notation.Add(cmd)
	cli.AddEncoding(cmd)
	return cmd
}

// withStroke joins the arguments, with a stroke in the middle if they have none between two hands.
func withStroke[Hand any](args []string, parse func(string) (Hand, error)) string {
	question := strings.Join(args, " ")
	if len(args) == 0 || len(args)%2 != 0 {
		return question
	}
	first, second := strings.Join(args[:len(args)/2], " "), strings.Join(args[len(args)/2:], " ")
	_, firstErr := parse(first)
	if _, secondErr := parse(second); cmp.Or(firstErr, secondErr) != nil && len(splitAtStroke(question, parse)) == 2 {
		return question
	}
	return first + " / " + second
}

var strokeInTile = regexp.MustCompile(`(^|[ ,])\d/\d($|[ ,])`)

// splitAtStroke parts two hands, though a tile such as 6/6 has a stroke too. Failing
// that it parts the text at a stroke that can be no tile's, or else returns it whole.
func splitAtStroke[Hand any](text string, parse func(string) (Hand, error)) (hands []string) {
	const mostStrokes = 5
	text = strings.ReplaceAll(text, "／", "/")
	parts := strings.SplitN(text, "/", mostStrokes+1)
	for i := 1; i < len(parts); i++ {
		hands = []string{strings.Join(parts[:i], "/"), strings.Join(parts[i:], "/")}
		_, firstErr := parse(hands[0])
		if _, secondErr := parse(hands[1]); firstErr == nil && secondErr == nil {
			return hands
		}
	}
	if len(parts) == 2 && !strokeInTile.MatchString(text) {
		return parts
	}
	if hands = strings.Split(text, " / "); len(hands) == 2 {
		return hands
	}
	return []string{text}
}

type compareAnswer struct {
	Winner     string `json:"winner"`
	Reason     string `json:"reason"`
	FirstName  string `json:"first_name"`
	SecondName string `json:"second_name"`
	hands      [2]fmt.Stringer
}

func (a compareAnswer) Print(w io.Writer) {
	verdict := a.Winner + " wins"
	if a.Winner == "copy" {
		verdict = "the banker takes it"
	}
	fmt.Fprintf(w, "%v / %v: %s (%s)\n", a.hands[0], a.hands[1], verdict, a.Reason)
}

func comparer[Hand interface {
	fmt.Stringer
	Name() string
}](respell func(...string) []string, parse func(string) (Hand, error), compare func(a, b Hand) int, reason func(a, b Hand) string) func(string) (cli.Answer, error) {
	return func(text string) (cli.Answer, error) {
		hands := splitAtStroke(text, parse)
		if len(hands) != 2 {
			return nil, errors.New("give two hands with a slash between them, such as 6-6 4-5 / 1-1 3-6")
		}
		hands = respell(hands...)
		first, firstErr := parse(hands[0])
		second, secondErr := parse(hands[1])
		if err := cmp.Or(firstErr, secondErr); err != nil {
			return nil, err
		}
		winner := [...]string{"second", "copy", "first"}[compare(first, second)+1]
		return compareAnswer{winner, reason(first, second), first.Name(), second.Name(), [2]fmt.Stringer{first, second}}, nil
	}
}
