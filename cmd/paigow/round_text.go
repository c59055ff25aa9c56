package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/lipgloss/table"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/play"
	"github.com/paigow/paigow/dealer/telling"
)

// printTelling leaves the rules to the page and the JSON. Screen says whether there is colour.
func printTelling(w, screen io.Writer, told *pb.Telling) {
	say := func(lines ...string) {
		for _, line := range lines {
			fmt.Fprintln(w, play.Printable(line))
		}
	}
	end := told.GetEndTime().AsTime()
	say(fmt.Sprintf("Round %d at table %s: %s, ended %s UTC", told.GetRound(), told.GetTableId(), told.GetTitle(), end.Format(time.DateTime)), "")
	say(telling.Headline(told.GetVerdict())+" "+told.GetVerdictWords(), "")
	say(told.GetSummary()...)
	fmt.Fprintf(w, "\n%s\n", moneyTable(told))

	for _, scene := range told.GetScenes() {
		say("", "== "+scene.GetTitle())
		fmt.Fprintln(w, play.Draw(screen, scene.GetPieces()))
		say(scene.GetSentences()...)
	}

	say("", "== What happened (UTC)")
	for _, moment := range told.GetMoments() {
		at := moment.GetTime().AsTime()
		when := strings.TrimPrefix(at.Format(time.DateTime+".000"), end.Format(time.DateOnly+" "))
		say(fmt.Sprintf("%s  %-6s  %s", when, telling.MoverName(moment.GetMover()), moment.GetWords()))
	}
	say("", "== The seeds", "Commitment: "+told.GetCommitment(), "Server seed: "+told.GetServerSeed(), "Players' seeds: "+strings.Join(told.GetClientSeeds(), " "))
}

func moneyTable(told *pb.Telling) string {
	amount := amountsIn(told.GetUnitCents())
	money := table.New().Border(lipgloss.HiddenBorder()).BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).
		StyleFunc(func(_, column int) lipgloss.Style {
			if column < 2 {
				return lipgloss.NewStyle()
			}
			return lipgloss.NewStyle().Align(lipgloss.Right).PaddingLeft(1)
		}).
		Row(play.Printable(told.GetCurrency()), "account", "put up", "got back", "charged", "net")
	for _, party := range told.GetParties() {
		row := []string{play.Printable(party.GetName()), play.Printable(party.GetAccountId()), "", "", "", amount(party.GetNetCents())}
		if party.GetPosition() != 0 {
			for i, cents := range []int64{party.GetStakedCents(), party.GetReturnedCents(), party.GetChargedCents()} {
				row[2+i] = amount(cents)
			}
		}
		money.Row(row...)
	}
	return money.Render()
}
