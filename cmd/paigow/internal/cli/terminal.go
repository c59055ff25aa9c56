package cli

import (
	"context"
	"io"
	"os"
	"runtime/debug"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/paigow/paigow/paigow/advice"
)

// IsTerminal reports whether a reader or a writer is one.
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

// WithProgress works out some advice under a progress bar. Any error but an interruption is a fault in the question.
func WithProgress[Answer any](cmd *cobra.Command, doing string, work func(context.Context, advice.Work) (Answer, error)) (Answer, error) {
	const steps = 1000
	// Left alone, the collector lets the heap grow to twice what a count of poker needs.
	const memory = 700 << 20
	usual := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(usual, memory))
	defer debug.SetMemoryLimit(usual)

	bar := NewProgress(cmd.ErrOrStderr(), steps, doing)
	// A bar that cannot be drawn is no reason to stop.
	answer, err := work(cmd.Context(), advice.Work{Progress: func(share float64) { _ = bar.Set(int((steps - 1) * share)) }})
	_ = bar.Finish()
	if err != nil && cmd.Context().Err() != nil {
		return answer, ErrInterrupted
	}
	return answer, BadInput(err)
}
