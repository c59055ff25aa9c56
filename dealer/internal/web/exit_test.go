//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// A casino is a dealer and a site that launches players at its table.
type casino struct {
	*dealertest.House
	t    *testing.T
	site string
}

// openCasino serves a site whose page at /frame frames the address in its query, and lets it do no more than run.
func openCasino(t *testing.T) casino {
	needChromium(t)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `<!doctype html><body style="margin: 0"><p id="site">The site</p>`)
		if r.URL.Path == "/frame" {
			fmt.Fprintf(w,
				`<iframe sandbox="allow-scripts allow-same-origin" style="border: 0; width: 100vw; height: 90vh" src=%q></iframe>`,
				r.FormValue("src"))
		}
	}))
	t.Cleanup(site.Close)
	house := dealertest.Start(t,
		dealer.Config{Origins: []string{site.URL}, Tables: []dealer.TableConfig{dealertest.Table("t", "tiles", "set-timeout=10m")}})
	return casino{house, t, site.URL}
}

// launch gives a link for a player, who has money, and their account.
func (c casino) launch(name string) (link, account string) {
	c.t.Helper()
	launch, err := c.Operator.CreateLaunch(c.t.Context(),
		&pb.CreateLaunchRequest{ExternalId: name, Name: name, TableId: "t", ReturnUrl: c.site})
	dealertest.Must(c.t, err)
	account = launch.GetAccount().GetId()
	_, err = c.Operator.CreateTransfer(c.t.Context(), &pb.CreateTransferRequest{
		RequestId: name, AccountId: account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 1000_00,
	})
	dealertest.Must(c.t, err)
	return launch.GetUrl(), account
}

// shutsOut waits until none of an account's tokens works.
func (c casino) shutsOut(account string) {
	c.t.Helper()
	crowd.Eventually(c.t, "every token is revoked", func() bool {
		listed, err := c.Operator.ListTokens(c.t.Context(), &pb.ListTokensRequest{AccountId: account})
		dealertest.Must(c.t, err)
		return !slices.ContainsFunc(listed.GetTokens(), func(token *pb.Token) bool { return !token.GetRevoked() })
	})
}

func (c casino) seats(want string) {
	c.t.Helper()
	described, err := c.Client.Dealer.GetTable(c.t.Context(), &pb.GetTableRequest{TableId: "t"})
	dealertest.Must(c.t, err)
	var names []string
	for _, seat := range described.GetTable().GetSeats() {
		if !seat.GetLeaving() {
			names = append(names, seat.GetName())
		}
	}
	if got := strings.Join(names, " "); got != want {
		c.t.Errorf("the table seats %q; want %q", got, want)
	}
}

const (
	atSite    = `!!document.querySelector("#site")`
	signedOut = `!document.querySelector(".purse") && /signed out|session is over/.test(document.querySelector("h1")?.textContent)`
)

func TestExitAsksLeavesAndIsNotUndoneByBack(t *testing.T) {
	t.Parallel()
	c := openCasino(t)
	link, mei := c.launch("Mei")
	p := visit(t, link, phone)
	p.press("Bet")
	p.sees(".holding", "")
	p.press("Exit")
	p.sees("dialog", "Your 5.00 stays in play")
	p.sees("dialog", "The dealer will hold your hand until")
	p.shot("exit")
	p.press("Stay")
	c.seats("Mei")

	p.press("Exit")
	p.press("Yes, exit")
	p.arrives(atSite)
	c.shutsOut(mei)
	c.seats("")
	p.back()
	p.arrives(signedOut)
}

func TestExitWorksInASandboxedFrame(t *testing.T) {
	t.Parallel()
	c := openCasino(t)
	link, mei := c.launch("Mei")
	site := visit(t, c.site+"/frame?src="+strings.ReplaceAll(link, "#", "%23"), desktop)
	table := site.frame("iframe")
	table.sees(".own", "Mei")
	table.press("Exit")
	await[bool](table, signedOut+` && !document.querySelector("main button")`)
	c.shutsOut(mei)
	c.seats("")
}

func TestExitSignsOutAtOnceAndTellsADealerThatWasDownLater(t *testing.T) {
	t.Parallel()
	c := openCasino(t)
	link, mei := c.launch("Mei")
	p := visit(t, link, phone)
	p.sees(".own", "Mei")
	c.Stop()
	p.sees(".reconnecting", "")
	p.press("Bet")
	p.press("Exit")
	p.sees("main", "trying to tell the dealer")
	await[bool](p, signedOut)
	p.hasRoomFor("h1", "main button")
	p.shot("exit-offline")
	c.Restart()
	p.arrives(atSite)
	c.shutsOut(mei)
	c.seats("")
	if balance := c.Balance(mei); balance != 1000_00 {
		t.Errorf("the bet that was waiting was placed after Exit, and left %d", balance)
	}
}

func TestALaunchedSessionOutlivesAReloadAndNothingElse(t *testing.T) {
	t.Parallel()
	c := openCasino(t)
	link, mei := c.launch("Mei")
	p := visit(t, link, desktop)
	p.press("Bet")
	hand := p.labels(".holding svg")
	keepsHand := func(after string) {
		t.Helper()
		if now := p.labels(".holding svg"); !slices.Equal(now, hand) {
			t.Errorf("held %q, and %q after %s", hand, now, after)
		}
	}
	p.do(chromedp.Reload())
	keepsHand("a reload")
	if kept := read[string](p, `JSON.stringify([{...localStorage}, {...sessionStorage}])`); strings.Contains(kept, "pgw_") {
		t.Errorf("the browser has stored a token: %s", kept)
	}
	p.newTab(c.URL()).sees("h1", "Four tiles")

	for how, goAndComeBack := range map[string]func(){
		"Back": func() {
			p.do(chromedp.Navigate(c.site))
			p.back()
		},
		"the back/forward cache": func() {
			p.run(`["pagehide", "pageshow"].forEach(name => dispatchEvent(new PageTransitionEvent(name, {persisted: true})))`)
		},
		"a tab that is reopened later": func() {
			p.run(`void (Date.now = (now => () => now() - 60_000)(Date.now))`)
			p.do(chromedp.Reload())
		},
	} {
		goAndComeBack()
		p.arrives(signedOut)
		c.shutsOut(mei)
		c.seats("Mei")
		link, _ = c.launch("Mei")
		p.do(chromedp.Navigate(c.site), chromedp.Navigate(link))
		keepsHand(how + " and a new launch")
	}
}

func TestANewLaunchEndsTheLastAndSparesAGuest(t *testing.T) {
	t.Parallel()
	c := openCasino(t)
	p := visit(t, c.URL()+"/#/trainer", desktop)
	p.fill("Your name", "Gus")
	p.press("Enter as a guest")
	p.sees(".balance", "10,000.00")

	link, mei := c.launch("Mei")
	p.do(chromedp.Navigate(c.site), chromedp.Navigate(link))
	p.sees(".own", "Mei")
	link, _ = c.launch("Mei")
	other := p.newTab(link)
	other.sees(".own", "Mei")
	await[bool](p, signedOut)
	c.seats("Mei")

	link, _ = c.launch("Li")
	other.run(script(`location.href = %s`, link))
	other.arrives(`!!document.querySelector(".own")?.textContent.includes("Li")`)
	c.shutsOut(mei)
	c.seats("Li")

	other.do(chromedp.Navigate(c.site), chromedp.Navigate(c.URL()))
	other.sees("h1", "Welcome, Gus")
}
