package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// NewProgress returns a bar that draws on a terminal only. A total of -1 is unknown.
func NewProgress(w io.Writer, total int64, description string) *progressbar.ProgressBar {
	if !IsTerminal(w) {
		w = io.Discard
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(description),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
		// The goroutine that would turn the spinner on a timer reads the bar without its lock.
		progressbar.OptionSetSpinnerChangeInterval(0),
	)
}
