package advise

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
)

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
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cli.BadInput(fmt.Errorf("give a holding, such as 6-6 4-5 2-6 5-6, or - to read one from each line"))
			}
			if err := f.SettleGame(cmd, f.Way); err != nil {
				return err
			}
			setter := f.tileSetter
			if f.Game == cli.PokerGame {
				setter = f.pokerSetter
			}
			set, err := setter(cmd, args)
			if err != nil {
				return err
			}
			return answerEach(cmd, strings.Join(args, " "), f.JSON, set)
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	f.AddGame(cmd, cli.TilesGame, cli.PokerGame)
	f.AddWay(cmd)
	f.AddPlayer(cmd, "set by --way, with no values")
	f.AddOptions(cmd)
	f.notation.Add(cmd)
	cmd.Flags().StringVar(&f.seen, "seen", "", "other `pieces` that the banker cannot hold, such as a neighbour's")
	cmd.Flags().StringVar(&f.shown, "banker-shows", "", "`pieces` that the banker is known to hold")
	return cmd
}

// A shownSetting is a setting of either game, as JSON has it.
type shownSetting struct {
	Front     []string `json:"front"`
	Rear      []string `json:"rear"`
	FrontName string   `json:"front_name"`
	RearName  string   `json:"rear_name"`
}

func (s shownSetting) String() string {
	return fmt.Sprintf("%s (%s) / %s (%s)", strings.Join(s.Front, " "), s.FrontName, strings.Join(s.Rear, " "), s.RearName)
}

func facesOf[Piece fmt.Stringer](pieces []Piece) []string {
	faces := make([]string, len(pieces))
	for i, piece := range pieces {
		faces[i] = piece.String()
	}
	return faces
}

func showSetting(s paigow.Setting) shownSetting {
	front, rear := s.Front().Tiles(), s.Rear().Tiles()
	return shownSetting{facesOf(front[:]), facesOf(rear[:]), s.Front().Name(), s.Rear().Name()}
}

type setAnswer struct {
	shownSetting
	Rule    string          `json:"rule"`
	Options []valuedSetting `json:"options,omitempty"`
}

type valuedSetting struct {
	shownSetting
	Wins   int64   `json:"wins"`
	Pushes int64   `json:"pushes"`
	Losses int64   `json:"losses"`
	Value  float64 `json:"value"`
}

func (a setAnswer) Print(w io.Writer) {
	fmt.Fprintf(w, "%v: %s\n", a.shownSetting, a.Rule)
	width := 0
	for _, option := range a.Options {
		width = max(width, len(option.String()))
	}
	for i, o := range a.Options {
		if i == 0 {
			fmt.Fprintf(w, "  %-*s %8s %8s %8s %8s\n", width, "front / rear", "win", "push", "lose", "value")
		}
		share := func(deals int64) string { return cli.Percentage(float64(deals)/float64(o.Wins+o.Pushes+o.Losses), 2) }
		fmt.Fprintf(w, "  %-*v %8s %8s %8s %+8.4f\n", width, o.shownSetting, share(o.Wins), share(o.Pushes), share(o.Losses), o.Value)
	}
}
