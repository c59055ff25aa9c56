package play

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
)

// A screen writes lines, and keeps a prompt at the end of them.
// It has colour only on a terminal, and not under NO_COLOR.
type screen struct {
	out                        io.Writer
	strong, faint, warm, lucky lipgloss.Style
	coloured                   bool
	// unit is the smallest amount of the table's money.
	unit paigow.Cents

	prompt    string
	prompting bool
}

func newScreen(out io.Writer) screen {
	plain := lipgloss.NewRenderer(out).NewStyle()
	s := screen{
		out: out, strong: plain.Bold(true), faint: plain.Faint(true),
		warm: plain.Foreground(lipgloss.Color("9")), lucky: plain.Foreground(lipgloss.Color("10")),
	}
	s.coloured = s.red("x") != "x"
	return s
}

func (s *screen) bold(text string) string { return s.strong.Render(text) }
func (s *screen) red(text string) string  { return s.warm.Render(text) }

func (s *screen) sayf(format string, args ...any) {
	if s.prompting {
		fmt.Fprintln(s.out)
		s.prompting = false
	}
	fmt.Fprintf(s.out, format+"\n", args...)
}

func (s *screen) notef(format string, args ...any) {
	s.sayf("%s", s.faint.Render(cli.Printable(fmt.Sprintf(format, args...))))
}

// paragraph wraps the dealer's words after a label. It breaks at spaces alone, since a tile has a hyphen.
func (s *screen) paragraph(label, words string) {
	s.sayf("%s", wrap(label, strings.Fields(cli.Printable(words)), " "))
}

func (s *screen) setPrompt(prompt string) {
	if s.prompting {
		fmt.Fprintln(s.out)
	}
	s.prompt, s.prompting = prompt, false
}

func (s *screen) showPrompt(secondsLeft int) {
	if s.prompting {
		return
	}
	timer := ""
	if secondsLeft > 0 {
		timer = fmt.Sprintf(" (%ds)", secondsLeft)
	}
	fmt.Fprintf(s.out, "%s%s %s ", s.prompt, timer, s.bold("›"))
	s.prompting = true
}

// answered ends the prompt's line. An answer that was not typed is echoed, so that a transcript reads well.
func (s *screen) answered(answer string, echo bool) {
	if echo {
		fmt.Fprintln(s.out, cli.Printable(answer))
	}
	s.prompting = false
}

// gain writes an amount with its sign, in the colour of good or bad news.
func (s *screen) gain(cents int64) string {
	switch {
	case cents > 0:
		return s.lucky.Render("+" + s.money(cents))
	case cents < 0:
		return s.red(s.money(cents))
	default:
		return s.money(cents)
	}
}

func (s *screen) money(cents int64) string { return paigow.Cents(cents).In(s.unit) }

func (s *screen) after(commission int64) string {
	if commission == 0 {
		return ""
	}
	return " after " + s.money(commission) + " to the house"
}
