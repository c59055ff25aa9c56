package history

import (
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

// These can all be dealt together, and each wins. The four of a kind earns the other players 5.00 of envy on Fortune.
const (
	fourSixes   = ",Ks Qs,6s 6h 6d 6c 9h,Qh Td,Ac 7c 5h 3d 2c,"
	envyColumns = columns + ",player,Fortune Bet,Fortune Net,Envy\n"
)

func withEnvy() Options {
	return Options{House: must(ParsePokerHouse(map[string]string{"side-bets": "fortune-with-envy"}, nil, nil))}
}

func TestEnvyIsHeldToTheOtherPlayersHands(t *testing.T) {
	t.Parallel()
	lucky := "1,2,20" + fourSixes + "19,Ben,5,125,\n"
	for cells, want := range map[string]string{
		"5,-5,5":     "",
		"5,-5,$5.00": "",
		"4,-4,":      "",
		"5,-5,":      "3,underpaid,500",
		"5,-5,20":    "3,overpaid,1500",
		"4,-4,5":     "3,overpaid,500",
		",,5":        "3,overpaid,500",
		"5,0,5":      "3,overpaid,500",
		"5,-5,-5":    "3,unreadable",
	} {
		report := mustAudit(t, envyColumns+lucky+"1,1,20"+twoPairs+"19,Ann,"+cells, withEnvy())
		if brief(report) != want {
			t.Errorf("%s: got %v, want %q", cells, report.Findings, want)
		}
	}

	// With no rules given, the envy that was paid shows which Fortune is meant. Nobody envies their own hand.
	file := envyColumns + "1,2,20" + fourSixes + "19,Ben,5,125,5\n1,1,20" + twoPairs + "19,Ann,5,-5,5\n2,1,20" + twoPairs + "19,Ann,5,-5,5"
	report := mustAudit(t, file, under(t))
	if brief(report) != "2,overpaid,500 4,overpaid,500" || report.Total.NetCents != 3*19_00+125_00+5_00 {
		t.Errorf("got %v and %+v", report.Findings, report.Total)
	}
	wantSays(t, report.Findings, "a loss of 5.00 on fortune-with-envy, with no envy due, nets -5.00, and the player got 0.00")
}

func TestWithNoColumnForEnvyItIsPartOfTheNet(t *testing.T) {
	t.Parallel()
	file := columns + ",Fortune Bet,Fortune Net\n1,2,20" + fourSixes + "19,,\n1,1,20" + twoPairs + "19,5,0\n" +
		"2,2,20" + fourSixes + "19,,\n2,1,20" + twoPairs + "19,5,-5"
	report := mustAudit(t, file, withEnvy())
	if brief(report) != "5,underpaid,500" {
		t.Errorf("got %v", report.Findings)
	}
	wantSays(t, report.Findings, "plus 5.00 of envy")
}

func TestEnvyForHandsThatAFileLacksIsNoFinding(t *testing.T) {
	t.Parallel()
	var rows []string
	for i, cells := range []string{"5,-5,5", "5,-5,25", "5,-5,", "5,-5,7", "5,0,", "4,-4,5"} {
		rows = append(rows, string(rune('1'+i))+",1,20"+twoPairs+"19,Ann,"+cells)
	}
	// No hands earn 7.00, a lost bet is still lost, and 4.00 earns no envy.
	report := mustAudit(t, envyColumns+strings.Join(rows, "\n"), withEnvy())
	if brief(report) != "5,overpaid,700 6,overpaid,500 7,overpaid,500" {
		t.Errorf("got %v", report.Findings)
	}
	wantSays(t, report.Notes, "The envy of 5 side bets could not be wholly checked")

	counted := columns + ",Fortune Bet,Fortune Net,Envy,Players\n1,1,20" + twoPairs + "19,5,-5,5,2\n2,1,20" + twoPairs + "19,5,-5,5,1"
	if report := mustAudit(t, counted, withEnvy()); brief(report) != "3,overpaid,500" {
		t.Errorf("with the players counted, got %v", report.Findings)
	}
	if report := mustAudit(t, columns+",Envy\n1,1,20"+twoPairs+"19,5", withEnvy()); len(report.Findings) > 0 || len(report.Notes) != 1 {
		t.Errorf("with no side bets in the file, got %v and %v", report.Findings, report.Notes)
	}
	damaged := envyColumns + "1,1,20" + twoPairs + "19,Ann,5,-5,5\n1,2,x" + fourSixes + "19,Ben,,,\n" +
		"2,1,20" + twoPairs + "19,Ann,5,-5,5\n2,2,20" + fourSixes + "19,Ben,,,"
	if report := mustAudit(t, damaged, withEnvy()); brief(report) != "3,unreadable" {
		t.Errorf("beside an unreadable row, got %v", report.Findings)
	}
}

func TestABetOnTheBankersHandIsChecked(t *testing.T) {
	t.Parallel()
	// The banker has ace high, with no joker.
	file := columns + ",Ace High Bonus Bet,Ace High Bonus Net\n1,1,20" + twoPairs + "19,5,25\n2,1,20" + twoPairs + "19,5,-5"
	if report := mustAudit(t, file, under(t)); brief(report) != "3,underpaid,3000" {
		t.Errorf("got %v", report.Findings)
	}
	own := columns + ",banker,bet\n1,1,20" + twoPairs + "19,2,\n1,2,5,Qh Td,Ac 7c 5h 3d 2c,Qh Td,Ac 7c 5h 3d 2c,200,2,ace-high-bonus"
	report := mustAudit(t, own, under(t))
	if brief(report) != "3,overpaid,20000" {
		t.Errorf("got %v", report.Findings)
	}
	wantSays(t, report.Findings, "which the banker may not make")
}

func TestAProgressivesFixedLinesAreChecked(t *testing.T) {
	t.Parallel()
	meter := paigow.PayTable{Name: "meter", Game: "poker", PayLines: []paigow.PayLine{
		{Name: "Four", Pays: "1% of meter", When: map[string]string{"hand": "four of a kind"}},
		{Name: "Straight", Pays: "2", When: map[string]string{"hand": "straight"}},
	}}
	file := columns + ",Meter Bet,Meter Net\n1,1,20" + fourSixes + "19,5,1234\n2,1,20" + straight + "19,5,15"
	report := mustAudit(t, file, Options{House: must(ParsePokerHouse(nil, nil, []paigow.PayTable{meter}))})
	if brief(report) != "3,overpaid,500" {
		t.Errorf("got %v", report.Findings)
	}
	wantSays(t, report.Notes, "not checked for 1 side bet won from a progressive's meter")
}
