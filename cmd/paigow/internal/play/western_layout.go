package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

const lineWidth = 78

// A layoutRow is a train, or an arm, with what stands before it.
type layoutRow struct {
	label string
	train *pb.Train
}

// showLayout draws each train in a row, and under it the arms that grow from its spinners, each by the id of its end.
func (t *westernTable) showLayout(view *pb.View, layout *pb.Layout) {
	if layout.GetCentre() != "" {
		t.sayf("%s%s", column("Centre"), bones([]string{layout.GetCentre()})[0])
	}
	trains := layout.GetTrains()
	var rows []layoutRow
	for i, train := range trains {
		switch {
		case train.GetBranch() != nil:
			continue
		case train.GetOwner() != 0:
			rows = append(rows, layoutRow{seatLabel(view, train.GetOwner()), train})
		case i > 0:
			rows = append(rows, layoutRow{"Shared", train})
		default:
			rows = append(rows, layoutRow{"Line", train})
		}
		rows = append(rows, armsOf(trains, i, "")...)
	}
	width := len(column(""))
	for _, row := range rows {
		width = max(width, lipgloss.Width(row.label)+1)
	}
	for _, row := range rows {
		t.sayf("%s", wrap(padded(row.label, width), drawTrain(row.train), ""))
	}
}

func armsOf(trains []*pb.Train, parent int, indent string) (rows []layoutRow) {
	var arms []int
	for i := parent + 1; i < len(trains); i++ {
		if from := trains[i].GetBranch(); from != nil && int(from.GetTrain()) == parent {
			arms = append(arms, i)
		}
	}
	slices.SortStableFunc(arms, func(a, b int) int { return int(trains[a].GetBranch().GetTile() - trains[b].GetBranch().GetTile()) })
	for n, i := range arms {
		fork, below := "├ ", "│ "
		if n == len(arms)-1 {
			fork, below = "└ ", "  "
		}
		for _, end := range trains[i].GetEnds() {
			fork += cli.Printable(end.GetId())
		}
		rows = append(append(rows, layoutRow{indent + fork, trains[i]}), armsOf(trains, i, indent+below)...)
	}
	return rows
}

// drawTrain gives a tile that lies crosswise round ends, and a spinner curly ones.
func drawTrain(train *pb.Train) (pieces []string) {
	for _, tile := range train.GetTiles() {
		form := "[%d|%d]"
		if tile.GetSpinner() {
			form = "{%d|%d}"
		} else if tile.GetCrosswise() {
			form = "(%d|%d)"
		}
		pieces = append(pieces, fmt.Sprintf(form, tile.GetLeft(), tile.GetRight()))
	}
	if train.GetBranch() != nil && pieces == nil {
		pieces = append(pieces, "open")
	}
	if train.GetMarked() {
		pieces = append(pieces, " ⚑ open to all")
	}
	if train.GetCover() {
		pieces = append(pieces, " ← cover this")
	}
	return pieces
}

func seatLabel(view *pb.View, position int32) string {
	return fmt.Sprintf("%d %.8s", position, cli.Printable(nameAt(view, position)))
}

func column(label string) string { return padded(label, 11) }

func padded(label string, width int) string {
	return lipgloss.PlaceHorizontal(width, lipgloss.Left, label)
}

// bones draws tiles. One with no name is face down.
func bones(tiles []string) []string {
	drawn := make([]string, len(tiles))
	for i, tile := range tiles {
		drawn[i] = "[" + cmp.Or(strings.Replace(cli.Printable(tile), "-", "|", 1), "░") + "]"
	}
	return drawn
}

// wrap joins pieces after a label, and goes on under them when a line is full.
func wrap(label string, pieces []string, between string) string {
	indent := lipgloss.Width(label)
	text, width := label, indent
	for _, piece := range pieces {
		if width+lipgloss.Width(piece) > lineWidth && width > indent {
			text = strings.TrimRight(text, " ") + "\n" + strings.Repeat(" ", indent)
			width = indent
		}
		text, width = text+piece+between, width+lipgloss.Width(piece+between)
	}
	return strings.TrimRight(text, " ")
}
