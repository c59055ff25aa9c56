//go:build browser

package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

type drillQuestion struct {
	Rule    int
	Holding []string
	Right   []struct{ Pieces []string }
}

func (p page) nextQuestion() drillQuestion {
	p.t.Helper()
	return read[drillQuestion](p, `(s => s.drill.questions[s.marks.length])(JSON.parse(localStorage["paigow.drill"]))`)
}

// answer sets the holding of a drill rightly or wrongly. It reports false, and sets it rightly, if no setting is wrong.
func (p page) answer(rightly bool) bool {
	p.t.Helper()
	q := p.nextQuestion()
	for _, want := range []bool{rightly, true} {
		for i, a := range q.Holding {
			for j, b := range q.Holding[:i] {
				isRight := slices.ContainsFunc(q.Right, func(h struct{ Pieces []string }) bool {
					return slices.Equal(h.Pieces, []string{a, b}) || slices.Equal(h.Pieces, []string{b, a})
				})
				if isRight == want {
					p.pick(i+1, j+1)
					p.press("Set hands")
					return want == rightly
				}
			}
		}
	}
	p.t.Fatalf("%v has no right answer", q)
	return false
}

func TestAManagerHandsATimedTestToADealerWithNoToken(t *testing.T) {
	t.Parallel()
	house, _ := startInYen(t) // a dealer with a currency has no guests
	source := "extends: standard\nrules:\n  - {name: <b>Keep nines, pair: 9, play: keep}\n"
	_, err := house.Operator.InstallWay(t.Context(), &pb.InstallWayRequest{Name: "riverside", Source: []byte(source)})
	dealertest.Must(t, err)
	c := openConsole(t, house, pb.Role_ROLE_AUDITOR, "#/ways")
	c.choose("Start from", "riverside")
	c.sees(".figures", "against an expert")
	c.fill("Minutes for a test", "0")
	c.press("Take a timed test")
	c.sees(".notice", "from 1 to 240")
	c.fill("Minutes for a test", "5")
	c.looks("test-dealers")
	c.run(`setTimeout(() => document.querySelector(".drill-setup .button:last-of-type").click())`)
	c.arrives(`!!document.querySelector(".drill input")`)

	c.press("Start the test")
	c.sees(".notice", "name")
	c.fill("Dealer’s name", "Mei <i>Wong")
	c.press("Start the test")
	c.answer(true)
	c.sees(".table-bar", "Hand 2 of")
	c.do(chromedp.Reload())
	c.sees(".table-bar", "Hand 2 of")
	c.looks("test")
	right := 2
	if c.answer(false) {
		right--
	}
	c.sees(".table-bar", "Hand 3 of")
	c.run(`void (Date.now = (now => () => now() + 300_000)(Date.now))`)
	c.sees(".test-score", "Not reached")

	c.do(chromedp.Reload())
	for _, want := range []string{"Mei <i>Wong", "riverside", "5 min 0 s", "<b>Keep nines", fmt.Sprintf("Rules right%d of", right)} {
		c.sees(".test-score", want)
	}
	c.looks("score")
	if *shots != "" {
		pdf, err := chromedp.Run(c.ctx, chromedp.PrintToPDF())
		dealertest.Must(t, err)
		dealertest.Must(t, os.WriteFile(filepath.Join(*shots, "test-score.pdf"), pdf, 0o600))
	}
}

func TestPracticeShowsAMissedRuleAndAsksItAgain(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	p := signIn(t, house, house.Guest("Mei"), "#/trainer", phone)
	console{page: p}.choose("The game", "Pai Gow Poker")
	p.sees("select", "Foxwoods")
	p.shot("drill-setup")
	p.press("Practise the house way")
	p.sees(".table-bar", "Rules right: 0 of")
	missed := p.nextQuestion().Rule
	p.answer(false)
	p.sees(".review", "That is not the house way")
	p.sees(".review", read[string](p,
		script(`JSON.parse(localStorage["paigow.drill"]).drill.rules.find(r => r.number === %s).words.slice(1)`, missed)))
	p.fits()
	p.shot("drill-mistake")
	for range 2 {
		p.press("Next hand")
		p.answer(true)
		p.sees(".review h2", "Right")
	}
	if again := p.nextQuestion().Rule; again != missed {
		t.Errorf("rule %d was missed, and rule %d came in its place", missed, again)
	}
}
