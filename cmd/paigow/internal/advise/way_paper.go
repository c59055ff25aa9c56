package advise

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow/advice"
)

// paperFlags ask for a sheet to print, and say how.
type paperFlags struct {
	html  bool
	hands string
	waysheet.Paper
}

func (f *paperFlags) add(cmd *cobra.Command, usage string) {
	flags := cmd.Flags()
	flags.BoolVar(&f.html, "html", false, usage)
	flags.StringVar(&f.Title, "title", "", "the sheet's `title`, such as your casino's name")
	flags.StringVar(&f.Date, "date", "", "the `date` to print on the sheet (default today)")
	flags.StringVar(&f.hands, "hands", "front-rear", "what the sheet calls the two `hands`: front-rear or low-high")
	cli.CompleteWords(cmd, "hands", "front-rear", "low-high")
	cmd.MarkFlagsMutuallyExclusive("json", "html")
}

// check comes before any long work.
func (f *paperFlags) check(cmd *cobra.Command) error {
	if f.hands != "front-rear" && f.hands != "low-high" {
		return cli.BadInput(fmt.Errorf("--hands %q is neither front-rear nor low-high", f.hands))
	}
	f.LowHigh = f.hands == "low-high"
	if f.Date == "" {
		f.Date = time.Now().Format(waysheet.DateLayout)
	}
	if f.html {
		return nil
	}
	return cli.RefuseFlags(cmd, "without --html", "title", "date")
}

func (f *paperFlags) write(cmd *cobra.Command, way advice.Way) error {
	return waysheet.Of(way).WriteHTML(cmd.OutOrStdout(), f.Paper)
}
