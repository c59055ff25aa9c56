package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
)

// A NotationFlag says how the tiles 11 and 12 are meant, or is zero if it was not given.
type NotationFlag paigow.Notation

var notationNames = map[paigow.Notation]string{paigow.InHalves: "halves", paigow.InPips: "pips"}

// Type names the value in help.
func (*NotationFlag) Type() string { return "pips|halves" }

func (f *NotationFlag) String() string { return notationNames[paigow.Notation(*f)] }

// Set reads the value.
func (f *NotationFlag) Set(text string) error {
	for notation, name := range notationNames {
		if strings.EqualFold(text, name) {
			*f = NotationFlag(notation)
			return nil
		}
	}
	return errors.New("it is neither pips nor halves")
}

// Add adds --notation.
func (f *NotationFlag) Add(cmd *cobra.Command) {
	cmd.Flags().Var(f, "notation",
		"read the tiles 11 and 12 as pips (Foo, Teen) or as halves (1-1, 1-2) (default: as the other tiles show)")
	CompleteWords(cmd, "notation", "pips", "halves")
}
