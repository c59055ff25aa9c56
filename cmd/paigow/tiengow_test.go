package main

import (
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestPlayTienGowByNumberIn78Columns(t *testing.T) {
	got := succeed(t, "?\n\nh\n99\nd 0-9\ngee\n"+strings.Repeat("1\n", 20), "play --table tien-gow --rounds 2")
	saysInOrder(t, got, "drawn by lot", "Put up 168.00, at 1.00 a unit", "Heaven 天", "banker 莊 ×2", "Civil 文", "Military 武", " 1  ",
		"A bot's move", "from 1 to",
		"0-9", "not a tile's pips", " took ", "won the deal", "banks next", "  Seat ", "Your result", "Verified: commitment",
		"The banker (莊)", "Verified: commitment")
	for line := range strings.Lines(got) {
		if lipgloss.Width(line) > 78 && !strings.Contains(line, "›") {
			t.Errorf("%q is too wide", line)
		}
	}
}

func TestTheRulesBreakNoTileAcrossLines(t *testing.T) {
	if got := succeed(t, "", "games tien-gow"); strings.Contains(got, "-\n") || !strings.Contains(got, "Three 三 1-2") {
		t.Error(got)
	}
}

func TestSimulateTienGow(t *testing.T) {
	const run = "simulate --game tien-gow --seed 1 "
	saysInOrder(t, succeed(t, "", run+"--rounds 2000 --bot random --option dealt-wins=on"), "2,000 rounds", "banker wins", "one-red-pip",
		"95% interval", "random")
	report := jsonLines(t, succeed(t, "", run+"--rounds 200 --bot random,default,random,random --json"))[0]
	if seat := report["seats"].([]any)[1].(map[string]any); seat["bot"] != "default" || seat["low"].(float64) <= 0 {
		t.Errorf("got %v", report)
	}
	for flags, words := range map[string]string{
		"--seats 3": "4 seats", "--bot random,default": "cannot fill", "--bot x": "no bot", "--option capture=3": "4, 2, off",
		"--wager 5": "--wager",
	} {
		failsWith(t, cli.ExitBadInput, words, strings.Fields(run+flags)...)
	}
}
