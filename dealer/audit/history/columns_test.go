package history

import (
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

// These hands of poker win against the banker's. The first loses on Fortune, and the second is a straight, at 2 to 1.
const (
	twoPairs = ",4s 4h,8d 8c Kc Jd 2h,Qh Td,Ac 7c 5h 3d 2c,"
	straight = ",Ks Kh,9s 8s 7h 6d 5s,Qh Td,Ac 7c 5h 3d 2c,"
)

func TestASideBetInColumnsOfItsOwnIsChecked(t *testing.T) {
	t.Parallel()
	report := mustAudit(t, testdata("side-columns.csv"), under(t))
	if brief(report) != "2,overpaid,4000500" || report.Rows != 1 || len(report.UnreadColumns) > 0 {
		t.Errorf("got %+v", report)
	}
	if main, side := report.Total.Hold, report.Total.SideBets; main.WonCents+side.WonCents != -report.Total.NetCents ||
		main.WageredCents+side.WageredCents != report.Total.WageredCents || main.Actual != -0.95 || side.Actual != -8000 {
		t.Errorf("the figures are %+v, %+v and %+v", report.Total, main, side)
	}
}

func TestSideBetsColumnsAsPeopleNameThem(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		headers, loss, win string
		columns            map[string]string
	}{
		{headers: "Fortune Bet,Fortune Win/Loss", loss: "5,-5", win: "5,10"},
		{headers: "Fortune,Fortune Net", loss: "5,(5.00)", win: "$5,$10"},
		{headers: "Net (Fortune),Wager (Fortune)", loss: "-5,5", win: "10,5"},
		{headers: "fortune_bonus_wager,fortune_bonus_pnl", loss: "5,-5", win: "5,10"},
		{headers: "Fortune Bet Amount,Fortune Bet Result,Fortune Bet Returned", loss: "5,no,", win: "5,straight,15"},
		{headers: "Side Bet Type,Side Bet,Side Bet Net", loss: "Fortune,5,-5", win: "FORTUNE,5,10"},
		{headers: "Fortune Bet,Fortune Paid", loss: "5,0", win: "5,10", columns: map[string]string{"fortune.won": "Fortune Paid"}},
		{headers: "Lucky Bet,Lucky Net", loss: "5,-5", win: "5,10", columns: map[string]string{"fortune.wager": "Lucky Bet"}},
		{headers: "F,G", loss: "5,-", win: "5,15", columns: map[string]string{"fortune.wager": "F", "fortune.returned": "G"}},
	} {
		options := under(t)
		options.Columns = c.columns
		none := strings.Repeat(",", strings.Count(c.headers, ","))
		file := columns + "," + c.headers + "\n1,1,20" + twoPairs + "19," + c.loss + "\n2,1,20" + straight + "19," + c.win +
			"\n3,1,20" + straight + "19," + none + "\n4,1,20" + straight + "19," + c.loss
		report := mustAudit(t, file, options)
		if brief(report) != "5,underpaid,1500" || report.Rows != 4 || report.Total.SideBets.Bets != 3 {
			t.Errorf("%s: %d rows gave %v", c.headers, report.Rows, report.Findings)
		}
	}
}

func TestASideBetThatCannotBeCheckedIsRefused(t *testing.T) {
	t.Parallel()
	for headers, says := range map[string]string{
		"Dragon Bet,Dragon Win/Loss":          `line 3: the column "Dragon Bet" has a side bet, and the pay table of "dragon" is not known`,
		"Side Bet,Side Bet Net":               "--pay-table FILE",
		"Pair Fortunes A,Pair Fortunes A Net": "not known for this game",
		"Fortune Bet,Fortune Payout":          `--column "fortune.returned=Fortune Payout" if a win includes the stake`,
		"Fortune Bet,Tip":                     "no column has what it won or lost",
		"Tip,Progressive Payout":              "no column has its wager",
	} {
		blank := columns + "," + headers + "\n1,1,20" + twoPairs + "19,0,\n"
		if report := mustAudit(t, blank, under(t)); len(report.Findings) > 0 {
			t.Errorf("%s, with no bet: %v", headers, report.Findings)
		}
		wantRefused(t, blank+"2,1,20"+twoPairs+"19,5,40000", under(t), says)
	}

	options := under(t)
	options.Columns = map[string]string{"dragon.wager": ""}
	report := mustAudit(t, columns+",Dragon Bet,Dragon Net\n1,1,20"+twoPairs+"19,5,40000", options)
	wantSays(t, report.UnreadColumns, "[Dragon Bet Dragon Net]")
}

