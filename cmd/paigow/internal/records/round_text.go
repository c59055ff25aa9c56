package records

import (
	"fmt"
	"io"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/cmd/paigow/internal/play"
	"github.com/paigow/paigow/dealer/telling"
	"github.com/paigow/paigow/internal/tableid"
)

// printTelling leaves the rules to the page and the JSON. Screen says whether there is colour.
func printTelling(w, screen io.Writer, told *pb.Telling) {
	say := func(lines ...string) {
		for _, line := range lines {
			fmt.Fprintln(w, cli.Printable(line))
		}
	}
	end := told.GetEndTime().AsTime()
	say(fmt.Sprintf("Round %d at table %s: %s, ended %s UTC",
		told.GetRound(), told.GetTableId(), told.GetTitle(), end.Format(time.DateTime)), "")
	if tableid.IsDemo(told.GetTableId()) {
		say("This was a demo, for play money.", "")
	}
	say(telling.Headline(told.GetVerdict())+" "+told.GetVerdictWords(), "")
	say(told.GetSummary()...)
	say("")
	moneyTable(told).Print(w)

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
	say("", "== The seeds")
	say("Commitment: " + told.GetCommitment())
	say("Server seed: " + told.GetServerSeed())
	say("Players' seeds: " + strings.Join(told.GetClientSeeds(), " "))
}

func moneyTable(told *pb.Telling) *cli.Table {
	amount := cli.AmountsIn(told.GetUnitCents())
	money := &cli.Table{Align: "llr"}
	money.Add(told.GetCurrency(), "account", "put up", "got back", "charged", "net")
	for _, party := range told.GetParties() {
		row := []string{party.GetName(), party.GetAccountId(), "", "", "", amount(party.GetNetCents())}
		if party.GetPosition() != 0 {
			for i, cents := range []int64{party.GetStakedCents(), party.GetReturnedCents(), party.GetChargedCents()} {
				row[2+i] = amount(cents)
			}
		}
		money.Add(row...)
	}
	return money
}
