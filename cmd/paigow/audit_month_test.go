package main

import (
	"os"
	"path/filepath"
	"testing"
)

const (
	pokerColumns = "Date,Table,Hand No,Seat,Wager,Player Low,Player High,Dealer Low,Dealer High,Win/Loss"
	pokerWin     = ",4s 4h,8d 8c Kc Jd 2h,Qh Td,Ac 7c 5h 3d 2c,"
	anotherWin   = ",5s 5d,9d 9c Kc Jd 2h,Qh Td,Ac 7c 5h 3d 2c,"
)

func TestAuditTakesFilesAndFolders(t *testing.T) {
	s := auditScene{T: t}
	march := filepath.Join(t.TempDir(), "march")
	s.check(os.Mkdir(march, 0o700))
	s.expect(2, "has no files", "", "audit", march)
	first := filepath.Join(march, "1.csv")
	s.check(os.WriteFile(first, []byte(pokerColumns+",Tip\n2026-03-01,P1,1,1,100"+pokerWin+"95,1"), 0o600))
	second := pokerColumns + "\n2026-03-02,P1,1,1,HK$100" + anotherWin + "HK$100"

	s.expect(0, "Checked 1 row in 1 round: no findings.\nColumns that were not read: Tip.", "", "audit", march, first)
	s.expect(1, "2 rounds from 2 files: 1 finding, HK$5.00 overpaid", second, "audit", march, "-", "-")
	s.expect(1, `"currencies":[{"currency":"HKD"`, second, "audit", march, "-", "--currency", "MOP", "--json")
	s.expect(1, "\n1,overpaid,5.00,HKD,standard input,,2,P1,1,1,2026-03-02,", second, "audit", march, "-", "--csv")
	s.expect(0, "<h1>Audit of march</h1>", "", "audit", march, "--html")
	s.expect(2, "no such file", "", "audit", march, filepath.Join(march, "2.csv"))
	s.expect(2, "not a code such as USD", "", "audit", march, "--currency", "pesos")
	s.expect(2, "not month-first", "", "audit", march, "--dates", "us")
}

func TestAuditHoldsWagersToTheConfigFilesLimits(t *testing.T) {
	s := auditScene{T: t}
	s.expect(0, "no findings", "", "audit", "testdata/over-limit.csv")
	s.expect(1, `"kind":"over-limit"`, "", "audit", "testdata/over-limit.csv", "--config", "testdata/over-limit.yaml", "--json")
}

func TestAuditTakesATableAgainFromATime(t *testing.T) {
	s := auditScene{T: t}
	file := pokerColumns + "\n3/4/2026,P1,1,1,100" + pokerWin + "95\n3/5/2026,P1,1,1,100" + anotherWin + "96"
	const later = "- {id: P1, from: 2026-03-05, options: {commission: 4%}}\n"
	config := s.save("tables:\n- {id: p1, game: poker, options: {max-wager: 500, commission-step: 0.25}}\n" + later)

	s.expect(2, "changes which rules applied: say which with --dates", file, "audit", "-", "--config", config)
	s.expect(0, "table P1 goes back to the default for commission-step", file, "audit", "-", "--config", config, "--dates", "mdy")
	tooMuch := file + "\n3/5/2026,P1,2,1,600" + pokerWin + "576"
	s.expect(1, `"kind":"over-limit"`, tooMuch, "audit", "-", "--config", config, "--dates", "month-first", "--json")
	s.expect(1, "1.00 underpaid", file, "audit", "-", "--config", config, "--dates", "day-first")
	onlyLater := s.save("tables:\n- {id: p1, game: poker, from: 2026-03-05, options: {commission: 4%}}\n")
	s.expect(0, "as changed on 2026-03-05: 1 round", file, "audit", "-", "--config", onlyLater, "--dates", "mdy")

	for says, tables := range map[string]string{
		"line 3: table P1: it comes twice": "- {id: p1}\n- {id: P1}\n",
		"two sets of rules apply from":     later + later,
		"plays poker here, and tiles":      "- {id: p1, game: tiles}\n- {id: p1, game: poker, from: 2026-03-05}\n",
		`from "March" is not a time`:       "- {id: p1, from: March}\n",
	} {
		s.expect(2, says, file, "audit", "-", "--config", s.save("tables:\n"+tables))
	}
	s.expect(2, "from is only for the audit", "", "serve", "--config", onlyLater, "--data", t.TempDir(),
		"--grpc", "127.0.0.1:0", "--http", "off")
}

func TestAuditIsGivenASideBetsPayTable(t *testing.T) {
	s := auditScene{T: t}
	file := pokerColumns + ",Lucky Bet,Lucky Paid\n2026-03-01,P1,1,1,100" + pokerWin + "95,5,35"
	lucky := s.save("name: lucky\ngame: poker\nlines: [{name: Two pairs, hand: two pairs, pays: 6}]\n")
	s.expect(2, "is ambiguous", file, "audit", "-")
	s.expect(2, "--pay-table FILE", file, "audit", "-", "--column", "lucky.returned=Lucky Paid")
	s.expect(0, "Side bet lucky: Two pairs, 6 to 1", file, "audit", "-", "--column", "lucky.returned=Lucky Paid", "--pay-table", lucky)
	s.expect(1, "5.00 overpaid", file, "audit", "-", "--column", "lucky.won=Lucky Paid", "--pay-table", lucky)
	s.expect(0, "not read: Lucky Bet, Lucky Paid", file, "audit", "-", "--column", "lucky.wager=")
}