func TestASideBetIsPaidByWhatItsTableOffers(t *testing.T) {
	t.Parallel()
	own := sidebet.Shipped("poker")[0]
	own.Name = "ours"
	own.PayLines[len(own.PayLines)-1].Pays = "3"
	for _, headers := range []string{"Fortune Bet,Fortune Net", "Side Bet,Side Bet Net", "Bonus,Bonus Net", "Ours,Ours Net"} {
		options := Options{House: must(ParsePokerHouse(nil, nil, []paigow.PayTable{own}))}
		report := mustAudit(t, columns+","+headers+"\n1,1,20"+straight+"19,5,15", options)
		if len(report.Findings) > 0 {
			t.Errorf("%s: %v", headers, report.Findings)
		}
		wantSays(t, report.Scope.Rules[0].PayTables, "ours", "straight, 3 to 1")
	}
	options := Options{House: must(ParseHouse(map[string]string{"side-bets": "pair-fortunes-c"}, nil, nil))}
	if report := mustAudit(t, columns+",Pair Fortunes,Pair Fortunes Net\n1,1,20"+push+"0,5,10", options); len(report.Findings) > 0 {
		t.Error(report.Findings)
	}
}

func TestALineWithASideBetIsOneRow(t *testing.T) {
	t.Parallel()
	rows := []string{
		"1,1,20" + twoPairs + "19,5,-5,", "1,1,20" + twoPairs + "19,5,-5,", "2,1,x" + twoPairs + "19,5,-5,", "3,1,20,,,,,19,5,-5,",
		"4,1,20" + twoPairs + "19,,250,", "5,1,20,,,,,0,5,,void", "6,1,20" + twoPairs + "19,5,,",
	}
	report := mustAudit(t, columns+",Fortune Bet,Fortune Net,status\n"+strings.Join(rows, "\n"), under(t))
	const want = "3,duplicate 4,unreadable 5,unreadable 6,unreadable 8,unreadable"
	if brief(report) != want || report.Rows != 7 || report.Total.Findings != 5 {
		t.Errorf("%d rows gave %v", report.Rows, report.Findings)
	}
	wantSays(t, report.Findings, `"Fortune Net" is "250", and "Fortune Bet" has no wager`)
}

func TestAHoldingAndOneHandGiveTheOther(t *testing.T) {
	t.Parallel()
	report := mustAudit(t, testdata("seven-cards.csv"), under(t))
	if report.Rows != 1 || len(report.Findings)+len(report.UnreadColumns) > 0 {
		t.Errorf("got %+v", report)
	}
	const header = "round,seat,wager,Tiles,Low,Dealer Tiles,Dealer High,net\n"
	for cells, says := range map[string]string{
		"6-6 1-1 6-6 1-1,1-1 1-1,1-6 5-5 3-5 3-4,5-5 3-4":      "overpaid: a win on 20.00",
		`"6-6, 1-1, 6-6, 1-1",day day,1-6 5-5 3-5 3-4,mooy l7`: "overpaid: a win on 20.00",
		"天地天地,地地,high seven mooy chop bot chit,5-5 3-4":        "overpaid: a win on 20.00",
		"66 11 66 11,11 11,16 55 35 34,55 34":                  "overpaid: a win on 20.00",
		"6-6 1-1 6-6 1-1,1-1 6-6,1-6 5-5 3-5 3-4,5-5 3-4":      "overpaid: a loss on 20.00",
		"6-6 1-1 6-6 1-1,1-1 2-2,1-6 5-5 3-5 3-4,5-5 3-4":      `front "1-1 2-2": it is not a part of the holding`,
		"6-6 1-1 6-6,1-1 6-6,1-6 5-5 3-5 3-4,5-5 3-4":          "a holding has 4 tiles, not 3",
	} {
		file := header + "1,1,20," + cells + ",21\n2,1,20,6-6 1-1 6-6 1-1,1-1 1-1,1-6 5-5 3-5 3-4,5-5 3-4,19"
		wantSays(t, mustAudit(t, file, under(t)).Findings, says)
	}
	cards := testdata("seven-cards.csv") + "P1,2,1,100,4s 4h 8d 8c Kc Jd 2h,4s 4d,Qh Td Ac 7c 5h 3d 2c,Qh Td,95"
	wantSays(t, mustAudit(t, cards, under(t)).Findings, "not a part of the holding")
}

