package advise

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/advice"
)

type setFlags struct {
	cli.GameFlags
	seen, shown string
	notation    cli.NotationFlag
}

// SetCommand is "paigow set".
func SetCommand() *cobra.Command {
	var f setFlags
	cmd := &cobra.Command{
		Use:   "set TILE... | set -",
		Short: "Set a holding by a house way, and say which rule decided",
		Long: "Set a holding, or one on each line of input, and say which rule decided.\n" +
			"With --player, also value each setting against --way.",
		Example: "  paigow set 6-6 4-5 2-6 5-6\n" +
			"  paigow set teen gee H6 1-4 --way canberra\n" +
			"  paigow set H8 11 H10 L8 --notation pips\n" +
			"  paigow set 6-6 4-5 2-6 5-6 --player optimal --banking\n" +
			"  paigow set --game poker 8c 8d 4h 4s Kc Jd 2h --way trump-plaza\n" +
			"  paigow set --game poker 8c 8d 4h 4s Kc Jd 2h --player optimal --seen \"As Ad Jo\"\n" +
			"  paigow set - --json < holdings.txt",
		RunE:              f.run,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	f.AddGameOfWay(cmd, cli.SettingGames()...)
	f.AddWay(cmd)
	f.AddPlayer(cmd, "set by --way, with no values")
	f.AddOptions(cmd)
	f.notation.Add(cmd)
	cmd.Flags().StringVar(&f.seen, "seen", "", "other `pieces` that the banker cannot hold, such as a neighbour's")
	cmd.Flags().StringVar(&f.shown, "banker-shows", "", "`pieces` that the banker is known to hold")
	return cmd
}

func (f *setFlags) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return cli.BadInput(errors.New("give a holding, such as 6-6 4-5 2-6 5-6, or - to read one from each line"))
	}
	if f.Player == "" {
		const where = "without --player: a house way sets alike on any terms"
		if err := cli.RefuseFlags(cmd, where, "banking", "commission", "wager", "seen", "banker-shows"); err != nil {
			return err
		}
	}
	adviser, player, err := houseAndPlayer(cmd, &f.GameFlags)
	if err != nil {
		return err
	}
	notation, err := newNotationReader(cmd, f.notation, adviser.Terms(), args)
	if err != nil {
		return err
	}
	return answerEach(cmd, strings.Join(args, " "), f.JSON, func(holding string) (cli.Answer, error) {
		texts := notation.resolve(holding, f.seen, f.shown)
		if f.Player == "" {
			play, err := adviser.Set(texts[0])
			return showPlay(play), err
		}
		play, values, err := adviser.Choose(advice.View{Holding: texts[0], Seen: texts[1], BankerShows: texts[2]}, player)
		answer := showPlay(play)
		for _, v := range values {
			answer.Options = append(answer.Options, valuedSetting{showSetting(v.Setting), v.Wins, v.Pushes, v.Losses, v.Gain})
		}
		return answer, err
	})
}

// houseAndPlayer reads the game, the terms, --way and --player.
func houseAndPlayer(cmd *cobra.Command, f *cli.GameFlags) (*advice.Adviser, advice.Player, error) {
	if err := f.ChooseGame(cmd, f.Way, f.Player); err != nil {
		return nil, advice.Player{}, err
	}
	adviser, err := f.AdviserOn(cmd, f.Way)
	if err != nil {
		return nil, advice.Player{}, err
	}
	player, err := f.LoadPlayer(cmd)
	return adviser, player, err
}

// A shownSetting is a setting as JSON has it.
type shownSetting struct {
	Front     []string `json:"front"`
	Rear      []string `json:"rear"`
	FrontName string   `json:"front_name"`
	RearName  string   `json:"rear_name"`
	text      string
}

func showSetting(s advice.Setting) shownSetting {
	return shownSetting{
		Front: s.Front.Pieces, Rear: s.Rear.Pieces, FrontName: s.Front.Name.String(), RearName: s.Rear.Name.String(), text: s.String(),
	}
}

type setAnswer struct {
	shownSetting
	Rule    string          `json:"rule"`
	Options []valuedSetting `json:"options,omitempty"`
}

func showPlay(play advice.Play) setAnswer {
	return setAnswer{shownSetting: showSetting(play.Setting), Rule: play.Rule}
}

type valuedSetting struct {
	shownSetting
	Wins   int64   `json:"wins"`
	Pushes int64   `json:"pushes"`
	Losses int64   `json:"losses"`
	Value  float64 `json:"value"`
}

func (a setAnswer) Print(w io.Writer) {
	fmt.Fprintf(w, "%s: %s\n", a.text, a.Rule)
	if a.Options == nil {
		return
	}
	table := cli.Table{Align: "lr", Indent: "  "}
	table.Add("front / rear", "win", "push", "lose", "value")
	for _, o := range a.Options {
		share := func(deals int64) string { return cli.Percentage(float64(deals)/float64(o.Wins+o.Pushes+o.Losses), 2) }
		table.Add(o.text, share(o.Wins), share(o.Pushes), share(o.Losses), fmt.Sprintf("%+.4f", o.Value))
	}
	table.Print(w)
}
