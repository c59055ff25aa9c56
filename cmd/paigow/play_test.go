package main

import (
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/advice"
)

func saysInOrder(t *testing.T, got string, parts ...string) {
	t.Helper()
	rest := got
	for _, part := range parts {
		_, after, found := strings.Cut(rest, part)
		if !found {
			t.Fatalf("no %q where it should be in:\n%s", part, got)
		}
		rest = after
	}
}

func TestPlayWithNoFlagsDrawsNamesExplainsAndVerifies(t *testing.T) {
	got := succeed(t, "3\nlots\n25 side=5\n5-7 1-1\n9\n1\n\n\nq\n", "play")
	saysInOrder(t, got, "Balance 10000.00", "below this table's minimum", "not an amount", "╭─", "House way:", "not a Chinese tile",
		"from 1 to",
		"Front:", "The house, banking", "\nFront ", "\nRear ", "Side bet pair-fortunes-a", "Verified: commitment",
		"Wager [25.00 pair-fortunes-a=5.00]", "Verified", "You leave with")
	if strings.Contains(got, "\x1b") {
		t.Error("there is colour, and no terminal")
	}
}

func TestPlayAutoAtEveryTableKeepsItsMoneyAndRounds(t *testing.T) {
	data, balance := t.TempDir(), "10000.00"
	for _, game := range cli.AllGames() {
		got := succeed(t, "", "play --auto --rounds 2 --table "+game, "--data", data)
		if strings.Count(got, "Verified: commitment") != 2 {
			t.Errorf("%s:\n%s", game, got)
		}
		// A domino match that is left is paid later.
		if game == string(advice.Tiles) || game == string(advice.Poker) {
			saysInOrder(t, got, "seat 1. Balance "+balance)
			balance = regexp.MustCompile(`You leave with (\S+)\.`).FindStringSubmatch(got)[1]
		}
	}
	if report := jsonLines(t, succeed(t, "", "audit --json --data", data))[0]; report["rounds"].(float64) < 16 {
		t.Errorf("the audit gave %v", report)
	}
}

func TestPlayDominoesByNumber(t *testing.T) {
	got := succeed(t, "\nh\n99\n"+strings.Repeat("1\n", 60), "play --table draw --rounds 1 --option deals=1")
	saysInOrder(t, got, "Stake 10.00", "Line", "Your hand", " 1  ", "A bot's move", "from 1 to", "won the match", "Verified")
}

func TestPlayShowsEachKindOfLayoutIn78Columns(t *testing.T) {
	for table, parts := range map[string][]string{
		"sebastopol --option preset=cyprus": {"next 8 tiles", "{9|9}", "├ top-9", "└ bottom-right-9", "to cover"},
		"all-fives --option preset=five-up --option seats=4 --option partners=true --option set=9 --option hand-size=13": {
			"Every double is a spinner", "(partner)", "└ bottom-",
		},
		"all-fives --option target=50 --option set=9 --option hand-size=27 --option seats=2": {"50 points", "The ends count",
			"reached the target"},
		"blind": {"face down in a row", "Your row   [░] [░]", "Turn up the first tile", "You: turn up "},
	} {
		got := succeed(t, "?\n"+strings.Repeat("1\n", 400), "play --rounds 1 --table "+table)
		saysInOrder(t, got, append(parts, "Verified: commitment")...)
		for line := range strings.Lines(got) {
			if utf8.RuneCountInString(line) > 79 && !strings.Contains(line, "›") {
				t.Errorf("%s: %q is too wide", table, line)
			}
		}
	}
}

func TestPlayTakesTheBank(t *testing.T) {
	got := succeed(t, "50\n\n10\n80 house=20 pai-yow\n1\n", "play --rounds 2 --option preset=atlantic-city")
	saysInOrder(t, got, "The bank is yours", "50.00 would do", "You, banking", "The house: ", "Your bank:", "Verified")
}

func TestTwoTerminalsAreTwoGuests(t *testing.T) {
	d := startServing(t)
	var both sync.WaitGroup
	var got [2]outcome
	for i := range got {
		both.Go(func() {
			got[i] = invoke(t, "", "play", "--server", d.address, "--table", "block", "--auto", "--wait", "--rounds", "1", "--name", "Mei")
		})
	}
	both.Wait()
	for _, one := range got {
		saysInOrder(t, one.stdout, "Mei is in seat", "Verified: commitment")
	}
}

func TestPlayStopsAtARoundThatFailsItsCheck(t *testing.T) {
	got := invoke(t, "", "play", "--auto", "--key", startServing(t).key)
	if got.status != cli.ExitFaults || !strings.Contains(got.stdout, "NOT pass") || strings.Contains(got.stdout, "Verified") {
		t.Errorf("got %+v", got)
	}
}

func TestARoundThatATypedMoveEndsCanEndTheSession(t *testing.T) {
	enters := strings.Repeat("\n", 10)
	if got := succeed(t, enters, "play --rounds 1"); strings.Count(got, "Verified") != 1 {
		t.Errorf("one round was asked for:\n%s", got)
	}
	if got := invoke(t, enters, "play", "--key", startServing(t).key); got.status != cli.ExitFaults ||
		strings.Count(got.stdout, "NOT pass") != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestPlayRefusesWhatCannotWork(t *testing.T) {
	failsWith(t, cli.ExitBadInput, "tiles, poker", "play", "--table", "mahjong")
	failsWith(t, cli.ExitBadInput, "colour", "play", "--option", "colour=red")
	failsWith(t, cli.ExitBadInput, "minimum of 5.00", "play", "--auto", "--wager", "1")
	failsWith(t, cli.ExitBadInput, "not a gRPC address", "play", "--server", "http://localhost")
	failsWith(t, cli.ExitBadInput, "--data has no meaning", "play", "--server", startServing(t).address, "--data", "x")
}