func TestWagersAreHeldToTheLimitsThatWereGiven(t *testing.T) {
	t.Parallel()
	rows := []string{
		"1,1,25" + push + "0,,0", "2,1,500" + push + "0,,0", "3,1,24" + push + "0,,0", "4,1,9000" + push + "0,,0",
		"4,1,30" + push + "90,pair-fortunes-a,0", "5,0,1" + push + "0,,2", "5,2,90000,,,,,0,bank,2",
	}
	file := columns + ",bet,banker\n" + strings.Join(rows, "\n")
	house := func(options map[string]string) Options { return Options{House: must(ParseHouse(options, nil, nil))} }
	report := mustAudit(t, file, house(map[string]string{"min-wager": "25", "max-wager": "500", "max-side-bet": "25"}))
	if brief(report) != "4,over-limit 5,over-limit 6,over-limit" {
		t.Errorf("got %v", report.Findings)
	}
	wantSays(t, report.Findings, "24.00 is below this table's minimum of 25.00", "side bet of 30.00 is above this table's maximum of 25.00")
	if report := mustAudit(t, file, house(nil)); len(report.Findings) > 0 {
		t.Errorf("with no limits given: %v", report.Findings)
	}
}

func TestNoWayOfHeadingASideBetLetsItPass(t *testing.T) {
	t.Parallel()
	for _, headers := range []string{
		"Fortune Bet ($),Fortune W/L ($)", "Fortune Amt,Fortune Pd", "Fortune Bet Amt,Fortune Win Amt", "SB Wager,SB Net",
		"Fortune Side Bet,Fortune Win/Loss", "Player Fortune Bet,Player Fortune Win/Loss", "Dealer Bonus Bet,Dealer Bonus Win/Loss",
		"Total Side Bet,Total Side Win/Loss", "Tiger 9,Tiger 9 Payout", "Side Bet 1,Side Win 1", "Fortune (Bet),Fortune (Win/Loss)",
	} {
		report, err := Audit(strings.NewReader(pokerRounds("round,net,"+headers, "1,95,5,40000")), under(t))
		if err == nil && brief(report) != "2,overpaid,4000500" {
			t.Errorf("%s: got %v", headers, report.Findings)
		}
	}
	for _, headers := range []string{"Cash Wager,Cash Win", "Toke Bet,Toke Win", "Rated Bet,Rated Win", "Bonus Points,Jackpot Amount"} {
		if report := mustAudit(t, pokerRounds("round,net,"+headers, "1,95,5,40000"), under(t)); len(report.UnreadColumns) != 2 {
			t.Errorf("%s: the unread columns are %v", headers, report.UnreadColumns)
		}
	}
}

func TestASideBetThatCannotBeReadDoesNotHideTheMainBet(t *testing.T) {
	t.Parallel()
	report := mustAudit(t, pokerRounds("round,net,Fortune Bet,Fortune Win/Loss", "1,5000,5,oops"), under(t))
	wantSays(t, brief(report), "2,overpaid,490500", "2,unreadable")
}

func TestAHoldingBesideBothHandsMustAgreeWithThem(t *testing.T) {
	t.Parallel()
	file := pokerRounds("round,net,Player Cards", "1,95,4s 4h 8d 8c Ks Js 6h", "2,95,3s 9h 6d Qc Ks Jh 7h")
	if report := mustAudit(t, file, under(t)); len(report.Findings) != 1 || report.Findings[0].Line != 3 {
		t.Errorf("got %v", report.Findings)
	}
}
