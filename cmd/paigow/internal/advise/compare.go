package advise

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

// CompareCommand is "paigow compare".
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
			terms, err := f.Terms()
			if err != nil {
				return err
			}
			reader, err := newNotationReader(cmd, notation, terms, args)
			if err != nil {
				return err
			}
			return answerEach(cmd, joinHands(terms, args), f.JSON, func(text string) (cli.Answer, error) {
				hands := splitHands(terms, text)
				if len(hands) != 2 {
					return nil, errors.New("give two hands with a slash between them, such as 6-6 4-5 / 1-1 3-6")
				}
				hands = reader.resolve(hands...)
				c, err := terms.Compare(hands[0], hands[1])
				winner := [...]string{"second", "copy", "first"}[c.Order+1]
				return compareAnswer{
					Winner: winner, Reason: c.Reason.String(),
					FirstName: c.First.Name.String(), SecondName: c.Second.Name.String(), hands: c,
				}, err
			})
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	f.AddGame(cmd, cli.SettingGames()...)
	f.AddOptions(cmd)
	notation.Add(cmd)
	cli.AddEncoding(cmd)
	return cmd
}

// areHands reports whether each text is one, though it may not yet be known what its 11 or 12 means.
func areHands(terms advice.Terms, texts ...string) bool {
	for _, text := range texts {
		if _, err := terms.Hand(text); err != nil && !errors.Is(err, paigow.ErrAmbiguous) {
			return false
		}
	}
	return true
}

// joinHands joins the arguments, with a slash in the middle if they have none between two hands.
func joinHands(terms advice.Terms, args []string) string {
	question := strings.Join(args, " ")
	if len(args) == 0 || len(args)%2 != 0 {
		return question
	}
	first := strings.Join(args[:len(args)/2], " ")
	second := strings.Join(args[len(args)/2:], " ")
	if !areHands(terms, first, second) && len(splitHands(terms, question)) == 2 {
		return question
	}
	return first + " / " + second
}

var slashInTile = regexp.MustCompile(`(^|[ ,])\d/\d($|[ ,])`)

// splitHands parts two hands at a slash, though a tile such as 6/6 has one too. Failing
// that it parts the text at a slash that can be no tile's, or else returns it whole.
func splitHands(terms advice.Terms, text string) []string {
	const mostSlashes = 5
	text = strings.ReplaceAll(text, "／", "/")
	parts := strings.SplitN(text, "/", mostSlashes+1)
	for i := 1; i < len(parts); i++ {
		hands := []string{strings.Join(parts[:i], "/"), strings.Join(parts[i:], "/")}
		if areHands(terms, hands...) {
			return hands
		}
	}
	if len(parts) == 2 && !slashInTile.MatchString(text) {
		return parts
	}
	if hands := strings.Split(text, " / "); len(hands) == 2 {
		return hands
	}
	return []string{text}
}

type compareAnswer struct {
	Winner     string `json:"winner"`
	Reason     string `json:"reason"`
	FirstName  string `json:"first_name"`
	SecondName string `json:"second_name"`
	hands      advice.Comparison
}

func (a compareAnswer) Print(w io.Writer) {
	verdict := a.Winner + " wins"
	if a.Winner == "copy" {
		verdict = "the banker takes it"
	}
	fmt.Fprintf(w, "%v / %v: %s (%s)\n", a.hands.First, a.hands.Second, verdict, a.Reason)
}
